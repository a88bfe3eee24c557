"""The feature transform Φ: Φ_Q or hand-picked terms, after an optional scaling."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from typing import Self

import numpy as np

from linear_lab import course
from linear_lab.arrays import LARGEST_SQUARABLE, Floats, Ints, blocks
from linear_lab.messages import Refusal, within
from linear_lab.model.terms import Postfix, evaluate, parse


@dataclass(frozen=True)
class Scaling:
    center: Floats
    half_range: Floats

    @classmethod
    def of(cls, X: Floats) -> "Scaling":
        """Maps each input's range to [−1, 1]. A constant input has half-range 1."""
        low, high = X.min(axis=0) / 2, X.max(axis=0) / 2
        return cls(low + high, np.where(high - low > 0, high - low, 1.0))


@dataclass(frozen=True)
class Monomials:
    """A polynomial Φ's structure: term t is term `parent[t]` times input `factor[t]`."""

    degree: int
    inputs: int
    parent: Ints
    factor: Ints

    @cached_property
    def powers(self) -> Ints:
        """Each term's power of each input."""
        powers = np.zeros((len(self.parent), self.inputs), np.int64)
        for t in range(1, len(powers)):
            powers[t] = powers[self.parent[t]]
            powers[t, self.factor[t]] += 1
        return powers


@dataclass(frozen=True)
class Features:
    inputs: int
    terms: tuple[str, ...]
    postfix: tuple[Postfix, ...]
    monomials: Monomials | None = None  # only for all the terms up to a degree
    scaling: Scaling | None = None
    learns_scaling: bool = False  # whether each fit is to scale by its own training points

    def __call__(self, X: Floats) -> Floats:
        """Z, with NaN or infinity where a term is undefined."""
        if self.scaling is not None:
            with np.errstate(all="ignore"):
                X = (X - self.scaling.center) / self.scaling.half_range
        if self.monomials is not None:
            return self._polynomial(X, self.monomials)
        Z = np.empty((len(X), len(self.terms)))
        with np.errstate(all="ignore"):
            for rows in blocks(len(X), max(64, len(self.terms))):
                for column, postfix in enumerate(self.postfix):
                    # Not a copy: only a product lets the server count a tiny input as zero.
                    np.multiply(evaluate(postfix, X[rows]), 1.0, out=Z[rows, column])
        return Z

    def checked(self, X: Floats, rows: Ints | None = None) -> Floats:
        """Z for data rows, where every term must be usable. `rows` are their numbers in X."""
        Z = self(X)
        row = self._first_unusable_row(Z)
        if row == len(Z):
            return Z
        term = self.terms[np.argmin(np.abs(Z[row]) <= LARGEST_SQUARABLE)]
        row = row if rows is None else int(rows[row])
        raise Refusal(
            "term_not_finite",
            f"The term '{term}' is undefined or too large at row {row} (counting from 0). "
            "Change the term or that point, or scale the inputs.",
            loc=(row,),
            term=term,
            row=row,
            point=row + 1,
        )

    def scaled_to(self, X: Floats) -> Self:
        return replace(self, scaling=Scaling.of(X), learns_scaling=False)

    def fitted_to(self, X: Floats) -> Self:
        return self.scaled_to(X) if self.learns_scaling else self

    def only(self, columns: Sequence[int]) -> Self:
        """Just these of the terms."""
        terms, postfix = zip(*((self.terms[t], self.postfix[t]) for t in columns), strict=True)
        return replace(self, terms=terms, postfix=postfix, monomials=None)

    def up_to(self, degree: int) -> Self:
        """A polynomial's terms up to this degree."""
        whole = self.monomials
        assert whole is not None
        first = slice(np.count_nonzero(whole.powers.sum(axis=1) <= degree))
        lower = Monomials(degree, self.inputs, whole.parent[first], whole.factor[first])
        return replace(self, terms=self.terms[first], postfix=self.postfix[first], monomials=lower)

    def _polynomial(self, X: Floats, monomials: Monomials) -> Floats:
        Z = np.ones((len(X), len(self.terms)))
        with np.errstate(all="ignore"):
            for t in range(1, len(self.terms)):
                Z[:, t] = Z[:, monomials.parent[t]] * X[:, monomials.factor[t]]
        return Z

    def _first_unusable_row(self, Z: Floats) -> int:
        """The number of rows, if every one is usable."""
        usable = (np.abs(Z) <= LARGEST_SQUARABLE).all(axis=1)
        return len(Z) if usable.all() else int(usable.argmin())


@lru_cache(maxsize=128)
def polynomial(degree: int, inputs: int, mixed: bool = True) -> Features:
    """Φ_Q, in the order of `course.phi`. Unless `mixed`, different inputs are not multiplied."""
    products: list[tuple[int, ...]] = [()]
    for q in range(1, degree + 1):
        pure = ((i,) * q for i in range(inputs))
        products += combinations_with_replacement(range(inputs), q) if mixed else pure
    position = {product: t for t, product in enumerate(products)}
    monomials = Monomials(
        degree,
        inputs,
        parent=np.array([position[product[:-1]] for product in products]),
        factor=np.array([product[-1] if product else 0 for product in products]),
    )
    terms = tuple(map(_name, products))
    return Features(inputs, terms, tuple(parse(term, inputs) for term in terms), monomials)


def from_terms(terms: Sequence[str], inputs: int) -> Features:
    """Exactly these terms, with no constant added."""
    degree = 0
    while course.term_count(degree, inputs) < len(terms):
        degree += 1
    if course.term_count(degree, inputs) == len(terms) and terms[-1] == _name(
        (inputs - 1,) * degree
    ):
        whole = polynomial(degree, inputs)
        if whole.terms == tuple(terms):
            return whole
    postfix = []
    for position, term in enumerate(terms):
        with within(position):
            postfix.append(parse(term, inputs))
    return Features(inputs, tuple(terms), tuple(postfix))


def _name(product: tuple[int, ...]) -> str:
    powers = Counter(product).items()
    return "*".join(f"x{i + 1}^{q}" if q > 1 else f"x{i + 1}" for i, q in powers) or "1"
