"""REST, the sweeps, the estimators and the exported script all give one answer, the right one."""

import warnings
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import linear_model
from sklearn.metrics import log_loss
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures

import linear_lab as ll
from app.training.train import REQUESTS
from app.training.train import train as train_in_process
from app.work.budget import Budget
from linear_lab import course
from linear_lab.exchange.learners import MODELS
from tests.rest import answer, codes, noisy_points, train, weights

REGRESSION = {"model": "linear-regression"}
YEARS = np.arange(1980.0, 2021)[:, None]
WAVE = np.sin((YEARS[:, 0] - 1980) / 5)
PEOPLE = np.column_stack(([25, 30, 35, 45, 50, 55], 1000 * np.array([30, 42, 38, 61, 58, 75])))
BOUGHT = [0, 0, 0, 1, 1, 1]
OPTIMIZERS = ["gd", "normalized-gd", "sgd", "newton"]


def test_powers_of_years_give_one_answer_and_a_higher_degree_is_no_worse(client):
    sweep = answer(client, "experiments/degree-sweep", X=YEARS, y=WAVE, learner=REGRESSION)
    for degree in (4, 6, 8):
        served = train(client, "linear-regression", YEARS, WAVE, transform={"degree": degree})
        e_in = pytest.approx(served["e_in"]["squared"], rel=1e-9)
        assert sweep["e_in"]["squared"][degree] == e_in
        phi, model = ll.Phi(degree), ll.LinearRegression()
        for estimator in (ll.WithPhi(phi, model), make_pipeline(phi, model)):
            assert np.mean((estimator.fit(YEARS, WAVE).predict(YEARS) - WAVE) ** 2) == e_in
    best = np.mean((np.polynomial.Polynomial.fit(YEARS[:, 0], WAVE, 6)(YEARS[:, 0]) - WAVE) ** 2)
    assert sweep["e_in"]["squared"][6] < 1.5 * best


def test_watching_a_run_does_not_change_its_result():
    X, y = noisy_points(0, 2000)
    body = {"X": X.tolist(), "y": y.tolist(), "max_steps": 320, "validation": {"folds": 5}}
    unwatched = {"view": None, "diagnose": False}

    def result(seconds, **watching):
        got = train_in_process(REQUESTS["logistic"](**body | watching), budget := Budget(seconds))
        return (got.hypothesis, got.e_val), budget.spent

    whole, needed = result(5, **unwatched)
    for share in (1.001, 0.9, 0.15):
        plain, _ = result(share * needed, **unwatched)
        assert (plain == whole) == (share > 1)
        assert result(share * needed, trace=True, view={"field": True})[0] == plain


def test_ages_and_incomes_are_told_apart_by_default(client):
    assert linear_model.LogisticRegression().fit(PEOPLE, BOUGHT).score(PEOPLE, BOUGHT) == 1
    assert ll.LogisticRegression().fit(PEOPLE, BOUGHT).score(PEOPLE, BOUGHT) == 1
    served = train(client, "logistic", PEOPLE, BOUGHT)
    assert (served["predictions"], codes(served)) == (BOUGHT, ["separable"])


def steep_points(kind, classes=2):
    """Inputs within ±5 or scaled to it, and options, on which steps at η = 1 overshoot."""
    random = np.random.default_rng(0)
    X = {
        "ratings": random.integers(0, 6, (300, 5)).astype(float),
        "powers": random.uniform(-5, 5, (300, 2)),
        "alike": 100 * random.random((300, 1)) + random.normal(0, 1, (300, 40)),
        "decay": random.uniform(-1, 1, (300, 2)),
    }[kind]
    merit = X[:, 0] / X[:, 0].std() + random.normal(0, 2, 300)
    y = merit.argsort().argsort() * classes // 300
    return X, y, 3 if kind == "powers" else 1, 900 * (kind == "decay")


STEEP = ["ratings", "powers", "alike", "decay"]


@pytest.mark.parametrize("kind", STEEP)
@pytest.mark.parametrize(("model", "classes"), [("logistic", 2), ("multinomial", 3)])
@pytest.mark.parametrize("how", ["gd", "normalized-gd", "sgd"])
def test_the_default_steps_do_not_overshoot(client, kind, model, classes, how):
    X, y, degree, decay = steep_points(kind, classes)
    # What forty inputs have besides their mean is noise, which a descent is slow to fit.
    Z = course.phi(X.mean(axis=1, keepdims=True) if kind == "alike" else X, degree)
    oracle = linear_model.LogisticRegression(
        C=1 / (2 * decay) if decay else np.inf, fit_intercept=False, solver="newton-cholesky"
    )
    least = log_loss(y, oracle.fit(Z, y).predict_proba(Z))
    served = train(
        client, model, X, y, optimizer=how, weight_decay=decay, transform={"degree": degree}
    )
    assert served["e_in"]["cross_entropy"] < least + (0.07 if how == "sgd" else 0.002)
    assert served["scaled_steps"]
    assert "oscillating" not in codes(served)


