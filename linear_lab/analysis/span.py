"""The span of Z's columns, by the same rule for the rank as `course.pseudo_inverse`."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import svd

from linear_lab.arrays import EPSILON, Floats
from linear_lab.model.extent import Extent, without_rounding, without_units
from linear_lab.model.features import Features

# Columns that really depend on each other leave a clean gap: every singular value is either above
# this, or mere rounding. Columns that are only very alike fade through the range between.
CLEAR_GAP = 1e-6
# A direction weaker than this is known to so few digits that nothing may be ruled out by it.
TRUSTED = 1e-10


class Span(NamedTuple):
    basis: Floats  # orthonormal columns
    is_blurred: bool  # whether rounding may have lost or bent some of its directions


def rounding_in(features: Features) -> float:
    """How far Φ's columns may be off, as a share of their length, once the inputs are centred.

    283.25 is stored less exactly than 10.1. After centring, that alone would make the same
    temperature in K and in °C look like two independent inputs.
    """
    if features.scaling is None or features.inputs == 1:
        return 0.0
    offset = float(np.max(np.abs(features.scaling.center) / features.scaling.half_range))
    return min(TRUSTED, len(features.terms) * EPSILON * offset)


def rank_cutoff(shape: tuple[int, ...], rounding: float) -> float:
    return max(max(shape) * EPSILON, rounding)


def rank_of(singular: Floats, shape: tuple[int, ...], rounding: float = 0.0) -> int:
    """The rank, from the singular values of a matrix whose columns have unit length."""
    return int(np.count_nonzero(singular > rank_cutoff(shape, rounding) * singular[0]))


def is_blurred(singular: Floats, shape: tuple[int, ...], rank: int) -> bool:
    weakest = singular[rank - 1] / singular[0] if rank else 1
    return bool(weakest < (TRUSTED if rank == min(shape) else CLEAR_GAP))


def span_of(Z: Floats, rounding: float = 0.0) -> Span:
    largest = np.maximum(Z.max(axis=0), -Z.min(axis=0))
    scaled = np.divide(Z, np.where(largest > 0, largest, 1), order="F")  # LAPACK then copies none.
    scaled /= np.maximum(np.sqrt(np.einsum("nj,nj->j", scaled, scaled)), 1)
    U, singular, _ = svd(scaled, full_matrices=False, overwrite_a=True, check_finite=False)
    rank = rank_of(singular, Z.shape, rounding)
    return Span(U[:, :rank], is_blurred(singular, Z.shape, rank))


def column_basis(Z: Floats) -> Floats:
    return span_of(Z).basis


def span_at(features: Features, X: Floats) -> Span:
    """The span of Φ at these points, found without the inputs' units where that is possible."""
    X = without_rounding(X, Extent.of(X))
    features = without_units(features, X)
    span = span_of(features(X), rounding_in(features))
    lacks_rank = span.basis.shape[1] < min(len(X), len(features.terms))
    return Span(span.basis, True) if lacks_rank and may_hide_terms(features, X) else span


def may_hide_terms(features: Features, X: Floats) -> bool:
    """Whether an offset is so large that a term could vanish in rounding, and leave a clean gap."""
    return features.scaling is None and Extent.of(X).offset > 1 / CLEAR_GAP
