"""One generator and one learner, many times."""

from collections import Counter
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import Field

from app.experiments import summary
from app.experiments.bias_variance import NODES_PER_AXIS, MeanFit, Spread, nodes
from app.experiments.summary import Errors, Estimate, Histogram, Progress, by_measure, progress
from app.experiments.trials import Sampler, TrialsRequest
from app.schema import LIMITS, WHOLE, Answer, whole
from app.training.hypothesis import HypothesisSpec
from app.work import cost
from app.work.budget import Budget
from app.work.meter import Meter
from linear_lab.fit.loop import Stop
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
    rows: list[list[int]] | None = Field(description="Of a table: those that each trained on.")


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
    bias: float | None = Field(default=None, description="E_x (ḡ − f)², on a fixed target.")
    variance: float | None = Field(default=None, description="E_x Var(g), likewise.")
    mean_fit: MeanFit | None = None


class _Outcome(NamedTuple):
    hypothesis: Hypothesis
    e_in: Errors
    e_out: Errors
    steps: int
    epochs: float | None
    stopped: Stop
    target: Hypothesis | None
    rows: list[int] | None


@np.errstate(all="ignore")
def repeat(request: RepeatRequest, budget: Budget | None = None) -> RepeatAnswer:
    meter = Meter(budget)
    sampler, n = Sampler(request, meter), request.dataset.size
    phi, rows = sampler.phi, request.learner.rows(len(sampler.labels))

    def run(number: int) -> _Outcome:
        trial = sampler.draw(number, n)
        fit = sampler.fit(trial)
        drawn = trial.points.numbers.tolist() if sampler.lists_rows else None
        errors = fit.e_in(), sampler.e_out(trial, fit)
        return _Outcome(
            fit.hypothesis, *errors, fit.steps, fit.epochs, fit.stopped, trial.target, drawn
        )

    generator = None if sampler.table or sampler.labels else request.dataset.generator
    has_one_target = getattr(generator, "weights", []) is not None
    # The integrals are over a uniform line or square.
    is_uniform = generator and type(generator).points is Generator.points
    has_spread = is_uniform and has_one_target and phi.inputs in NODES_PER_AXIS
    outcomes, spread = [], None
    for outcome in sampler.for_each_trial(run, [n], kept=40 + rows * (len(phi.terms) + 10)):
        outcomes.append(outcome)
        if has_spread and outcome.target:
            meter.budget.spend(10 * cost.CALL + cost.transform(phi, len(nodes(phi.inputs)[0])))
            spread = spread or Spread(outcome.target)
            spread.add(outcome.hypothesis)

    answer = _summary(outcomes, request.per_trial) | (spread.fields() if spread else {})
    notes = []
    if generator:
        answer["noise_variance"] = request.dataset.noise_level**2
        if not has_one_target:
            message = "Bias and variance need one target. Fix it with `dataset.params.weights`."
            notes.append(Note("target_varies", message))
    fits = [HypothesisSpec.of(each.hypothesis, sampler.labels) for each in outcomes[: request.fits]]
    answer |= progress(len(outcomes), request.trials, notes, meter)
    return RepeatAnswer.model_validate(
        answer | {"terms": phi.terms, "postfix": phi.postfix, "fits": fits}
    )


def _summary(outcomes: list[_Outcome], per_trial: bool) -> dict[str, Any]:
    weights = np.array([each.hypothesis.rule.weights for each in outcomes])
    if outcomes[0].hypothesis.rule.kind in SINGLE_ROW:
        weights = weights[:, 0]
    epochs = np.array([each.epochs for each in outcomes if each.epochs is not None])

    def fields(summarise: summary.Summary) -> dict[str, Any]:
        return {
            "e_in": by_measure([each.e_in for each in outcomes], summarise),
            "e_out": by_measure([each.e_out for each in outcomes], summarise),
            "steps": summarise(np.array([each.steps for each in outcomes], np.float64)),
            "epochs": summarise(epochs) if len(epochs) else None,
            "weights": summarise(weights) if weights[0].size <= LIMITS.max_terms else None,
        }

    answer = fields(summary.estimate) | {"histograms": fields(summary.histogram)}
    answer["weights"] = answer["weights"] or summary.estimate(weights)  # however many there are
    answer["stops"] = Counter(each.stopped for each in outcomes)
    if per_trial:
        rows = [each.rows for each in outcomes] if outcomes[0].rows else None
        answer["per_trial"] = fields(summary.listed) | {"rows": rows}
    return answer
