"""From the chosen columns to points."""

import math
from collections import Counter

from app.schema import LIMITS
from app.tables.columns import Columns
from app.tables.labels import clean_text, reconcile
from app.tables.numbers import (
    NO_LABEL,
    evident_mark,
    has_two_readings,
    is_missing,
    other,
    plain_number,
    to_number,
)
from app.tables.rows import (
    LINE_WORK,
    NUMBER_WORK,
    ODD_NUMBER_WORK,
    Cell,
    Charge,
    Table,
    shown,
    text_of,
    too_many_rows,
)
from app.tables.spec import Imported, ImportQuery, Mark, Reason, Skipped
from linear_lab.messages import Note, Refusal

MOST_GUESSED_CLASSES = 10
LARGEST_WHOLE = 2**53

REASONS: dict[Reason, str] = {
    "missing": "a value is missing",
    "not_number": "a value is not a number",
    "not_finite": "a value is infinite",
    "label_too_long": "the label is too long",
    "too_few_cells": "it has too few cells",
    "too_many_cells": "it has too many cells",
    "open_quote": "a quote is never closed",
    "repeated_header": "it repeats the header",
    "above_header": "it stands above the header",
    "comment": "it is commented out",
    "not_libsvm": "it is not of the form label index:value",
}


def explain(skipped: Skipped) -> str:
    value = f": {skipped['value']!r}" if skipped.get("value") else ""
    place = f" (column {skipped['column']}{value})" if "column" in skipped else ""
    return f"line {skipped['line']}: {REASONS[skipped['reason']]}{place}"


