"""How good could it be? Separability in Z, and the fewest mistakes of a line in the plane."""

import numpy as np
from pydantic import Field

from app.schema import Answer, Spec
from app.training.hypothesis import HypothesisSpec
from app.training.points import (
    ClassList,
    Inputs,
    Label,
    Labels,
    find_classes,
    to_class_numbers,
    to_inputs,
)
from app.training.predict import checked
from app.training.transform import TransformSpec
from app.work import cost
from app.work.budget import Budget
from linear_lab.analysis import best_line, separability
from linear_lab.analysis.span import span_at
from linear_lab.arrays import Floats
from linear_lab.messages import Refusal
from linear_lab.model.extent import without_units
from linear_lab.model.features import polynomial
from linear_lab.model.hypothesis import Hypothesis, Rule, signs_of

MAX_LINE_POINTS = 2000


class TwoClasses(Spec):
    X: Inputs
    y: Labels
    classes: ClassList | None = Field(default=None, description="The class of −1, then of +1.")

    def arrays(self) -> tuple[Floats, Floats, list[Label]]:
        """X, y as ±1, and the two labels."""
        X = to_inputs(self.X)
        classes, _ = find_classes(self.y, self.classes)
        if len(classes) > 2:
            raise Refusal(
                "two_classes_only",
                f"This is a question about two classes, and there are {len(classes)}. "
                "Keep two, or relabel the points as one class against the rest.",
                loc=("y",),
                count=len(classes),
            )
        return X, signs_of(to_class_numbers(self.y, classes, len(X))), classes


class SeparabilityRequest(TwoClasses):
    """Whether some w gives sign(w·Φ(x)) = y at every point."""

    transform: TransformSpec = TransformSpec()


class SeparabilityAnswer(Answer):
    separable: separability.Answer = Field(
        description="`unknown` when rounding may hide a thin margin, or a term."
    )
    terms: list[str]


class BestLineRequest(TwoClasses):
    """The exact minimum of the 0/1 error over all lines, for one or two inputs and 2,000 points."""


class BestLineAnswer(Answer):
    mistakes: int = Field(description="The fewest that any line makes.")
    e_in: dict[str, float]
    mistaken_rows: list[int] = Field(description="The rows of X that this line gets wrong.")
    hypothesis: HypothesisSpec = Field(description="One of the best lines, as `predict` takes it.")
    postfix: list[list[int | float | str]] = Field(description="Each term in postfix order.")
    max_points: int = Field(description="The most points that this route takes.")


@np.errstate(all="ignore")
def decide_separability(request: SeparabilityRequest, budget: Budget) -> SeparabilityAnswer:
    X, y, _ = request.arrays()
    features = request.transform.features(X.shape[1]).fitted_to(X)
    budget.require_memory(cost.memory(features, len(X), copies=5))
    budget.charge(
        cost.transform(features, len(X)) + 30 * cost.factoring(len(X), len(features.terms))
    )
    checked(without_units(features, X), X)
    answer = separability.separable_in(span_at(features, X), y)
    return SeparabilityAnswer(separable=answer, terms=list(features.terms))


@np.errstate(all="ignore")
def find_best_line(request: BestLineRequest, budget: Budget) -> BestLineAnswer:
    X, y, classes = request.arrays()
    points, inputs = X.shape
    if inputs > 2:
        raise Refusal(
            "line_needs_plane",
            f"The best line is found in the plane, and these points have {inputs} inputs. "
            "Keep one or two.",
            loc=("X",),
            count=inputs,
        )
    if points > MAX_LINE_POINTS:
        raise Refusal(
            "line_too_many_points",
            f"The best line is found for up to {MAX_LINE_POINTS:,} points, and there are "
            f"{points:,}. Use fewer points.",
            loc=("X",),
            count=points,
            limit=MAX_LINE_POINTS,
        )
    budget.charge(
        500 * cost.CALL + points * (30 * cost.CALL + 6 * points * cost.EXP), "Use fewer points."
    )
    w = best_line.best_line(X, y)
    wrong = best_line.mistaken_rows(X, y, w)
    features = polynomial(1, inputs)
    return BestLineAnswer(
        mistakes=len(wrong),
        e_in={"zero_one": len(wrong) / points},
        mistaken_rows=wrong,
        hypothesis=HypothesisSpec.of(Hypothesis(features, Rule("sign", w[None])), classes),
        postfix=[list(term) for term in features.postfix],
        max_points=MAX_LINE_POINTS,
    )
