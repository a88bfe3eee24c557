"""H = ZZ†, which projects y on the span of Z's columns: ŷ = Hy."""

import numpy as np
from pydantic import Field

from app.schema import Answer, Spec
from app.training.points import Inputs, Values, to_inputs, to_values
from app.training.predict import checked
from app.training.transform import TransformSpec
from app.work import cost
from app.work.budget import Budget
from app.work.meter import FEWER
from linear_lab.analysis.span import Span, span_at
from linear_lab.arrays import Floats
from linear_lab.fit.notes import rounding_note
from linear_lab.messages import Note
from linear_lab.model.extent import Extent
from linear_lab.model.features import Features

LARGEST_MATRIX = 100


class HatMatrixRequest(Spec):
    """The projection behind least squares without weight decay."""

    X: Inputs
    y: Values
    transform: TransformSpec = TransformSpec()


class HatMatrixAnswer(Answer):
    terms: list[str]
    rank: int
    trace: float = Field(description="Of H. It equals the rank.")
    residual_trace: float = Field(description="Of I − H. It equals N − rank.")
    leverages: list[float] = Field(description="The diagonal of H.")
    fitted: list[float] = Field(description="ŷ = Hy.")
    residuals: list[float] = Field(description="y − ŷ.")
    matrix: list[list[float]] | None = Field(description="H, for N ≤ 100.")
    Z: list[list[float]] | None = Field(description="Φ of each point, for N ≤ 3.")
    notes: list[Note]


def span_of(X: Floats, transform: TransformSpec, budget: Budget) -> tuple[Features, Span]:
    features, N = transform.features(X.shape[1]).fitted_to(X), len(X)
    budget.require_memory(cost.memory(features, N, 20, copies=3.25), FEWER)
    work = cost.transform(features, N) + 4 * cost.factoring(N, len(features.terms))
    budget.charge(work + cost.answering(features, N, 2, 2), FEWER)
    checked(features, X)
    return features, span_at(features, X)


@np.errstate(all="ignore")
def hat_matrix(request: HatMatrixRequest, budget: Budget | None = None) -> HatMatrixAnswer:
    X = to_inputs(request.X)
    y = to_values(request.y, len(X))
    features, (U, is_blurred) = span_of(X, request.transform, budget or Budget())
    (N, rank), terms = U.shape, len(features.terms)
    leverages, fitted = np.einsum("nk,nk->n", U, U), U @ (U.T @ y)
    notes = []
    if is_blurred:
        notes.append(rounding_note(features, not features.monomials and Extent.of(X).is_off_scale))
    elif rank < terms:
        message = f"Only {rank} of the {terms} terms are independent here, so trace(H) is {rank}."
        notes.append(Note("rank_deficient", message, {"rank": rank, "terms": terms}))
    return HatMatrixAnswer(
        terms=list(features.terms),
        rank=rank,
        trace=leverages.sum(),
        residual_trace=(1 - leverages).sum(),
        leverages=leverages.tolist(),
        fitted=fitted.tolist(),
        residuals=(y - fitted).tolist(),
        matrix=(U @ U.T).tolist() if N <= LARGEST_MATRIX else None,
        Z=features(X).tolist() if N <= 3 else None,
        notes=notes,
    )
