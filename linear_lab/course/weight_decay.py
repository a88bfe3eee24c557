"""Weight decay, from lecture 14: minimise E_in(w) + (λ/N) wᵀw. `decay` is λ, and w₀ decays too."""

import numpy as np

from linear_lab.arrays import Floats, Labels
from linear_lab.course.descent import Derivative
from linear_lab.course.regression import least_squares
from linear_lab.course.second_order import Error


def ridge(Z: Floats, y: Labels, decay: float) -> Floats:
    """w_REG = (ZᵀZ + λI)⁻¹Zᵀy: least squares with the extra rows √λ I, whose labels are 0."""
    extra = np.sqrt(decay) * np.eye(Z.shape[1])
    return least_squares(np.vstack([Z, extra]), np.append(y, np.zeros(len(extra))))


def decayed_error(error: Error, decay: float | Floats) -> Error:
    """E_in(w) + (λ/N) wᵀw"""
    return lambda Z, y, w: error(Z, y, w) + np.sum(decay * w * w) / len(Z)


def decayed_gradient(gradient: Derivative, decay: float | Floats) -> Derivative:
    """∇E_in(w) + (2λ/N) w, and the same for the gradient at one point n"""
    return lambda Z, y, w, *n: gradient(Z, y, w, *n) + 2 * decay / len(Z) * w


def decayed_hessian(hessian: Derivative, decay: float | Floats) -> Derivative:
    """∇²E_in(w) + (2λ/N) I"""
    return lambda Z, y, w: hessian(Z, y, w) + np.diag(np.resize(2 * decay / len(Z), w.size))
