"""Validation in both sweeps and in `train`, against scikit-learn and the Caltech homework."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures

from app.experiments.decay_sweep import DecaySweepRequest, decay_sweep
from app.work.budget import Budget
from linear_lab.messages import Refusal

REGRESSION = {"model": "linear-regression"}
SIGN = {"model": "regression-classifier"}
CALTECH_TERMS = ["1", "x1", "x2", "x1^2", "x2^2", "x1*x2", "abs(x1-x2)", "abs(x1+x2)"]
DECAYS = [10, 0.001, 1, 0.1]

random = np.random.default_rng(3)
X, X_TEST = random.normal(5, 3, (2, 43, 4))
Y, Y_TEST = (np.sin(each[:, 0]) + each[:, 1] + random.normal(size=43) for each in (X, X_TEST))
POINTS = {"X": X.tolist(), "y": Y.tolist(), "test": {"X": X_TEST.tolist(), "y": Y_TEST.tolist()}}
SCALED = {"transform": {"degree": 2, "scale": True}}


def ridge(decay, degree=2):
    steps = MinMaxScaler((-1, 1)), PolynomialFeatures(degree), Ridge(decay, fit_intercept=False)
    return make_pipeline(*steps)


def squared(model, X, y):
    return np.mean((model.predict(X) - y) ** 2)


def by_folds(model):
    return np.mean((cross_val_predict(model, X, Y, cv=KFold(5)) - Y) ** 2)


def test_folds_are_scikit_learns_and_each_is_scaled_by_its_own_training_rows(ask):
    body = POINTS | {"learner": REGRESSION, "validation": {"folds": 5}}
    answer = ask("decay-sweep", **body, **SCALED, decays=DECAYS)
    expected = [by_folds(ridge(decay)) for decay in DECAYS]
    assert answer["e_val"]["squared"] == pytest.approx(expected)
    assert answer["best_decay"] == DECAYS[np.argmin(expected)]
    on_all = [squared(ridge(decay).fit(X, Y), X_TEST, Y_TEST) for decay in DECAYS]
    assert answer["e_out"]["squared"] == pytest.approx(on_all)
    assert answer["refit"]["e_out"]["squared"] == pytest.approx(on_all[np.argmin(expected)])

    body["learner"] = REGRESSION | {"weight_decay": 1}
    by_degree = ask("degree-sweep", **body, max_degree=2, scale=True)["e_val"]["squared"]
    assert by_degree == pytest.approx([by_folds(ridge(1, degree)) for degree in range(3)])


@pytest.mark.parametrize("validation", [{"first": 30}, {"share": 0.3}])
def test_a_split_reports_the_validated_fit_and_refits_on_all_rows(ask, validation):
    body = POINTS | SCALED | {"learner": REGRESSION, "validation": validation}
    answer = ask("decay-sweep", **body, decays=DECAYS)
    held = answer["validation_rows"]
    kept = np.setdiff1d(range(43), held)
    assert len(held) == 13
    assert (held == list(range(30, 43))) == ("first" in validation)
    models = [ridge(decay).fit(X[kept], Y[kept]) for decay in DECAYS]
    rows = {"e_in": (X[kept], Y[kept]), "e_val": (X[held], Y[held]), "e_out": (X_TEST, Y_TEST)}
    for name, points in rows.items():
        assert answer[name]["squared"] == pytest.approx([squared(m, *points) for m in models])
    refit = ridge(answer["best_decay"]).fit(X, Y)
    assert answer["refit"]["hypothesis"]["weights"] == pytest.approx(refit[-1].coef_)
    assert answer["refit"]["e_in"]["squared"] == pytest.approx(squared(refit, X, Y))


def test_logistic_ties_go_to_the_largest_decay_and_ova_passes_it_to_its_base(ask):
    y, decays = 1 * (X[:, 1] > 5), [0.2, 1e3, 0.3, 0.1]
    base = {"model": "logistic", "optimizer": "newton"}
    body = {"X": (X - 5).tolist(), "y": y.tolist(), "decays": decays, "validation": {"folds": 5}}
    Z = PolynomialFeatures(1).fit_transform(X - 5)
    models = [LogisticRegression(C=1 / (2 * d), fit_intercept=False, tol=1e-9) for d in decays]
    expected = [np.mean(cross_val_predict(m, Z, y, cv=KFold(5)) != y) for m in models]
    tied = [decay for decay, error in zip(decays, expected, strict=True) if error == min(expected)]
    assert len(tied) > 1
    for learner in (base, {"model": "ova", "base": base}):
        answer = ask("decay-sweep", **body, learner=learner)
        assert answer["e_val"]["zero_one"] == pytest.approx(expected)
        assert (answer["best_decay"], answer["notes"]) == (max(tied), [])
    note, of_units = ask("decay-sweep", **body, learner={"model": "logistic", "eta": 1})["notes"]
    assert of_units["code"] == "unscaled_inputs"
    assert (note["code"], note["params"]) == ("decay_overshoots", {"decay": 1e3})


def test_shuffled_folds_are_dealt_as_the_degree_sweep_deals_them(ask):
    body = POINTS | {"learner": REGRESSION, "seed": 4}
    dealt = ask("decay-sweep", **body, decays=[0], validation={"folds": 4, "shuffle": True})
    usual = ask("degree-sweep", **body, max_degree=1, folds=4)
    assert dealt["e_val"]["squared"] == usual["e_cv"]["squared"][1:]


def test_the_caltech_homework_on_the_first_terms(ask, reference_data):
    given, test = (np.loadtxt(reference_data / name) for name in ("in.dta", "out.dta"))
    given, test = ({"X": rows[:, :2].tolist(), "y": rows[:, 2].tolist()} for rows in (given, test))
    answer = ask(
        "degree-sweep", **given, test=test, learner=SIGN,
        terms=CALTECH_TERMS, fewest_terms=4, validation={"first": 25},
    )  # fmt: skip
    assert answer["term_counts"] == [4, 5, 6, 7, 8]
    assert answer["e_val"]["zero_one"] == [0.3, 0.5, 0.2, 0, 0.1]
    assert answer["e_out"]["zero_one"] == [0.42, 0.416, 0.188, 0.084, 0.072]
    assert answer["refit"]["hypothesis"]["terms"] == CALTECH_TERMS[:7]


def test_a_sorted_table_is_warned_of(ask):
    body = {"X": list(range(6)), "y": list("aaaabb"), "learner": SIGN, "decays": [1]}
    (note,) = ask("decay-sweep", **body, validation={"first": 4})["notes"]
    assert (note["code"], note["params"]) == ("validation_takes_class", {"label": "b"})
    assert ask("decay-sweep", **body, validation={"folds": 9})["folds"] == 6


def test_the_work_limit_ends_a_sweep_or_refuses_it():
    request = DecaySweepRequest(**POINTS, **SCALED, learner=REGRESSION, decays=DECAYS)
    whole = decay_sweep(request)
    short = decay_sweep(request, Budget(0.6 * whole.work))
    assert (short.stopped, short.decays) == ("work_limit", DECAYS[:2])
    assert short.e_val["squared"] == whole.e_val["squared"][:2]
    with pytest.raises(Refusal, match="times the work"):
        decay_sweep(request, Budget(0.1 * whole.work))


def test_hypotheses_that_would_not_fit_in_memory_are_refused(refusal):
    body = {"X": np.eye(20, 29).tolist(), "y": list(range(20)), "learner": {"model": "ovo"}}
    refused = refusal("decay-sweep", **body, transform={"degree": 2}, decays=[1] * 200)
    assert refused == ("too_much_memory", [])


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"validation": {}}, ("validation_one_way", ["validation"])),
        ({"validation": {"first": 1, "folds": 2}}, ("validation_one_way", ["validation"])),
        ({"validation": {"share": 0.5, "shuffle": True}}, ("validation_one_way", ["validation"])),
        ({"validation": {"first": 2}}, ("validation_first", ["validation", "first"])),
        ({"validation": {"share": 1}}, ("less_than", ["validation", "share"])),
        ({"validation": {"share": 0.5}}, ("validation_too_few", ["validation"])),
        ({"learner": {"model": "pla"}}, ("no_weight_decay", ["learner", "model"])),
        ({"decays": []}, ("too_short", ["decays"])),
        ({"decays": [1, -1]}, ("greater_than_equal", ["decays", 1])),
    ],
)
def test_a_decay_sweep_is_refused_with_its_cause(refusal, change, expected):
    body = {"X": [0, 1], "y": [0, 1], "learner": SIGN, "decays": [1]} | change
    assert refusal("decay-sweep", **body) == expected


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"terms": ["1", "x3"]}, ("term_unknown_name", ["terms", 1])),
        ({"terms": ["1"], "fewest_terms": 2}, ("fewest_terms", ["fewest_terms"])),
        ({"terms": ["1"], "max_degree": 2}, ("either_field", ["max_degree"])),
        ({"validation": {"first": 1}, "folds": 2}, ("either_field", ["folds"])),
    ],
)
def test_a_degree_sweep_is_refused_with_its_cause(refusal, change, expected):
    assert refusal("degree-sweep", X=[0, 1], y=[0, 1], learner=SIGN, **change) == expected
