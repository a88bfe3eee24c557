"""Whether a target holds classes, and what they are called."""

import re
import unicodedata
from collections import Counter

from app.schema import LIMITS
from app.tables.numbers import NO_LABEL, is_missing
from app.tables.rows import Cell, shown, text_of
from app.tables.spec import Task
from linear_lab.messages import Note

MOST_GUESSED_CLASSES = 10
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,8}")


def are_whole(numbers: list[float]) -> bool:
    return all(number.is_integer() and abs(number) < 2**53 for number in numbers)


def holds_names(found: list[float], others: list[Cell], task: Task | None, gaps: set[str]) -> bool:
    """Whether the target's other cells are classes, or just slips among the numbers found."""
    words = Counter(text for text in map(text_of, others) if text not in gaps)
    if task == "classification":
        return bool(words) or not are_whole(found)
    if words.total() > len(found):
        return True
    repeats = any(
        count > 1 and (word in NO_LABEL or not is_missing(word)) for word, count in words.items()
    )
    is_mixed = repeats or words.total() == len(found) > 0
    # Classes repeat. Among measurements, a word such as ND is a gap however often it comes.
    are_few = len(set(found)) <= min(LIMITS.max_classes, max(3, len(found) // 2))
    return is_mixed and are_whole(found) and are_few


def guess_task(y: list[float], is_called_a_class: bool) -> Task:
    few = min(MOST_GUESSED_CLASSES, max(2, len(y) // 2))
    most = LIMITS.max_classes if is_called_a_class else few
    return "classification" if len(set(y)) <= most else "regression"


def reconcile(labels: list[str], merge: bool, known: list[str], notes: list[Note]) -> list[str]:
    """Labels such as "cat" and "Cat." are pointed out, or given their known or usual spelling."""
    spellings = {_gist(label): label for label in known if merge}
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


def _gist(label: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", label).casefold().rstrip(".。").split()) or label
