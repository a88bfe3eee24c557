"""The `transform` of a request."""

from typing import Annotated, Self

from pydantic import Field, StrictBool, model_validator

from app.kernels.hypothesis import from_terms, polynomial
from app.schema import LIMITS, Degree, Spec, items
from app.work import cost
from app.work.budget import Budget
from linear_lab.arrays import Floats
from linear_lab.course import term_count
from linear_lab.messages import Refusal
from linear_lab.model.features import Features

Term = Annotated[str, Field(min_length=1, max_length=LIMITS.max_term_length)]
Terms = Annotated[list[Term], items(1, LIMITS.max_terms)]


class TransformSpec(Spec):
    """Φ_Q by its `degree` (1 by default), or hand-picked `terms`."""

    degree: Degree | None = None
    terms: Terms | None = Field(default=None, description="Used as listed: no constant is added.")
    scale: StrictBool = Field(default=False, description="Map each input's range to [−1, 1] first.")

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.degree is not None and self.terms is not None:
            raise Refusal(
                "degree_and_terms", "Give either a degree or terms, not both.", loc=("transform",)
            )
        return self

    def unscaled(self, inputs: int, budget: Budget | None = None) -> Features:
        """Φ for d inputs, before any scaling."""
        if self.terms is not None:
            (budget or Budget()).charge(cost.parsing(self.terms))
            try:
                return from_terms(self.terms, inputs)
            except Refusal as refusal:
                raise refusal.at("transform", "terms") from None
        degree = 1 if self.degree is None else self.degree
        if (count := term_count(degree, inputs)) > LIMITS.max_terms:
            raise Refusal(
                "too_many_terms",
                f"Degree {degree} on {inputs} inputs makes {count:,} terms, and the limit is "
                f"{LIMITS.max_terms}. Lower the degree, or pick terms by hand.",
                loc=("transform", "degree"),
                degree=degree,
                count=count,
                limit=LIMITS.max_terms,
            )
        return polynomial(degree, inputs)

    def features(self, X: Floats, budget: Budget | None = None) -> Features:
        """Φ for these training inputs."""
        features = self.unscaled(X.shape[1], budget)
        return features.scaled_to(X) if self.scale else features
