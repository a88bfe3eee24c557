import numpy as np
import pytest

from app.experiments.learning_curve import LearningCurveRequest, learning_curve
from app.work.budget import Budget

REGRESSION = {"model": "linear-regression"}
PLANE = {"name": "plane", "noise": 0.2}


@pytest.mark.parametrize(("degree", "terms"), [(1, 3), (2, 6)])
def test_the_simulation_meets_both_formulas(ask, degree, terms):
    sizes = np.array([7, 10, 20, 50])
    answer = ask(
        "learning-curve",
        dataset=PLANE | {"n_test": 0},
        learner=REGRESSION,
        transform={"degree": degree},
        sizes=sizes.tolist(),
        trials=800,
    )
    assert answer["theory"]["applies"]
    for measured, formula, sign in [("e_in", "e_in", -1), ("e_out_same_inputs", "e_out", 1)]:
        expected, found = 0.04 * (1 + sign * terms / sizes), answer[measured]["squared"]
        assert answer["theory"][formula] == pytest.approx(expected)
        assert (np.abs(found["mean"] - expected) <= 4 * np.array(found["stderr"])).all()
        assert max(found["stderr"]) < 0.001


def test_fresh_inputs_cost_more_than_the_formula(ask):
    answer = ask("learning-curve", dataset=PLANE, learner=REGRESSION, sizes=[10], trials=2000)
    found = answer["e_out"]["squared"]
    assert abs(found["mean"][0] - 1.43 * 0.04) <= 4 * found["stderr"][0]
    assert found["mean"][0] > 1.3 * 0.04 + 4 * found["stderr"][0]


def test_with_fewer_points_than_terms_the_trace_is_n(ask):
    answer = ask("learning-curve", dataset=PLANE, learner=REGRESSION, sizes=[2], trials=400)
    assert answer["theory"]["e_in"] == [0]
    assert answer["e_in"]["squared"]["mean"][0] < 1e-20
    same = answer["e_out_same_inputs"]["squared"]
    assert abs(same["mean"][0] - 0.08) <= 4 * same["stderr"][0]
    assert [note["code"] for note in answer["notes"]] == ["heavy_tail"]


@pytest.mark.parametrize(
    ("change", "rank", "notes"),
    [
        ({"dataset": {"name": "sine", "noise": 0.1}}, 2, ["target_outside_model"]),
        ({"dataset": {"name": "sine"}, "transform": {"terms": ["sin(pi*x1)"]}}, 1, []),
        ({"transform": {"terms": ["x1", "x2"]}}, 2, ["target_outside_model"]),
        ({"transform": {"terms": ["1", "x1", "x2", "x1+x2"]}}, 3, []),
        ({"transform": {"degree": 2, "scale": True}}, 6, []),
        ({"learner": REGRESSION | {"weight_decay": 1}}, 3, ["theory_needs_no_decay"]),
    ],
)
def test_it_says_when_the_formulas_do_not_apply(ask, change, rank, notes):
    body = {"dataset": PLANE, "learner": REGRESSION, "sizes": [30], "trials": 2} | change
    answer = ask("learning-curve", **body)
    assert [note["code"] for note in answer["notes"]] == notes
    assert (answer["theory"]["applies"], answer["theory"]["rank"]) == (not notes, rank)


def test_each_size_is_a_repeat_with_that_many_points(ask):
    body = {"learner": {"model": "pocket", "max_steps": 30}, "trials": 20, "seed": 3}
    curve = ask("learning-curve", dataset={"name": "soft"}, sizes=[5, 25], **body)
    single = ask("repeat", dataset={"name": "soft", "n": 25}, **body)
    assert curve["e_out"]["zero_one"]["mean"][1] == pytest.approx(
        single["e_out"]["zero_one"]["mean"]
    )
    assert curve["theory"] is None


def test_running_out_of_work_leaves_every_size_with_the_same_trials():
    request = LearningCurveRequest(dataset=PLANE, learner=REGRESSION, sizes=[5, 9], per_trial=True)
    answer = learning_curve(request, Budget(0.01))
    assert answer.stopped == "work_limit"
    assert np.shape(answer.per_trial.e_in["squared"]) == (answer.trials_done, 2)
