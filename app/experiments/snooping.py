"""Terms chosen by looking at the data, against terms fixed beforehand."""

import math
from itertools import combinations
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from app.experiments.common import PointsRequest, fit_in_experiment, main_measure
from app.experiments.summary import Errors, Estimate, Progress, by_measure, estimate, progress
from app.experiments.trials import Sampler, TrialsRequest
from app.schema import LIMITS, WHOLE, Answer, Spec, whole
from app.training.hypothesis import HypothesisSpec
from app.training.transform import TransformSpec
from app.work import cost
from app.work.budget import Budget
from app.work.meter import FEWER, Meter
from linear_lab.arrays import Ints
from linear_lab.fit import Points, Result
from linear_lab.fit.learners.base import Learner
from linear_lab.messages import Refusal
from linear_lab.model.features import Features
from linear_lab.model.hypothesis import Hypothesis
from linear_lab.model.terms import Postfix

POOL = TransformSpec(degree=min(4, LIMITS.max_degree))


class Search(Spec):
    transform: TransformSpec = Field(default=POOL, description="The terms to choose from.")
    subset_size: Annotated[int, whole(1, LIMITS.max_terms), WHOLE] = Field(
        default=2, description="Terms in a subset, besides the constant. The first ones are fixed."
    )


class SnoopingRequest(Search, PointsRequest):
    """Train on every subset of the terms, and keep the first with the lowest E_in."""


class SnoopingRepeatRequest(Search, TrialsRequest):
    """The same search on many fresh samples."""


class Choice(Answer):
    index: int = Field(description="Its position in `subsets`.")
    hypothesis: HypothesisSpec
    postfix: list[Postfix]
    e_in: dict[str, float]
    e_out: dict[str, float] | None


class SnoopingAnswer(Progress):
    measure: str = Field(description="The error by which the subset is picked.")
    fixed: Choice = Field(description="The first subset, such as (1, x1, x2).")
    snooped: Choice = Field(description="The first subset with the lowest E_in.")
    terms: list[str]
    subsets: list[list[int]] = Field(description="Positions in `terms`.")
    e_in: dict[str, list[float]]
    e_out: dict[str, list[float]] | None


class MeanChoice(Answer):
    e_in: dict[str, Estimate]
    e_out: dict[str, Estimate] | None


class SnoopingRepeatAnswer(Progress):
    measure: str
    subset_count: int
    fixed: MeanChoice
    snooped: MeanChoice
    per_trial: dict[str, dict[str, dict[str, list[float]] | None]] | None


def subsets_of(features: Features, size: int) -> list[Ints]:
    """The columns of each subset. The constant, if it is among the terms, is in all of them."""
    constant = [t for t, term in enumerate(features.terms) if term.strip() == "1"][:1]
    others = [t for t in range(len(features.terms)) if t not in constant]
    if size > len(others):
        raise Refusal(
            "subset_too_large",
            f"A subset of {size} terms cannot be picked from {len(others)}. "
            "Pick fewer, or offer more terms.",
            loc=("subset_size",),
            size=size,
            terms=len(others),
        )
    if math.comb(len(others), size) > LIMITS.max_trials:
        raise Refusal(
            "too_many_subsets",
            f"Picking {size} of {len(others)} terms makes more than {LIMITS.max_trials:,} subsets. "
            "Pick fewer, or offer fewer terms.",
            loc=("subset_size",),
            size=size,
            terms=len(others),
            limit=LIMITS.max_trials,
        )
    return [np.array([*constant, *picked]) for picked in combinations(others, size)]


class _Fitter:
    """Fits subsets of the terms to one set of points. Φ is worked out once, for all of them."""

    def __init__(self, learner: Learner, points: Points, phi: Features, seed: int, meter: Meter):
        self._learner, self._points, self._seed, self._meter = learner, points, seed, meter
        self._pool = phi.fitted_to(points.X)
        self._Z = points.transformed(self._pool, meter)

    def __call__(self, columns: Ints, tested: int = 0) -> Result:
        phi, Z = self._pool.only(columns.tolist()), self._Z.take(columns, axis=1)
        given = self._learner, self._points, phi, self._seed, self._meter
        return fit_in_experiment(*given, tested=tested, Z=Z)