@pytest.mark.parametrize("kind", STEEP)
@pytest.mark.parametrize("model", ["logistic", "multinomial", "ovo"])
@pytest.mark.parametrize(("scale", "how"), [(False, "gd"), (True, "gd"), (False, "sgd")])
def test_the_script_flattens_as_the_server_does(client, kind, model, scale, how):
    X, y, degree, decay = steep_points(kind, 2 if model == "logistic" else 3)
    learner = with_optimizer(model, optimizer=how, max_steps=4, weight_decay=decay or scale / 2)
    transform = {"degree": degree, "scale": scale}
    served = train(client, model, X, y, **learner, transform=transform)
    asked = {"learner": {"model": model, **learner}, "transform": transform, "inputs": X.shape[1]}
    source, names = answer(client, "learners/source", **asked), {"X": X, "y": y, "K": 3}
    names["y"] = 2 * y - 1 if model == "logistic" else y
    exec(f"{source['definitions']}\n{source['run']}", names)
    assert_allclose(names["w"], weights(served), rtol=1e-6, atol=1e-10)


@settings(max_examples=60)
@given(st.integers(0, 999), st.sampled_from([(2, 6), (25, 1)]), st.sampled_from(["gd", "sgd"]))
def test_a_few_far_points_do_not_throw_the_default_steps_off(client, seed, shape, how):
    random, (inputs, degree) = np.random.default_rng(seed), shape
    X = random.standard_t(2, (30, inputs)).clip(-5, 5)
    y = (X[:, 0] + random.normal(size=30)).argsort().argsort() // 15
    options = {"optimizer": how, "weight_decay": seed % 2, "transform": {"degree": degree}}
    assert train(client, "logistic", X, y, **options)["e_in"]["cross_entropy"] < np.log(2) + 0.05


def test_steps_that_settle_stay_plain_although_they_could_have_overshot(client):
    X = np.random.default_rng(0).normal(size=(200, 2))
    y = np.sign(X[:, 0] + np.random.default_rng(1).normal(size=200))
    Z = course.phi(X, 3)
    assert np.linalg.norm(Z, 2) ** 2 / 200 / 4 > 2
    *_, plain = islice(course.gradient_descent(Z, y, np.zeros(10), 1), 80)
    assert_allclose(
        weights(train(client, "logistic", X, y, max_steps=80, transform={"degree": 3})), plain
    )


@pytest.mark.parametrize("options", [{}, {"transform": {"scale": True}}, {"optimizer": "gd"}])
def test_what_is_left_of_a_sum_that_should_cancel_is_no_input(client, options):
    X, y = np.array([[0, 0], [1, 0.1 + 0.2 - 0.3], [2, 0], [3, 0.1 + 0.2 - 0.3]]), [0, 2, 2, 4]
    hypothesis = train(client, "linear-regression", X, y, **options)["hypothesis"]
    predicted = answer(client, "predict", X=[[1, 0.01]], hypothesis=hypothesis)["predictions"]
    assert predicted == pytest.approx([1.4])
    X[:, 1] = [0, 5.5e-17, 0, 5.5e-17]  # A measurement as small still counts.
    assert train(client, "linear-regression", X, y, **options)["e_in"]["squared"] < 1e-9


def off_scale_points(seed, model):
    X, y = noisy_points(seed, 40, 2 if model in ("logistic", "regression-classifier") else 3)
    random = np.random.default_rng(seed)
    X = (X + random.choice([0, 4, -30], 2)) * random.choice([1e-3, 20, 1e4], 2)
    return X, 1000 * y + X[:, 0] / np.ptp(X[:, 0]) if model == "linear-regression" else y


def with_optimizer(model, **options):
    return {"base": {"model": "logistic", **options}} if model in ("ova", "ovo") else options


DESCENDING = ["logistic", "multinomial", "linear-regression", "regression-classifier", "ova", "ovo"]
cases = given(st.integers(0, 999), st.sampled_from(DESCENDING), st.sampled_from(OPTIMIZERS))


@cases
def test_with_no_rate_a_descent_does_just_what_it_does_on_scaled_inputs(client, seed, model, how):
    X, y = off_scale_points(seed, model)
    options, degree = with_optimizer(model, optimizer=how, max_steps=12), 1 + seed % 2
    own, scaled = (
        train(client, model, X, y, **options, transform={"degree": degree, "scale": scale})
        for scale in (False, True)
    )
    assert (own["scaled_steps"], scaled["scaled_steps"]) == (True, False)
    assert own["hypothesis"]["scaling"] is None
    assert own["e_in"] == pytest.approx(scaled["e_in"], rel=1e-6, abs=1e-9)


