"""Mean E_in and E_out against N, and for regression the course's two formulas."""

from typing import Annotated, Any

import numpy as np
from pydantic import Field

from app.experiments.summary import Errors, Estimates, Progress, by_measure, estimate, progress
from app.experiments.trials import Sampler, Trial, TrialsRequest
from app.schema import Answer, PointCount, items
from app.work import cost
from app.work.budget import Budget
from app.work.meter import Meter
from linear_lab.analysis.span import column_basis
from linear_lab.course.regression import expected_errors
from linear_lab.fit import Result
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
    rows: list[list[list[int]]] | None = Field(
        description="Of a table: those that were trained on."
    )


class LearningCurveAnswer(Progress):
    sizes: list[int]
    e_in: dict[str, Estimates]
    e_out: dict[str, Estimates] | None
    e_out_same_inputs: dict[str, Estimates] | None = Field(
        description="For regression: on the training inputs, averaged exactly over fresh noise."
    )
    theory: Theory | None = None
    per_trial: CurveTrials | None = None


@np.errstate(all="ignore")
def learning_curve(
    request: LearningCurveRequest, budget: Budget | None = None
) -> LearningCurveAnswer:
    meter, sizes = Meter(budget), request.sizes
    sampler = Sampler(request, meter)
    has_theory = not (sampler.labels or sampler.table)
    theory, notes = _theory(request, sampler) if has_theory else (None, [])

    def at_size(number: int, n: int) -> tuple[Errors, Errors, Errors, list[int] | None]:
        trial = sampler.draw(number, n)
        result = sampler.fit(trial)
        same = _same_inputs(trial, result, request.dataset.noise_level) if has_theory else {}
        rows = trial.points.numbers.tolist() if sampler.lists_rows else None
        return result.e_in(), sampler.e_out(trial, result), same, rows

    def curve(number: int) -> list[Any]:
        *errors, rows = zip(*(at_size(number, n) for n in sizes), strict=True)
        return [*({name: [e[name] for e in each] for name in each[0]} for each in errors), rows]

    *errors, rows = zip(*sampler.for_each_trial(curve, sizes, kept=20 * len(sizes)), strict=True)
    measured = dict(zip(("e_in", "e_out", "e_out_same_inputs"), errors, strict=True))
    answer: dict[str, Any] = {name: by_measure(each, estimate) for name, each in measured.items()}
    if request.per_trial:
        answer["per_trial"] = {name: by_measure(each) for name, each in measured.items()}
        answer["per_trial"]["rows"] = rows if sampler.lists_rows else None
    answer |= progress(len(rows), request.trials, notes, meter)
    return LearningCurveAnswer.model_validate(answer | {"sizes": sizes, "theory": theory})


def _same_inputs(trial: Trial, result: Result, sigma: float) -> Errors:
    """E_out on the training inputs with fresh noise ε.

    The mean of (g − f − ε)² over ε is (g − f)² + σ², so no noise has to be drawn.
    """
    assert trial.target is not None
    f = trial.target.scores(trial.points.X)[0]
    return {"squared": result.rule.errors(result.rule.scores(result.Z), f)["squared"] + sigma**2}


def _theory(request: LearningCurveRequest, sampler: Sampler) -> tuple[Theory, list[Note]]:
    variance, sizes = request.dataset.noise_level**2, np.array(request.sizes)
    rank, holds_target = _model_facts(request, sampler)
    notes = []
    if not holds_target:
        message = "The target is outside the model, so the formulas do not apply: bias is added."
        notes.append(Note("target_outside_model", message))
    if not (is_plain := request.learner.solver.is_plain_least_squares):
        message = (
            "The formulas are for exact least squares without weight decay, so they do not apply."
        )
        notes.append(Note("theory_needs_no_decay", message))
    e_in, e_out = zip(*(expected_errors(variance, rank - 1, n) for n in request.sizes), strict=True)
    theory = Theory(
        e_in=list(e_in), e_out=list(e_out), noise_variance=variance, rank=rank, applies=not notes
    )
    if rank > 1 and is_plain and (np.abs(sizes - rank) <= HEAVY_TAIL_REACH).any():
        message = (
            f"Near N = {rank} a few trials dominate the mean E_out on fresh inputs, so it and its "
            "standard error are unreliable there. Read the median too."
        )
        notes.append(Note("heavy_tail", message, {"rank": rank}))
    return theory, notes


def _model_facts(request: TrialsRequest, sampler: Sampler) -> tuple[int, bool]:
    """The rank of Φ, and whether the target lies in its span, on many probe points."""
    features, random = sampler.phi, np.random.default_rng(0)
    terms = len(features.terms)
    probes = 4 * terms + 50
    sampler.meter.budget.charge(
        cost.transform(features, probes) + 4 * cost.factoring(probes, terms)
    )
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
