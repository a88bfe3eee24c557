"""Watching a generator of the course line by line, as a debugger would.

Nothing here knows any algorithm: the lines, the names on them and their values all come from the
running function and its own source.
"""

import ast
import inspect
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import FrameType, FunctionType
from typing import Any, NotRequired

import numpy as np
from typing_extensions import TypedDict

from linear_lab.arrays import Floats
from linear_lab.exchange.source import plain_text

MOST_ENTRIES = 4  # along each axis of an array
DIGITS = 6


class Value(TypedDict):
    """An array is cut to its first entries, and `shape` gives its size. Null is not finite."""

    name: str
    value: Any
    shape: NotRequired[list[int]]


class Moment(TypedDict):
    """A line that ran: what it read, what it assigned, and whether its condition held."""

    function: str
    line: int
    reads: list[Value]
    writes: list[Value]
    holds: NotRequired[bool]


@dataclass(frozen=True)
class Line:
    reads: tuple[tuple[str, ...], ...]  # ("w",) is w, and ("Z", "n") is Z[n]
    writes: tuple[str, ...]
    body: int | None  # for `if` and `while`: the line that follows if the condition holds


def _read_by(node: ast.AST) -> Iterator[tuple[str, ...]]:
    match node:
        case ast.Subscript(ast.Name(array), ast.Name(index), ast.Load()):
            yield array, index
        case ast.Name(name, ast.Load()):
            yield (name,)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _read_by(child)


def _line_of(statement: ast.stmt) -> Line:
    own: ast.AST = statement
    body = None
    match statement:
        case ast.If(test) | ast.While(test):
            own, body = test, statement.body[0].lineno - 1
        case ast.For(target):  # What it loops over was read once, in the first step.
            own = target
    names = (node for node in ast.walk(own) if isinstance(node, ast.Name))
    writes = tuple(name.id for name in names if isinstance(name.ctx, ast.Store))
    return Line(tuple(dict.fromkeys(_read_by(own))), writes, body)


@cache
def _lines_of(function: FunctionType) -> tuple[dict[int, Line], int]:
    """Its statements by their line in `plain_text`, from 0, and where line 0 is in the file."""
    text = plain_text(function)[0]
    written, first = inspect.getsourcelines(function)
    statements = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.stmt))
    # Only the head of the text is shortened, so the two agree when counted from the end.
    offset = first + len(written) - len(text.splitlines())
    return {each.lineno - 1: _line_of(each) for each in statements}, offset


def _rounded(entry: Any) -> Any:
    if isinstance(entry, list):
        return [_rounded(each) for each in entry]
    if isinstance(entry, float):
        return float(f"{entry:.{DIGITS}g}") if abs(entry) < float("inf") else None
    return entry


class Tracer:
    """Lights the lines of an algorithm, and of the generators that it draws from."""

    def __init__(self, steps: Iterator[Floats], points: tuple[Any, ...]) -> None:
        """`points` are arguments that are the same on every line, and so are not shown."""
        self._steps, self._points = steps, points
        self._home = steps.gi_frame  # type: ignore[attr-defined]
        self._module = self._home.f_globals["__name__"]
        self._begun: dict[FrameType, Moment] = {}
        self._done: dict[tuple[str, int], Moment] = {}
        self.functions: dict[str, FunctionType] = {}  # all that it called, in order of first call

    def start(self) -> list[Moment]:
        """The `def` line, with the arguments. Call it before the first step."""
        function = self._note(self._home)
        assert function is not None
        given = self._values(self._home, [(name,) for name in self._home.f_locals])
        return [Moment(function=function.__name__, line=0, reads=[], writes=given)]

    def step(self) -> tuple[Floats | None, list[Moment]]:
        """The next weights, if any, and the lines that led to them. Each is given once, as it
        last ran, and in the order in which they ended."""
        self._done, other = {}, sys.gettrace()
        sys.settrace(self._on_call)
        try:
            return next(self._steps, None), list(self._done.values())
        finally:
            sys.settrace(other)

    def _note(self, frame: FrameType) -> FunctionType | None:
        """The function whose text holds the frame's code, unless that is a library's."""
        module = frame.f_globals.get("__name__", "")
        function = frame.f_globals.get(frame.f_code.co_qualname.partition(".")[0])
        is_ours = module == self._module or module.startswith("linear_lab.course.")
        if not (is_ours and isinstance(function, FunctionType)):
            return None
        return self.functions.setdefault(function.__name__, function)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        function = self._note(frame)
        is_lit = function and function.__code__ is frame.f_code
        return self._on_line if is_lit and inspect.isgeneratorfunction(function) else None

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        name = frame.f_code.co_name
        lines, offset = _lines_of(self.functions[name])
        at = frame.f_lineno - offset
        if event == "line" and at not in lines:  # A statement goes on over several lines.
            return self._on_line
        if ended := self._begun.pop(frame, None):
            line = lines[ended["line"]]
            ended["writes"] = self._values(frame, [(each,) for each in line.writes])
            if line.body is not None:
                ended["holds"] = event == "line" and at == line.body
            self._done.pop((name, ended["line"]), None)
            self._done[name, ended["line"]] = ended
        if event == "line":
            # A name that a condition assigns still has the last step's value.
            stale = lines[at].writes if lines[at].body is not None else ()
            reads = self._values(frame, [path for path in lines[at].reads if path[0] not in stale])
            self._begun[frame] = Moment(function=name, line=at, reads=reads, writes=[])
        return self._on_line

    def _values(self, frame: FrameType, paths: list[tuple[str, ...]]) -> list[Value]:
        known, found = frame.f_locals, []
        for name, *index in paths:
            value = known.get(name)
            if index and value is not None and np.ndim(known.get(index[0], ())) == 0:
                name, value = f"{name}[{index[0]}]", value[known[index[0]]]
            if value is None or any(value is each for each in self._points):
                continue
            array = np.asarray(value)
            if array.dtype.kind in "biuf":
                cut = array[(slice(MOST_ENTRIES),) * array.ndim]
                found.append(Value(name=name, value=_rounded(cut.tolist())))
                if array.ndim:
                    found[-1]["shape"] = list(array.shape)
        return found
