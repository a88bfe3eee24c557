"""The lessons on offer: the course's own, then a teacher's. A faulty file hides only itself."""

import json
import logging
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

from pydantic import Field

from app.lessons.checks import check, conditions, refused_at
from app.lessons.flaws import flaws, formulas
from app.lessons.format import FORMAT_VERSION, Lesson
from app.schema import Answer
from app.settings import get_settings
from linear_lab.messages import Location, Refusal

COURSE = Path(__file__).parent / "course"

logger = logging.getLogger("uvicorn.error")
_finding_flaws = Lock()


class Fault(Answer):
    """What is wrong with a file."""

    file: str
    field: str = Field(description="Lists count from 1, as in `steps[1].say[2].when`.")
    type: str
    msg: str
    ctx: dict[str, Any]
    left_out: bool = Field(default=True, description="If not, the lesson is offered all the same.")


class TeachersFormula(Answer):
    """LaTeX in a teacher's file. The page tries it, as only KaTeX knows what KaTeX accepts."""

    file: str
    field: str
    tex: str


@dataclass(eq=False)
class Library:
    lessons: dict[str, Lesson]
    left_out: list[Fault]
    teachers: dict[Path, Lesson]  # The tests check the course's own lessons for flaws.

    @property
    def faults(self) -> list[Fault]:
        """Finding flaws runs each lesson, so it is done once, and never for a student's drag."""
        with _finding_flaws:
            return sorted(self.left_out + self._flaws, key=lambda fault: fault.file)

    @cached_property
    def _flaws(self) -> list[Fault]:
        found = ((path, flaw) for path, lesson in self.teachers.items() for flaw in flaws(lesson))
        return [_report(path, flaw, left_out=False) for path, flaw in found]

    @property
    def formulas(self) -> list[TeachersFormula]:
        return [
            TeachersFormula(file=path.name, field=_field_name(loc), tex=tex)
            for path, lesson in self.teachers.items()
            for loc, tex in dict.fromkeys(formulas(lesson))
        ]


def _read(path: Path, parse: Callable[[str], Any], loc: Location = ()) -> Any:
    try:
        return parse(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, RecursionError) as error:
        reason = error.strerror if isinstance(error, OSError) else str(error)  # hides the path
        message = f"It cannot be read: {reason}."
        raise Refusal("lesson_unreadable", message, loc=loc, reason=reason) from None


def read_lesson(path: Path) -> Lesson:
    """Raises a `Refusal` whose `loc` is the field at fault."""
    written = _read(path, tomllib.loads)
    if isinstance(version := written.get("version"), int) and version > FORMAT_VERSION:
        message = "It was written for a newer Linear Lab. Upgrade the server."
        raise Refusal("lesson_version", message, loc=("version",))
    setup = written.get("setup")
    if isinstance(setup, dict) and isinstance(name := setup.get("points"), str):
        setup["points"] = _read(path.parent / Path(name).name, json.loads, ("setup", "points"))
    with refused_at():
        lesson = Lesson.model_validate(written)
    check(lesson)
    return lesson


def _field_name(loc: Location) -> str:
    """Lists count from 1 here, as a teacher counts the steps."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in loc)
    return "".join(parts).removeprefix(".")


def _report(path: Path, refusal: Refusal, *, left_out: bool) -> Fault:
    where = {"file": path.name, "field": _field_name(refusal.loc)}
    outcome = "is left out" if left_out else "has a fault"
    logger.warning("Lesson %s %s. %s: %s", path.name, outcome, where["field"], refusal.msg)
    return Fault(**where, type=refusal.type, msg=refusal.msg, ctx=refusal.ctx, left_out=left_out)


def read_folder(folder: Path, earlier: Library | None = None) -> Library:
    lessons, faults = (dict(earlier.lessons), list(earlier.left_out)) if earlier else ({}, [])
    files = {}
    for path in sorted(folder.glob("[!.]*.toml")):
        try:
            lesson = read_lesson(path)
            if lesson.id in lessons:
                message = f"The name '{lesson.id}' is taken. Choose another."
                raise Refusal("lesson_taken", message, loc=("id",), name=lesson.id)
            lessons[lesson.id] = files[path] = lesson
        except Refusal as refusal:
            faults.append(_report(path, refusal, left_out=True))
    by_lecture = dict(sorted(lessons.items(), key=lambda entry: entry[1].lecture))
    return Library(by_lecture, faults, {} if folder == COURSE else files)


@lru_cache(maxsize=2)
def _cached(folder: Path, stamps: tuple[Any, ...]) -> Library:
    return read_folder(folder, None if folder == COURSE else _cached(COURSE, ()))


def _stamp(path: Path) -> tuple[Any, ...]:
    try:
        status = path.stat()
    except OSError:
        return (path.name,)
    return path.name, status.st_mtime_ns, status.st_size


def library() -> Library:
    """The teacher's folder is read again whenever a file in it has changed."""
    folder = get_settings().lessons_dir
    stamps = tuple(map(_stamp, sorted(folder.glob("*")))) if folder else ()
    return _cached(folder or COURSE, stamps)


def lesson_with_step(id: str, step: int) -> Lesson:
    if (lesson := library().lessons.get(id)) is None:
        message = f"There is no lesson '{id}'. Pick one from the list."
        raise Refusal("lesson_unknown", message, loc=("lesson",), id=id)
    require_step(step, len(lesson.steps))
    return lesson


def require_step(step: int, last: int) -> None:
    if step > last:
        message = f"This lesson ends at step {last}. Ask for an earlier one."
        raise Refusal("lesson_step", message, loc=("step",), last=last)


def uses_test_points(lesson: Lesson) -> bool:
    written = [*lesson.values.values(), *(condition for _, condition in conditions(lesson))]
    return any("e_out" in expression for expression in written)
