"""Users' points and labels: their JSON forms, and the checks on the way to arrays."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import Annotated, Any

import numpy as np
from pydantic import Discriminator, Tag, WithJsonSchema

from app.kernels.scans import rows_within
from app.schema import LIMITS, Number, Spec, items
from linear_lab.arrays import LARGEST_SQUARABLE, Floats, Ints
from linear_lab.messages import Location, Note, Refusal
from linear_lab.model.hypothesis import Targets

Label = int | str
LARGEST_INPUT = 1e300


def _nesting(value: Any) -> str:
    return "<rows>" if isinstance(value, list) and value and type(value[0]) is list else "<flat>"


# Picks the union member tagged "<flat>" or "<rows>". Such tags are left out of errors.
FLAT_OR_ROWS = Discriminator(_nesting)
Values = Annotated[list[Number], items(1, LIMITS.max_points)]
Row = Annotated[list[Number], items(1, LIMITS.max_inputs)]
Inputs = Annotated[
    Annotated[list[Row], items(1, LIMITS.max_points), Tag("<rows>")]
    | Annotated[Values, Tag("<flat>")],
    FLAT_OR_ROWS,
]
# Checked by `to_labels`, which is faster than a union and says more clearly what is wrong.
RawLabel = Annotated[Any, WithJsonSchema({"anyOf": [{"type": "integer"}, {"type": "string"}]})]
RawTarget = Annotated[Any, WithJsonSchema({"anyOf": [{"type": "number"}, {"type": "string"}]})]
Labels = Annotated[list[RawLabel], items(1, LIMITS.max_points)]
LabelsOrValues = Annotated[list[RawTarget], items(1, LIMITS.max_points)]
ClassList = Annotated[list[RawLabel], items(1, LIMITS.max_classes)]


class PointsSpec(Spec):
    X: Inputs
    y: LabelsOrValues


def input_count(X: Sequence[Any]) -> int:
    return len(X[0]) if isinstance(X[0], list) else 1


def to_inputs(X: Sequence[Any], loc: Location = ("X",), *, inputs: int | None = None) -> Floats:
    """An N × d array from a validated `Inputs`. `inputs` is the d that it must have."""
    width = inputs or input_count(X)
    nested = isinstance(X[0], list)
    if (set(map(len, X)) if nested else {1}) != {width}:
        row = next(n for n, values in enumerate(X) if len(values) != width) if nested else 0
        found = len(X[row]) if nested else 1
        raise Refusal(
            "row_length",
            f"Row {row} (counting from 0) has {found} inputs where {width} are expected. "
            "Give every point the same inputs.",
            loc=(*loc, row),
            row=row,
            found=found,
            expected=width,
        )
    array = np.fromiter(chain.from_iterable(X) if nested else X, np.float64, len(X) * width)
    return _at_most(array.reshape(-1, width), LARGEST_INPUT, loc)


def to_targets(y: list[Any], classes: list[Label], count: int, loc: Location = ("y",)) -> Targets:
    """Class numbers, or values if there are no classes."""
    return to_class_numbers(y, classes, count, loc) if classes else to_values(y, count, loc)


def to_values(y: Sequence[Any], count: int, loc: Location = ("y",)) -> Floats:
    """Regression targets, one for each of `count` points."""
    _one_per_point(y, count, loc)
    if not set(map(type, y)) <= {int, float}:
        row = next(n for n, value in enumerate(y) if type(value) not in (int, float))
        raise Refusal(
            "target_not_number",
            f"Regression needs a number for y, and row {row} (counting from 0) has none. "
            "For labels, use a classifier.",
            loc=(*loc, row),
            row=row,
        )
    try:
        values = np.array(y, np.float64)
    except OverflowError:
        values = np.array([value if abs(value) < LARGEST_INPUT else np.inf for value in y])
    return _at_most(values, LARGEST_SQUARABLE, loc)


def _at_most(array: Floats, limit: float, loc: Location) -> Floats:
    row = rows_within(array.reshape(len(array), -1), limit)
    if row == len(array):
        return array
    if np.isnan(array[row]).any():
        raise Refusal(
            "finite_number",
            f"Row {row} (counting from 0) holds NaN. Correct it or leave the row out.",
            loc=(*loc, row),
        )
    raise Refusal(
        "value_too_large",
        f"Row {row} (counting from 0) holds a value too large to compute with. Use smaller units.",
        loc=(*loc, row),
        row=row,
    )


def _one_per_point(y: Sequence[Any], count: int, loc: Location) -> None:
    if len(y) != count:
        raise Refusal(
            "length_mismatch",
            f"X has {count} rows but y has {len(y)} values. Give one y for each row.",
            loc=loc,
            rows=count,
            values=len(y),
        )


def to_labels(raw: Sequence[Any], loc: Location = ("y",)) -> Sequence[Label]:
    """All integers or all strings; 1.0 counts as 1."""
    kinds = set(map(type, raw))
    if kinds == {str} and max(map(len, raw)) <= LIMITS.max_label_length:
        return raw
    if kinds == {int} and max(map(abs, set(raw))) < 2**63:
        return raw
    for row, label in enumerate(raw):
        is_text = type(label) is str and len(label) <= LIMITS.max_label_length
        is_whole = type(label) in (int, float) and abs(label) < 2**63 and label == int(label)
        if not (is_text or is_whole):
            raise Refusal(
                "bad_label",
                f"The label at row {row} (counting from 0) must be a whole number, or text of at "
                f"most {LIMITS.max_label_length} characters. {_cure_for(label)}",
                loc=(*loc, row),
                row=row,
            )
        if is_text != (type(raw[0]) is str):
            raise Refusal(
                "mixed_labels",
                f"The labels change between numbers and text at row {row} (counting from 0). "
                "Use one kind throughout.",
                loc=(*loc, row),
                row=row,
            )
    return [int(label) for label in raw]


def _cure_for(label: Any) -> str:
    if isinstance(label, list):
        return "Send a flat list, as y.ravel() gives."
    if isinstance(label, bool):
        return "Send true and false as 1 and 0."
    if isinstance(label, float) and math.isfinite(label):
        return "For numbers, use linear-regression."
    return "Correct it or leave the row out."


def to_class_list(raw: Sequence[Any]) -> list[Label]:
    classes = list(to_labels(raw, ("classes",)))
    if len(set(classes)) < len(classes):
        raise Refusal(
            "repeated_class", "A class is listed twice. List each once.", loc=("classes",)
        )
    return classes


def find_classes(
    y: Sequence[Any], order: Sequence[Any] | None = None
) -> tuple[list[Label], list[Note]]:
    """The classes that have points, sorted or in the given order. There are at least two."""
    present = set(to_labels(y))
    if len(present) > LIMITS.max_classes:
        raise Refusal(
            "too_many_classes",
            f"There are {len(present):,} classes, and the limit is {LIMITS.max_classes}. "
            "Merge some, or use linear-regression if y is a quantity.",
            loc=("y",),
            count=len(present),
            limit=LIMITS.max_classes,
        )
    if len(present) == 1:
        raise Refusal(
            "one_class",
            "All the points have the same class. Add points of a second class.",
            loc=("y",),
        )
    if order is None:
        return sorted(present), []
    listed = to_class_list(order)
    if not present.issubset(listed):
        to_class_numbers(y, listed, len(y))  # names the first label that is not listed
    notes = [
        Note("empty_class", f"Class {label!r} has no points, so it is left out.", {"label": label})
        for label in listed
        if label not in present
    ]
    return [label for label in listed if label in present], notes


def to_class_numbers(
    y: Sequence[Any], classes: Sequence[Label], count: int, loc: Location = ("y",)
) -> Ints:
    """Each label's position in `classes`, one for each of `count` points."""
    _one_per_point(y, count, loc)
    labels = to_labels(y, loc)
    number = {label: k for k, label in enumerate(classes)}
    try:
        return np.fromiter(map(number.__getitem__, labels), np.int64, count)
    except KeyError as error:
        label = error.args[0]
        raise Refusal(
            "unknown_label",
            f"The label {label!r} is not one of the classes being learned. "
            "Add that class to the training points and to `classes`, or leave this point out.",
            loc=(*loc, labels.index(label)),
            label=label,
        ) from None
