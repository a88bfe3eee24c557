"""From an .xlsx, .xls or .ods workbook to rows of cells. `sheets.py` does the reading."""

import math
import pickle
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

from app.children import start_module
from app.schema import LIMITS
from app.tables.numbers import is_number
from app.tables.rows import Row, filled_width, require_size
from app.tables.spec import Imported
from linear_lab.messages import Note, Refusal

MOST_UNPACKED = 4 * LIMITS.max_body_bytes
MOST_SHEETS_TRIED = 20
SLOWER_CORE = 3  # A child's time is real, while the limit on work is for a reference core.


def is_workbook(body: bytes) -> bool:
    return body.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))  # A zip, or old Office's format.


def read_rows(body: bytes, wanted: str | None, answer: Imported) -> list[Row]:
    """The rows of the sheet that is wanted, or else of the first that has a table."""
    limits = str(LIMITS.max_memory_bytes), str(math.ceil(SLOWER_CORE * LIMITS.max_work_seconds))
    child = start_module("app.tables.sheets", *limits, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
    try:
        _require_small(_ask(child, body))
        answer.format, height, width, has_merged_cells = _ask(child)
        require_size(height, width)
        if has_merged_cells:
            message = (
                "The workbook has merged cells, and in an .ods they count only in their first row. "
                "If rows or names are missing, save it as .xlsx."
            )
            answer.notes.append(Note("merged_cells", message, {}))
        answer.sheets, cells = (names := _ask(child)), 0
        for name in _sheets_to_try(names, wanted):
            first, height, width = _ask(child, name)
            require_size(height, width, cells := cells + height * width)
            _require_small(_ask(child))  # One stored text may fill many cells.
            rows = [Row(*row) for row in enumerate(_ask(child), first) if filled_width(row[1])]
            filled = ([cell for cell in row.cells[:50] if cell != ""] for row in rows[:200])
            has_table = sum(len(row) > 1 and any(map(is_number, row)) for row in filled) > 1
            if has_table or not answer.sheet:
                answer.sheet, best = name, rows
            if has_table:
                break
        return best
    finally:
        child.kill()
        child.communicate()


def _ask(child: Popen[bytes], question: bytes | str | None = None) -> Any:
    """The child's next answer. They come in the order of `sheets._answers`."""
    assert child.stdin and child.stdout  # noqa: PT018
    try:
        if question is not None:
            pickle.dump(question, child.stdin)
            child.stdin.flush()
        answer = pickle.load(child.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        raise Refusal(
            "workbook_too_heavy",
            "Opening the workbook takes more memory or time than is allowed. It may be damaged, "
            "or have a cell far from its table. Save only the table, as CSV.",
        ) from None
    if answer == "unsupported":
        raise Refusal(
            "unsupported_file",
            "This is an archive, a document, or a password-protected workbook. "
            "Save the table as .xlsx or CSV, with no password.",
        )
    if answer == "damaged":
        message = "The workbook is damaged or incomplete. Save it again, as .xlsx or CSV."
        raise Refusal("damaged_workbook", message)
    return answer


def _sheets_to_try(names: list[str], wanted: str | None) -> list[str]:
    if wanted is None:
        return names[:MOST_SHEETS_TRIED]
    known = {str(at): name for at, name in enumerate(names, 1)} | {name: name for name in names}
    if wanted not in known:
        text = f"There is no sheet {wanted!r}. Choose one of: {', '.join(names[:30])}."
        raise Refusal(
            "unknown_sheet", text, loc=("query", "sheet"), sheet=wanted, sheets=names[:30]
        )
    return [known[wanted]]


def _require_small(size: int) -> None:
    if size > MOST_UNPACKED:
        limit = round(MOST_UNPACKED / 2**20, 3)
        text = f"Unpacked, the workbook is larger than {limit:g} MB. Save only the table, as CSV."
        raise Refusal("workbook_too_large", text, limit=limit)