@np.errstate(all="ignore")
def snooping(request: SnoopingRequest, budget: Budget | None = None) -> SnoopingAnswer:
    learner, measure, meter = request.learner, main_measure(request.learner), Meter(budget)
    split = request.split(learner, None, meter.budget)
    phi, K = request.transform.features(split.X.shape[1]), len(split.classes)
    subsets = subsets_of(phi, request.subset_size)
    meter.budget.require_memory(2 * cost.fitting_memory(learner, phi, split.size, K), FEWER)
    meter.budget.require(cost.transform(phi, split.size), FEWER)
    fit = _Fitter(learner, split.whole, phi, request.seed, meter)
    Z_test = split.test and split.test.transformed(phi.fitted_to(split.whole.X), meter)

    def run(columns: Ints) -> tuple[Hypothesis, Errors, Errors]:
        result, e_out = fit(columns, split.size - len(split.whole.y)), {}
        if split.test and Z_test is not None:
            S = result.rule.scores(Z_test.take(columns, axis=1))
            e_out = result.rule.errors(S, split.test.y)
        return result.hypothesis, result.e_in(), e_out

    least = cost.fitting(learner, len(split.whole.y), len(subsets[0]), K)
    hypotheses, e_in, e_out = zip(*meter.for_each(subsets, run, lambda _: least), strict=True)

    def choice(index: int) -> Choice:
        return Choice(
            index=index,
            hypothesis=HypothesisSpec.of(hypotheses[index], split.classes),
            postfix=list(hypotheses[index].features.postfix),
            e_in=e_in[index],
            e_out=e_out[index] or None,
        )

    answer = {
        "measure": measure,
        "fixed": choice(0),
        "snooped": choice(min(range(len(e_in)), key=lambda index: e_in[index][measure])),
        "terms": phi.terms,
        "subsets": [columns.tolist() for columns in subsets[: len(e_in)]],
        "e_in": by_measure(e_in),
        "e_out": by_measure(e_out),
    }
    return SnoopingAnswer.model_validate(
        answer | progress(len(e_in), len(subsets), split.notes, meter)
    )


@np.errstate(all="ignore")
def snooping_repeat(
    request: SnoopingRepeatRequest, budget: Budget | None = None
) -> SnoopingRepeatAnswer:
    learner, measure, meter = request.learner, main_measure(request.learner), Meter(budget)
    sampler, n = Sampler(request, meter), request.dataset.size
    subsets = subsets_of(sampler.phi, request.subset_size)

    def contest(number: int) -> list[tuple[Errors, Errors]]:
        """E_in and E_out of the fixed subset, and of the snooped one."""
        trial = sampler.draw(number, n)
        fit = _Fitter(learner, trial.points, sampler.phi, trial.seed, meter)
        fixed = snooped = fit(subsets[0])
        first = lowest = fixed.e_in()
        for result in map(fit, subsets[1:]):
            if (e_in := result.e_in())[measure] < lowest[measure]:
                snooped, lowest = result, e_in
        return [(first, sampler.e_out(trial, fixed)), (lowest, sampler.e_out(trial, snooped))]

    work = len(subsets) * cost.fitting(learner, n, len(subsets[0]), len(sampler.labels))
    work += cost.transform(sampler.phi, n + 2 * request.dataset.n_test)
    contests = list(sampler.for_each_trial(contest, [n], kept=80, work=work))
    answer: dict[str, Any] = {"subset_count": len(subsets), "measure": measure}
    each = {}
    for k, side in enumerate(("fixed", "snooped")):
        e_in, e_out = zip(*(pair[k] for pair in contests), strict=True)
        answer[side] = {"e_in": by_measure(e_in, estimate), "e_out": by_measure(e_out, estimate)}
        each[side] = {"e_in": by_measure(e_in), "e_out": by_measure(e_out)}
    answer["per_trial"] = each if request.per_trial else None
    return SnoopingRepeatAnswer.model_validate(
        answer | progress(len(contests), request.trials, [], meter)
    )
