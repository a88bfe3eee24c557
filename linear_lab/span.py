"""The span of Z's columns, by the same rule for the rank as `course.pseudo_inverse`."""

import numpy as np
from scipy.linalg import svd

from linear_lab.arrays import EPSILON, Floats


def rank_of(singular: Floats, shape: tuple[int, ...]) -> int:
    """The rank, from the singular values of a matrix whose columns have unit length."""
    return int(np.count_nonzero(singular > max(shape) * EPSILON * singular[0]))


def column_basis(Z: Floats) -> Floats:
    """Orthonormal columns that span those of Z, by the same rule for the rank."""
    largest = np.maximum(Z.max(axis=0), -Z.min(axis=0))
    scaled = np.divide(Z, np.where(largest > 0, largest, 1), order="F")  # LAPACK then copies none.
    scaled /= np.maximum(np.sqrt(np.einsum("nj,nj->j", scaled, scaled)), 1)
    U, singular, _ = svd(scaled, full_matrices=False, overwrite_a=True, check_finite=False)
    return U[:, : rank_of(singular, Z.shape)]
