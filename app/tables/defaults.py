"""The target and the inputs, where the user names none."""

from app.schema import LIMITS
from app.tables.columns import TARGET_NAMES, Column
from app.tables.numbers import is_missing, to_number
from app.tables.spec import ImportQuery
from linear_lab.messages import Note

# The shares of the rows that a default input may cost: freely, and for want of a second input.
SMALL_LOSS, BEARABLE_LOSS = 1 / 5, 1 / 3


def default_target(
    columns: list[Column], inputs: list[Column], query: ImportQuery, notes: list[Note]
) -> Column:
    """The column that the file declares or names so, else the last that can be predicted."""
    table = columns[0].table
    free = [column for column in columns if column not in inputs and not column.is_unused]
    if declared := [column for column in free if column.position == table.declared.target]:
        return declared[0]
    if table.has_roles or not free:
        return columns[-1]
    free = [column for column in free if not column.is_remark] or free
    filled = [column for column in free if column.kind != "empty"] or free
    titles = [column.title.lower() for column in columns]
    for title in (*TARGET_NAMES, "y"):
        if title in titles and columns[at := titles.index(title)] in free:
            is_coordinate = titles[at - 1 : at + 1] == ["x", "y"] and at < filled[-1].position
            if not is_coordinate:
                return columns[at]

    last = filled[-1]
    target = next((column for column in reversed(filled) if not _is_no_target(column, query)), last)
    others = (c for c in filled if c is not target and (c.kind == "number" or c.is_text_input))
    is_better = (inputs or any(others)) and not target.is_idle
    if not (is_better or last.is_id or len(last.values) > LIMITS.max_classes):
        target = last  # A few classes that do not repeat are better than no input at all.
    pass_over(filled[filled.index(target) + 1 :], notes)
    _note_idle([target], columns, notes)
    classes = next((c for c in filled if c.is_category and 3 * len(c.values) <= len(c.cells)), None)
    if classes and target.kind == "number" and not target.holds_truths:
        message = (
            f"The target is {target.name!r}, because it comes last. "
            f"To predict the classes in {classes.name!r}, choose that column."
        )
        params = {"target": target.name, "other": classes.name}
        notes.append(Note("guessed_target", message, params))
    return target


def _is_no_target(column: Column, query: ImportQuery) -> bool:
    """Ids and names never are. Unless the user asks, a constant that a line can fit still is."""
    if column.kind != "number" or not column.is_idle or query.pass_over:
        return column.is_id or column.is_idle
    is_whole = to_number(column.sample[0], ".").is_integer()
    return query.task == "classification" or (is_whole and not query.task)


def default_inputs(
    columns: list[Column], target: Column, query: ImportQuery, notes: list[Note]
) -> list[Column]:
    """Two columns that keep the rows, or all if the query or file says so. Numbers come first."""
    # Without a header, a column before the target may just have many gaps.
    aside = [c for c in columns if c.is_remark and (target.title or c.position > target.position)]
    others = [c for c in columns if c is not target and c not in aside]
    numeric = [column for column in others if column.kind == "number" and not column.is_unused]
    idle = [column for column in numeric if query.pass_over and column.is_idle]
    if idle and (idle != numeric or any(column.is_text_input for column in others)):
        pass_over(idle, notes)
        numeric = [column for column in numeric if column not in idle]
    if len(numeric) > 2 and numeric[0] is columns[0] and columns[0].counts_rows():
        numeric.pop(0).kind = "index"

    takes_all, inputs = query.inputs or target.table.has_roles, numeric
    if not (takes_all and numeric):
        loss = {column: _loss(column, target) for column in others}
        if inputs := [column for column in numeric if loss[column] <= SMALL_LOSS]:
            inputs += [column for column in numeric if SMALL_LOSS < loss[column] <= BEARABLE_LOSS]
        else:
            texts = [c for c in others if c.is_text_input and not c.is_unused]
            texts = [column for column in texts if not numeric or loss[column] <= SMALL_LOSS]
            inputs = [column for column in texts if column.holds_dates][:1] or texts or numeric
        inputs = sorted(inputs if takes_all else inputs[:2], key=columns.index)
        for column in (column for column in numeric[:2] if column not in inputs):
            message = f"The column {column.name!r} is passed over: many rows have no number in it."
            notes.append(Note("many_gaps", message, {"column": column.name}))
    if len(inputs) == 2 and inputs[0] is columns[0] and columns[0].counts_rows():
        message = (
            "The first column counts 1, 2, 3 like a row index, but is used as an input. "
            "If it is an index, choose the inputs."
        )
        notes.append(Note("counting_input", message))
    _note_idle([column for column in inputs if column in numeric], columns, notes)
    return inputs


def _loss(column: Column, target: Column) -> float:
    """The share of the rows that this input would cost. One dirty cell changes no default."""
    cells = [
        cell for cell, y in zip(column.spread, target.spread, strict=True) if not is_missing(y)
    ]
    lost = sum(not column.can_read(cell) for cell in cells)
    return lost / len(cells) if lost > 1 else 0


def pass_over(columns: list[Column], notes: list[Note]) -> None:
    for column in (column for column in columns if not column.holds_dates):  # Dates may be inputs.
        column.is_unused = True
        message = (
            f"The column {column.name!r} is passed over: it has the same value in every row, "
            "or holds ids or names."
        )
        notes.append(Note("passed_over", message, {"column": column.name}))


def _note_idle(chosen: list[Column], columns: list[Column], notes: list[Note]) -> None:
    for column in chosen:
        if column.is_id or (column.is_idle and not all(other.is_idle for other in columns)):
            message = (
                f"The column {column.name!r} is used, though it has the same value in every row, "
                "or holds ids or names. Choose the columns if that is wrong."
            )
            notes.append(Note("idle_column", message, {"column": column.name}))
