"""Terms such as `abs(x1 - x2)`: parsed to postfix order, and never executed as code."""

import math
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from linear_lab.arrays import Floats
from linear_lab.messages import Refusal

Token = int | float | str
Postfix = tuple[Token, ...]

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": np.abs,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "log": np.log,
    "sin": np.sin,
    "cos": np.cos,
}
SMALL_POWERS = frozenset(range(2, 21))


def _power(base: Any, exponent: Any) -> Any:
    """Small whole powers by squaring: on negative numbers, numpy's takes many times longer."""
    if not (isinstance(exponent, float) and exponent in SMALL_POWERS):
        return np.power(base, exponent)
    result = base
    for bit in f"{int(exponent):b}"[1:]:
        result = result * result * base if bit == "1" else result * result
    return result


UNARY: dict[str, Callable[..., Any]] = {**FUNCTIONS, "neg": np.negative}
BINARY: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": _power,
}
BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "neg": 3, "^": 4}
OPENED_BY = {")": "(", "|": "|"}

NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
WORD = re.compile(rf"(?P<number>{NUMBER})|(?P<name>[A-Za-z_][A-Za-z_0-9]*)|\S")
INPUT = re.compile(r"x[1-9][0-9]*")


@lru_cache(maxsize=1024)
def parse(term: str, inputs: int, functions: tuple[str, ...] = tuple(FUNCTIONS)) -> Postfix:
    """The shunting-yard algorithm. `^` groups rightwards and binds tighter than a minus sign.

    A bar opens an absolute value where a value is due, and closes one anywhere else.
    """
    output: list[Token] = []
    waiting: list[str] = []
    wants_value = True
    for match in WORD.finditer(term):
        word = match[0]
        if waiting and waiting[-1] in functions and word != "(":
            raise _unexpected(term, match)
        if wants_value:
            if word == "(" or word in functions:
                waiting.append(word)
            elif word == "|":
                waiting += ["abs", "|"]
            elif word == "-":
                waiting.append("neg")
            elif word != "+":
                output.append(_value(term, match, inputs))
                wants_value = False
        elif word in BINARY:
            while word != "^" and waiting and BINDING.get(waiting[-1], 0) >= BINDING[word]:
                output.append(waiting.pop())
            waiting.append(word)
            wants_value = True
        elif word in OPENED_BY:
            while waiting and waiting[-1] in BINDING:
                output.append(waiting.pop())
            if not waiting or waiting.pop() != OPENED_BY[word]:
                raise _unexpected(term, match)
            if waiting and waiting[-1] in functions:
                output.append(waiting.pop())
        else:
            raise _unexpected(term, match)
    if wants_value or "(" in waiting or "|" in waiting:
        raise Refusal(
            "term_incomplete",
            f"The term '{term}' ends too soon. Add the missing value or closing bracket.",
            term=term,
        )
    return (*output, *reversed(waiting))


def _value(term: str, match: re.Match[str], inputs: int) -> Token:
    word = match[0]
    if match["number"] and math.isfinite(number := float(word)):
        return int(number) if number.is_integer() and number < 2**53 else number
    if word == "pi" or (INPUT.fullmatch(word) and int(word[1:]) <= inputs):
        return word
    if match["name"]:
        known = ", ".join(f"x{i + 1}" for i in range(inputs)) if inputs < 4 else f"x1 … x{inputs}"
        cure = f"Use {known}, pi, or {', '.join(FUNCTIONS)}."
        if INPUT.fullmatch(word):
            cure = (
                f"The points have only {known}. Change the term, or give each point as a row "
                "with all its inputs, as in [[0.1, 0.2]]."
            )
        raise Refusal(
            "term_unknown_name",
            f"The term '{term}' uses '{word}'. {cure}",
            term=term,
            name=word,
            inputs=known,
        )
    raise _unexpected(term, match)


def _unexpected(term: str, match: re.Match[str]) -> Refusal:
    return Refusal(
        "term_syntax",
        f"The term '{term}' cannot have '{match[0]}' at character {match.start() + 1}. "
        "Write products with *, powers with ^ and functions with brackets, as in 2*sin(x1)^2.",
        term=term,
        found=match[0],
        position=match.start() + 1,
    )


def evaluate(
    postfix: Postfix, X: Floats, unary: dict[str, Callable[..., Any]] = UNARY
) -> Floats | float:
    """The term at each row of X: NaN or infinite where it is undefined."""
    stack: list[Any] = []
    for token in postfix:
        if not isinstance(token, str):
            stack.append(float(token))
        elif token in BINARY:
            right = stack.pop()
            stack.append(BINARY[token](stack.pop(), right))
        elif token in unary:
            stack.append(unary[token](stack.pop()))
        else:
            stack.append(math.pi if token == "pi" else X[:, int(token[1:]) - 1])
    value: Floats | float = stack[0]
    return value