class PointReader:
    """Fills in `answer`, which so holds what is known even when a step refuses."""

    def __init__(
        self, table: Table, columns: Columns, query: ImportQuery, answer: Imported, charge: Charge
    ) -> None:
        self._rows, self._columns, self._query = table.rows, columns, query
        self._answer, self._charge = answer, charge
        self._skipped = table.skipped
        self._faults: dict[int, Skipped] = {}
        self._file_mark = query.decimal or evident_mark(
            cell for sample in columns.samples[:50] for cell in sample
        )
        answer.decimal = self._file_mark or "."

    def read(self, inputs: list[int], target: int) -> None:
        answer = self._answer
        if len(self._rows) * len(inputs) > LIMITS.max_values:
            raise Refusal(
                "too_many_values",
                f"These columns hold more than {LIMITS.max_values:,} values. "
                "Use fewer rows or inputs.",
                limit=LIMITS.max_values,
            )
        self._charge(len(self._rows) * 2 * LINE_WORK)
        values = [self._numbers(column) for column in inputs]
        for column, numbers in zip(inputs, values, strict=True):
            self._require_numbers(column, numbers)
        y = self._targets(target)
        answer.skipped = sorted([*self._skipped, *self._faults.values()], key=lambda s: s["line"])
        if not y:
            example = "".join(f"; for example, {explain(row)}" for row in answer.skipped[:1])
            raise Refusal(
                "no_usable_rows",
                f"No row gives a point{example}. "
                "Check the columns, the delimiter and the decimal mark.",
                skipped=len(answer.skipped),
            )
        if len(y) > LIMITS.max_points:
            raise too_many_rows()
        rows = enumerate(zip(*values, strict=True))
        answer.X = [list(row) for at, row in rows if at not in self._faults]
        answer.y = y

    def _cells(self, column: int) -> list[Cell]:
        return [row.cells[column] for row in self._rows]

    def _kept(self) -> list[int]:
        return [at for at in range(len(self._rows)) if at not in self._faults]

    def _numbers(self, column: int) -> list[float]:
        """NaN where there is no number."""
        cells = self._cells(column)
        self._charge(len(cells) * NUMBER_WORK)
        mark = self._mark(column, cells)
        numbers = [plain_number(cell, mark) for cell in cells]
        odd = [at for at, number in enumerate(numbers) if number != number]
        self._charge(len(odd) * ODD_NUMBER_WORK)
        for at in odd:
            number = to_number(cells[at], mark)
            if number is None and not self._query.decimal:
                number = to_number(cells[at], other(mark))
            numbers[at] = math.nan if number is None else number
        return numbers

    def _mark(self, column: int, cells: list[Cell]) -> Mark:
        if mark := self._query.decimal or evident_mark(self._columns.samples[column]):
            return mark
        marked = [at for at, c in enumerate(cells) if isinstance(c, str) and ("," in c or "." in c)]
        self._charge(len(marked) * ODD_NUMBER_WORK)
        if mark := evident_mark(cells[at] for at in marked):
            return mark
        at = next((at for at in marked if has_two_readings(cells[at])), None)
        if at is None:
            return self._file_mark or "."
        return self._settle(self._rows[at].line, text_of(cells[at]))

    def _settle(self, line: int, value: str) -> Mark:
        """The mark of a column in which every number can be read in two ways."""
        written: Mark = "," if "," in value else "."
        has_semicolons = self._answer.delimiter == ";"
        if written == self._file_mark or (
            written == "." and not self._file_mark and not has_semicolons
        ):
            return written
        doubt = f"On line {line}, the {written!r} in {value} may mark decimals or thousands."
        if not self._file_mark and not has_semicolons:
            self._answer.decimal = None
            raise Refusal(
                "ambiguous_decimal",
                f"{doubt} Set decimal to comma or point.",
                loc=("query", "decimal"),
                line=line,
                value=value,
            )
        mark = self._answer.decimal = self._file_mark or written
        read = text_of(to_number(value, mark) or 0.0)
        if not any(note.code == "guessed_decimal" for note in self._answer.notes):
            message = f"{doubt} It is read as {read}; set decimal if that is wrong."
            params = {"line": line, "value": value, "read": read}
            self._answer.notes.append(Note("guessed_decimal", message, params))
        return mark

    def _skip(self, at: int, column: int, reason: Reason) -> None:
        line, cells = self._rows[at]
        name, value = shown(self._columns.names[column]), shown(cells[column])
        self._faults.setdefault(at, Skipped(line=line, reason=reason, column=name, value=value))

    def _require_numbers(self, column: int, numbers: list[float]) -> None:
        for at, number in enumerate(numbers):
            if not math.isfinite(number) and at not in self._faults:
                is_gap = is_missing(self._rows[at].cells[column])
                fault: Reason = "not_finite" if math.isinf(number) else "not_number"
                self._skip(at, column, "missing" if is_gap else fault)

    def _targets(self, column: int) -> list[int | float | str]:
        task, answer = self._query.task, self._answer
        numbers, cells = self._numbers(column), self._cells(column)
        if task != "regression" and self._holds_names(numbers, cells):
            return self._labels(column, cells)
        self._require_numbers(column, numbers)
        values = [numbers[at] for at in self._kept()]
        if not all(map(_is_whole, values)):
            answer.task = "regression"
            return [*values]
        whole = [int(value) for value in values]
        classes = sorted(set(whole))
        is_named_so = self._columns.names[column].lower() in ("label", "class")
        is_named_so &= answer.format != "libsvm"
        most = min(MOST_GUESSED_CLASSES, max(2, len(whole) // 2))
        is_few = len(classes) <= (LIMITS.max_classes if is_named_so else most)
        answer.task = task or ("classification" if is_few else "regression")
        answer.classes = [*classes] if answer.task == "classification" else None
        return [*whole]

    def _holds_names(self, numbers: list[float], cells: list[Cell]) -> bool:
        """Whether words in the target are classes, rather than slips among numbers."""
        kept = self._kept()
        found = [numbers[at] for at in kept if not math.isnan(numbers[at])]
        texts = (text_of(cells[at]) for at in kept if math.isnan(numbers[at]))
        words = Counter(text for text in texts if text not in NO_LABEL)
        are_whole = all(map(_is_whole, found))
        if self._query.task == "classification":
            return bool(words) or not are_whole
        if words.total() > len(found):
            return True
        repeats = any(count > 1 and not is_missing(word) for word, count in words.items())
        is_mixed = repeats or words.total() == len(found) > 0
        return is_mixed and are_whole and len(set(found)) <= LIMITS.max_classes

    def _labels(self, column: int, cells: list[Cell]) -> list[int | float | str]:
        self._charge(len(cells) * ODD_NUMBER_WORK)
        labels = []
        for at in self._kept():
            label = clean_text(cells[at])
            if label in NO_LABEL:
                self._skip(at, column, "missing")
            elif len(label) > LIMITS.max_label_length:
                self._skip(at, column, "label_too_long")
            else:
                labels.append(label)
        labels = reconcile(labels, self._query.merge_labels, self._answer.notes)
        self._answer.task, self._answer.classes = "classification", [*sorted(set(labels))]
        return [*labels]


def _is_whole(number: float) -> bool:
    return number.is_integer() and abs(number) < LARGEST_WHOLE
