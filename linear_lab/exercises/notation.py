"""Numbers as a worked solution writes them."""

from typing import Any

import numpy as np

from linear_lab.arrays import Floats


def show(value: Any) -> str:
    """A number or a vector, to three digits."""
    if isinstance(value, np.ndarray | list):
        return f"({', '.join(map(show, value))})"
    # The factor rounds a half up, as people do, and adding 0 turns −0 into 0.
    rounded = round(float(value), 9) * (1 + 1e-12) + 0
    return f"{rounded:.{3 if abs(rounded) < 100 else 9}g}".replace("-", "−")


def factor(value: float) -> str:
    return f"({show(value)})" if value < 0 else show(value)


def added(values: Any) -> str:
    return " + ".join(map(show, values)).replace("+ −", "− ")


def dot(w: Floats, z: Floats) -> str:
    """wᵀz, product by product."""
    return f"{added(w * z)} = {show(w @ z)}"


def sub(n: int) -> str:
    return "₀₁₂₃₄₅₆₇₈₉"[n]
