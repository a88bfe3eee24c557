"""Beyond the lectures: reaching w_LIN by descent, with `squared_gradient` as the gradient."""

import numpy as np

from linear_lab.arrays import Floats, Labels


def squared_point_gradient(Z: Floats, y: Labels, w: Floats, n: int) -> Floats:
    """∇err(w, zₙ, yₙ) = 2 (wᵀzₙ − yₙ) zₙ"""
    return 2 * (Z[n] @ w - y[n]) * Z[n]


def squared_hessian(Z: Floats, y: Labels, w: Floats) -> Floats:
    """∇²E_in = (2/N) ZᵀZ, the same at every w: E_in is a bowl."""
    return 2 / len(Z) * (Z.T @ Z)


def stable_rate(Z: Floats, y: Labels, optimizer: str, decay: float | Floats = 0) -> float:
    """An η that suits this bowl. Descent diverges once η passes 2 / (its largest curvature)."""
    if optimizer == "normalized-gd":  # The way to go grows with y.
        return float(np.sqrt(np.mean(y**2)) / 50 or 1)
    if optimizer == "sgd":  # One point's bowl has curvature 2‖zₙ‖². A fifth keeps the noise low.
        return float(0.2 / (2 * np.sum(Z * Z, axis=1).max() + 2 * np.max(decay) / len(Z) or 1))
    return float(1 / (2 * (np.linalg.norm(Z, 2) ** 2 + np.max(decay)) / len(Z) or 1))
