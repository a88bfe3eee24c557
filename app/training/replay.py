"""`learners/replay`: chosen steps of a run, line by line in the course's own function."""

from typing import Annotated

import numpy as np
from pydantic import Field

from app.schema import LIMITS, WHOLE, Answer, Steps, items, whole
from app.training.learners import Decomposition, LearnerSpec, base_of, require_class_count
from app.training.learners.stepwise import Iterative
from app.training.points import LabelsOrValues, find_classes, to_inputs
from app.training.split import SplitRequest
from app.training.tracer import Moment, Tracer
from app.training.traces import MOST_FRAMES
from app.training.transform import TransformSpec
from app.training.validation import Validation
from app.work import cost, memory
from app.work.budget import Budget
from linear_lab import course
from linear_lab.arrays import Floats, Labels
from linear_lab.messages import Refusal
from linear_lab.model.hypothesis import signs_of
from linear_lab.source import plain_text
from linear_lab.validation import ValidationSpec

PLAIN_STEP = 60 * cost.CALL  # A step of the course is a few dozen calls into numpy.
TRACED_STEP = 500 * cost.CALL
EVERY_ROW = 2**40  # No step of a kernel is to be cut short.


class ReplayRequest(SplitRequest):
    """The lines of the algorithm that each of `steps` runs, with the values on them."""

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


def _problem(request: ReplayRequest, base: Iterative, budget: Budget) -> tuple[Floats, Labels, int]:
    """The Z and y that the algorithm is given, and its number of classes if that is over two."""
    learner, X = request.learner, to_inputs(request.X)
    classes = [] if learner.task == "regression" else find_classes(request.y)[0]
    require_class_count(learner, len(classes))
    count = learner.rows(len(classes)) if isinstance(learner, Decomposition) else 1
    if request.problem >= count:
        message = f"This run has {count} problems, numbered from 0. Ask for one of those."
        raise Refusal("replay_problem", message, loc=("problem",), count=count)
    split = request.split(X, classes, budget)
    if request.validation:
        split = Validation(request.validation, split, classes, request.seed).training
    features = request.transform.features(split.X, budget)
    size = (len(split.X), len(features.terms), len(classes))
    # The course's functions may hold a copy of Z, which a kernel does not.
    copies = 2 * memory.predicting(features, size[0], base.rows(size[2]), classes)
    budget.require_memory(copies + learner.memory(*size))
    budget.charge(cost.transform(features, size[0]) + 2 * base.least_work(*size))
    Z = split.training_rows(features)
    if isinstance(learner, Decomposition):
        problems = enumerate(learner.subproblems(split.y, len(classes)))
        rows, signs = next(problem for at, problem in problems if at == request.problem)
        return Z[rows], signs, 0
    if learner.task == "multiclass":
        return Z, split.y, len(classes)
    return Z, signs_of(split.y) if classes else split.y, 0


@np.errstate(all="ignore")
def replay(request: ReplayRequest, budget: Budget | None = None) -> Replay:
    base, budget = base_of(request.learner), budget or Budget()
    if not isinstance(base, Iterative):
        message = "This model is solved in one step. Choose one that learns step by step."
        raise Refusal("replay_closed_form", message, loc=("learner",))
    Z, y, K = _problem(request, base, budget)
    if K:
        start = base.first_weights(Z, (signs for _, signs in course.one_versus_all(y, K)), K)
    else:
        start = base.first_weights(Z, [y], 1)[0]

    steps = base.algorithm(request.seed)(Z, y, start.copy())
    tracer = Tracer(steps, (Z, y))
    trained = base.stepper(Z, y.astype(np.float64), start.copy(), request.seed)
    tariff = base.tariff(len(Z), Z.shape[1], K or 1)
    each = PLAIN_STEP + 4 * (tariff.step + len(Z) * tariff.row)
    found, wanted = {0: tracer.start()}, set(request.steps)
    for step in range(1, min(max(wanted), base.max_steps) + 1):
        work = each + TRACED_STEP * (step in wanted)
        if trained.halted or work > budget.left:
            break
        budget.spend(work)
        w, moments = tracer.step() if step in wanted else (next(steps, None), [])
        path = trained.advance(1, EVERY_ROW).path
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
