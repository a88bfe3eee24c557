"""The one meter: an engine for `linear_lab.fit` that counts its work against a job's budget."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from app.kernels.engine import Kernels
from app.kernels.steps import Kernel
from app.work import cost
from app.work.budget import Budget
from linear_lab.arrays import Floats, Ints, Labels
from linear_lab.fit.engine import Engine
from linear_lab.fit.learners.base import Stepwise
from linear_lab.fit.loop import Batch, Run, Stepper
from linear_lab.model.features import Features

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

BATCH_WORK = 0.004  # The budget hears of the work this often, so that a scheduler can step in.
FEWER = "Use fewer points, test points or terms, or a quicker model."
UNMETERED = Kernels()


class Meter(Kernels):
    def __init__(self, budget: Budget | None = None) -> None:
        self.budget = budget or Budget()
        self.was_cut = False  # whether the limit has ended a run
        self._held_back = 0.0  # for the problems of OVA or OVO that are still to come

    @property
    def left(self) -> float:
        """For the run that is under way. It is below 0 once that has overdrawn its share."""
        return self.budget.total - self.budget.spent - self._held_back

    def transform(self, features: Features, X: Floats, rows: Ints | None = None) -> Floats:
        self.budget.spend(cost.transform(features, len(X)))
        return super().transform(features, X, rows)

    def least_squares(self, Z: Floats, y: Labels, decay: float = 0, rounding: float = 0) -> Run:
        self.budget.spend(cost.factoring(len(Z) + Z.shape[1] * bool(decay), Z.shape[1]))
        return super().least_squares(Z, y, decay, rounding)

    def stepper(self, learner: Stepwise, Z: Floats, y: Labels, w: Floats, seed: int) -> Stepper:
        each = cost.steps(learner, len(Z), Z.shape[1], w.size // Z.shape[1])
        return MeteredSteps(super().stepper(learner, Z, y, w, seed), each, learner.max_steps, self)

    def count_factoring(self, Z: Floats) -> None:
        self.budget.require_memory(2 * Z.nbytes)
        self.budget.spend(cost.factoring(*Z.shape))

    def count_gradients(self, Z: Floats, count: int) -> None:
        self.budget.spend(count * (20 * cost.CALL + cost.scoring(*Z.shape)))

    def in_turn(self, problems: int) -> Iterator[int]:
        """Each gets an equal share of what is left, so that none goes untrained."""
        for k in range(problems):
            self._held_back = self.budget.left * (1 - 1 / (problems - k))
            yield k
            self.budget.spend(20 * cost.CALL)

    def for_checks(self, points: int, weights: int) -> Engine:
        """A check is small, and is never cut short: its answer must not depend on what is left."""
        self.budget.spend(8 * cost.factoring(points, weights))
        return UNMETERED

    def for_each(
        self, items: Sequence[Item], run: Callable[[Item], Outcome], least: Callable[[Item], float]
    ) -> Iterator[Outcome]:
        """Run the items, each of which takes at `least` so much, until the work runs out.

        One that the limit cuts short would bias a mean, so it is dropped, unless it is the first.
        `was_cut` then says so.
        """
        budget, before = self.budget, self.budget.spent
        budget.require(least(items[0]), FEWER)
        for done, item in enumerate(items):
            if done < 2:  # The first item shows how many steps the learner takes.
                each = budget.spent - before if done else least(item)
                budget.foresee(min(budget.left, (len(items) - done) * each))
            if done and budget.left < least(item):
                return
            outcome = run(item)
            if self.was_cut and done:
                self.was_cut = False
                return
            yield outcome
            if self.was_cut:
                return


class MeteredSteps(Stepper):
    """Passes on a stepper's steps, in batches that the budget can pay for."""

    def __init__(self, inner: Stepper, each: cost.StepCost, max_steps: int, meter: Meter) -> None:
        self._inner, self._each, self._max_steps, self._meter = inner, each, max_steps, meter
        self.state, self._allowed, self._steps, self._work = inner.state, meter.left, 0, 0.0
        self._count()

    def advance(self, steps: int) -> Batch:
        each, inner = self._each, self._inner
        if self._steps and self._work > BATCH_WORK:  # By now, it may well go on to its limit.
            rest = self._work / self._steps * (self._max_steps - self._steps)
            self._meter.budget.foresee(min(self._left, rest))
        # Half for steps and half for rows, so that only a batch's last step can overdraw.
        half = min(self._left, BATCH_WORK) / 2
        if isinstance(inner, Kernel) and each.row:
            inner.most_rows = int(half / each.row)
        batch = inner.advance(min(steps, int(half / each.step) + 1))
        self._steps += len(batch.path)
        self._count()
        return batch

    def _count(self) -> None:
        each, inner, meter = self._each, self._inner, self._meter
        rows = inner.rows_read if isinstance(inner, Kernel) else 0
        work = each.start + self._steps * each.step + rows * each.row
        self._left = self._allowed - work - (each.reserve if self._steps else 0)
        self.halted, self.has_minimum = inner.halted, inner.has_minimum
        self.is_out_of_work = self._left < 0
        if self.is_out_of_work and not self.halted and self._steps < self._max_steps:
            meter.was_cut, work = True, max(work, self._allowed)  # It has used its whole share.
        meter.budget.spend(work - self._work)
        self._work = work
