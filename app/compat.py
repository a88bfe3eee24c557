"""The import paths of release f07c9ea, for programs that were written against them.

Most names have only moved. The functions below stand in for those whose signature has changed.
"""

import math
from dataclasses import replace
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NamedTuple

from app.api.job import Call
from app.api.probation import Outgrown, Probation
from app.api.routes import JOBS
from app.kernels.hypothesis import CompiledRule, decision_of
from app.training import fit, learners
from app.training.generators import DatasetSpec
from app.training.learners.record import Attempt, Single
from app.work import budget, cost
from linear_lab import course
from linear_lab.arrays import Floats, Ints
from linear_lab.features import Features

TABLE_PARTS = "columns delimited labels libsvm numbers points read rows spec text"
# Each old module, and the modules that hold its names. Of two equal names, the later one wins.
HOMES: dict[str, str] = {
    "app.api.dispatch": "app.api.bodies app.api.replies",
    "app.api.jobs": "app.api.job app.api.routes",
    "app.api.routes.surface": "app.api.routes.train",
    "app.data": "",
    "app.data.arrangements": "linear_lab.generators.arrangements",
    "app.data.generators": "linear_lab.generators app.training.generators",
    "app.data.sample": "linear_lab.generators.sample",
    "app.data.shapes": "linear_lab.generators.shapes",
    "app.data.tables": "",
    "app.data.tables.layout": "app.tables.header app.tables.layout",
    "app.data.tables.workbook": "app.tables.xlsx app.tables.workbook",
    "app.data.tables.workspace": "linear_lab.workspace app.tables.workspace",
    **{f"app.data.tables.{name}": f"app.tables.{name}" for name in TABLE_PARTS.split()},
    "app.data.targets": "linear_lab.generators.targets",
    "app.learn": "",
    "app.learn.arrays": "linear_lab.arrays",
    "app.learn.best_line": "linear_lab.best_line",
    "app.learn.compiled": "app.kernels.compiled",
    "app.learn.cost": "app.work.cost",
    "app.learn.decisions": "app.kernels.decisions",
    "app.learn.descent": "linear_lab.recipes app.kernels.objective",
    "app.learn.errors": "app.kernels.errors",
    "app.learn.features": "linear_lab.course linear_lab.features",
    "app.learn.fit": "app.training.driver app.training.fit",
    "app.learn.hypothesis": "app.kernels.hypothesis linear_lab.hypothesis",
    "app.learn.logistic": "app.kernels.logistic",
    "app.learn.machine_code": "app.kernels.machine_code",
    "app.learn.multiclass": "linear_lab.course.multiclass linear_lab.hypothesis",
    "app.learn.newton": "app.kernels.solve",
    "app.learn.perceptron": "",
    "app.learn.regression": "linear_lab.span",
    "app.learn.separability": "linear_lab.separability",
    "app.learn.softmax": "app.kernels.softmax",
    "app.learn.subnormals": "app.kernels.subnormals",
    "app.learn.surface": "linear_lab.surface",
    "app.learn.terms": "linear_lab.terms",
    "app.messages": "linear_lab.messages",
    "app.training.budget": "app.work.budget",
    "app.training.learners.base": "app.training.learners app.training.learners.record",
    "app.training.learners.iterative": "app.training.learners.stepwise "
    "app.training.learners.perceptrons app.training.learners.descents",
}


class Budget(Probation):
    def __init__(self, total: float | None = None, *, light: float = math.inf) -> None:
        super().__init__(total, light=light)

    def allowance(self, share: float = 1.0) -> float:
        return min(self.left * share, self._light - self.spent + 1e-6)


def execute(call: Call, light: float = math.inf) -> Any:
    return JOBS[call.path].execute(call, Budget(light=light))


def _solve(learner: type[Single], Z: Floats, y: Floats, start: Any, **options: Any) -> fit.Fit:
    work, seed, frames = (
        options.pop("work", math.inf),
        options.pop("seed", 0),
        options.pop("frames", 0),
    )
    if unknown := options.keys() - learner.model_fields.keys():
        raise TypeError(f"Unexpected keyword argument {min(unknown)!r}.")
    # Unchecked, since the server's limits never applied to these functions.
    return learner.model_construct(**options).solve(
        Z, y, Attempt(Budget(), work, seed, start, frames)
    )


def least_squares(Z: Floats, y: Floats, *, weight_decay: float = 0.0) -> fit.Fit:
    return _solve(learners.LinearRegression, Z, y, None, weight_decay=weight_decay)


def perceptron(
    Z: Floats, y: Floats, start: Floats, *, pocket: bool = False, **options: Any
) -> fit.Fit:
    learner = learners.Pocket if pocket else learners.Pla
    return _solve(learner, Z, y, start, **{"order": "cycle"} | options)


def descend(Z: Floats, y: Floats, start: Floats, *, eta: float = 1.0, **options: Any) -> fit.Fit:
    return _solve(learners.Logistic, Z, y, start, eta=eta, **options)


class Subproblem(NamedTuple):
    rows: Ints | None
    signs: Floats

    def select(self, Z: Floats) -> Floats:
        return Z if self.rows is None else Z[self.rows]


def _drawing_work(spec: DatasetSpec, n: int | None = None) -> float:
    return cost.drawing((n or spec.size) + spec.n_test, spec.generator.tries)


# Today's code returns these same classes, so a subclass could not give them their old methods.
for _class, _name, _method in (
    (CompiledRule, "decision", property(decision_of)),
    (DatasetSpec, "work", _drawing_work),
    (Features, "work", cost.transform),
    (fit.Fit, "after", lambda self, work: replace(self, work=self.work + work)),
):
    setattr(_class, _name, _method)

STAND_INS: dict[str, dict[str, Any]] = {
    "app.api.jobs": {"execute": execute},
    "app.learn.best_line": {"work": cost.best_line},
    "app.learn.cost": {
        "newton_step": lambda points, terms, rows: cost.newton(points, terms, rows).step,
        "perceptron_row": lambda terms: cost.perceptron(1, terms).row,
        "sgd_step": lambda terms, rows: cost.sgd(1, terms, rows).step,
    },
    "app.learn.descent": {"descend": descend},
    "app.learn.features": {"term_count": lambda degree, inputs: course.term_count(degree, inputs)},
    "app.learn.hypothesis": {"Rule": CompiledRule},
    "app.learn.logistic": {"theta": course.theta},
    "app.learn.multiclass": {
        "Subproblem": Subproblem,
        "all_pairs": lambda classes: tuple(course.multiclass.all_pairs(classes)),
        "one_versus_all": lambda y, classes: (
            Subproblem(None, signs) for _, signs in course.one_versus_all(y, classes)
        ),
        "one_versus_one": lambda y, classes: map(
            Subproblem._make, course.one_versus_one(y, classes)
        ),
    },
    "app.learn.perceptron": {"perceptron": perceptron},
    "app.learn.regression": {"least_squares": least_squares},
    "app.training.budget": {
        "Budget": Budget,
        "Outgrown": Outgrown,
        "require_memory": lambda *given: budget.Budget().require_memory(*given),
    },
}


class _Gatherer(Loader):
    def exec_module(self, module: ModuleType) -> None:
        for home in map(import_module, HOMES[module.__name__].split()):
            vars(module).update({k: v for k, v in vars(home).items() if not k.startswith("__")})
        vars(module).update(STAND_INS.get(module.__name__, {}))


def old_module(name: str) -> ModuleSpec | None:
    is_package = any(other.startswith(f"{name}.") for other in HOMES)
    return ModuleSpec(name, _Gatherer(), is_package=is_package) if name in HOMES else None
