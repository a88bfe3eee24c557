"""Linear regression (lecture 9): h(x) = wᵀz, with E_in(w) = (1/N) ‖Zw − y‖².

Z has d + 1 columns here. On labels ±1, regression is also a classifier, g(x) = sign(w_LINᵀz),
and w_LIN is a good start: pla(Z, y, least_squares(Z, y)).
"""

import numpy as np

from linear_lab.arrays import Floats, Labels


def squared_error(Z: Floats, y: Labels, w: Floats) -> float:
    """E_in(w) = (1/N) ‖Zw − y‖²"""
    return float(np.mean((Z @ w - y) ** 2))


def squared_gradient(Z: Floats, y: Labels, w: Floats) -> Floats:
    """∇E_in(w) = (2/N) Zᵀ(Zw − y), which is zero at w_LIN."""
    return 2 / len(Z) * (Z.T @ (Z @ w - y))


def least_squares(Z: Floats, y: Labels) -> Floats:
    """w_LIN = Z†y. If many w have the least E_in, this is the shortest."""
    return pseudo_inverse(Z) @ y


def pseudo_inverse(Z: Floats) -> Floats:
    """Z†, which equals (ZᵀZ)⁻¹Zᵀ if ZᵀZ is invertible, and still exists if it is not.

    In exact arithmetic this is np.linalg.pinv(Z). But pinv takes a column of small numbers for a
    column of zeros, so we find the rank with every column scaled to length 1.
    """
    lengths = np.linalg.norm(Z, axis=0)
    order = np.argsort(-lengths, kind="stable")
    lengths[lengths == 0] = 1
    U, sigma, Vt = np.linalg.svd(Z / lengths, full_matrices=False)  # Z = U·sigma·(Vt·lengths)
    kept = sigma > max(Z.shape) * np.finfo(float).eps * sigma[0]  # The rest is rounding.
    if kept.sum() == len(lengths):  # At full rank, Vt is a rotation, which its transpose undoes.
        return (Vt / lengths).T @ (U / sigma).T
    # The shortest w is a mix of Z's rows, and Q spans those. QR needs the large terms first.
    Q, R = np.linalg.qr((Vt[kept] * lengths).T[order])
    return Q[np.argsort(order)] @ np.linalg.solve(R.T, (U[:, kept] / sigma[kept]).T)


def hat_matrix(Z: Floats) -> Floats:
    """H = ZZ†, which projects y on the span of Z's columns: ŷ = Hy.

    So E_in(w_LIN) = (1/N) ‖(I − H) y‖², and trace(I − H) = N − (d + 1) at full rank.
    """
    return Z @ pseudo_inverse(Z)


def expected_errors(noise_level: float, d: int, N: int) -> tuple[float, float]:
    """The means of E_in = σ² (1 − (d + 1)/N) and E_out = σ² (1 + (d + 1)/N), at noise level σ².

    So the gap is 2σ² (d + 1)/N. The target must be in the model, and this E_out is on the same
    inputs, with fresh noise.
    """
    share = min((d + 1) / N, 1)  # Fewer than d + 1 points are fitted exactly.
    return noise_level * (1 - share), noise_level * (1 + share)
