"""The twin of `course.least_squares` and `course.ridge`: by QR, a block of rows at a time."""

import numpy as np
from scipy.linalg import lapack

from app.kernels.compiled import compiled
from linear_lab.analysis.span import rank_cutoff, rank_of
from linear_lab.arrays import Floats, blocks

PANEL = 32


def least_squares(
    Z: Floats, y: Floats, decay: float = 0.0, rounding: float = 0.0
) -> tuple[Floats, Floats | None]:
    """w, and the singular values of Z with unit columns, unless its rank is clearly full."""
    R, c, lengths = _unit_columns(_factor(Z, y, decay))
    w, clearly_full_rank = _back_substitute(R, c, lengths, rank_cutoff(Z.shape, rounding))
    if clearly_full_rank:
        return w, None
    U, singular, Vt = np.linalg.svd(R, full_matrices=False)
    rank = rank_of(singular, Z.shape, rounding)
    if rank < len(w):
        w = _shortest(Vt[:rank] * lengths, U[:, :rank].T @ c / singular[:rank])
    return w, singular


def _factor(Z: Floats, y: Floats, weight_decay: float) -> Floats:
    """QR of [Z y], a block of rows at a time. The upper triangle holds R and Qᵀy."""
    terms = Z.shape[1]
    # Weight decay is least squares with the extra rows √λ·I, whose targets are 0.
    top = np.sqrt(weight_decay) * np.eye(terms, terms + 1) if weight_decay else None
    for rows in blocks(len(Z), terms):
        above = 0 if top is None else len(top)
        stack = np.empty((above + rows.stop - rows.start, terms + 1), order="F")
        if top is not None:
            stack[:above] = np.triu(top)
        stack[above:, :terms] = Z[rows]
        stack[above:, terms] = y[rows]
        top = _triangulate(stack)[:terms].copy()
    return np.ascontiguousarray(top)


def _triangulate(stack: Floats) -> Floats:
    """Householder QR in place. Below 128 columns, only dgeqrt works on several at a time."""
    if min(stack.shape) < PANEL:
        return np.asarray(lapack.dgeqrf(stack, overwrite_a=True)[0])
    return np.asarray(lapack.dgeqrt(PANEL, stack, overwrite_a=True)[0])


@compiled
def _unit_columns(packed: Floats) -> tuple[Floats, Floats, Floats]:
    """R with columns of length 1, Qᵀy, and the lengths that the columns had."""
    rows, terms = packed.shape[0], packed.shape[1] - 1
    R, c, lengths = np.zeros((rows, terms)), np.zeros(rows), np.zeros(terms)
    for j in range(terms):
        for i in range(min(j + 1, rows)):
            lengths[j] = np.hypot(lengths[j], packed[i, j])
        if lengths[j] == 0:
            lengths[j] = 1
        for i in range(min(j + 1, rows)):
            R[i, j] = packed[i, j] / lengths[j]
    for i in range(rows):
        c[i] = packed[i, terms]
    return R, c, lengths


@compiled
def _back_substitute(R: Floats, c: Floats, lengths: Floats, cutoff: float) -> tuple[Floats, bool]:
    """Solve Rw = c, and say whether a cheap bound already proves that R has full rank."""
    rows, terms = R.shape
    w, growth = np.zeros(terms), np.ones(terms)
    if rows < terms:
        return w, False
    bound = 0.0  # at least the largest row sum of |R⁻¹|
    for i in range(terms - 1, -1, -1):
        w[i] = c[i]
        for j in range(i + 1, terms):
            w[i] -= R[i, j] * w[j]
            growth[i] += abs(R[i, j]) * growth[j]
        w[i] /= R[i, i]
        growth[i] /= abs(R[i, i])
        bound += growth[i]
    for j in range(terms):
        w[j] /= lengths[j]
    return w, bound * terms * cutoff < 1


def _shortest(A: Floats, b: Floats) -> Floats:
    """The shortest w with Aw = b. Taking large columns first keeps the small ones accurate."""
    w = np.zeros(A.shape[1])
    if len(A):
        order = np.argsort(-np.abs(A).max(axis=0), kind="stable")
        Q, R = np.linalg.qr(A.T[order])
        w[order] = Q @ lapack.dtrtrs(R, b, trans=1)[0]
    return w
