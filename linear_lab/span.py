"""The span of Z's columns, by the same rule for the rank as `course.pseudo_inverse`."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import svd

from linear_lab.arrays import EPSILON, Floats
from linear_lab.features import Features
from linear_lab.units import Extent, without_units

# Columns that really depend on each other leave a clean gap: every singular value is either above
# this, or mere rounding. Columns that are only very alike fade through the range between.
CLEAR_GAP = 1e-6
# A direction weaker than this is known to so few digits that nothing may be ruled out by it.
TRUSTED = 1e-10


class Span(NamedTuple):
    basis: Floats  # orthonormal columns
    is_blurred: bool  # whether rounding may have lost or bent some of its directions


def rank_of(singular: Floats, shape: tuple[int, ...]) -> int:
    """The rank, from the singular values of a matrix whose columns have unit length."""
    return int(np.count_nonzero(singular > max(shape) * EPSILON * singular[0]))


def is_blurred(singular: Floats, shape: tuple[int, ...]) -> bool:
    rank = rank_of(singular, shape)
    weakest = singular[rank - 1] / singular[0] if rank else 1
    return bool(weakest < (TRUSTED if rank == min(shape) else CLEAR_GAP))


def span_of(Z: Floats) -> Span:
    largest = np.maximum(Z.max(axis=0), -Z.min(axis=0))
    scaled = np.divide(Z, np.where(largest > 0, largest, 1), order="F")  # LAPACK then copies none.
    scaled /= np.maximum(np.sqrt(np.einsum("nj,nj->j", scaled, scaled)), 1)
    U, singular, _ = svd(scaled, full_matrices=False, overwrite_a=True, check_finite=False)
    return Span(U[:, : rank_of(singular, Z.shape)], is_blurred(singular, Z.shape))


def column_basis(Z: Floats) -> Floats:
    return span_of(Z).basis


def span_at(features: Features, X: Floats) -> Span:
    """The span of Φ at these points, found without the inputs' units where that is possible."""
    features = without_units(features, X)
    span = span_of(features(X))
    lacks_rank = span.basis.shape[1] < min(len(X), len(features.terms))
    return Span(span.basis, True) if lacks_rank and may_hide_terms(features, X) else span


def may_hide_terms(features: Features, X: Floats) -> bool:
    """Whether an offset is so large that a term could vanish in rounding, and leave a clean gap."""
    return features.scaling is None and Extent.of(X).offset > 1 / CLEAR_GAP
