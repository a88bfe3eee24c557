"""Terms chosen by looking at the data, against terms fixed beforehand."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from app.experiments.problem import (
    LOWER,
    AssessedModel,
    GivenPoints,
    PointsRequest,
    Problem,
    main_measure,
    solving_work,
    whole_runs,
)
from app.experiments.summary import (
    Estimate,
    Progress,
    as_lists,
    by_measure,
    estimates,
    progress,
)
from app.experiments.trials import Sampler, TrialsRequest
from app.schema import LIMITS, WHOLE, Answer, Spec, whole
from app.training.hypothesis import HypothesisSpec
from app.training.learners import Learner
from app.training.transform import TransformSpec
from app.work import cost
from app.work.budget import Budget
from linear_lab.arrays import Ints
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
    fixed: Choice
    snooped: Choice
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


def _subset_work(learner: Learner, classes: int, points: int, tests: int, terms: int) -> float:
    return solving_work(learner, classes, points, tests, terms) + cost.copying_terms(
        points + tests, terms
    )


def _solve(problem: Problem, columns: Ints, budget: Budget) -> AssessedModel:
    budget.spend(cost.copying_terms(len(problem.y) + len(problem.y_test), len(columns)))
    return problem.on_terms(columns).solve(budget)


def _lowest(results: list[AssessedModel], measure: str) -> int:
    return min(range(len(results)), key=lambda index: results[index].e_in[measure])


@np.errstate(all="ignore")
def snooping(request: SnoopingRequest, budget: Budget | None = None) -> SnoopingAnswer:
    budget = budget or Budget()
    points = GivenPoints(request, budget)
    pool, measure = request.transform.features(points.X, budget), main_measure(request.learner)
    subsets = subsets_of(pool, request.subset_size)
    problem = points.problem(pool, budget)
    size = (len(points.y), len(points.y_test), len(subsets[0]))
    work = _subset_work(request.learner, problem.classes, *size)
    budget.require(work, LOWER)
    affordable = (columns for columns in subsets if budget.left >= work)
    results = list(whole_runs(_solve(problem, columns, budget) for columns in affordable))

    def choice(index: int) -> Choice:
        result, features = results[index], pool.only(subsets[index].tolist())
        return Choice(
            index=index,
            hypothesis=HypothesisSpec.of(Hypothesis(features, result.fitted.rule), points.classes),
            postfix=list(features.postfix),
            e_in=result.e_in,
            e_out=result.e_out or None,
        )

    answer = {
        "measure": measure,
        "fixed": choice(0),
        "snooped": choice(_lowest(results, measure)),
        "terms": pool.terms,
        "subsets": [columns.tolist() for columns in subsets[: len(results)]],
        "e_in": as_lists(by_measure([result.e_in for result in results])),
        "e_out": as_lists(by_measure([result.e_out for result in results])),
    }
    return SnoopingAnswer.model_validate(
        answer | progress(len(results), len(subsets), results[0].was_cut, points.notes, budget)
    )


@dataclass(frozen=True)
class _Contest:
    fixed: AssessedModel
    snooped: AssessedModel
    was_cut: bool


@np.errstate(all="ignore")
def snooping_repeat(
    request: SnoopingRepeatRequest, budget: Budget | None = None
) -> SnoopingRepeatAnswer:
    budget = budget or Budget()
    sampler = Sampler(request, budget)
    subsets = subsets_of(sampler.features, request.subset_size)
    contests = list(whole_runs(_contests(request, sampler, subsets, budget)))
    answer: dict[str, Any] = {"subset_count": len(subsets)}
    each = {}
    for side in ("fixed", "snooped"):
        results: list[AssessedModel] = [getattr(contest, side) for contest in contests]
        e_in = by_measure([result.e_in for result in results])
        e_out = by_measure([result.e_out for result in results])
        answer[side] = {"e_in": estimates(e_in), "e_out": estimates(e_out)}
        each[side] = {"e_in": as_lists(e_in), "e_out": as_lists(e_out)}
    answer["measure"] = main_measure(request.learner)
    answer["per_trial"] = each if request.per_trial else None
    return SnoopingRepeatAnswer.model_validate(
        answer | progress(len(contests), request.trials, contests[0].was_cut, [], budget)
    )


def _contests(
    request: SnoopingRepeatRequest, sampler: Sampler, subsets: list[Ints], budget: Budget
) -> Iterator[_Contest]:
    n, learner, classes = request.dataset.size, request.learner, len(sampler.labels)
    terms, measure = len(subsets[0]), main_measure(learner)
    testing = 2 * cost.scoring(n + request.dataset.n_test, 5 * terms, learner.rows(classes))
    searching = len(subsets) * _subset_work(learner, classes, n, 0, terms)
    kept = 80 + 2 * learner.rows(classes) * (terms + 10)
    for number in sampler.numbers(n, sampler.drawing_work(n) + searching + testing, kept):
        problem = sampler.draw(number, n).problem
        blind = problem.without_test()
        results = [_solve(blind, columns, budget) for columns in subsets]
        budget.spend(testing)
        fixed, snooped = (
            problem.on_terms(subsets[index]).assess(results[index].fitted)
            for index in (0, _lowest(results, measure))
        )
        yield _Contest(fixed, snooped, any(result.was_cut for result in results))
