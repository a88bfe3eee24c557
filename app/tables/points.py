"""From the chosen columns to points."""

import math

from app.schema import LIMITS
from app.tables import dates, labels, summaries
from app.tables.columns import Column
from app.tables.numbers import NA_WORDS, NO_LABEL, OTHER, is_missing, to_number
from app.tables.rows import Table, name_of, require_size, shown
from app.tables.spec import Imported, ImportQuery, Mark, Reason, Skipped
from app.tables.suspects import note_suspects
from linear_lab.messages import Note, Refusal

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
    "summary": "it sums up other rows",
}


def explain(skipped: Skipped) -> str:
    value = f": {skipped['value']!r}" if skipped.get("value") else ""
    place = f" (column {skipped['column']}{value})" if "column" in skipped else ""
    return f"line {skipped['line']}: {REASONS[skipped['reason']]}{place}"


def _summary_note(line: int, name: str | None) -> Note:
    cure = "It is kept as a point; set skip_summaries to true to leave it out."
    if name:
        message = f"Line {line} is called {name!r}, like a summary of other rows. {cure}"
        return Note("summary_name", message, {"line": line, "name": name})
    message = f"Line {line} looks like a summary of other rows, such as their sum or mean. {cure}"
    return Note("summary_row", message, {"line": line})


class PointReader:
    """Fills in `answer`, which so holds what is known even when a step refuses."""

    def __init__(
        self, table: Table, marks: dict[Column, Mark], query: ImportQuery, answer: Imported
    ) -> None:
        self._table, self._marks, self._query, self._answer = table, marks, query, answer
        self._kept = list(range(len(table.rows)))  # The rows in which no fault is known yet.
        self._gaps = NO_LABEL - (NA_WORDS if query.keep_na else set())

    def read(self, inputs: list[Column], target: Column, texts: list[Column]) -> None:
        """`texts` are the columns in which a row may be called a total."""
        answer, values = self._answer, {c: self._numbers(c) for c in [*inputs, target]}
        for column in inputs:
            self._keep_finite(column, values[column])
        quantities = {c: values[c] for c in values if c.kind in ("number", "index")}
        doubts = self._drop_summaries([*quantities.values()], texts, target)
        y = self._targets(target, values[target])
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
        answer.notes += [doubts[at] for at in self._kept if at in doubts]
        kept = {column: [numbers[at] for at in self._kept] for column, numbers in values.items()}
        for column in quantities:
            if column is not target or not isinstance(y[0], str):
                note_suspects(column, kept[column], answer.notes)
        answer.X, answer.y = list(map(list, zip(*(kept[c] for c in inputs), strict=True))), y

    def _numbers(self, column: Column) -> list[float]:
        """NaN where there is no number. A guessed decimal mark gives way where it cannot be."""
        mark, query = self._marks[column], self._query
        if column.kind == "date":
            return dates.to_years(column.name, column.cells, query.day_first, self._answer)
        numbers = [to_number(cell, mark) for cell in column.cells]
        if not query.decimal and any(map(math.isnan, numbers)):
            pairs = zip(column.cells, numbers, strict=True)
            numbers = [to_number(cell, OTHER[mark]) if math.isnan(n) else n for cell, n in pairs]
        if query.missing is None:
            return numbers
        coded = [at for at in self._kept if numbers[at] == query.missing]
        self._drop(column, dict.fromkeys(coded, "missing"))
        return [math.nan if number == query.missing else number for number in numbers]

    def _drop_summaries(
        self, quantities: list[list[float]], texts: list[Column], target: Column
    ) -> dict[int, Note]:
        """Gives a note for each row that looks like a summary, but is kept."""
        if self._table.has_roles or not quantities:
            return {}
        found, rows = summaries.find(quantities, texts, target), self._table.rows
        every = {*found.certain, *found.by_arithmetic, *found.by_name}
        dropped = {None: set(found.certain), True: every, False: set()}[self._query.skip_summaries]
        for at in dropped.intersection(self._kept):
            self._table.skip(rows[at].line, "summary")
        self._kept = [at for at in self._kept if at not in dropped]
        return {at: _summary_note(rows[at].line, found.by_name.get(at)) for at in every}

    def _targets(self, column: Column, numbers: list[float]) -> list[int | float | str]:
        answer, declared, task = self._answer, self._table.declared, self._query.task
        listed = declared.classes if column.position == declared.target else []
        self._gaps -= set(listed)
        y = self._read_targets(
            column, numbers, task == "classification" and labels.are_names(listed)
        )
        rank = {name: at for at, name in enumerate(listed)}
        if answer.classes:
            answer.classes.sort(key=lambda label: rank.get(str(label), len(rank)))
        return y

    def _read_targets(
        self, column: Column, numbers: list[float], are_names: bool
    ) -> list[int | float | str]:
        answer = self._answer
        found = [numbers[at] for at in self._kept if not math.isnan(numbers[at])]
        others = [column.cells[at] for at in self._kept if math.isnan(numbers[at])]
        if are_names or labels.holds_names(found, others, self._query.task, self._gaps):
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
        self._drop(column, {at: "missing" for at in self._kept if names[at] in self._gaps})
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
