"""`learners/replay`: chosen steps of a run, line by line in the course's own function."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np
from pydantic import Field

from app.schema import LIMITS, WHOLE, Answer, Steps, items, whole
from app.training.learners import LearnerSpec
from app.training.points import LabelsOrValues
from app.training.split import SplitRequest
from app.training.tracer import Moment, Tracer
from app.training.traces import MOST_FRAMES
from app.training.transform import TransformSpec
from app.work import cost
from app.work.budget import Budget
from app.work.meter import UNMETERED, Meter
from linear_lab.arrays import Floats, Labels
from linear_lab.exchange.source import plain_text
from linear_lab.fit import fit
from linear_lab.fit.learners.base import Stepwise
from linear_lab.fit.loop import Stepper
from linear_lab.fit.validation import ValidationSpec
from linear_lab.messages import Refusal

PLAIN_STEP = 60 * cost.CALL  # A step of the course is a few dozen calls into numpy.
TRACED_STEP = 500 * cost.CALL


class ReplayRequest(SplitRequest):
    """The lines of the algorithm that each of `steps` runs, with the values on them.

    If `train` answers with `scaled_steps`, the weights here are those of the scaled inputs.
    """

    y: LabelsOrValues
    learner: LearnerSpec
    transform: TransformSpec = TransformSpec()
    validation: ValidationSpec | None = None
    steps: Annotated[list[Steps], items(1, MOST_FRAMES)] = Field(description="0 is the start.")
    problem: Annotated[int, whole(0, LIMITS.max_classes**2), WHOLE] = Field(
        default=0, description="For ova and ovo: the row of weights to follow."
    )


class Listing(Answer):
    name: str
    file: str
    lines: list[str]


class Replay(Answer):
    functions: list[Listing] = Field(description="The algorithm first, then all that it called.")
    steps: dict[int, list[Moment]] = Field(
        description="It lacks those after the run's end, and those past the limit on work."
    )


class Interceptor(Meter):
    """Takes no step, but keeps what `fit` hands to the algorithm of one problem."""

    def __init__(self, budget: Budget | None, problem: int) -> None:
        super().__init__(budget)
        self._problem, self._turn = problem, 0
        self.given: tuple[Stepwise, Floats, Labels, Floats] | None = None

    def in_turn(self, problems: int) -> Iterator[int]:
        for self._turn in range(problems):
            yield self._turn

    def stepper(self, learner: Stepwise, Z: Floats, y: Labels, w: Floats, seed: int) -> Stepper:
        if self._turn == self._problem:
            self.given = learner, Z, y, w
        idle = Stepper()
        idle.state, idle.is_out_of_work = learner.first_state(w), True
        return idle


def _run_of(request: ReplayRequest, meter: Interceptor) -> tuple[Stepwise, Floats, Labels, Floats]:
    """The learner that takes the steps, with its Z, y and first w."""
    learner, budget = request.learner, meter.budget
    if not learner.solver.takes_steps:
        message = "This model is solved in one step. Choose one that learns step by step."
        raise Refusal("replay_closed_form", message, loc=("learner",))
    split = request.split(learner, request.validation, budget)
    phi, N, K = request.transform.features(split.X.shape[1]), split.size, len(split.classes)
    # The course's functions may hold a copy of Z, which a kernel does not.
    budget.require_memory(2 * cost.fitting_memory(learner, phi, N, K))
    budget.require(cost.transform(phi, N) + 2 * cost.fitting(learner, N, len(phi.terms), K))
    count = len(fit(learner, split.training, phi, engine=meter).runs)
    if meter.given is None:
        message = f"This run has {count} problems, numbered from 0. Ask for one that has points."
        raise Refusal("replay_problem", message, loc=("problem",), count=count)
    return meter.given


@np.errstate(all="ignore")
def replay(request: ReplayRequest, budget: Budget | None = None) -> Replay:
    meter = Interceptor(budget, request.problem)
    (base, Z, y, start), budget = _run_of(request, meter), meter.budget
    steps = base.algorithm(request.seed)(Z, y, start.copy())
    tracer = Tracer(steps, (Z, y))
    trained = UNMETERED.stepper(base, Z, y, start.copy(), request.seed)
    one = cost.steps(base, len(Z), Z.shape[1], start.size // Z.shape[1])
    each = PLAIN_STEP + 4 * (one.step + len(Z) * one.row)
    found, wanted = {0: tracer.start()}, set(request.steps)
    for step in range(1, min(max(wanted), base.max_steps) + 1):
        work = each + TRACED_STEP * (step in wanted)
        if trained.halted or work > budget.left:
            break
        budget.spend(work)
        w, moments = tracer.step() if step in wanted else (next(steps, None), [])
        path = trained.advance(1).path
        if w is None or not len(path) or not np.isfinite(path).all():
            break
        # A kernel rounds in another order, and a large η blows that up. So each step of the
        # course's function starts from the weights that training really reached.
        w[...] = path[-1, -w.size :].reshape(w.shape)
        if moments:
            found[step] = moments

    listings = [
        Listing(
            name=name,
            file=function.__module__.replace(".", "/") + ".py",
            lines=plain_text(function)[0].splitlines(),
        )
        for name, function in tracer.functions.items()
    ]
    return Replay(functions=listings, steps={step: found[step] for step in found if step in wanted})
