import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.preprocessing import PolynomialFeatures

QUADRATIC = {"degree": 2}


def scattered(count, seed):
    return np.random.default_rng(seed).uniform(-1, 1, (count, 2)).tolist()


@pytest.mark.parametrize("seed", range(5))
def test_phi_2_shatters_six_points_but_not_seven(ask, seed):
    six = ask("shattering", X=scattered(6, seed), transform=QUADRATIC)
    assert (six["realised"], six["shattered"], six["impossible"]) == (64, True, None)
    seven = ask("shattering", X=scattered(7, seed), transform=QUADRATIC)
    assert (seven["realised"], seven["labellings"], seven["undecided"]) == (126, 128, 0)

    Z = PolynomialFeatures(2).fit_transform(scattered(7, seed))
    signed = Z * np.array(seven["impossible"])[:, None]
    assert linprog(np.zeros(6), -signed, -np.ones(7), bounds=(None, None)).status == 2


@pytest.mark.parametrize("seed", range(10))
def test_on_six_points_of_a_circle_only_the_alternating_labels_fail(ask, seed):
    random = np.random.default_rng(seed)
    angles = np.sort(random.uniform(0, 2 * np.pi, 6))
    X = random.uniform(-0.3, 0.3, 2) + 0.6 * np.column_stack([np.cos(angles), np.sin(angles)])
    answer = ask("shattering", X=X.tolist(), transform=QUADRATIC)
    assert (answer["realised"], answer["impossible"]) == (62, [1, -1] * 3)


def test_a_line_on_ten_points_meets_covers_count(ask):
    answer = ask("shattering", X=scattered(10, 0))
    assert answer["realised"] == answer["general_position"] == 10 * 9 + 2


def test_two_points_in_one_place_share_a_label(ask):
    answer = ask("shattering", X=[[0.5, 0.5], [0.5, 0.5]])
    assert answer["outcomes"] == ["yes", "no", "no", "yes"]


def test_eleven_points_are_refused(refusal):
    assert refusal("shattering", X=scattered(11, 0)) == ("shatter_too_many", ["X"])