@cases
def test_the_script_the_trace_and_the_estimator_take_the_same_steps(client, seed, model, how):
    X, y = off_scale_points(seed, model) if seed % 5 else noisy_points(seed, 40, 2)
    transform = [{"degree": 1}, {"degree": 2}, {"terms": ["1", "x2", "x1*x2"]}][seed % 3]
    terms = 6 if transform.get("degree") == 2 else 3
    init = ["zero", "regression", [0.5] + [0] * (terms - 1)][seed // 3 % 3]
    options = {"optimizer": how, "max_steps": 3, "weight_decay": seed % 2 / 2, "init": init}
    learner = with_optimizer(model, **options)
    served = train(client, model, X, y, **learner, transform=transform, trace=True)
    Z = np.column_stack([np.ones(40), ll.Phi(**transform).fit_transform(X)])
    size = 1e-6 * np.abs(weights(served) @ Z.T).max()

    source = answer(
        client, "learners/source", learner={"model": model, **learner}, transform=transform
    )
    labels = np.unique(y, return_inverse=True)[1] if weights(served).ndim == 2 else y
    names = {"X": X, "y": labels, "K": len(set(y))}
    exec(f"{source['definitions']}\n{source['run']}", names)
    estimator = (
        MODELS[model](ll.LogisticRegression(**options))
        if "base" in learner
        else MODELS[model](**options)
    )
    for w in (names["w"], ll.WithPhi(ll.Phi(**transform), estimator).fit(X, y).weights_):
        assert_allclose(w @ Z.T, weights(served) @ Z.T, atol=size)
    last = [trace["weights"][-1] for trace in served["trace"].get("classifiers", [served["trace"]])]
    assert np.ravel(last).tolist() == weights(served).ravel().tolist()


@pytest.mark.parametrize("stretch", [[1e-4, 1e-6], [40, 1e5], [1e-3, 1e3]])
def test_decay_and_init_stay_in_the_users_units(client, stretch):
    X, y = noisy_points(3)
    X, init = (X + 3) * stretch, [0.5, *(0.1 / np.array(stretch))]
    options = {"weight_decay": 0.5, "init": init, "max_steps": 20_000, "trace_steps": [0, 0]}
    served = train(client, "logistic", X, y, **options)
    assert_allclose(served["trace"]["weights"][0], init, rtol=1e-6)
    Z = course.phi(X, 1)
    oracle = linear_model.LogisticRegression(
        C=1, fit_intercept=False, solver="newton-cholesky", tol=1e-12
    )
    assert_allclose(Z @ weights(served), Z @ oracle.fit(Z, y).coef_[0], atol=1e-4)


def test_a_chosen_rate_and_compare_take_the_plain_step(client):
    y, steps = 2 * np.array(BOUGHT) - 1, []
    for w in course.gradient_descent(course.phi(PEOPLE / 100, 1), y, np.zeros(3), 1):
        steps.append(w)
        if len(steps) == 3:
            break
    served = train(client, "logistic", PEOPLE / 100, y, eta=1, max_steps=3)
    assert_allclose(weights(served), steps[-1])
    assert ll.compare(ll.LogisticRegression(), PEOPLE / 100, y, steps).agrees


@pytest.mark.parametrize("scale", [False, True])
def test_an_input_that_varies_only_by_rounding_is_constant(client, scale):
    X, y = np.array([[0, 0.3], [1, 0.1 + 0.2], [2, 0.3], [3, 0.1 + 0.2]]), [0, 2, 2, 4]
    served = train(client, "linear-regression", X, y, transform={"scale": scale})
    guesses = answer(client, "predict", hypothesis=served["hypothesis"], X=[[1, 0.31]])[
        "predictions"
    ]
    phi, model = ll.Phi(scale=scale), ll.LinearRegression()
    for estimator in (model, ll.WithPhi(phi, model), make_pipeline(phi, model)):
        guesses += estimator.fit(X, y).predict([[1, 0.31]]).tolist()
    assert guesses == pytest.approx([1.4] * 4, abs=1e-3)
    assert codes(served) == ["rank_deficient"]


@pytest.mark.parametrize("other", [lambda x: x + 2, lambda x: 1.8 * x + 32, lambda x: x / 3])
@pytest.mark.parametrize("order", [1, -1])
def test_float32_inputs_are_dependent_at_their_own_precision(client, other, order):
    x, y = np.array([0.1, 0.2, 0.3, 0.7, 0.9], np.float32), [1, 3, 2, 5, 4]
    X, line = np.column_stack((x, other(x))[::order]), np.polynomial.Polynomial.fit(x, y, 1)(x)
    model = ll.LinearRegression().fit(X, y)
    served = train(client, "linear-regression", X, y)
    assert np.abs([model.weights_, weights(served)]).max() < 10
    assert_allclose([model.predict(X), served["predictions"]], [line, line], atol=1e-4)
    assert codes(served) == [note.code for note in model.notes_] == ["rank_deficient"]


def test_independent_float32_inputs_are_left_as_they_are():
    random = np.random.default_rng(0)
    x = random.uniform(0, 1, 50)
    X = np.column_stack((x, x + 1e-4 * random.normal(size=50))).astype(np.float32)
    y = random.normal(size=50)
    expected = linear_model.LinearRegression().fit(X.astype(float), y).coef_
    assert_allclose(ll.LinearRegression().fit(X, y).coef_, expected, rtol=1e-6)


def test_no_fold_of_a_sweep_sees_the_scaling_of_another(client):
    x, learner = np.array([0.0, 1, 2, 3, 4, 20]), REGRESSION | {"weight_decay": 1}
    options = {"learner": learner, "scale": True, "first_degree": 1, "max_degree": 3}
    found = answer(client, "experiments/degree-sweep", X=x, y=x, **options)["e_cv"]["squared"]
    for degree, e_cv in enumerate(found, start=1):
        ridge = linear_model.Ridge(1, fit_intercept=False)
        steps = make_pipeline(MinMaxScaler((-1, 1)), PolynomialFeatures(degree), ridge)
        guesses = cross_val_predict(steps, x[:, None], x, cv=LeaveOneOut())
        assert e_cv == pytest.approx(np.mean((guesses - x) ** 2))
    assert found == pytest.approx([5.30, 122, 47_061], rel=0.01)


MANY = [{"model": "multinomial"}] + [
    {"model": outer, "base": {"model": base}} | extra
    for outer, extra in (("ovo", {}), ("ova", {}), ("ova", {"decision": "hard"}))
    for base in ("pla", "logistic", "regression-classifier")
]


@pytest.mark.parametrize("learner", MANY, ids=str)
@pytest.mark.parametrize("labels", ["bcca", "accb", "abbc"])
def test_a_class_with_no_training_point_is_never_predicted(client, learner, labels):
    options = {name: value for name, value in learner.items() if name != "model"}
    served = train(
        client, learner["model"], [-2, -1, 1, 9], list(labels), **options, validation={"first": 2}
    )
    assert served["predictions"][2] == labels[2]
    everywhere = answer(
        client, "predict", hypothesis=served["hypothesis"], X=np.arange(-99, 99) / 4
    )
    assert labels[3] not in everywhere["predictions"]


@settings(max_examples=40)
@given(st.integers(0, 999), st.sampled_from(list(MODELS)), st.sampled_from([1, 100]), st.booleans())
def test_an_estimator_warns_of_just_what_the_server_notes(client, seed, model, stretch, repeats):
    X, y = noisy_points(seed, 12, 3 if MODELS[model].learner_type.task == "multiclass" else 2)
    X = stretch * (X[:, [0, 0]] if repeats else X)
    options = with_optimizer(model, max_steps=30)
    estimator = (
        MODELS[model](ll.LogisticRegression(max_steps=30))
        if "base" in options
        else MODELS[model](**options)
    )
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        estimator.fit(X, y)
    said = [note["message"] for note in train(client, model, X, y, **options)["notes"]]
    assert [str(each.message) for each in warned] == said
    assert all((each.category, each.filename) == (ll.FitWarning, __file__) for each in warned)


@given(st.integers(0, 999), st.sampled_from([1, 1e-9, 1e6]), st.sampled_from([1, 3, 500]))
def test_descent_on_the_squared_error_reaches_least_squares_and_sgd_comes_near(seed, unit, stretch):
    random = np.random.default_rng(seed)
    X = stretch * random.uniform(-1, 1, (100, 2))
    y = unit * (1 + X @ random.normal(size=2) / stretch + random.normal(0, 0.3, 100))
    best = linear_model.LinearRegression().fit(X, y)
    errors = {
        how: np.mean((ll.LinearRegression(optimizer=how).fit(X, y).predict(X) - y) ** 2)
        for how in OPTIMIZERS
    }
    least = np.mean((best.predict(X) - y) ** 2)
    assert [errors["gd"] / least, errors["newton"] / least] == pytest.approx([1, 1], abs=1e-6)
    assert max(errors.values()) < 1.5 * least
