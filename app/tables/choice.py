"""Which columns become the inputs and the target: by name, by default, or as in training."""

import re

from app.schema import LIMITS
from app.tables import defaults
from app.tables.columns import MOST_CATEGORIES, Column
from app.tables.spec import Imported, ImportQuery, Reading
from linear_lab.messages import Note, Refusal

RANGE = re.compile(r"\s*([0-9]{1,5})-([0-9]{1,5})\s*")


def choose(every: list[Column], query: ImportQuery, answer: Imported) -> list[Column]:
    """The inputs, and last the target."""
    wanted = query.inputs or ""
    means_all = _folded(wanted) == "all" and all(_folded(c.name) != "all" for c in every)
    inputs = _find_inputs(every, wanted) if wanted and not means_all else []
    target = _find(every, query.target, "target") if query.target else None
    if query.training:
        *inputs, target = _as_in_training(every, inputs, target, query.training, answer)
    target = target or defaults.default_target(every, inputs, query, answer.notes)
    answer.target = target.name
    if target.table.rows and not inputs:
        inputs = defaults.default_inputs(every, target, query, answer.notes)
        if not inputs:
            raise no_inputs(target)
    answer.inputs = answer.input_columns = [column.name for column in inputs]
    if target in inputs:
        message = f"The column {target.name!r} is both an input and the target. Choose another."
        raise Refusal("target_is_input", message, loc=("query", "target"), column=target.name)
    for column in inputs:
        if not query.training:
            _settle_kind(column)
        column.kind = "date" if column.way.is_date else column.kind
    require_few(len(inputs), len(target.table.rows))
    answer.kinds = [column.kind for column in every]
    unused = [c.name for c in every if c.kind != "empty" and c is not target and c not in inputs]
    if means_all and unused:
        message = f"{len(unused)} column(s) are no inputs unless named: {', '.join(unused[:100])}."
        params = {"count": len(unused), "columns": unused}
        answer.notes.append(Note("unused_columns", message, params))
    return [*inputs, target]


def _settle_kind(column: Column) -> None:
    column.way.is_date = column.holds_dates
    if column.kind == "text" and not column.holds_dates:
        column.way.values = []
        if len(column.values) > MOST_CATEGORIES:
            raise Refusal(
                "too_many_categories",
                f"The column {column.name!r} holds text with more than {MOST_CATEGORIES} different "
                "values, which is too many for an input. Group them, or choose another column.",
                loc=("query", "inputs"),
                column=column.name,
                limit=MOST_CATEGORIES,
            )


def _as_in_training(
    every: list[Column],
    inputs: list[Column],
    target: Column | None,
    like: Reading,
    answer: Imported,
) -> list[Column]:
    """Those that the user names; else by name if both files have names; else by position."""
    by_name, width = like.header and answer.header, len(every)
    if not (by_name or width == like.width or (inputs and target)):
        message = (
            f"It has {width} columns and the training file has {like.width}, but they are matched "
            "by position, so E_out may be wrong. Name this file's inputs and target."
        )
        answer.notes.append(Note("test_width", message, {"columns": width, "expected": like.width}))
    names = [every[w.at].name if w.at < width and not by_name else w.name for w in like.columns]
    inputs = inputs or [_find(every, name, "inputs") for name in names[:-1]]
    if len(inputs) != (count := len(names) - 1):
        message = f"The training file has {count} column(s) as inputs. Name as many for this one."
        raise Refusal("other_input_count", message, loc=("query", "inputs"), count=count)
    chosen = [*inputs, target or _find(every, names[-1], "target")]
    for column, way in zip(chosen, like.columns, strict=True):
        column.way = way.model_copy()
    return chosen


def _find(columns: list[Column], wanted: str, option: str) -> Column:
    """By name; else by a like name, as petal_length for Petal.Length; else by position."""
    names, plain = [column.name for column in columns], " ".join(wanted.split())
    if plain in names:
        return columns[names.index(plain)]
    if _folded(plain) in (folded := list(map(_folded, names))):
        return columns[folded.index(_folded(plain))]
    if plain.isdecimal() and len(plain) < 6 and 1 <= int(plain) <= len(columns):
        return columns[int(plain) - 1]
    message = (
        f"There is no column {wanted[:60]!r}. Give a position from 1 to {len(names)}, "
        f"or one of these names: {', '.join(names[:30])}."
    )
    raise Refusal(
        "unknown_column", message, loc=("query", option), column=wanted, columns=names[:30]
    )


def _folded(name: str) -> str:
    return name.casefold().replace("_", " ").replace(".", " ")


def _find_inputs(columns: list[Column], wanted: str) -> list[Column]:
    """A name may hold commas itself, so the longest run of pieces that is a name wins."""
    pieces, names, inputs = wanted.split(","), {column.name for column in columns}, []
    while pieces:
        runs = range(min(len(pieces), 10), 1, -1)
        taken = next((n for n in runs if ",".join(pieces[:n]).strip() in names), 1)
        piece = ",".join(pieces[:taken])
        span = RANGE.fullmatch(piece) if piece.strip() not in names else None
        if span and 1 <= int(span[1]) <= int(span[2]) <= len(columns):
            inputs += columns[int(span[1]) - 1 : int(span[2])]
        else:
            inputs.append(_find(columns, piece, "inputs"))
        del pieces[:taken]
        require_few(len(inputs))
    return inputs


def no_inputs(target: Column) -> Refusal:
    message = (
        f"Besides the target, {target.name!r}, no column holds numbers, dates or a few repeated "
        "words to use as inputs. Names, quarters and times of day count as text: write them as "
        "numbers, or choose the columns. If the cells are split wrongly, set the delimiter."
    )
    return Refusal("no_inputs", message, loc=("query", "inputs"), target=target.name)


def require_few(inputs: int, rows: int = 0) -> None:
    if inputs > (limit := LIMITS.max_inputs):
        message = f"There can be at most {limit} inputs. Choose fewer columns."
        raise Refusal("too_many_inputs", message, loc=("query", "inputs"), limit=limit)
    if inputs * rows > (limit := LIMITS.max_values):
        message = f"These columns hold more than {limit:,} values. Use fewer rows or inputs."
        raise Refusal("too_many_values", message, limit=limit)
