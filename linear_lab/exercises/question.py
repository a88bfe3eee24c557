"""An exercise with its numbers drawn, and the marking of an answer to it."""

import pkgutil
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import lru_cache
from importlib import import_module
from itertools import combinations
from typing import Any

import numpy as np

from linear_lab.arrays import Floats
from linear_lab.exercises import catalog
from linear_lab.exercises.exercise import Dice, Exercise, Given, Numbers, Part
from linear_lab.exercises.slips import hint_of
from linear_lab.exercises.typed import read_number, unreadable
from linear_lab.messages import Refusal, within
from linear_lab.model.terms import parse

MOST_ROWS = 20
ROUNDING = 1e-9


def _catalog() -> dict[str, Exercise]:
    found: dict[str, Exercise] = {}
    for file in pkgutil.iter_modules(catalog.__path__):
        members = vars(import_module(f"{catalog.__name__}.{file.name}")).values()
        kind = next(each for each in members if getattr(each, "__base__", None) is Exercise)
        found[file.name.replace("_", "-")] = kind()
    return dict(sorted(found.items(), key=lambda each: (each[1].lecture, each[1].position)))


EXERCISES = _catalog()


@dataclass(frozen=True)
class Verdict:
    """Only `right`, `slip`, `hint` and `read` keep the solution secret."""

    right: bool
    slip: str | None
    hint: str | None
    read: Numbers  # the answer, as the numbers that it was taken for
    solution: Numbers
    working: list[str]
    weights: dict[str, list[float] | None]  # that draw the answer ("yours") and the solution


@dataclass(frozen=True)
class Question:
    name: str
    exercise: Exercise
    given: Numbers
    _arrays: Given
    _right: Floats
    _slips: list[tuple[str, Floats]]

    @property
    def solution(self) -> Numbers:
        return self._in_parts(self._right)

    def shown(self) -> dict[str, Any]:
        """All that it takes to ask. It holds neither the seed nor the solution."""
        exercise = self.exercise
        about = ("title", "lecture", "lessons", "tolerance", "plotted", "terms", "reach", "learner")
        return {name: getattr(exercise, name) for name in about} | {
            "name": self.name,
            "given": self.given,
            "parts": [asdict(part) for part in exercise.parts],
            "postfix": [parse(term, 2) for term in exercise.terms],
        }

    def check(self, answer: Mapping[str, Any]) -> Verdict:
        """Each value is a number, or text as typed. One that cannot be read is a `Refusal`."""
        exercise, given, read = self.exercise, self._arrays, self._read(answer)
        with np.errstate(all="ignore"):  # An answer may be of any size.
            further = ((name, _flat(each)) for name, each in exercise.further_slips(given, read))
            near = (
                name
                for name, other in [(None, self._right), *self._slips, *further]
                if (name and np.array_equal(read, other))
                or exercise.gap(given, read, other) <= exercise.tolerance + ROUNDING
            )
            slip = next(near, "")
            weights = {
                "yours": exercise.weights(given, read),
                "right": exercise.weights(given, self._right),
            }
        return Verdict(
            right=slip is None,
            slip=slip or None,
            hint=hint_of(slip, self.name) if slip else None,
            read=self._in_parts(read),
            solution=self.solution,
            working=list(exercise.working(given)),
            weights={
                whose: _plain(w) if w is not None and np.isfinite(w).all() else None
                for whose, w in weights.items()
            },
        )

    def _read(self, answer: Mapping[str, Any]) -> Floats:
        parts = self.exercise.parts
        if set(answer) != {part.name for part in parts} or not all(
            _fits(part, answer[part.name]) for part in parts
        ):
            raise unreadable("shape", ", ".join(map(_shape_of, parts))).at("answer")
        read: list[float] = []
        for part in parts:
            typed = answer[part.name]
            for index, value in enumerate(typed) if _is_list(part) else [(None, typed)]:
                with within("answer", part.name, *([] if index is None else [index])):
                    read.append(read_number(value, near=self._right[len(read) % len(self._right)]))
        return np.array(read)

    def _in_parts(self, flat: Floats) -> Numbers:
        left, parts = _plain(flat), {}
        for part in self.exercise.parts:
            size = len(left) if part.kind == "rows" else len(part.label)
            parts[part.name] = [left.pop(0) for _ in range(size)] if _is_list(part) else left.pop(0)
        return parts


def _is_list(part: Part) -> bool:
    return part.kind == "rows" or isinstance(part.label, tuple)


def _fits(part: Part, typed: Any) -> bool:
    if not isinstance(typed, list | tuple):
        return not _is_list(part)
    return _is_list(part) and (
        0 < len(typed) <= MOST_ROWS if part.kind == "rows" else len(typed) == len(part.label)
    )


def _shape_of(part: Part) -> str:
    size = f"1…{MOST_ROWS}" if part.kind == "rows" else len(part.label)
    return f"{part.name}[{size}]" if _is_list(part) else part.name


def _plain(value: Any) -> Any:
    """For JSON, with 3 in place of 3.0 or 2.9999999999999996."""
    if isinstance(value, np.ndarray):
        return [_plain(each) for each in value]
    number = round(float(value), 12)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _flat(answer: Any) -> Floats:
    return np.array(answer, dtype=float).ravel()


def find(name: str) -> Exercise:
    if name not in EXERCISES:
        known = ", ".join(EXERCISES)
        raise Refusal(
            "exercise_unknown",
            f"There is no exercise '{name[:60]}'. Choose one of {known}.",
            name=name[:60],
        )
    return EXERCISES[name]


@lru_cache(maxsize=1024)
def draw(name: str, seed: int) -> Question:
    """Draws until no answer could be taken for both the solution and a slip, or for two slips."""
    exercise, dice = find(name), Dice(f"{name} {seed}")
    for _ in range(10_000):
        if not (numbers := exercise.draw(dice)):
            continue
        given = Given(
            **{key: np.array(v) if isinstance(v, list) else v for key, v in numbers.items()}
        )
        if "X" in numbers:
            given.Z = np.column_stack([np.ones(len(given.X)), given.X])
        given.solution = exercise.solve(given)
        right = _flat(given.solution)
        slips = [(slip, _flat(answer)) for slip, answer in exercise.slips(given)]
        if all(
            one == other or exercise.gap(given, a, b) > 3 * exercise.tolerance + ROUNDING
            for (one, a), (other, b) in combinations([("", right), *slips], 2)
        ):
            return Question(name, exercise, numbers, given, right, slips)
    raise ValueError(f"In '{name}', a slip always gives the solution, or another slip's answer.")
