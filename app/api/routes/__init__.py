"""Every module here that has a `router` is served under /api/v1."""

from importlib import import_module
from pkgutil import iter_modules

from fastapi import APIRouter


def routers() -> list[APIRouter]:
    names = sorted((module.name for module in iter_modules(__path__)), key=lambda n: n != "train")
    modules = (import_module(f"{__name__}.{name}") for name in names)
    return [module.router for module in modules if hasattr(module, "router")]
