"""Mean E_in and E_out against N, and for regression the course's two formulas."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from app.experiments.problem import AssessedModel, whole_runs
from app.experiments.summary import (
    Errors,
    Estimates,
    Progress,
    as_lists,
    by_measure,
    estimates,
    progress,
)
from app.experiments.trials import Sampler, Trial, TrialsRequest
from app.schema import Answer, PointCount, items
from app.training.learners import LinearRegression
from app.work import cost
from app.work.budget import Budget
from linear_lab.analysis.span import column_basis
from linear_lab.course.regression import expected_errors
from linear_lab.messages import Note

# With Gaussian inputs, the variance of E_out is infinite when N is this close to d + 1.
HEAVY_TAIL_REACH = 3


class LearningCurveRequest(TrialsRequest):
    """`repeat` at each of `sizes`, which take the place of `dataset.n`."""

    sizes: Annotated[list[PointCount], items(1, 100)]


class Theory(Answer):
    """σ²(1 ∓ r/N), where r is `rank`, or N if that is smaller."""

    e_in: list[float]
    e_out: list[float] = Field(description="On the same inputs, with fresh noise.")
    noise_variance: float
    rank: int = Field(description="d + 1: the number of independent terms.")
    applies: bool = Field(description="If not, a note says why.")


class CurveTrials(Answer):
    """For each measure, one row per trial and one column per size."""

    e_in: dict[str, list[list[float]]]
    e_out: dict[str, list[list[float]]] | None
    e_out_same_inputs: dict[str, list[list[float]]] | None


class LearningCurveAnswer(Progress):
    sizes: list[int]
    e_in: dict[str, Estimates]
    e_out: dict[str, Estimates] | None
    e_out_same_inputs: dict[str, Estimates] | None
    theory: Theory | None = None
    per_trial: CurveTrials | None = None


@dataclass(frozen=True)
class _Curve:
    """One trial, with an entry for each size."""

    errors: list[tuple[Errors, Errors, Errors]]
    was_cut: bool


@np.errstate(all="ignore")
def learning_curve(
    request: LearningCurveRequest, budget: Budget | None = None
) -> LearningCurveAnswer:
    budget = budget or Budget()
    sampler = Sampler(request, budget)
    theory, notes = (None, []) if sampler.labels else _theory(request, sampler, budget)
    curves = list(whole_runs(_curves(request, sampler, budget)))
    measured = {
        name: by_measure([each[k] for curve in curves for each in curve.errors], len(request.sizes))
        for k, name in enumerate(("e_in", "e_out", "e_out_same_inputs"))
    }
    answer: dict[str, Any] = {name: estimates(values) for name, values in measured.items()}
    if request.per_trial:
        answer["per_trial"] = {name: as_lists(values) for name, values in measured.items()}
    answer |= progress(len(curves), request.trials, curves[0].was_cut, notes, budget)
    return LearningCurveAnswer.model_validate(answer | {"sizes": request.sizes, "theory": theory})


def _curves(request: LearningCurveRequest, sampler: Sampler, budget: Budget) -> Iterator[_Curve]:
    sizes = request.sizes
    for number in sampler.numbers(max(sizes), sum(map(sampler.least_work, sizes)), 20 * len(sizes)):
        errors, was_cut = [], False
        for n in sizes:
            trial = sampler.draw(number, n)
            result = trial.problem.solve(budget)
            same = {} if sampler.labels else _same_inputs(trial, result, request, budget)
            errors.append((result.e_in, result.e_out, same))
            was_cut |= result.was_cut
        yield _Curve(errors, was_cut)


def _same_inputs(
    trial: Trial, result: AssessedModel, request: TrialsRequest, budget: Budget
) -> Errors:
    """E_out on the training inputs with fresh noise ε.

    The mean of (g − f − ε)² over ε is (g − f)² + σ², so no noise has to be drawn.
    """
    assert trial.sample.target is not None
    Z, rule = trial.problem.Z, result.fitted.rule
    budget.spend(cost.fresh_noise(*Z.shape))
    miss = rule.errors(rule.scores(Z), trial.sample.target.scores(trial.sample.X)[0])
    return {"squared": miss["squared"] + request.dataset.noise_level**2}


def _theory(
    request: LearningCurveRequest, sampler: Sampler, budget: Budget
) -> tuple[Theory, list[Note]]:
    variance, sizes = request.dataset.noise_level**2, np.array(request.sizes)
    rank, holds_target = _model_facts(request, sampler, budget)
    notes = []
    if not holds_target:
        message = "The target is outside the model, so the formulas do not apply: bias is added."
        notes.append(Note("target_outside_model", message))
    if isinstance(request.learner, LinearRegression) and request.learner.weight_decay:
        message = "The formulas are for least squares without weight decay, so they do not apply."
        notes.append(Note("theory_needs_no_decay", message))
    e_in, e_out = zip(*(expected_errors(variance, rank - 1, n) for n in request.sizes), strict=True)
    theory = Theory(
        e_in=list(e_in),
        e_out=list(e_out),
        noise_variance=variance,
        rank=rank,
        applies=not notes,
    )
    decays = any(note.code == "theory_needs_no_decay" for note in notes)
    if rank > 1 and not decays and (np.abs(sizes - rank) <= HEAVY_TAIL_REACH).any():
        message = (
            f"Near N = {rank} a few trials dominate the mean E_out on fresh inputs, so it and its "
            "standard error are unreliable there. Read the median too."
        )
        notes.append(Note("heavy_tail", message, {"rank": rank}))
    return theory, notes


def _model_facts(request: TrialsRequest, sampler: Sampler, budget: Budget) -> tuple[int, bool]:
    """The rank of Φ, and whether the target lies in its span, on many probe points."""
    features, random = sampler.features, np.random.default_rng(0)
    terms = len(features.terms)
    probes = 4 * terms + 50
    budget.charge(cost.span(features, probes))
    sample = request.dataset.generator.draw(random, probes)
    X, target = sample.X, sample.target
    assert target is not None
    # Each trial scales the inputs by its own sample's range, and hand-picked terms may fit the
    # target under one scaling only. So probe with a range that is slightly off, as a sample's is.
    Z = (features.scaled_to(0.9 * X + 0.05) if request.transform.scale else features)(X)
    basis, f = column_basis(np.nan_to_num(Z, posinf=0, neginf=0)), target.scores(X)[0]
    bias = np.mean((f - basis @ (basis.T @ f)) ** 2)
    negligible = 1e-6 * request.dataset.noise_level**2 + 1e-20 * np.mean(f**2)
    return basis.shape[1], bool(bias <= negligible)
