"""The import paths of release f07c9ea, for programs that were written against them."""

from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each old module, and the modules that hold its names. Of two equal names, the later one wins.
HOMES: dict[str, list[str]] = {
    "app.messages": ["linear_lab.messages"],
    "app.data.tables": ["app.tables"],
    "app.data.tables.columns": ["app.tables.columns"],
    "app.data.tables.delimited": ["app.tables.delimited"],
    "app.data.tables.labels": ["app.tables.labels"],
    "app.data.tables.layout": ["app.tables.header", "app.tables.layout"],
    "app.data.tables.libsvm": ["app.tables.libsvm"],
    "app.data.tables.numbers": ["app.tables.numbers"],
    "app.data.tables.points": ["app.tables.points"],
    "app.data.tables.read": ["app.tables.read"],
    "app.data.tables.rows": ["app.tables.rows"],
    "app.data.tables.spec": ["app.tables.spec"],
    "app.data.tables.text": ["app.tables.text"],
    "app.data.tables.workbook": ["app.tables.xlsx", "app.tables.workbook"],
    "app.data.tables.workspace": ["linear_lab.workspace", "app.tables.workspace"],
    "app.learn.arrays": ["linear_lab.arrays"],
    "app.learn.cost": ["app.work.cost"],
    "app.learn.terms": ["linear_lab.terms"],
    "app.training.budget": ["app.work.budget"],
}


class _Gatherer(Loader):
    def exec_module(self, module: ModuleType) -> None:
        for home in map(import_module, HOMES[module.__name__]):
            vars(module).update({k: v for k, v in vars(home).items() if not k.startswith("__")})


def old_module(name: str) -> ModuleSpec | None:
    is_package = any(other.startswith(f"{name}.") for other in HOMES)
    return ModuleSpec(name, _Gatherer(), is_package=is_package) if name in HOMES else None
