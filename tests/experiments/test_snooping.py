from itertools import combinations

import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

from app.experiments.snooping import SnoopingRequest, snooping
from app.training.datasets import generate
from app.training.generators import DatasetSpec
from app.work.budget import Budget

SIGN = {"model": "regression-classifier"}
COIN = {"name": "coin", "n": 20}
POINTS = generate(DatasetSpec(**COIN, n_test=200)).model_dump(include={"X", "y", "test"})


def test_the_search_matches_numpy(ask):
    phi = PolynomialFeatures(4)
    Z, Z_test = phi.fit_transform(POINTS["X"]), phi.fit_transform(POINTS["test"]["X"])
    e_in, e_out = [], []
    for pair in combinations(range(1, 15), 2):
        columns = [0, *pair]
        w = np.linalg.lstsq(Z[:, columns], POINTS["y"])[0]
        e_in.append(np.mean(np.sign(Z[:, columns] @ w) != POINTS["y"]))
        e_out.append(np.mean(np.sign(Z_test[:, columns] @ w) != POINTS["test"]["y"]))
    answer = ask("snooping", **POINTS, learner=SIGN)
    assert (answer["e_in"]["zero_one"], answer["e_out"]["zero_one"]) == (e_in, e_out)
    assert answer["fixed"]["hypothesis"]["terms"] == ["1", "x1", "x2"]
    assert answer["snooped"]["index"] == np.argmin(e_in)
    assert answer["snooped"]["e_out"]["zero_one"] == e_out[np.argmin(e_in)]


def test_on_coin_flips_snooping_lowers_only_e_in(ask):
    answer = ask("snooping-repeat", dataset=COIN, learner=SIGN, trials=80)
    assert answer["subset_count"] == 91
    for side, e_in in [("fixed", 0.35), ("snooped", 0.2)]:
        assert answer[side]["e_in"]["zero_one"]["median"] == pytest.approx(e_in, abs=0.051)
        e_out = answer[side]["e_out"]["zero_one"]
        assert abs(e_out["mean"] - 0.5) <= 4 * e_out["stderr"]
    means = [answer[side]["e_in"]["zero_one"]["mean"] for side in ("fixed", "snooped")]
    assert means[0] - means[1] > 0.1


def test_running_out_of_work_gives_the_best_so_far():
    answer = snooping(SnoopingRequest(**POINTS, learner=SIGN), Budget(0.002))
    assert answer.stopped == "work_limit"
    assert 1 < len(answer.subsets) == answer.trials_done < 91
    assert answer.snooped.e_in["zero_one"] == min(answer.e_in["zero_one"])


@pytest.mark.parametrize(
    ("degree", "size", "expected"), [(1, 3, "subset_too_large"), (10, 5, "too_many_subsets")]
)
def test_an_impossible_search_is_refused(refusal, degree, size, expected):
    body = POINTS | {"learner": SIGN, "transform": {"degree": degree}, "subset_size": size}
    assert refusal("snooping", **body) == (expected, ["subset_size"])
