"""`course.least_squares` and `course.ridge`, by QR. It is quicker, and needs no copy of a large Z.

Every engine uses this one, since on inputs such as years even the last bit of w shows in E_in.
"""

from functools import lru_cache

import numpy as np
from scipy.linalg import blas, lapack

from linear_lab.analysis.span import is_blurred, rank_cutoff, rank_of
from linear_lab.arrays import Floats, Labels, blocks
from linear_lab.fit.loop import Run

PANEL = 32


def least_squares(Z: Floats, y: Labels, decay: float, rounding: float) -> Run:
    """The shortest of the best w. The rank is decided as if Z's columns had length 1."""
    terms, packed = Z.shape[1], _factor(Z, y, decay)
    R, c = packed[:, :terms], packed[:, terms]
    if len(R) == terms:
        w, (inverse, fault) = lapack.dtrtrs(R, c)[0], lapack.dtrtri(R)
        # A small ‖R‖ ‖R⁻¹‖ proves that the rank is full, which spares nearly every fit the SVD.
        condition = blas.dnrm2(R.ravel("K")) * blas.dnrm2(inverse.ravel("K"))
        if not fault and condition * terms * rank_cutoff(Z.shape, rounding) < 1:
            return Run(w, rank=terms)
    lengths = np.hypot.reduce(R, axis=0, initial=0)
    lengths[lengths == 0] = 1
    U, singular, Vt = np.linalg.svd(R / lengths, full_matrices=False)
    rank = rank_of(singular, Z.shape, rounding)
    if rank == terms:
        return Run(w, rank=terms)
    w = _shortest(Vt[:rank] * lengths, U[:, :rank].T @ c / singular[:rank])
    return Run(w, rank=rank, is_blurred=is_blurred(singular, Z.shape, rank))


def _factor(Z: Floats, y: Labels, decay: float) -> Floats:
    """R and Qᵀy side by side, from the QR of [Z y], a block of rows at a time."""
    terms = Z.shape[1]
    # Weight decay is least squares with the extra rows √λ·I, whose targets are 0.
    top = np.sqrt(decay) * np.eye(terms, terms + 1) if decay else np.empty((0, terms + 1))
    for rows in blocks(len(Z), terms):
        above = len(top)
        stack = np.empty((above + rows.stop - rows.start, terms + 1), order="F")
        stack[:above], stack[above:, :terms], stack[above:, terms] = top, Z[rows], y[rows]
        if min(stack.shape) < PANEL:
            top = lapack.dgeqrf(stack, overwrite_a=True)[0][:terms]
        else:  # Below 128 columns, only dgeqrt works on several at a time.
            top = lapack.dgeqrt(PANEL, stack, overwrite_a=True)[0][:terms]
        top = top * _upper_triangle(*top.shape)
    return top


@lru_cache(maxsize=8)
def _upper_triangle(rows: int, columns: int) -> Floats:
    return np.asfortranarray(np.triu(np.ones((rows, columns))))


def _shortest(A: Floats, b: Floats) -> Floats:
    """The shortest w with Aw = b. Taking large columns first keeps the small ones accurate."""
    w = np.zeros(A.shape[1])
    if len(A):
        order = np.argsort(-np.abs(A).max(axis=0), kind="stable")
        Q, R = np.linalg.qr(A.T[order])
        w[order] = Q @ lapack.dtrtrs(R, b, trans=1)[0]
    return w
