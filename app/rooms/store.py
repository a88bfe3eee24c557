"""The modules that use the database. Each is loaded when it is first named.

A server that never holds a room should not pay for SQLAlchemy and Alembic.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from app.rooms import database, reports, snapshots, studying, teaching, visit

__all__ = ["database", "reports", "snapshots", "studying", "teaching", "visit"]


def __getattr__(name: str) -> ModuleType:
    if name not in __all__:
        raise AttributeError(name)
    return import_module(f"app.rooms.{name}")
