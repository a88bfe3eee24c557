import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from app.experiments.repeat import RepeatRequest, repeat
from app.experiments.trials import Sampler, TrialsRequest
from app.training.generators import GENERATORS, DatasetSpec
from app.work.budget import Budget
from app.work.meter import Meter

PLA = {"model": "pla", "order": "random"}
SIGN = {"model": "regression-classifier"}
REGRESSION = {"model": "linear-regression"}
LINE = {"name": "line", "n": 10}
HUGE = LINE | {"n": 100_000, "n_test": 100_000}


def assert_near(estimate, expected, rounding=0.001):
    assert abs(estimate["mean"] - expected) <= 4 * estimate["stderr"] + rounding


def test_pla_on_ten_points_gives_the_homework_averages(ask):
    answer = ask("repeat", dataset=LINE, learner=PLA, trials=2000)
    assert_near(answer["steps"], 10, rounding=0.5)
    assert_near(answer["e_out"]["zero_one"], 0.109)
    assert answer["e_out"]["zero_one"]["stderr"] < 0.003


def test_regression_on_a_hundred_points_gives_the_homework_averages(ask):
    answer = ask("repeat", dataset=LINE | {"n": 100}, learner=SIGN, trials=1000)
    assert_near(answer["e_in"]["zero_one"], 0.039)
    assert_near(answer["e_out"]["zero_one"], 0.048)


def test_the_noisy_circle_gives_the_homework_averages(ask):
    body = {"dataset": {"name": "circle", "n": 1000, "noise": 0.1}, "learner": SIGN, "trials": 400}
    assert_near(ask("repeat", **body)["e_in"]["zero_one"], 0.505)
    assert_near(ask("repeat", **body, transform={"degree": 2})["e_out"]["zero_one"], 0.126)


@pytest.mark.parametrize(("degree", "bias", "variance"), [(0, 0.5, 0.25), (1, 0.21, 1.69)])
def test_two_points_of_a_sine_give_the_textbook_bias_and_variance(ask, degree, bias, variance):
    dataset = {"name": "sine", "n": 2, "n_test": 100}
    answer = ask(
        "repeat", dataset=dataset, learner=REGRESSION, transform={"degree": degree}, trials=3000
    )
    assert answer["bias"] == pytest.approx(bias, abs=0.02)
    assert answer["variance"] == pytest.approx(variance, rel=0.08)
    assert_near(answer["e_out"]["squared"], answer["bias"] + answer["variance"])


def test_bias_and_variance_need_one_target(ask):
    dataset = {"name": "plane", "noise": 0.3, "n": 10}
    varying = ask("repeat", dataset=dataset, learner=REGRESSION)
    assert (varying["bias"], varying["notes"][0]["code"]) == (None, "target_varies")
    fixed = ask("repeat", dataset=dataset | {"params": {"weights": [1, 2, 3]}}, learner=REGRESSION)
    assert_near(fixed["e_out"]["squared"], fixed["bias"] + fixed["variance"] + 0.09)


def test_the_summaries_match_scikit_learn_on_the_same_samples(ask):
    dataset = {"name": "plane", "n": 12, "noise": 0.2, "n_test": 50}
    answer = ask("repeat", dataset=dataset, learner=REGRESSION, trials=70, seed=7)
    errors, weights = [], []
    for trial in range(70):
        sample = DatasetSpec(**dataset).draw(np.random.default_rng([7, trial]))
        fit = LinearRegression().fit(sample.X, sample.y)
        errors.append(np.mean((fit.predict(sample.X_test) - sample.y_test) ** 2))
        weights.append([fit.intercept_, *fit.coef_])
    stderr = np.std(errors, ddof=1) / np.sqrt(70)
    expected = {"mean": np.mean(errors), "stderr": stderr, "median": np.median(errors)}
    assert answer["e_out"]["squared"] == pytest.approx(expected)
    assert answer["weights"]["mean"] == pytest.approx(np.mean(weights, axis=0))
    assert answer["histograms"]["e_out"]["squared"]["counts"] == list(np.histogram(errors, 20)[0])


