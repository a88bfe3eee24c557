"""PLA and pocket."""

from typing import Literal

from app.kernels.perceptron import PlaSteps, PocketSteps
from app.kernels.steps import Stepper
from app.training.learners.record import TWO_CLASSES, Single
from app.training.learners.stepwise import Iterative, Rate
from app.work import cost
from linear_lab import course, recipes
from linear_lab.arrays import Floats


class Perceptron(Iterative, Single):
    order: recipes.PlaOrder = "cycle"
    eta: Rate = 1
    main_options = ("order", "max_steps")

    def tariff(self, points: int, terms: int, rows: int) -> cost.Tariff:
        return cost.perceptron(points, terms)


class Pla(Perceptron):
    """The perceptron learning algorithm: on a mistake, w ← w + η y z."""

    model: Literal["pla"] = "pla"
    title = "The perceptron learning algorithm"
    task, kind, error = "binary", "sign", "zero_one"
    example = TWO_CLASSES | {"trace": True}

    def algorithm(self, seed: int) -> recipes.Call:
        return recipes.mistake_driven(course.pla, self.eta, self.order, seed)

    def stepper(self, Z: Floats, y: Floats, w: Floats, seed: int) -> Stepper:
        return PlaSteps(Z, y, w, self.eta, self.order, seed)


class Pocket(Perceptron):
    """PLA that keeps the first best w, the initial one included."""

    model: Literal["pocket"] = "pocket"
    order: recipes.PlaOrder = "random"
    title = "Pocket"
    task, kind, error = "binary", "sign", "zero_one"
    example = TWO_CLASSES | {"y": [1, -1, -1, 1, 1, -1], "max_steps": 50}
    keeps_best = True

    def algorithm(self, seed: int) -> recipes.Call:
        return recipes.mistake_driven(course.pocket, self.eta, self.order, seed)

    def stepper(self, Z: Floats, y: Floats, w: Floats, seed: int) -> Stepper:
        return PocketSteps(Z, y, w, self.eta, self.order, seed)
