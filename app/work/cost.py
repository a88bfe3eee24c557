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


# Reading a user's file.
LINE = 3e-6  # one line or row, in Python
CELL = 0.15e-6  # one cell split from its line
PLAIN_NUMBER = 0.5e-6  # one cell that `float` reads
ODD_CELL = 5e-6  # any other: a word, a gap, or a number such as $1,200


def decoding(size: int) -> float:
    return size * 30e-9


def reading_json(values: int) -> float:
    return 2 * values * PLAIN_NUMBER


def reading_xml(xml: bytes) -> float:
    tags, attributes = xml.count(b"<") - xml.count(b"</"), xml.count(b"=")
    return len(xml) * 15e-9 + tags * 1.5e-6 + attributes * 0.4e-6


def reading_sheet(rows: int, columns: int) -> float:
    return rows * (LINE + 3 * columns * CELL)


def splitting(lines: int, cells: int = 0, pairs: int = 0) -> float:
    """`pairs` are LIBSVM's index:value."""
    return lines * LINE + cells * CELL + 2 * pairs * PLAIN_NUMBER


def reading_ahead(lines: int, characters: int) -> float:
    """Looking for the end of a quoted cell on later lines."""
    return 2 * lines * LINE + characters * CELL / 5


def reading_comments(cells: int) -> float:
    return cells * LINE


def describing_columns(rows: int, columns: int, sampled_rows: int) -> float:
    return columns * (rows * CELL / 10 + min(rows, sampled_rows) * ODD_CELL)


def reading_points(rows: int, columns: int, odd_cells: int) -> float:
    return rows * (2 * LINE + columns * PLAIN_NUMBER) + odd_cells * ODD_CELL
