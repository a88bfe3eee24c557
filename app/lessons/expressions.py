"""A lesson's numbers and conditions: a small part of Python's syntax, read but never executed."""

import ast
import operator
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from linear_lab.messages import Refusal

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": np.abs,
    "all": np.all,
    "any": np.any,
    "argmax": np.argmax,
    "argmin": np.argmin,
    "column": lambda rows, index: rows[:, int(index)],
    "diff": np.diff,
    "exp": np.exp,
    "len": len,
    "log": np.log,
    "max": np.max,
    "mean": np.mean,
    "median": np.median,
    "min": np.min,
    "norm": np.linalg.norm,
    "round": lambda value, digits=0: np.round(value, int(digits)) + 0.0,  # never −0
    "row_sums": lambda rows: np.sum(rows, axis=1),
    "sqrt": np.sqrt,
    "sum": np.sum,
}
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.float_power,
    ast.USub: np.negative,
    ast.Not: np.logical_not,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
NODES = (
    *(ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.List, ast.Call, ast.Load),
    *(ast.BinOp, ast.UnaryOp, ast.Compare, ast.BoolOp, ast.And, ast.Or, *OPERATORS),
)


class Unmeasurable(Exception):
    """The points on screen do not have this number, as E_out when there are no test points.

    From `evaluate`, its text is the expression.
    """


@lru_cache(maxsize=4096)
def parse(text: str) -> ast.expr:
    try:
        tree = ast.parse(" ".join(text.split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError):
        tree = None
    if tree is None or not all(map(_is_allowed, ast.walk(tree))):
        raise Refusal(
            "lesson_expression",
            f"'{text}' cannot be read. Use names, numbers, + - * / **, comparisons, "
            f"and, or, not, and {', '.join(FUNCTIONS)}.",
            expression=text,
            functions=list(FUNCTIONS),
        )
    return tree


def _is_allowed(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return isinstance(node.func, ast.Name) and node.func.id in FUNCTIONS
    return isinstance(node, NODES)


@lru_cache(maxsize=4096)
def names(text: str) -> frozenset[str]:
    """The runs and values that an expression uses."""
    nodes = list(ast.walk(parse(text)))
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    used = (node for node in nodes if isinstance(node, ast.Name) and node not in called)
    return frozenset(node.id for node in used)


def fields(text: str) -> Iterator[tuple[str, str]]:
    """Each `owner.field` in an expression."""
    for node in ast.walk(parse(text)):
        if isinstance(node, ast.Attribute):
            yield ast.unparse(node.value), node.attr


def evaluate(text: str, look_up: Callable[[str], Any]) -> Any:
    """`a.b` is the key b of a mapping, and arithmetic on lists goes entry by entry."""

    def value(node: ast.AST) -> Any:
        found = bare(node)
        if found is None:
            raise Unmeasurable
        return np.array(found) if isinstance(found, list) else found

    def bare(node: ast.AST) -> Any:
        match node:
            case ast.Constant(constant):
                return constant
            case ast.Name(name):
                return look_up(name)
            case ast.List(entries):
                return [value(entry) for entry in entries]
            case ast.Attribute(owner, field):
                return value(owner)[field]
            case ast.Subscript(owner, index):
                return value(owner)[int(value(index))]
            case ast.Call(ast.Name(name), arguments):
                return FUNCTIONS[name](*map(value, arguments))
            case ast.UnaryOp(sign, operand):
                return OPERATORS[type(sign)](value(operand))
            case ast.BinOp(left, sign, right):
                return OPERATORS[type(sign)](value(left), value(right))
            case ast.BoolOp(word, operands):
                return (all if isinstance(word, ast.And) else any)(map(value, operands))
            case ast.Compare(first, signs, others):
                sides, holds = [value(first), *map(value, others)], np.True_
                if any(isinstance(side, Mapping) for side in sides):  # as in `run.e_in == 0`
                    raise Unmeasurable
                for relation, a, b in zip(signs, sides, sides[1:], strict=False):
                    holds = holds & OPERATORS[type(relation)](a, b)
                return holds
        raise AssertionError(node)

    try:
        return value(parse(text))
    except (Unmeasurable, LookupError, TypeError, ValueError, OverflowError):
        # An edit can take away what the lesson counts on: a class, a weight, an error measure.
        raise Unmeasurable(text) from None
