import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.preprocessing import PolynomialFeatures

from app.experiments.degree_sweep import DegreeSweepRequest, degree_sweep
from app.training.datasets import generate
from app.training.generators import DatasetSpec
from app.work.budget import Budget
from linear_lab.fit.validation import deal_folds

REGRESSION = {"model": "linear-regression"}
SIGN = {"model": "regression-classifier"}


def points(name, **fields):
    return generate(DatasetSpec(name=name, **fields)).model_dump(include={"X", "y", "test"})


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("name", "learner", "n", "shift"),
    [
        ("circle", SIGN, 60, 0),
        ("sine", REGRESSION, 12, 0),
        ("sine", REGRESSION, 40, 50),
        ("plane", REGRESSION, 80, 1000),
    ],
)
def test_least_squares_never_raises_squared_e_in(ask, seed, name, learner, n, shift):
    sample = points(name, n=n, noise=0.1, seed=seed)
    X = (np.array(sample["X"]) + shift).tolist()
    answer = ask("degree-sweep", X=X, y=sample["y"], learner=learner, max_degree=12, folds=2)
    assert answer["degrees"] == list(range(13))
    assert np.diff(answer["e_in"]["squared"]).max() <= 1e-12


def test_pocket_never_gets_worse_from_the_degree_before(ask):
    def rises(seed, warm_start):
        sample = points("circle", n=60, noise=0.1, seed=seed)
        learner = {"model": "pocket", "max_steps": 50}
        answer = ask("degree-sweep", **sample, learner=learner, warm_start=warm_start, folds=2)
        return np.diff(answer["e_in"]["zero_one"]).max() > 0

    assert any(rises(seed, warm_start=False) for seed in range(5))
    assert not any(rises(seed, warm_start=True) for seed in range(5))


@pytest.mark.parametrize("learner", [{"model": "pocket"}, {"model": "ovo", "base": SIGN}])
def test_each_degree_is_what_train_gives(ask, client, learner):
    body = points("moons", n=40, noise=0.1) | {"holdout": 0.25, "seed": 5}
    sweep = ask("degree-sweep", **body, learner=learner, max_degree=3, scale=True)
    body |= learner | {"transform": {"degree": 3, "scale": True}}
    trained = client.post(f"/api/v1/train/{learner['model']}", json=body).json()
    assert sweep["hypotheses"][3] == trained["hypothesis"]
    assert sweep["e_out"]["zero_one"][3] == trained["e_out"]["zero_one"]


def test_n_folds_are_leave_one_out(ask):
    sample = points("sine", n=15, noise=0.2)
    answer = ask("degree-sweep", **sample, learner=REGRESSION, max_degree=5, folds=1000)
    expected = [
        -cross_val_score(
            LinearRegression(),
            PolynomialFeatures(degree).fit_transform(sample["X"]),
            sample["y"],
            cv=LeaveOneOut(),
            scoring="neg_mean_squared_error",
        ).mean()
        for degree in range(6)
    ]
    assert answer["folds"] == 15
    assert answer["e_cv"]["squared"] == pytest.approx(expected)
    assert answer["validation_degree"] == np.argmin(expected)


def test_folds_of_points_clicked_class_by_class_are_stratified():
    y = np.repeat([1, 0], 5)
    folds = deal_folds(y, 5, seed=0)
    assert [sorted(y[rows]) for rows in folds] == [[0, 1]] * 5
    assert sorted(np.concatenate(folds)) == list(range(10))


def test_the_price_and_the_picks_on_a_circle(ask):
    sample = points("circle", n=100, noise=0.05, n_test=200)
    answer = ask("degree-sweep", **sample, learner=SIGN, max_degree=4)
    assert answer["term_counts"] == answer["vc_dimensions"] == [1, 3, 6, 10, 15]
    assert answer["vc_bounds"][1] == pytest.approx(1.27, abs=0.005)
    assert answer["linear_first_degree"] == answer["validation_degree"] == 2
    strict = ask("degree-sweep", **sample, learner=SIGN, max_degree=4, good_enough=0)
    assert strict["linear_first_degree"] is None


def test_on_an_exact_line_rounding_does_not_pick_the_degree(ask):
    x = np.linspace(-1, 1, 30)
    answer = ask("degree-sweep", X=x.tolist(), y=(0.3 + 0.7 * x).tolist(), learner=REGRESSION)
    assert answer["validation_degree"] == 1


def test_running_out_of_work_gives_the_lower_degrees_and_a_batch_the_rest():
    body = points("circle", n=200) | {"learner": SIGN}
    short = degree_sweep(DegreeSweepRequest(**body), Budget(0.006))
    assert short.stopped == "work_limit"
    rest = degree_sweep(DegreeSweepRequest(**body, first_degree=short.trials_done))
    whole = degree_sweep(DegreeSweepRequest(**body))
    assert short.e_cv["squared"] + rest.e_cv["squared"] == whole.e_cv["squared"]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"X": [0], "y": [1]}, ("folds_too_few", ["X"])),
        ({"learner": SIGN, "y": [1, 1]}, ("one_class", ["y"])),
        ({"X": [[0] * 9, [1] * 9]}, ("too_many_terms", ["max_degree"])),
        ({"first_degree": 9}, ("first_degree", ["first_degree"])),
        ({"test": {"X": [1e200], "y": [0]}}, ("term_not_finite", ["test", "X", 0])),
    ],
)
def test_a_refusal_names_its_cause(refusal, change, expected):
    body = {"X": [0, 1], "y": [0, 1], "learner": REGRESSION} | change
    assert refusal("degree-sweep", **body) == expected
