"""The target and the inputs, where the user names none."""

from app.schema import LIMITS
from app.tables.columns import Column
from app.tables.header import TARGET_NAMES
from app.tables.numbers import to_number
from app.tables.spec import ImportQuery
from linear_lab.messages import Note, Refusal

MOST_PASSED_OVER = 10


def default_target(
    columns: list[Column], inputs: list[Column], query: ImportQuery, notes: list[Note]
) -> Column:
    table = columns[0].table
    free = [column for column in columns if column not in inputs and not column.is_unused]
    if declared := [column for column in free if column.position == table.declared.target]:
        return declared[0]
    if table.has_roles or not free:
        return columns[-1]
    remarks = _remarks(columns)
    free = [column for column in free if column not in remarks] or free
    filled = [column for column in free if column.kind != "empty"] or free
    titles = [column.title.lower() for column in columns]
    for title in (*TARGET_NAMES, "y"):
        if title in titles and columns[at := titles.index(title)] in free:
            is_coordinate = titles[at - 1 : at + 1] == ["x", "y"] and at < filled[-1].position
            if not is_coordinate:
                return columns[at]
    return _last_useful(filled, bool(inputs), query, notes)


def _remarks(columns: list[Column]) -> set[Column]:
    """Remarks and sums beside a table are no column of it: they are unnamed and mostly empty."""
    fullest = max(len(column.sample) for column in columns)
    return {column for column in columns if not column.title and 2 * len(column.sample) <= fullest}


def _last_useful(
    columns: list[Column], has_inputs: bool, query: ImportQuery, notes: list[Note]
) -> Column:
    """Idle columns at the end are passed over, if a target and an input remain."""
    rest = [*columns]
    idle: list[Column] = []
    while len(rest) > 1 and len(idle) < MOST_PASSED_OVER and _is_passed_over(rest[-1], query):
        idle.append(rest.pop())
    has_inputs |= any(c.kind == "number" for c in rest[:-1])
    has_inputs |= any(column.holds_dates for column in rest[:-1] + idle)
    if not has_inputs or rest[-1].kind == "index" or rest[-1].is_idle:
        rest, idle = columns, []
    for column in idle:
        _pass_over(column, notes)
    target = rest[-1]
    _note_idle([target], columns, notes)
    if target.kind == "number" and (classes := next(filter(_holds_classes, rest), None)):
        message = (
            f"The target is {target.name!r}, because it comes last. "
            f"To predict the classes in {classes.name!r}, choose that column."
        )
        notes.append(
            Note("guessed_target", message, {"target": target.name, "other": classes.name})
        )
    return target


def _is_passed_over(column: Column, query: ImportQuery) -> bool:
    """Unless the user asks, a target on which some model can train stays the target."""
    if not column.is_idle or query.pass_over:
        return column.is_idle
    if column.kind == "text":
        return query.task == "regression" or not 1 < len(column.values) <= LIMITS.max_classes
    is_whole = to_number(column.sample[0], ".").is_integer()
    return query.task == "classification" or (is_whole and not query.task)


def _holds_classes(column: Column) -> bool:
    return column.kind == "text" and 1 < len(set(column.sample)) <= len(column.sample) / 3


def default_inputs(
    columns: list[Column], target: Column, query: ImportQuery, notes: list[Note]
) -> list[Column]:
    """The first two columns of numbers, or all if the query or file says so; else one of dates."""
    # Without a header, a column before the target may just have many gaps.
    aside = {c for c in _remarks(columns) if target.title or c.position > target.position}
    others = [column for column in columns if column is not target and column not in aside]
    numeric = [column for column in others if column.kind == "number" and not column.is_unused]
    if query.pass_over:
        idle = [column for column in numeric[:MOST_PASSED_OVER] if column.is_idle]
        if len(idle) < len(numeric) or any(column.holds_dates for column in others):
            for column in idle:
                _pass_over(column, notes)
                numeric.remove(column)
    if not numeric:
        return [_first_dates(others, target)]
    if len(numeric) > 2 and numeric[0].counts_rows():
        numeric.pop(0).kind = "index"
    elif len(numeric) == 2 and numeric[0].counts_rows():
        message = (
            "The first column counts 1, 2, 3 like a row index, but is used as an input. "
            "If it is an index, choose the inputs."
        )
        notes.append(Note("counting_input", message))
    inputs = numeric if query.inputs or target.table.has_roles else numeric[:2]
    _note_idle(inputs, columns, notes)
    return inputs


def _first_dates(columns: list[Column], target: Column) -> Column:
    for column in columns:
        if column.holds_dates:
            return column
    raise Refusal(
        "no_inputs",
        f"Besides the target, {target.name!r}, no column holds numbers or dates to use as inputs. "
        "Names, quarters and times of day count as text: write them as numbers, or choose the "
        "columns. If the cells are split wrongly, set the delimiter.",
        loc=("query", "inputs"),
        target=target.name,
    )


def _pass_over(column: Column, notes: list[Note]) -> None:
    column.is_unused = True
    if not column.holds_dates:  # Dates may yet be the input.
        message = (
            f"The column {column.name!r} is passed over: it has the same value in every row, "
            "or another name in each."
        )
        notes.append(Note("passed_over", message, {"column": column.name}))


def _note_idle(chosen: list[Column], columns: list[Column], notes: list[Note]) -> None:
    has_better = not all(column.is_idle for column in columns[:MOST_PASSED_OVER])
    for column in (column for column in chosen if has_better and column.is_idle):
        message = (
            f"The column {column.name!r} is used, though it has the same value in every row, "
            "or another name in each. Choose the columns if that is wrong."
        )
        notes.append(Note("idle_column", message, {"column": column.name}))
