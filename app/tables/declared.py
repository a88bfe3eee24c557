"""Headers that say what their columns are for: Linear Lab's own, and Orange's."""

import re
import unicodedata

from app.tables.rows import Declared, Row, Table, text_of
from app.tables.spec import Task

CLASS_NAME = re.compile(r"(?:\\.|[^|\\])++", re.DOTALL)
ORANGE_TASKS: dict[str, Task] = {
    **dict.fromkeys(("d", "discrete", "categorical"), "classification"),
    **dict.fromkeys(("c", "continuous", "numeric"), "regression"),
}
ORANGE_TYPES = {*ORANGE_TASKS, "s", "string", "text", "t", "time"}
ORANGE_TARGET = {"c", "class"}
ORANGE_UNUSED = {"m", "meta", "i", "ignore", "w", "weight"}
ORANGE_PREFIX = re.compile(r"(?:([cmi]?)([CDST]?)#)?(.*)", re.DOTALL)


def take_header(table: Table) -> Row | None:
    """The first row with its names alone, if it declares roles. They go to `table.declared`."""
    if table.rows and (names := _ours(table) or _three_lines(table) or _prefixed(table)):
        table.rows[0] = Row(table.rows[0].line, [*names])
        return table.rows[0]
    return None


def _ours(table: Table) -> list[str] | None:
    """`price [regression]` or `kind [classes: dog | cat]`, as static/js/export/files.js writes."""
    names = list(map(text_of, table.rows[0].cells))
    for at, text in enumerate(names):
        name, is_listed, listed = text.partition(" [classes: ")
        if is_listed and text.endswith("]"):
            escaped = CLASS_NAME.findall(listed[:-1][:10_000])
            classes = (re.sub(r"\\(.)", r"\1", each.strip()) for each in escaped)
            normal = [unicodedata.normalize("NFC", each) for each in classes]
            names[at], table.declared = name, Declared(at, "classification", classes=normal)
        elif text.endswith(" [regression]"):
            names[at] = text.removesuffix(" [regression]")
            table.declared = Declared(at, "regression")
    table.has_roles = table.declared.target is not None
    return names if table.has_roles else None


def _three_lines(table: Table) -> list[str] | None:
    """Names, then types, then roles. Either of the last two lines may be blank."""
    head = table.rows[0]
    lines = {row.line - head.line: list(map(text_of, row.cells)) for row in table.rows[1:3]}
    types, roles = lines.get(1, []), [set(cell.split()) for cell in lines.get(2, [])]
    words = {word for role in roles for word in role if "=" not in word}
    # A type may also be the list of a class's values.
    are_types = all(not kind or kind in ORANGE_TYPES or " " in kind for kind in types)
    if not (are_types and words <= ORANGE_TARGET | ORANGE_UNUSED):
        return None
    if not words and ORANGE_TYPES.isdisjoint(types):
        return None
    table.rows[1:3] = [row for row in table.rows[1:3] if row.line > head.line + 2]
    table.declared = _by_orange(["d" if " " in kind else kind for kind in types], roles)
    return list(map(text_of, head.cells))


def _prefixed(table: Table) -> list[str] | None:
    """Orange's header in one line, as in `C#length, mS#name, cD#species`."""
    parts = [ORANGE_PREFIX.findall(text_of(cell))[0] for cell in table.rows[0].cells]
    if not any(role == "c" for role, _, _ in parts):
        return None
    roles = [{role} for role, _, _ in parts]
    table.declared = _by_orange([kind.lower() for _, kind, _ in parts], roles)
    return [name for _, _, name in parts]


def _by_orange(types: list[str], roles: list[set[str]]) -> Declared:
    target = next((at for at, role in enumerate(roles) if role & ORANGE_TARGET), None)
    tasks = [ORANGE_TASKS.get(kind) for at, kind in enumerate(types) if at == target]
    unused = {at for at, role in enumerate(roles) if role & ORANGE_UNUSED}
    return Declared(target, tasks[0] if tasks else None, unused=unused)
