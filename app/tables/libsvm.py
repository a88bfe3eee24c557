"""LIBSVM's sparse lines: `label index:value …`, where an absent index is 0."""

import re
from itertools import islice

from app.tables.rows import Row, Table, require_size, shown
from linear_lab.messages import Refusal

START = re.compile(r"[^\s:;]{1,200}\s+(qid:\d+\s+)?\d+:[-+.\w]+(\s+\d+:|\s*$)")
LINE = re.compile(r"([^\s:]++)((?:\s++(?:qid|\d{1,9}):\S*+)*+)")
PAIR = re.compile(r"\s(\d++):(\S*+)")


def _content(line: str) -> str:
    return line.partition("#")[0].strip()


def is_libsvm(lines: list[str]) -> bool:
    # A row of zeros is a bare label, which says nothing about the format.
    contents = (_content(line[:500]) for line in lines)
    sample = list(islice((text for text in contents if " " in text or "\t" in text), 50))
    return 2 * sum(bool(START.match(text)) for text in sample) > len(sample)


def to_table(lines: list[str], wanted: list[str], has_decimal_commas: bool) -> Table:
    """The `wanted` indices get a column even if no line has them."""
    table, sparse = Table(has_roles=True), []
    for number, text in enumerate(map(_content, lines), 1):
        if not text or text.startswith("```"):
            continue
        match = LINE.fullmatch(text)
        pairs = PAIR.findall(text) if match else []
        values = {int(index): value for index, value in pairs}
        # A lone word is a row of zeros only if it can be a label, which here is a number.
        if match and len(values) == len(pairs) and (values or match[1][-1].isdigit()):
            sparse.append((number, match[1], values))
        else:
            table.skip(number, "not_libsvm")

    used = {index for _, _, values in sparse for index in values}
    used |= {int(name) for name in wanted if name.isdecimal() and len(name) < 10}
    indices = range(0 if 0 in used else 1, max(used, default=0) + 1)
    require_size(len(sparse), len(indices) + 1)
    table.names = [*map(str, indices), "label"]
    for number, label, values in sparse:
        if "," in label and not has_decimal_commas:  # In this format, 1,2 lists two classes.
            message = f"Line {number} has several labels, {shown(label)}. Keep only one."
            raise Refusal("several_labels", message, line=number, value=shown(label))
        table.rows.append(Row(number, [*[values.get(index, 0.0) for index in indices], label]))
    return table
