"""What things cost, in seconds of a reference core.

Work is counted from sizes and never by the clock, so a request stops at the same step on any
machine. `python -m benchmarks work` compares these counts with the time really taken.
"""

MULTIPLY = 0.5e-9  # one multiply-add in a plain loop
MATRIX_MULTIPLY = 0.08e-9  # one multiply-add inside a matrix product
EXP = 12e-9
NUMBER = 100e-9  # one number read from JSON or written to it
CALL = 1e-6  # one call into numpy


def scoring(points: int, terms: int, rows: int = 1) -> float:
    """Scores, decisions and errors."""
    return points * rows * (terms * MULTIPLY + EXP)


def least_squares(points: int, terms: int) -> float:
    small = min(points, terms)
    factoring = points * terms * (small * MATRIX_MULTIPLY + 8 * MULTIPLY)
    return 25 * CALL + factoring + 20 * small**2 * terms * MATRIX_MULTIPLY


def perceptron_row(terms: int) -> float:
    return (2 * terms + 2) * MULTIPLY  # Each sum waits for the one before.


def gradient(points: int, terms: int, rows: int) -> float:
    return 0.25 * CALL + points * rows * (terms * MULTIPLY + EXP)


def newton_step(points: int, terms: int, rows: int) -> float:
    """The Hessian and its factor."""
    size = rows * terms
    hessian = points * size * (size * MATRIX_MULTIPLY + 2 * MULTIPLY)
    return 2 * CALL + hessian + (size**3 / 5 + 60 * size**2) * MULTIPLY


def sgd_step(terms: int, rows: int) -> float:
    return 2 * EXP + rows * (4 * terms * MULTIPLY + EXP)


def separability(points: int, terms: int) -> float:
    return 100 * CALL + 8 * points * terms * min(points, terms) * MULTIPLY
