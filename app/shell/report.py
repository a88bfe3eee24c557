"""The report as text: a row for each file, and then what did not fit in its row."""

import unicodedata
from collections.abc import Iterator
from typing import Any

from app.shell.links import short_name
from app.shell.runs import Entry
from app.tables.points import explain

HEADINGS = ["file", "model", "N", "error", "E_in", "E_out", "steps", "stopped"]
MOST_SKIPPED_SHOWN = 5


def printable(text: str) -> str:
    """Control characters in a student's label or file name must not reach the terminal."""
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in text)


def _width(text: str) -> int:
    """The text's width in terminal columns. A Chinese character takes two."""
    signs = (sign for sign in text if not unicodedata.combining(sign))
    return sum(1 + (unicodedata.east_asian_width(sign) in "WF") for sign in signs)


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, widths, strict=True)
        yield "  ".join(cell + " " * (width - _width(cell)) for cell, width in cells).rstrip()


def _summary(entry: Entry) -> list[str]:
    if "error" in entry:
        return [entry["file"], *["-"] * (len(HEADINGS) - 2), "failed"]
    measure, name = ("zero_one", "0/1") if "zero_one" in entry["e_in"] else ("squared", "squared")
    errors = [f"{e[measure]:.6g}" if e else "-" for e in (entry["e_in"], entry["e_out"])]
    counts = [str(entry["n"]), name, *errors, str(entry["steps"])]
    return [entry["file"], entry["model"], *counts, entry["stopped"]]


def _weights(entry: Entry) -> list[list[str]]:
    hypothesis, labels = entry["hypothesis"], dict(enumerate(entry.get("labels") or []))

    def name(label: Any) -> str:
        return str(labels.get(label) or label)

    rows, classes = hypothesis["weights"], hypothesis["classes"]
    if not isinstance(rows[0], list):
        rows, names = [rows], [f"{name(classes[1])} vs {name(classes[0])}" if classes else "w"]
    elif "pairs" in hypothesis:
        names = [f"{name(plus)} vs {name(minus)}" for plus, minus in hypothesis["pairs"]]
    else:
        names = [name(label) for label in classes]
    named = zip(names, rows, strict=True)
    return [["", *hypothesis["terms"]], *([n, *(f"{w:.7g}" for w in row)] for n, row in named)]


def _details(entry: Entry) -> Iterator[str]:
    if "inputs" in entry:
        inputs = (f"x{at} = column {name}" for at, name in enumerate(entry["inputs"], 1))
        yield f"{', '.join(inputs)}, y = column {entry['target']}"
    if scaling := entry["hypothesis"]["scaling"]:
        maps = enumerate(zip(scaling["center"], scaling["half_range"], strict=True), 1)
        yield "scaled: " + ", ".join(f"(x{at} {-c:+.7g}) / {h:.7g}" for at, (c, h) in maps)
    yield from _aligned(_weights(entry))
    if "cross_entropy" in entry["e_in"]:
        errors = ((side, entry[f"e_{side}"]) for side in ("in", "out"))
        yield "cross-entropy: " + ", ".join(
            f"E_{s} {e['cross_entropy']:.6g}" for s, e in errors if e
        )
    if e_val := entry["e_val"]:
        yield f"E_val: {e_val.get('zero_one', e_val.get('squared')):.6g}"
    if entry["epochs"] is not None:
        yield f"epochs: {entry['epochs']:.6g}"
    for field, lead in (("skipped", "skipped"), ("test_skipped", "skipped in the test file,")):
        skipped = entry.get(field, [])
        yield from (f"{lead} {explain(row)}" for row in skipped[:MOST_SKIPPED_SHOWN])
        if len(skipped) > MOST_SKIPPED_SHOWN:
            yield f"{lead} {len(skipped) - MOST_SKIPPED_SHOWN:,} more rows; --json lists them"
    yield from (f"note: {note['message']}" for note in entry["notes"])


def as_text(entries: list[Entry]) -> str:
    entries = [{**entry, "file": short_name(entry["file"])} for entry in entries]
    lines = [*_aligned([HEADINGS, *map(_summary, entries)])]
    for entry in entries:
        if "error" not in entry:
            lines += ["", entry["file"], *(f"  {line}" for line in _details(entry))]
    return "\n".join(map(printable, lines))
