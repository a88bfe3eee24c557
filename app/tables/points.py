"""From the chosen columns to points."""

import math

from app.schema import LIMITS
from app.tables import dates, labels, summaries
from app.tables.choice import no_inputs, require_few
from app.tables.columns import Column
from app.tables.defaults import pass_over
from app.tables.numbers import NA_WORDS, NO_LABEL, OTHER, is_missing, to_number
from app.tables.rows import Table, name_of, require_size, shown, text_of
from app.tables.spec import REASONS, Imported, ImportQuery, Reason, Skipped
from app.tables.suspects import note_suspects
from linear_lab.messages import Note, Refusal


def explain(skipped: Skipped) -> str:
    value = f": {skipped['value']!r}" if skipped.get("value") else ""
    place = f" (column {skipped['column']}{value})" if "column" in skipped else ""
    return f"line {skipped['line']}: {REASONS[skipped['reason']]}{place}"


class PointReader:
    """Fills in `answer`, which so holds what is known even when a step refuses."""

    def __init__(self, table: Table, query: ImportQuery, answer: Imported) -> None:
        self._table, self._query, self._answer = table, query, answer
        self._kept = list(range(len(table.rows)))  # The rows in which no fault is known yet.

    def read(self, inputs: list[Column], target: Column, every: list[Column]) -> None:
        answer = self._answer
        numbers = {c: self._numbers(c) for c in [*inputs, target] if c.way.values is None}
        quantities = {c: numbers[c] for c in numbers if c.kind in ("number", "index")}
        for column in (column for column in inputs if column in numbers):
            self._drop_gaps(column, numbers[column])
        doubts = self._drop_summaries([*quantities.values()], every, target)
        names = {c: self._names(c, bool(self._query.like)) for c in inputs if c not in numbers}
        y = self._targets(target, numbers.get(target))
        answer.skipped = sorted(self._table.skipped, key=lambda skipped: skipped["line"])
        if not y:
            example = "".join(f"; for example, {explain(row)}" for row in answer.skipped[:1])
            cure = "Check the columns, the delimiter and the decimal mark."
            message = f"No row gives a point{example}. {cure}"
            raise Refusal("no_usable_rows", message, skipped=len(answer.skipped))
        require_size(len(y), most_rows=LIMITS.max_points)
        answer.notes += [doubts[at] for at in self._kept if at in doubts]
        for column in quantities:
            if column is not target or not isinstance(y[0], str):
                note_suspects(column, [numbers[column][at] for at in self._kept], answer.notes)

        made: list[tuple[str, list[float]]] = []
        for column in inputs:
            if column in names:
                made += self._encoded(column, [names[column][at] for at in self._kept])
            else:
                made.append((column.name, [numbers[column][at] for at in self._kept]))
            require_few(len(made), len(y))
        if not made:
            raise no_inputs(target)
        answer.inputs = [name for name, _ in made]
        answer.X, answer.y = list(map(list, zip(*(x for _, x in made), strict=True))), y

    def _encoded(self, column: Column, names: list[str]) -> list[tuple[str, list[float]]]:
        """A 0/1 input for each value but the first, which is what the constant term stands for."""
        _, *values = column.way.values = column.way.values or sorted(set(names))
        pass_over([] if values else [column], self._answer.notes)
        return [(f"{column.name}={v}", [1.0 if n == v else 0.0 for n in names]) for v in values]

    def _numbers(self, column: Column) -> list[float]:
        """NaN where there is no number. A guessed decimal mark gives way where it cannot be."""
        way, query, answer = column.way, self._query, self._answer
        if way.is_date:
            asked = way.day_first if query.day_first is None else query.day_first
            years, way.day_first = dates.to_years(column.name, column.cells, asked, answer.notes)
            answer.day_first = answer.day_first if way.day_first is None else way.day_first
            return years
        way.decimal = query.decimal or way.decimal
        mark = way.decimal or "."
        numbers = [to_number(cell, mark) for cell in column.cells]
        if not query.decimal and any(map(math.isnan, numbers)):
            pairs = zip(column.cells, numbers, strict=True)
            numbers = [to_number(cell, OTHER[mark]) if math.isnan(n) else n for cell, n in pairs]
        self._drop(column, {at: "missing" for at in self._kept if numbers[at] == query.missing})
        return [math.nan if number == query.missing else number for number in numbers]

    def _names(self, column: Column, must_be_known: bool = False) -> dict[int, str]:
        """The text of each row that is still kept."""
        names, gaps = {at: name_of(column.cells[at]) for at in self._kept}, self._gaps(column)
        self._drop(column, {at: "missing" for at in self._kept if names[at] in gaps})
        longest, known = LIMITS.max_label_length, column.way.values or []
        self._drop(column, {at: "label_too_long" for at in self._kept if len(names[at]) > longest})
        kept = [names[at] for at in self._kept]
        spelt = labels.reconcile(kept, self._merges(column), known, self._answer.notes)
        names = dict(zip(self._kept, spelt, strict=True))
        if must_be_known:
            self._drop(column, {at: "unknown_value" for at in names if names[at] not in known})
        return names

    def _merges(self, column: Column) -> bool:
        """Python writes True where a spreadsheet writes TRUE."""
        return self._query.merge_labels or (column.holds_truths and not column.classes)

    def _gaps(self, column: Column) -> set[str]:
        code = set() if self._query.missing is None else {text_of(self._query.missing)}
        return (NO_LABEL | code) - (NA_WORDS if self._query.keep_na else set()) - {*column.classes}

    def _drop_summaries(
        self, quantities: list[list[float]], every: list[Column], target: Column
    ) -> dict[int, Note]:
        """Gives a note for each row that looks like a summary, but is kept."""
        if self._table.has_roles or not quantities:
            return {}
        certain, doubts = summaries.find(quantities, every, target)
        dropped = {None: set(certain), True: set(doubts), False: set()}[self._query.skip_summaries]
        for at in dropped.intersection(self._kept):
            self._table.skip(self._table.rows[at].line, "summary")
        self._kept = [at for at in self._kept if at not in dropped]
        return doubts

    def _targets(self, column: Column, numbers: list[float] | None) -> list[int | float | str]:
        answer, y = self._answer, list[int | str]()
        if numbers is None or self._holds_names(column, numbers):
            y += self._names(column).values()
            # A test file needs them only to spell its own alike.
            column.way.values = sorted(set(map(str, y))) if self._merges(column) else []
            answer.task = "classification"
        else:
            self._drop_gaps(column, numbers)
            if not labels.are_whole(values := [numbers[at] for at in self._kept]):
                answer.task = "regression"
                return [*values]
            y += map(int, values)
            is_class = column.name.lower() in ("label", "class") and answer.format != "libsvm"
            answer.task = self._query.task or labels.guess_task(values, is_class)
        if answer.task == "classification":
            rank = {name: at for at, name in enumerate(column.classes)}
            answer.classes = sorted(set(y), key=lambda c: (rank.get(str(c), len(rank)), c))
        return [*y]

    def _holds_names(self, column: Column, numbers: list[float]) -> bool:
        if self._query.like or self._query.task == "regression":
            return False
        # As classes, True and False keep their spelling, and so does a declared 01 or 1.0.
        if column.holds_truths or not all(map(labels.INTEGER.fullmatch, column.classes)):
            return True
        found = [numbers[at] for at in self._kept if not math.isnan(numbers[at])]
        others = [column.cells[at] for at in self._kept if math.isnan(numbers[at])]
        return labels.holds_names(found, others, self._query.task, self._gaps(column))

    def _drop_gaps(self, column: Column, numbers: list[float]) -> None:
        faults = [at for at in self._kept if not math.isfinite(numbers[at])]
        reasons: dict[int, Reason] = dict.fromkeys(faults, "not_number")
        reasons |= {at: "not_finite" for at in faults if math.isinf(numbers[at])}
        self._drop(column, reasons | {a: "missing" for a in faults if is_missing(column.cells[a])})

    def _drop(self, column: Column, faults: dict[int, Reason]) -> None:
        name = shown(column.name)
        for at, reason in faults.items():
            line, cell = self._table.rows[at].line, shown(column.cells[at])
            self._table.skipped.append(Skipped(line=line, reason=reason, column=name, value=cell))
        self._kept = [at for at in self._kept if at not in faults] if faults else self._kept
