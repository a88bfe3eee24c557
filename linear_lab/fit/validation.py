"""Which rows a model is validated on: the last ones, a share, or each of V folds in turn."""

from collections.abc import Sequence
from typing import Annotated, Self

import numpy as np
from pydantic import Field, StrictBool, model_validator

from linear_lab.arrays import Ints
from linear_lab.fit import Points, fit
from linear_lab.fit.engine import Engine
from linear_lab.fit.holdout import hold_out
from linear_lab.fit.learners.base import Learner
from linear_lab.fit.result import Errors
from linear_lab.messages import Note, Refusal
from linear_lab.model.features import Features
from linear_lab.schema import WHOLE, Number, Spec, whole

Folds = Annotated[int, whole(2, 1000), WHOLE]
HERE = ("validation",)


class ValidationSpec(Spec):
    """One of `first`, `share` and `folds`. Test rows are set aside before any of them."""

    first: Annotated[int, whole(1, 10**9), WHOLE] | None = Field(
        default=None, description="Train on this many rows, and validate on the rest."
    )
    share: Number | None = Field(
        default=None, gt=0, lt=1, description="Validate on a seeded, stratified share of the rows."
    )
    folds: Folds | None = Field(default=None, description="N or more is leave-one-out.")
    shuffle: StrictBool = Field(
        default=False, description="Seeded, stratified folds, in place of consecutive blocks."
    )

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        ways = sum(way is not None for way in (self.first, self.share, self.folds))
        if ways != 1 or (self.shuffle and not self.folds):
            message = "Give one of `first`, `share` and `folds`. `shuffle` goes only with `folds`."
            raise Refusal("validation_one_way", message, loc=HERE)
        return self

    def parts(self, strata: Ints, seed: int) -> list[Ints]:
        """The validation rows: one list, or one for each fold. `strata` is as for `hold_out`."""
        N = len(strata)
        if self.first:
            if self.first >= N:
                raise Refusal(
                    "validation_first",
                    f"Training on the first {self.first:,} of {N:,} rows leaves none for "
                    "validation. Train on fewer rows, or add points.",
                    loc=(*HERE, "first"),
                    first=self.first,
                    count=N,
                )
            return [np.arange(self.first, N)]
        if self.share and np.bincount(strata).max() > 1:
            return [hold_out(strata, self.share, seed)[1]]
        if self.folds and N > 1:
            if self.shuffle:
                return deal_folds(strata, self.folds, seed)
            return np.array_split(np.arange(N), min(self.folds, N))
        message = "There are too few points to keep any for validation. Add some."
        raise Refusal("validation_too_few", message, loc=HERE)


def deal_folds(strata: Ints, folds: int, seed: int) -> list[Ints]:
    """Shuffle, sort by class, and deal the rows round, so each fold mirrors the whole."""
    shuffled = np.random.default_rng(seed).permutation(len(strata))
    rows = shuffled[np.argsort(strata[shuffled], kind="stable")]
    return [np.sort(rows[fold::folds]) for fold in range(min(folds, len(rows)))]


def pooled(parts: list[Ints], errors: list[Errors]) -> Errors:
    """From each part's errors to the mean over all their rows."""
    total, pairs = sum(map(len, parts)), list(zip(parts, errors, strict=True))
    return {name: sum(len(rows) / total * e[name] for rows, e in pairs) for name in errors[0]}


def cross_validate(
    learner: Learner, points: Points, phi: Features, folds: list[Ints], seed: int, engine: Engine
) -> Errors | None:
    """E_cv. No fold learns its scaling from another. None if the engine cuts a fold short."""
    errors = []
    for rows in folds:
        result = fit(learner, points.without(rows), phi, seed=seed, engine=engine)
        if any(run.stopped == "work_limit" for run in result.runs):
            return None
        errors.append(result.errors_on(points.only(rows)))
    return pooled(folds, errors)


def notes_on_parts(y: Ints, parts: list[Ints], classes: Sequence[object]) -> list[Note]:
    """A table that is sorted by class can have a whole class in one part."""
    sizes = np.bincount(y)
    for rows in parts:
        if (is_missing := np.bincount(y[rows], minlength=len(sizes)) == sizes).any():
            label = classes[is_missing.argmax()]
            message = (
                f"Every point of class {label!r} is kept for validation at once, so training "
                "sees none of them. Use a share, or shuffled folds."
            )
            return [Note("validation_takes_class", message, {"label": label})]
    return []
