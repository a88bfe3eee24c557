"""`check`: the smallest input on which a student's function is wrong, and the slip behind it."""

import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from linear_lab.checking.examples import Example, examples_for
from linear_lab.checking.trials import (
    ALGORITHMS,
    LONGEST_DESCENT,
    PathTrial,
    Trial,
    fault_of_the_loop,
)
from linear_lab.estimators.options import require_size
from linear_lab.exercises.slips import SLIPS, Function, alone_and_in_pairs, hint_of, unchanged
from linear_lab.time_limit import OutOfTime

CALL = "It is called as {call}, on whole arrays{Z}. If yours expects others, wrap it in a lambda."
NO_HALT = "Halt when no mistake is left, and limit the steps. For slow code, raise time_limit."
NO_SLIP = "No known slip explains this, so work this input by hand."
ONE_RESULT = (
    f"One result can be checked only if it is w, after at most {LONGEST_DESCENT:,} steps in a "
    "fixed order, and yours is no such w of the course's. Yield w alone after each step. For "
    'PLA or pocket in a random order, pass those steps to compare, with order="random".'
)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Check:
    """True if the function agrees on every input. Then there is no `input` and no `hint`."""

    like: Function
    tried: int  # how many inputs
    input: Example | None = None  # the smallest that fails: the arguments, by the course's names
    step: int | None = None  # of an algorithm, the first that differs
    yours: Any = None
    expected: Any = None
    error: BaseException | None = None  # what your function raised there
    slip: str | None = None  # that explains your result on every input. Two are joined by "+"
    hint: str | None = None
    caveat: str | None = None
    checked: bool = True  # False if what it gave shows it to be neither right nor wrong

    @property
    def agrees(self) -> bool:
        return self.input is None

    def __bool__(self) -> bool:
        return self.agrees

    def __repr__(self) -> str:
        name = f"course.{self.like.__name__}"
        lines = [f"Your function agrees with {name} on all {self.tried} inputs."]
        if self.input is not None:
            lines = [f"Your function differs from {name}. The smallest input that shows it is"]
            if not self.checked:
                lines = [f"Your function could not be checked against {name}, on the input"]
            lines += [f"  {each} = {_written(value)}" for each, value in self.input.items()]
            lines += [f"At step {self.step}:"] if self.step else []
            lines += [f"  yours:    {_raised(self.error) if self.error else _written(self.yours)}"]
            lines += [] if self.expected is None else [f"  expected: {_written(self.expected)}"]
        return "\n".join(filter(None, [*lines, self.hint, self.caveat]))


def check(function: Function, like: Function, *, time_limit: float = 2) -> Check:
    """Tests your own function against one of the course's, such as `like=course.gradient`.

    Yours is called as that one is, on copies of small inputs, for `time_limit` seconds at most on
    each. It may return lists or columns. An algorithm may yield its steps, return a list of them,
    or return its last w.
    """
    require_size("time_limit", time_limit)
    if not callable(function):
        raise TypeError(f"Pass your function itself, without calling it, not {_written(function)}.")
    if not callable(like) or (like not in SLIPS and like not in ALGORITHMS):
        names = ", ".join(sorted(each.__name__ for each in [*SLIPS, *ALGORITHMS]))
        raise ValueError(f"like must be one of these functions of linear_lab.course: {names}.")
    trials: list[Trial] = []
    for given in examples_for(like):
        trials += [(PathTrial if like in ALGORITHMS else Trial)(function, like, given, time_limit)]
        if trials[-1].error:
            break
    changed = " and ".join(sorted({name for trial in trials for name in trial.changed}))
    caveat = changed and f"It changes the {changed} that it is given. Work on a copy."
    about: dict[str, Any] = {"like": like, "tried": len(trials), "caveat": caveat or None}
    with np.errstate(all="ignore"):
        wrong = next((trial for trial in trials if trial.error or not trial.agrees()), None)
        if wrong:
            slip = _slip_behind(function, wrong, trials, time_limit)
        else:
            wrong, slip = fault_of_the_loop(trials)
        if wrong is None:
            return Check(**about)
        step, yours, expected = wrong.difference()
        checked = bool(slip) or not all(each.could_be_right() or each.agrees() for each in trials)
    hint = hint_of(slip, like.__name__.replace("_", "-"), "check", "code") if slip else None
    return Check(
        **about, input=wrong.given, step=step, yours=yours, expected=expected if checked else None,
        error=wrong.error, slip=slip, hint=hint or _advice(wrong), checked=checked,
    )  # fmt: skip


def _slip_behind(f: Function, wrong: Trial, trials: list[Trial], seconds: float) -> str | None:
    like, results = wrong.like, [trial for trial in trials[::-1] if not trial.error]
    if not wrong.error and any(trial.has_begun() for trial in results):
        if wrong.has_begun() and all(trial.fits(unchanged) for trial in results):
            return "unfinished"
        # Whatever a pocket keeps was once PLA's w, so that explanation comes last.
        for name, slip in sorted(alone_and_in_pairs(wrong.slips()), key=lambda s: "last-w" in s[0]):
            if all(trial.fits(slip) for trial in [wrong, *results]):
                return name
        if isinstance(wrong, PathTrial) and wrong.repeats_its_last():
            return "one-array"
    if isinstance(wrong.error, OutOfTime):
        return None

    def mended(Z: Any, *rest: Any, **more: Any) -> Any:  # This slip is found by undoing it.
        return f(Z[:, 1:], *rest, **more)

    retried = (type(wrong)(mended, like, given, seconds) for given in examples_for(like))
    return "adds-x0" if all(not each.error and each.agrees() for each in retried) else None


def _advice(wrong: Trial) -> str:
    if isinstance(wrong.error, OutOfTime):
        return NO_HALT
    call = CALL.format(
        call=f"{wrong.like.__name__}({', '.join(wrong.given)})",
        Z=", and Z has x₀ = 1 already" * ("Z" in wrong.given),
    )
    if wrong.error:
        return call
    if wrong.yours is None:
        return "Your function returns nothing. Is its return missing?"
    return f"{ONE_RESULT if isinstance(wrong, PathTrial) and wrong.is_one_w else NO_SLIP}\n{call}"


def _raised(error: BaseException) -> str:
    if isinstance(error, OutOfTime):
        return "it did not halt in time"
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [each for each in frames if Path(each.filename).parent != Path(__file__).parent]
    own = [each.line for each in theirs if each.filename == theirs[0].filename and each.line]
    return f"{type(error).__name__}: {error}" + (f"\n  in:       {own[-1]}" if own else "")


def _written(value: Any) -> str:
    """As it would be typed, to six decimals."""
    try:
        numbers = np.asarray(value)
        text = str((numbers.round(6) + 0).tolist())
    except (TypeError, ValueError):
        text = str(value)
    return text if len(text) < 500 else f"{text[:500]}…"