@pytest.mark.parametrize("name", GENERATORS)
def test_a_trial_draws_what_its_own_seed_gives_however_often_it_is_drawn(name):
    outliers = {"outliers": {"mean": [0, 6], "variance": [1, 1], "label": 1, "n": 3}}
    dataset = {"name": name, "n": 8, "n_test": 4, "params": outliers if name == "gaussians" else {}}
    spec = DatasetSpec(**dataset)
    learner = REGRESSION if spec.generator.task == "regression" else {"model": "ova"}
    request = TrialsRequest(dataset=dataset, learner=learner, seed=7, first_trial=20, trials=70)
    sampler = Sampler(request, Meter())
    for number in range(20, 90):
        sample = spec.draw(np.random.default_rng([7, number]))
        for trial in (sampler.draw(number, 8), sampler.draw(number, 8)):
            assert (trial.points.X == sample.X).all()
            assert (trial.test.y == sample.y_test).all()


def test_a_trial_depends_only_on_the_seed_and_its_number(ask):
    def steps(dataset=LINE, **body):
        answer = ask("repeat", dataset=dataset, learner=PLA, per_trial=True, **body)
        return answer["per_trial"]["steps"]

    whole = steps(trials=30, seed=4)
    assert whole == steps(trials=11, seed=4) + steps(trials=19, first_trial=11, seed=4)
    assert whole == steps(LINE | {"n_test": 0}, trials=30, seed=4)
    assert whole != steps(trials=30, seed=5)


@pytest.mark.parametrize(
    "model", ["pla", "pocket", "logistic", "regression-classifier", "ova", "ovo", "multinomial"]
)
def test_a_sample_of_one_class_still_trains(ask, model):
    answer = ask("repeat", dataset=LINE | {"n": 1}, learner={"model": model}, trials=5)
    assert (answer["trials_done"], answer["e_in"]["zero_one"]["mean"]) == (5, 0)


def test_running_out_of_work_gives_only_whole_trials():
    body = {"dataset": LINE | {"n": 200, "noise": 0.1}, "learner": PLA, "per_trial": True}
    short = repeat(RepeatRequest(**body), Budget(0.02))
    assert short.stopped == "work_limit"
    assert 1 < short.trials_done < 100
    assert short.per_trial == repeat(RepeatRequest(**body, trials=short.trials_done)).per_trial


def test_a_first_trial_that_runs_out_of_work_says_so():
    body = {"dataset": LINE | {"n": 200, "noise": 0.1}, "learner": PLA | {"max_steps": 10**6}}
    answer = repeat(RepeatRequest(**body), Budget(0.01))
    assert (answer.trials_done, answer.stops) == (1, {"work_limit": 1})
    assert [note.code for note in answer.notes] == ["experiment_cut"]


def test_huge_errors_are_still_summarised(ask):
    learner = {"model": "logistic", "eta": 1e140, "max_steps": 3}
    answer = ask("repeat", dataset=LINE, learner=learner, trials=5)
    assert answer["e_in"]["squared"]["stderr"] > 1e200


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"learner": REGRESSION}, ("learner_task", ["learner", "model"])),
        ({"dataset": {"name": "sine"}}, ("learner_task", ["learner", "model"])),
        ({"dataset": {"name": "blobs"}}, ("binary_model", ["learner", "model"])),
        ({"transform": {"terms": ["log(x1)"]}}, ("term_not_finite_in_trial", ["transform"])),
        ({"learner": PLA | {"init": [1]}}, ("init_length", ["learner", "init"])),
        ({"trials": 10_001}, ("less_than_equal", ["trials"])),
        ({"dataset": HUGE, "transform": {"degree": 20}}, ("too_much_memory", [])),
    ],
)
def test_a_refusal_names_its_cause(refusal, change, expected):
    assert refusal("repeat", **({"dataset": LINE, "learner": PLA} | change)) == expected
