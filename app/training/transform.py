"""The `transform` of a request."""

from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, StrictBool, model_validator

from app.kernels.hypothesis import from_terms, polynomial
from app.schema import LIMITS, Degree, Spec, items
from linear_lab.course import term_count
from linear_lab.messages import Refusal, within
from linear_lab.model.features import Features

Term = Annotated[str, Field(min_length=1, max_length=LIMITS.max_term_length)]
Terms = Annotated[list[Term], items(1, LIMITS.max_terms)]


class TransformSpec(Spec):
    """Φ_Q by its `degree` (1 by default), or hand-picked `terms`."""

    degree: Degree | None = Field(
        default=None, description="Terms go by degree, and then by falling power of x1."
    )
    mixed: StrictBool = Field(
        default=True, description="With `degree`: false leaves out products of different inputs."
    )
    terms: Terms | None = Field(
        default=None,
        description="Used as listed: no constant is added. `^` groups rightwards, and binds "
        "tighter than a minus sign. A term that is not finite at some row is refused.",
    )
    scale: StrictBool = Field(
        default=False,
        description="First map each input's training range to [−1, 1]. Terms, weights and `init` "
        "then refer to (x − center) / half_range, while pictures stay in your units.",
    )

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.degree is not None and self.terms is not None:
            raise Refusal(
                "degree_and_terms", "Give either a degree or terms, not both.", loc=("transform",)
            )
        return self

    def features(self, inputs: int) -> Features:
        """Φ for d inputs. With `scale`, each fit learns the scaling from its own points."""
        features = self._unscaled(inputs)
        return replace(features, learns_scaling=True) if self.scale else features

    def _unscaled(self, inputs: int) -> Features:
        if self.terms is not None:
            with within("transform", "terms"):
                return from_terms(self.terms, inputs)
        degree = 1 if self.degree is None else self.degree
        count = term_count(degree, inputs) if self.mixed else 1 + degree * inputs
        if count > LIMITS.max_terms:
            raise Refusal(
                "too_many_terms",
                f"Degree {degree} on {inputs} inputs makes {count:,} terms, and the limit is "
                f"{LIMITS.max_terms}. Lower the degree, or pick terms by hand.",
                loc=("transform", "degree"),
                degree=degree,
                count=count,
                limit=LIMITS.max_terms,
            )
        return polynomial(degree, inputs, self.mixed)
