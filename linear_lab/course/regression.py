"""Linear regression (lecture 9): h(x) = wᵀz, with E_in(w) = (1/N) ‖Zw − y‖².

On labels ±1 it is also a classifier, g(x) = sign(w_LINᵀz), and a good first w for PLA or pocket.
"""

import numpy as np

from linear_lab.arrays import Floats, Labels


def squared_gradient(Z: Floats, y: Labels, w: Floats) -> Floats:
    """∇E_in(w) = (2/N) (ZᵀZw − Zᵀy), which is zero at w_LIN."""
    return 2 / len(Z) * (Z.T @ Z @ w - Z.T @ y)


def least_squares(Z: Floats, y: Labels) -> Floats:
    """w_LIN = Z†y. If many w have the least E_in, this is the shortest."""
    return pseudo_inverse(Z) @ y


def pseudo_inverse(Z: Floats) -> Floats:
    """Z†, which equals (ZᵀZ)⁻¹Zᵀ if ZᵀZ is invertible, and still exists if it is not."""
    # Give the columns length 1 first, or one of small numbers would be taken for one of zeros.
    lengths = np.linalg.norm(Z, axis=0)
    lengths[lengths == 0] = 1
    U, singular, Vt = np.linalg.svd(Z / lengths, full_matrices=False)
    rank = np.sum(singular > max(Z.shape) * np.finfo(float).eps * singular[0])
    U, singular, Vt = U[:, :rank], singular[:rank], Vt[:rank]
    if rank == len(lengths):
        return (Vt / lengths).T @ (U / singular).T
    # "Shortest" is meant in the units of Z, so here the lengths go back in before inverting.
    return np.linalg.pinv(Vt * lengths, rcond=0) @ (U / singular).T


def hat_matrix(Z: Floats) -> Floats:
    """H = ZZ†, which projects y on the span of Z's columns: ŷ = Hy.

    So E_in(w_LIN) = (1/N) ‖(I − H) y‖², and trace(I − H) = N − (d + 1) at full rank.
    """
    return Z @ pseudo_inverse(Z)


def expected_errors(noise_level: float, d: int, N: int) -> tuple[float, float]:
    """The means of E_in = σ² (1 − (d + 1)/N) and E_out = σ² (1 + (d + 1)/N), at noise level σ².

    The target must be in the model. This E_out is on the same inputs, with fresh noise.
    """
    share = min((d + 1) / N, 1)  # Fewer than d + 1 points are fitted exactly.
    return noise_level * (1 - share), noise_level * (1 + share)
