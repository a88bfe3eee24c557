"""Copying functions, with all that they call, into a script that needs only numpy."""

import ast
import inspect
from functools import cache
from textwrap import dedent
from types import FunctionType, ModuleType
from typing import Any

from linear_lab.fit.algorithms import Partial


class Name(str):
    """A variable of the script, where a value would otherwise be written."""

    __repr__ = str.__str__


class Source:
    def __init__(self) -> None:
        self._imports = {"import numpy as np"}
        self._functions: dict[str, str] = {}

    def __str__(self) -> str:
        imports = "\n".join(sorted(self._imports))
        return "\n\n".join((imports, *self._functions.values()))

    def define(self, name: str, parameters: str, *lines: str) -> None:
        self._functions[name] = "\n    ".join((f"def {name}({parameters}):", *lines))

    def write(self, value: Any, *first: str) -> str:
        """Python for a `Partial`, a function or a literal. `first` are its leading arguments."""
        if isinstance(value, Partial):
            options = (f"{name}={self.write(option)}" for name, option in value.options.items())
            arguments = ", ".join((*first, *map(self.write, value.arguments), *options))
            return f"{self.write(value.function)}({arguments})"
        if not callable(value):
            return repr(value)
        self._include(value.__name__, value)
        return str(value.__name__)

    def _include(self, name: str, value: Any) -> None:
        if isinstance(value, ModuleType):
            module = value.__name__
            self._imports.add(f"import {module}" + (f" as {name}" if name != module else ""))
        elif not callable(value):
            self._functions[name] = f"{name} = {value!r}"
        elif not isinstance(value, FunctionType):
            self._imports.add(f"from {value.__module__} import {name}")
        elif name not in self._functions:
            text, uses = plain_text(value)
            for used in uses:
                self._include(used, value.__globals__[used])
            self._functions[name] = text


@cache
def plain_text(function: FunctionType) -> tuple[str, list[str]]:
    """Its text without types and with a one-line docstring, and the global names in that text."""
    text = dedent(inspect.getsource(function))
    (tree,) = ast.parse(text).body
    assert isinstance(tree, ast.FunctionDef)
    parameters = [node for node in ast.walk(tree.args) if isinstance(node, ast.arg)]
    for parameter in parameters:
        parameter.annotation = None
    # A default that names a function would bring it in unused. A learner always gives those.
    defaults = tree.args.kw_defaults
    tree.args.kw_defaults = [None if isinstance(each, ast.Name) else each for each in defaults]

    docstring, lines = ast.get_docstring(tree), [f"def {tree.name}({ast.unparse(tree.args)}):"]
    if docstring:
        lines.append(f'    """{docstring.splitlines()[0]}"""')
    lines += text.splitlines()[tree.body[0].end_lineno if docstring else tree.body[0].lineno - 1 :]

    names = [node for part in tree.body for node in ast.walk(part) if isinstance(node, ast.Name)]
    local = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    local |= {parameter.arg for parameter in parameters} | {tree.name}
    uses = (node.id for node in names if node.id in function.__globals__ and node.id not in local)
    return "\n".join(lines), list(dict.fromkeys(uses))
