"""One generator and one learner, many times."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from app.experiments.bias_variance import NODES_PER_AXIS, MeanFit, Spread, nodes
from app.experiments.problem import AssessedModel, whole_runs
from app.experiments.summary import (
    Estimate,
    Histogram,
    Progress,
    as_lists,
    by_measure,
    estimate,
    estimates,
    histogram,
    progress,
)
from app.experiments.trials import Sampler, Trial, TrialsRequest
from app.schema import LIMITS, WHOLE, Answer, whole
from app.training.fit import Stop
from app.training.hypothesis import HypothesisSpec
from app.work import cost
from app.work.budget import Budget
from linear_lab.arrays import Floats
from linear_lab.generators.sample import Generator
from linear_lab.messages import Note
from linear_lab.model.hypothesis import SINGLE_ROW, Hypothesis
from linear_lab.model.terms import Postfix


class RepeatRequest(TrialsRequest):
    """Each trial draws a new target, where that is random, and new points."""

    fits: Annotated[int, whole(0, 200), WHOLE] = Field(
        default=0, description="Give the hypotheses of this many trials, from the first."
    )


class MeanWeights(Answer):
    mean: list[float] | list[list[float]]
    stderr: list[float] | list[list[float]]


class Histograms(Answer):
    e_in: dict[str, Histogram]
    e_out: dict[str, Histogram] | None
    steps: Histogram
    epochs: Histogram | None
    weights: list[Histogram] | list[list[Histogram]] | None = Field(
        description="Shaped like a hypothesis's weights, unless they outnumber the limit on terms."
    )


class RepeatTrials(Answer):
    e_in: dict[str, list[float]]
    e_out: dict[str, list[float]] | None
    steps: list[int]
    epochs: list[float] | None
    weights: list[list[float]] | list[list[list[float]]] | None


class RepeatAnswer(Progress):
    e_in: dict[str, Estimate]
    e_out: dict[str, Estimate] | None
    steps: Estimate
    epochs: Estimate | None = Field(default=None, description="For sgd.")
    stops: dict[Stop, int] = Field(description="How many trials stopped for each reason.")
    terms: list[str]
    postfix: list[Postfix]
    weights: MeanWeights
    histograms: Histograms
    fits: list[HypothesisSpec]
    per_trial: RepeatTrials | None = None
    noise_variance: float | None = Field(default=None, description="σ², for regression.")
    bias: float | None = Field(default=None, description="For regression on a fixed target.")
    variance: float | None = None
    mean_fit: MeanFit | None = None


@dataclass(frozen=True)
class _Run:
    trial: Trial
    result: AssessedModel
    was_cut: bool


@np.errstate(all="ignore")
def repeat(request: RepeatRequest, budget: Budget | None = None) -> RepeatAnswer:
    budget = budget or Budget()
    sampler = Sampler(request, budget)
    is_regression = not sampler.labels
    generator = request.dataset.generator
    has_one_target = getattr(generator, "weights", []) is not None
    # The integrals are over a uniform line or square.
    fills_square = (
        type(generator).points is Generator.points and generator.input_count in NODES_PER_AXIS
    )
    results: list[AssessedModel] = []
    fits: list[HypothesisSpec] = []
    spread: Spread | None = None
    for run in whole_runs(_runs(request, sampler, budget)):
        trial, result = run.trial, run.result
        results.append(result)
        hypothesis = Hypothesis(trial.features, result.fitted.rule)
        if len(fits) < request.fits:
            budget.spend(cost.keeping_a_fit(hypothesis.rule.weights.size))
            fits.append(HypothesisSpec.of(hypothesis, list(sampler.labels)))
        if is_regression and has_one_target and fills_square and trial.sample.target:
            budget.spend(cost.spread_of_a_fit(trial.features, len(nodes(trial.features.inputs)[0])))
            spread = spread or Spread(trial.sample.target)
            spread.add(hypothesis)

    answer = _summary(results, request.per_trial) | (spread.fields() if spread else {})
    notes = []
    if is_regression:
        answer["noise_variance"] = request.dataset.noise_level**2
        if not has_one_target:
            message = "Bias and variance need one target. Fix it with `dataset.params.weights`."
            notes.append(Note("target_varies", message))
    answer |= progress(len(results), request.trials, results[0].was_cut, notes, budget)
    features = sampler.features
    return RepeatAnswer.model_validate(
        answer | {"terms": features.terms, "postfix": features.postfix, "fits": fits}
    )


def _runs(request: RepeatRequest, sampler: Sampler, budget: Budget) -> Iterator[_Run]:
    n, rows = request.dataset.size, request.learner.rows(len(sampler.labels))
    kept = 40 + rows * (len(sampler.features.terms) + 10)
    for number in sampler.numbers(n, sampler.least_work(n), kept):
        trial = sampler.draw(number, n)
        result = trial.problem.solve(budget)
        yield _Run(trial, result, result.was_cut)


def _summary(results: list[AssessedModel], per_trial: bool) -> dict[str, Any]:
    e_in = by_measure([result.e_in for result in results])
    e_out = by_measure([result.e_out for result in results])
    steps = np.array([result.fitted.steps for result in results], np.float64)
    weights = np.array([result.fitted.rule.weights for result in results])
    if results[0].fitted.rule.kind in SINGLE_ROW:
        weights = weights[:, 0]
    has_few_weights = weights[0].size <= LIMITS.max_terms
    epochs = np.array([each for result in results if (each := result.fitted.epochs) is not None])
    answer = {
        "e_in": estimates(e_in),
        "e_out": estimates(e_out),
        "steps": estimate(steps),
        "epochs": estimate(epochs) if len(epochs) else None,
        "stops": Counter(result.fitted.stopped for result in results),
        "weights": estimate(weights),
        "histograms": {
            "e_in": {name: histogram(values) for name, values in e_in.items()},
            "e_out": {name: histogram(values) for name, values in e_out.items()} or None,
            "steps": histogram(steps),
            "epochs": histogram(epochs) if len(epochs) else None,
            "weights": _histograms(np.moveaxis(weights, 0, -1)) if has_few_weights else None,
        },
    }
    if per_trial:
        answer["per_trial"] = {
            "e_in": as_lists(e_in),
            "e_out": as_lists(e_out),
            "steps": steps.tolist(),
            "epochs": epochs.tolist() or None,
            "weights": weights.tolist() if has_few_weights else None,
        }
    return answer


def _histograms(values: Floats) -> Any:
    """One for each list along the last axis."""
    return histogram(values) if values.ndim == 1 else [_histograms(part) for part in values]
