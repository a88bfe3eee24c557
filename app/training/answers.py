"""The shapes of `train`'s and `predict`'s answers."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field, TypeAdapter, WithJsonSchema
from typing_extensions import TypedDict

from app.schema import Answer
from app.training.hypothesis import HypothesisSpec
from linear_lab.fit.loop import Stop
from linear_lab.messages import Note


def _unchecked(schema: Any) -> WithJsonSchema:
    """For long lists that are finite by construction. Checking them costs more than training."""
    return WithJsonSchema(TypeAdapter(schema).json_schema())


Polyline = Annotated[Any, _unchecked(list[list[float]])]
Predictions = Annotated[Any, _unchecked(list[float | str | None])]
Probabilities = Annotated[Any, _unchecked(list[float] | list[list[float]] | None)]
Postfixes = Annotated[Any, _unchecked(list[list[float | str]])]


class Errors(TypedDict, total=False):
    """Regression has `squared`; two classes all four; many `zero_one`, and for multinomial
    `cross_entropy`."""

    zero_one: float
    squared: float
    cross_entropy: float
    scaled_cross_entropy: float


class Region(TypedDict):
    """Closed rings that fill by the even-odd rule. Hard OVA has `none` and `several`, where no
    class or more than one claims the place. `undefined` is where a term is not finite. These and
    the classes tile the view, and OVO's `tie` lies on top."""

    kind: Literal["class", "none", "several", "undefined", "tie"]
    label: NotRequired[int | str]
    rings: list[Polyline]


class Curve(TypedDict):
    x: list[float]
    value: list[float | None]


class ShownView(TypedDict):
    x1: list[float]
    x2: NotRequired[list[float]]
    resolution: int


class Frames(TypedDict):
    """Lists of equal length, one entry per recorded step: at most 501, evenly spaced but for the
    last. `examples` counts the rows touched so far, and `point` is the row behind the update.
    Errors are the learner's own, and `pocket_` marks the best so far."""

    step: list[int]
    examples: list[int]
    weights: list[list[float]] | list[list[list[float]]]
    e_in: list[float]
    e_out: NotRequired[list[float]]
    point: list[int | None]
    pocket_weights: NotRequired[list[list[float]]]
    pocket_e_in: NotRequired[list[float]]
    pocket_e_out: NotRequired[list[float]]


class Classifiers(TypedDict):
    """OVA's and OVO's trace: one for each row of weights."""

    classifiers: list[Frames]


class Prediction(Answer):
    """What `train` and `predict` have in common."""

    postfix: Postfixes = Field(description='Each term in postfix order: `x1^2` is ["x1", 2, "^"].')
    predictions: Predictions = Field(
        description="For each row of X. Null where hard OVA is undecided, which is a mistake."
    )
    probabilities: Probabilities = Field(
        default=None,
        description="P(second class); for multinomial, rows with sum 1; for soft OVA, each θ(s).",
    )
    view: ShownView | None = Field(default=None, description="The view that the picture covers.")
    boundary: list[Polyline] | None = Field(default=None, description="For two inputs.")
    regions: list[Region] | None = None
    curve: Curve | None = Field(
        default=None,
        description="For one input: the fit, probability or score; the leading class's, of many.",
    )
    field: list[list[float | None]] | None = Field(
        default=None, description="That value at each node, in rows from low x2 to high."
    )
    notes: list[Note]


class PredictAnswer(Prediction):
    errors: Errors | None = None


class TrainAnswer(Prediction):
    hypothesis: HypothesisSpec
    e_in: Errors
    e_val: Errors | None = None
    e_out: Errors | None = None
    steps: int = Field(description="For OVA and OVO, the sum over their problems.")
    epochs: float | None = Field(default=None, description="For sgd: `steps` over N.")
    stopped: Stop = Field(description="For OVA and OVO, the worst of their reasons.")
    eta: float | None = Field(default=None, description="A descent's rate, in its first problem.")
    scaled_steps: bool = Field(
        default=False, description="Whether the steps were taken on scaled inputs."
    )
    held_out: list[int] | None = None
    validation_rows: list[int] | None = None
    trace: Frames | Classifiers | None = None
