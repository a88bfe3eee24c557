"""`train` with `validation`, SGD's stop by epochs, and a trace over a range of steps."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures

import linear_lab as ll
from app.training.train import REQUESTS, train
from app.work.budget import Budget
from tests.rest import noisy_points

X, Y = noisy_points(0, 40)
POINTS = {"X": X.tolist(), "y": Y.tolist()}
SGD = {"optimizer": "sgd", "order": "shuffle", "eta": 0.01, "max_steps": 10**5}


def run(model, budget=None, **body):
    return train(REQUESTS[model].model_validate(POINTS | {"view": None} | body), budget)


def test_a_split_trains_as_if_the_validation_and_held_out_rows_were_not_there():
    shared = {"transform": {"degree": 2, "scale": True}, "trace": True, "max_steps": 20}
    answer = run("pla", **shared, held_out=[0, 1, 2], validation={"first": 27})
    assert answer.validation_rows == list(range(30, 40))
    alone = {"X": X[3:30].tolist(), "y": Y[3:30].tolist()}
    plain = run("pla", **shared, **alone, test={"X": X[30:].tolist(), "y": Y[30:].tolist()})
    assert answer.hypothesis == plain.hypothesis
    assert (answer.e_in, answer.e_val) == (plain.e_in, plain.e_out)
    assert answer.trace["point"][1:] == [row + 3 for row in plain.trace["point"][1:]]
    is_wrong = answer.predictions != Y
    errors = [part.mean() for part in np.split(is_wrong, [3, 30])]
    assert errors == [e["zero_one"] for e in (answer.e_out, answer.e_in, answer.e_val)]


def test_folds_give_scikit_learns_e_val_and_leave_the_hypothesis_alone():
    body = {"transform": {"degree": 2, "scale": True}, "weight_decay": 3}
    answer = run("linear-regression", **body, validation={"folds": 3})
    steps = MinMaxScaler((-1, 1)), PolynomialFeatures(2), Ridge(3, fit_intercept=False)
    guesses = cross_val_predict(make_pipeline(*steps), X, Y, cv=KFold(3))
    assert answer.e_val["squared"] == pytest.approx(np.mean((guesses - Y) ** 2))
    assert answer.hypothesis == run("linear-regression", **body).hypothesis


def test_folds_that_run_out_of_work_give_a_note_in_place_of_e_val():
    answer = run("logistic", Budget(0.004), tolerance=0, validation={"folds": 10})
    assert (answer.steps, answer.e_val) == (1000, None)
    assert "validation_cut" in [note.code for note in answer.notes]


@pytest.mark.parametrize("model", ["logistic", "multinomial"])
def test_server_estimator_and_script_stop_sgd_after_the_same_epoch(client, model):
    options = SGD | {"epoch_tolerance": 0.02}
    y = Y if model == "logistic" else noisy_points(0, 40, 3)[1]
    answer = run(model, y=y.tolist(), **options, seed=3)
    estimator = {"logistic": ll.LogisticRegression, "multinomial": ll.MultinomialRegression}[model]
    fitted = estimator(**options, random_state=3).fit(X, y)
    assert (answer.stopped, answer.epochs) == ("converged", fitted.epochs_)
    assert answer.hypothesis.weights == pytest.approx(fitted.weights_)
    moves = np.diff(fitted.path_[::40], axis=0).reshape(int(answer.epochs), -1)
    lengths = np.linalg.norm(moves, axis=1)
    assert lengths[-1] < 0.02 <= lengths[:-1].min()

    asked = {"learner": {"model": model, **options}, "seed": 3}
    source = client.post("/api/v1/learners/source", json=asked).json()
    names = {"X": X, "y": y, "K": 3}
    exec(f"{source['definitions']}\n{source['run']}", names)
    assert names["w"] == pytest.approx(fitted.weights_)

    short = run(model, y=y.tolist(), **options | {"max_steps": 60})
    assert (short.epochs, short.notes[0].code) == (1.5, "not_converged")


def test_the_caltech_homework_takes_about_340_epochs(client):
    learner = {"model": "logistic", **SGD, "epoch_tolerance": 0.01}
    body = {"dataset": {"name": "line", "n": 100}, "learner": learner, "per_trial": True}
    answer = client.post("/api/v1/experiments/repeat", json=body).json()
    assert answer["epochs"]["mean"] == pytest.approx(340, abs=15)
    assert answer["e_out"]["cross_entropy"]["mean"] == pytest.approx(0.1, abs=0.008)
    weights = np.transpose(answer["per_trial"]["weights"])
    assert weights.mean(axis=1) == pytest.approx(answer["weights"]["mean"])
    for values, histogram in zip(weights, answer["histograms"]["weights"], strict=True):
        assert histogram["counts"] == np.histogram(values, 20)[0].tolist()


@pytest.mark.parametrize(("first", "last"), [(0, 3), (5000, 6200), (8999, 9500)])
def test_a_range_of_a_long_trace_has_every_step(first, last):
    options = SGD | {"max_steps": 9000}
    trace = run("logistic", **options, trace_steps=[first, last]).trace
    path = ll.LogisticRegression(**options).fit(X, Y).path_
    assert trace["step"] == trace["examples"] == list(range(9001))[first : last + 1]
    assert trace["weights"] == pytest.approx(path[first : last + 1])


def test_a_run_that_ends_before_the_range_gives_its_last_step():
    answer = run("ova", base={"model": "pla", "max_steps": 7}, trace_steps=[50, 60])
    assert [part["step"] for part in answer.trace["classifiers"]] == [[7], [7]]


@pytest.mark.parametrize("steps", [[5, 4], [0, 10**5]])
def test_a_range_that_is_backwards_or_too_long_is_refused(client, steps):
    reply = client.post("/api/v1/train/logistic", json=POINTS | SGD | {"trace_steps": steps})
    assert (reply.status_code, reply.json()["detail"][0]["type"]) == (422, "trace_steps")


@pytest.mark.parametrize("base", ["logistic", "pla", "regression-classifier"])
def test_one_versus_one_answers_when_validation_takes_both_classes_of_a_pair(client, base):
    body = {"X": [0, 1, 2], "y": ["a", "b", "c"], "base": {"model": base}, "trace": True}
    answer = client.post("/api/v1/train/ovo", json=body | {"validation": {"first": 1}}).json()
    assert answer["notes"][0]["code"] == "validation_takes_class"
    assert (answer["e_in"], answer["e_val"]) == ({"zero_one": 0}, {"zero_one": 1})
