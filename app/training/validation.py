"""E_val: the error on rows that a hypothesis was not trained on, and that are not its test rows."""

from collections.abc import Iterator

import numpy as np

from app.training.fitting import fit_and_explain
from app.training.learners import Learner
from app.training.points import Label
from app.training.split import Split, strata_of
from app.work import cost, memory
from app.work.budget import Budget
from linear_lab.arrays import Ints
from linear_lab.messages import Note
from linear_lab.model.features import Features
from linear_lab.model.hypothesis import Targets
from linear_lab.validation import ValidationSpec

FEWER_FOLDS = "Use fewer folds, points or terms."


class Validation:
    """`parts` are positions among the training rows of `whole`: one list, or one for each fold."""

    def __init__(self, spec: ValidationSpec, whole: Split, classes: list[Label], seed: int) -> None:
        self.whole, self._classes, self._seed = whole, classes, seed
        self.parts = spec.parts(strata_of(whole.y, classes), seed)
        self.has_folds = len(self.parts) > 1
        self._is_stratified = bool(spec.share or spec.shuffle)

    @property
    def training(self) -> Split:
        """The rows behind the hypothesis that is reported. With folds, that is all of them."""
        return self.whole if self.has_folds else self.whole.without(self.parts[0])

    @property
    def rows(self) -> Ints | None:
        """The numbers in the request's X of the rows that `training` lacks."""
        return None if self.has_folds else self.whole.numbers[self.parts[0]]

    @property
    def y(self) -> Targets:
        """Of `rows`."""
        return self.whole.y[self.parts[0]]

    def pooled(self, errors: list[dict[str, float]]) -> dict[str, float]:
        """From each part's errors to the mean over all the validation rows."""
        total = sum(map(len, self.parts))
        pairs = list(zip(self.parts, errors, strict=True))
        return {name: sum(len(rows) / total * e[name] for rows, e in pairs) for name in errors[0]}

    def notes(self) -> list[Note]:
        """A table that is sorted by class can have a whole class in one part."""
        if not self._classes or self._is_stratified:
            return []
        y = self.whole.y
        sizes = np.bincount(y)
        for rows in self.parts:
            if (is_missing := np.bincount(y[rows], minlength=len(sizes)) == sizes).any():
                label = self._classes[is_missing.argmax()]
                message = (
                    f"Every point of class {label!r} is kept for validation at once, so training "
                    "sees none of them. Use a share, or shuffled folds."
                )
                return [Note("validation_takes_class", message, {"label": label})]
        return []

    def require_folds(self, learner: Learner, features: Features, budget: Budget) -> None:
        """Refuse folds that cannot fit beside the training on all rows."""
        points, terms, classes = len(self.whole.y), len(features.terms), len(self._classes)
        rows = learner.rows(classes)
        answering = memory.predicting(features, self.whole.size, rows, self._classes)
        copies = memory.experiment(points, features.inputs, rows)  # A fold's Z follows the whole's.
        budget.require_memory(answering + copies + learner.memory(points, terms, classes))
        each = self._fold_work(learner, features) + learner.least_work(points, terms, classes)
        budget.require((len(self.parts) + 1) * each, FEWER_FOLDS)
        budget.foresee(len(self.parts) * each)

    def cross_validate(
        self, learner: Learner, features: Features, budget: Budget
    ) -> dict[str, float] | None:
        """Trains on each fold as `train` does. None if the limit on work cuts one short."""
        errors = list(self._fold_errors(learner, features, budget))
        return self.pooled(errors) if len(errors) == len(self.parts) else None

    def _fold_errors(
        self, learner: Learner, features: Features, budget: Budget
    ) -> Iterator[dict[str, float]]:
        for rows in self.parts:
            if not budget.left:
                return
            budget.spend(self._fold_work(learner, features))
            fold = self.whole.validating_on(rows)
            own = features.scaled_to(fold.X) if features.scaling else features
            model = fit_and_explain(
                learner, own, fold, budget,
                classes=len(self._classes), seed=self._seed, frames=0, diagnose=False,
            )[0]  # fmt: skip
            if any(fit.stopped == "work_limit" for fit in model.fits):
                return
            yield model.rule.errors(model.rule.scores(fold.test_rows(own)), fold.y_test)

    def _fold_work(self, learner: Learner, features: Features) -> float:
        points, rows = len(self.whole.y), learner.rows(len(self._classes))
        copying = cost.copying_folds(1, points, features.inputs, 0)
        assessing = cost.assessing(points, len(features.terms), rows)
        return copying + cost.transform(features, points) + 3 * assessing


def cut_note() -> Note:
    message = "The folds reached the limit on work, so there is no E_val. Use fewer folds or steps."
    return Note("validation_cut", message)
