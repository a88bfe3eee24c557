"""From the chosen columns to points."""

import math

from app.schema import LIMITS
from app.tables import labels
from app.tables.columns import Column
from app.tables.numbers import NO_LABEL, OTHER, is_missing, to_number
from app.tables.rows import Table, name_of, require_size, shown
from app.tables.spec import Imported, ImportQuery, Mark, Reason, Skipped
from linear_lab.messages import Refusal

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
        self, table: Table, marks: dict[Column, Mark], query: ImportQuery, answer: Imported
    ) -> None:
        self._table, self._marks, self._query, self._answer = table, marks, query, answer
        self._kept = list(range(len(table.rows)))  # The rows in which no fault is known yet.

    def read(self, inputs: list[Column], target: Column) -> None:
        answer, values = self._answer, [self._numbers(column) for column in inputs]
        for column, numbers in zip(inputs, values, strict=True):
            self._keep_finite(column, numbers)
        y = self._targets(target)
        answer.skipped = sorted(self._table.skipped, key=lambda skipped: skipped["line"])
        if not y:
            example = "".join(f"; for example, {explain(row)}" for row in answer.skipped[:1])
            raise Refusal(
                "no_usable_rows",
                f"No row gives a point{example}. "
                "Check the columns, the delimiter and the decimal mark.",
                skipped=len(answer.skipped),
            )
        require_size(len(y), most_rows=LIMITS.max_points)
        kept = ([numbers[at] for at in self._kept] for numbers in values)
        answer.X, answer.y = list(map(list, zip(*kept, strict=True))), y

    def _numbers(self, column: Column) -> list[float]:
        """NaN where there is no number. A guessed decimal mark gives way where it cannot be."""
        mark = self._marks[column]
        numbers = [to_number(cell, mark) for cell in column.cells]
        if self._query.decimal or not any(map(math.isnan, numbers)):
            return numbers
        pairs = zip(column.cells, numbers, strict=True)
        return [to_number(cell, OTHER[mark]) if math.isnan(n) else n for cell, n in pairs]

    def _targets(self, column: Column) -> list[int | float | str]:
        answer, numbers = self._answer, self._numbers(column)
        found = [numbers[at] for at in self._kept if not math.isnan(numbers[at])]
        others = [column.cells[at] for at in self._kept if math.isnan(numbers[at])]
        if labels.holds_names(found, others, self._query.task):
            names = labels.reconcile(self._names(column), self._query.merge_labels, answer.notes)
            answer.task, answer.classes = "classification", [*sorted(set(names))]
            return [*names]
        self._keep_finite(column, numbers)
        values = [numbers[at] for at in self._kept]
        if not labels.are_whole(values):
            answer.task = "regression"
            return [*values]
        whole = [int(value) for value in values]
        is_called_a_class = column.name.lower() in ("label", "class") and answer.format != "libsvm"
        answer.task = self._query.task or labels.guess_task(whole, is_called_a_class)
        answer.classes = [*sorted(set(whole))] if answer.task == "classification" else None
        return [*whole]

    def _names(self, column: Column) -> list[str]:
        names = {at: name_of(column.cells[at]) for at in self._kept}
        self._drop(column, {at: "missing" for at in self._kept if names[at] in NO_LABEL})
        longest = LIMITS.max_label_length
        self._drop(column, {at: "label_too_long" for at in self._kept if len(names[at]) > longest})
        return [names[at] for at in self._kept]

    def _keep_finite(self, column: Column, numbers: list[float]) -> None:
        def fault(at: int) -> Reason:
            if math.isinf(numbers[at]):
                return "not_finite"
            return "missing" if is_missing(column.cells[at]) else "not_number"

        self._drop(column, {at: fault(at) for at in self._kept if not math.isfinite(numbers[at])})

    def _drop(self, column: Column, faults: dict[int, Reason]) -> None:
        for at, reason in faults.items():
            line, name, value = self._table.rows[at].line, shown(column.name), column.cells[at]
            self._table.skipped.append(
                Skipped(line=line, reason=reason, column=name, value=shown(value))
            )
        self._kept = [at for at in self._kept if at not in faults]
