"""Which of the 2^N labellings of some points a sign(w·Φ(x)) can realise."""

import math

import numpy as np
from pydantic import Field

from app.experiments.hat_matrix import span_of
from app.schema import Answer, Spec
from app.training.points import Inputs, to_inputs
from app.training.transform import TransformSpec
from app.work import cost
from app.work.budget import Budget
from linear_lab.analysis import separability
from linear_lab.messages import Refusal

MOST_POINTS = 10


class ShatteringRequest(Spec):
    """Every labelling of up to 10 points is tested exactly, so no learner is involved."""

    X: Inputs
    transform: TransformSpec = TransformSpec()


class ShatteringAnswer(Answer):
    terms: list[str]
    rank: int
    labellings: int = Field(description="2^N.")
    realised: int
    undecided: int = Field(description="Labellings whose margin is too thin to tell from rounding.")
    shattered: bool
    general_position: int = Field(description="Cover's count for N points and this many terms.")
    impossible: list[int] | None = Field(description="One labelling, as ±1, that no w realises.")
    outcomes: list[separability.Answer] = Field(
        description="Labelling k gives point n the label +1 if bit n of k is set."
    )


@np.errstate(all="ignore")
def shattering(request: ShatteringRequest, budget: Budget | None = None) -> ShatteringAnswer:
    budget, N = budget or Budget(), len(request.X)
    if N > MOST_POINTS:
        raise Refusal(
            "shatter_too_many",
            f"Shattering tries all 2^N labellings, so it takes at most {MOST_POINTS} points, and "
            f"there are {N:,}. Remove some.",
            loc=("X",),
            count=N,
            limit=MOST_POINTS,
        )
    features, span = span_of(to_inputs(request.X), request.transform, budget)
    rank, terms = span.basis.shape[1], len(features.terms)
    labellings = 2.0 * (np.arange(2**N)[:, None] >> np.arange(N) & 1) - 1
    if rank == N:  # Zw = y can be solved for every y.
        outcomes: list[separability.Answer] = ["yes"] * 2**N
    else:
        budget.charge(2**N * 100 * cost.CALL)
        outcomes = [separability.separable_in(span, y) for y in labellings]
    realised = outcomes.count("yes")
    impossible = labellings[outcomes.index("no")].tolist() if "no" in outcomes else None
    return ShatteringAnswer(
        terms=list(features.terms),
        rank=rank,
        labellings=2**N,
        realised=realised,
        undecided=outcomes.count("unknown"),
        shattered=realised == 2**N,
        general_position=2 * sum(math.comb(N - 1, k) for k in range(terms)),
        impossible=impossible,
        outcomes=outcomes,
    )
