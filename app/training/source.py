"""`learners/source`: a run as a numpy script, for the points that the client puts into it."""

from typing import Annotated

from pydantic import Field, StrictBool

from app.schema import LIMITS, WHOLE, Answer, Seed, Spec, Steps, items, whole
from app.training.hypothesis import MAX_ROWS
from app.training.learners import LearnerSpec
from app.training.transform import TransformSpec
from app.work.budget import Budget
from linear_lab.exchange.script import write_script
from linear_lab.fit.validation import ValidationSpec


class SourceRequest(Spec):
    """The course's own functions, as far as this learner and this Φ use them."""

    learner: LearnerSpec
    transform: TransformSpec = TransformSpec()
    inputs: Annotated[int, whole(1, LIMITS.max_inputs), WHOLE] = 2
    seed: Seed = 0
    steps: Annotated[list[Steps], items(1, MAX_ROWS)] | None = Field(
        default=None, description="In place of `max_steps`: one count for each run, in order."
    )
    off_scale: StrictBool = Field(
        default=True,
        description="Whether `train` may answer with `scaled_steps`. If not, a descent with no "
        "`eta` has a shorter script.",
    )
    test: StrictBool = Field(default=False, description="Also print E_out on X_test and y_test.")
    validation: ValidationSpec | None = Field(
        default=None, description="Also print E_val: over its folds, or else on X_val and y_val."
    )


class SourceAnswer(Answer):
    definitions: str = Field(description="The imports and functions.")
    run: str = Field(
        description="Trains and prints. It needs the arrays X and y, where two classes are ±1; "
        "for ova, ovo and multinomial they are numbered from 0, and K is their count."
    )


def write_source(request: SourceRequest, budget: Budget | None = None) -> SourceAnswer:
    definitions, run = write_script(
        request.learner,
        request.transform.features(request.inputs),
        may_be_off_scale=request.off_scale,
        steps=request.steps,
        test=request.test,
        validation=request.validation,
        seed=request.seed,
    )
    return SourceAnswer(definitions=definitions, run=run)
