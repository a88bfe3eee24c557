"""Text in cells: the names of columns and classes."""

import unicodedata
from collections import Counter

from app.tables.rows import Cell, shown, text_of
from linear_lab.messages import Note

# An export puts ' before these, so that a spreadsheet does not run the cell as a formula.
ESCAPED = tuple("'" + sign for sign in "=+-@\t\r\n'")


def clean_text(cell: Cell) -> str:
    text = text_of(cell)
    # Normalising is slow on a long run of accents, and so long a text is of no use anyway.
    text = unicodedata.normalize("NFC", text) if len(text) < 1000 else text
    return text[1:] if text.startswith(ESCAPED) else text


def _gist(label: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", label).casefold().rstrip(".。").split()) or label


def reconcile(labels: list[str], merge: bool, notes: list[Note]) -> list[str]:
    """Labels such as "cat" and "Cat." are pointed out, or given their most common spelling."""
    spellings: dict[str, str] = {}
    usual = {
        label: spellings.setdefault(_gist(label), label)
        for label, _ in Counter(labels).most_common()
    }
    if merge:
        return [usual[label] for label in labels]
    odd = next((label for label in usual if usual[label] != label), None)
    if odd is not None:
        first, second = shown(usual[odd]), shown(odd)
        message = (
            f"The labels {first!r} and {second!r} look alike but count as two classes. "
            "Set merge_labels to join them."
        )
        notes.append(Note("similar_labels", message, {"first": first, "second": second}))
    return labels
