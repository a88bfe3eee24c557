"""The feature transform Φ: Φ_Q or hand-picked terms, after an optional scaling."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement

import numpy as np

from app.learn.compiled import compiled
from app.work import cost
from linear_lab.arrays import LARGEST_SQUARABLE, Floats, Ints, blocks
from linear_lab.messages import Refusal
from linear_lab.terms import Postfix, evaluate, parse, slow_tokens


@dataclass(frozen=True)
class Scaling:
    center: Floats
    half_range: Floats

    @classmethod
    def of(cls, X: Floats) -> "Scaling":
        """Maps each input's range to [−1, 1]. A constant input has half-range 1."""
        low, high = X.min(axis=0) / 2, X.max(axis=0) / 2
        return cls(low + high, np.where(high > low, high - low, 1.0))


@dataclass(frozen=True)
class Monomials:
    """Φ_Q's structure: term t is term `parent[t]` times input `factor[t]`."""

    degree: int
    powers: Ints
    parent: Ints
    factor: Ints


@dataclass(frozen=True)
class Features:
    inputs: int
    terms: tuple[str, ...]
    postfix: tuple[Postfix, ...]
    monomials: Monomials | None = None
    scaling: Scaling | None = None

    def __call__(self, X: Floats) -> Floats:
        """Z, with NaN or infinity where a term is undefined."""
        if self.scaling is not None:
            with np.errstate(all="ignore"):
                X = (X - self.scaling.center) / self.scaling.half_range
        Z = np.empty((len(X), len(self.terms)))
        if self.monomials is not None:
            _multiply_out(np.ascontiguousarray(X), self.monomials.parent, self.monomials.factor, Z)
            return Z
        with np.errstate(all="ignore"):
            for rows in blocks(len(X), max(64, len(self.terms))):
                for column, postfix in enumerate(self.postfix):
                    # A product flushes subnormal inputs, which a copy would keep.
                    np.multiply(evaluate(postfix, X[rows]), 1.0, out=Z[rows, column])
        return Z

    def checked(self, X: Floats, rows: Ints | None = None) -> Floats:
        """Z for data rows, where every term must be usable. `rows` are their numbers in X."""
        Z = self(X)
        at = _first_unusable(Z)
        if at < 0:
            return Z
        row, column = divmod(at, len(self.terms))
        row, term = row if rows is None else int(rows[row]), self.terms[column]
        raise Refusal(
            "term_not_finite",
            f"The term '{term}' is undefined or too large at row {row} (counting from 0). "
            "Change the term or that point, or scale the inputs.",
            loc=(row,),
            term=term,
            row=row,
            point=row + 1,
        )

    def scaled_to(self, X: Floats) -> "Features":
        return replace(self, scaling=Scaling.of(X))

    def work(self, points: int) -> float:
        if self.monomials is not None:
            return cost.CALL + points * len(self.terms) * 6 * cost.MULTIPLY
        tokens, slow = self._tokens
        return tokens * cost.CALL + points * (tokens / 2 + 3 * slow) * cost.EXP

    @cached_property
    def _tokens(self) -> tuple[int, int]:
        return sum(map(len, self.postfix)), sum(map(slow_tokens, self.postfix))


def term_count(degree: int, inputs: int) -> int:
    """Φ_Q has C(Q + d, d) terms, the constant included."""
    return math.comb(degree + inputs, inputs)


@lru_cache(maxsize=128)
def polynomial(degree: int, inputs: int) -> Features:
    """Φ_Q, by degree and then by falling power of x1. Φ_(Q−1) is its first columns."""
    products = [
        product
        for q in range(degree + 1)
        for product in combinations_with_replacement(range(inputs), q)
    ]
    position = {product: t for t, product in enumerate(products)}
    monomials = Monomials(
        degree,
        powers=np.array([[product.count(i) for i in range(inputs)] for product in products]),
        parent=np.array([position[product[:-1]] for product in products]),
        factor=np.array([product[-1] if product else 0 for product in products]),
    )
    terms = tuple(map(_name, products))
    return Features(inputs, terms, tuple(parse(term, inputs) for term in terms), monomials)


def from_terms(terms: Sequence[str], inputs: int) -> Features:
    """Exactly these terms, with no constant added."""
    degree = 0
    while term_count(degree, inputs) < len(terms):
        degree += 1
    if term_count(degree, inputs) == len(terms) and terms[-1] == _name((inputs - 1,) * degree):
        whole = polynomial(degree, inputs)
        if whole.terms == tuple(terms):
            return whole
    postfix = []
    for position, term in enumerate(terms):
        try:
            postfix.append(parse(term, inputs))
        except Refusal as refusal:
            raise refusal.at(position) from None
    return Features(inputs, tuple(terms), tuple(postfix))


def _name(product: tuple[int, ...]) -> str:
    powers = Counter(product).items()
    return "*".join(f"x{i + 1}^{q}" if q > 1 else f"x{i + 1}" for i, q in powers) or "1"


@compiled
def _multiply_out(X: Floats, parent: Ints, factor: Ints, Z: Floats) -> None:
    for n in range(len(X)):
        Z[n, 0] = 1
        for t in range(1, len(parent)):
            Z[n, t] = Z[n, parent[t]] * X[n, factor[t]]


@compiled
def _first_unusable(Z: Floats) -> int:
    for n in range(Z.shape[0]):
        for j in range(Z.shape[1]):
            if not abs(Z[n, j]) <= LARGEST_SQUARABLE:
                return int(n * Z.shape[1] + j)
    return -1
