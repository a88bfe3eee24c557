"""Fresh samples from a generator. Trial i depends only on the seed and i."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Self

import numpy as np
from pydantic import Field, StrictBool, model_validator

from app.experiments.problem import LOWER, Problem, problem_memory, solving_work
from app.schema import LIMITS, LOCATED, WHOLE, Seed, Spec, TestCount, Trials, whole
from app.training.generators import DatasetSpec
from app.training.learners import LearnerSpec, require_class_count
from app.training.transform import TransformSpec
from app.work import cost, memory
from app.work.budget import Budget
from linear_lab.generators.sample import Sample
from linear_lab.messages import Refusal
from linear_lab.model.features import Features


class TrialDataset(DatasetSpec):
    """A body for `datasets/generate`. The experiment's `seed` takes the place of this one's."""

    n_test: TestCount = min(1000, LIMITS.max_points)


class TrialsRequest(Spec):
    dataset: Annotated[TrialDataset, LOCATED]
    learner: LearnerSpec
    transform: TransformSpec = TransformSpec()
    trials: Trials = min(100, LIMITS.max_trials)
    first_trial: Annotated[int, whole(0, 10**9), WHOLE] = Field(
        default=0, description="The number of the first trial, for asking in batches."
    )
    seed: Seed = 0
    per_trial: StrictBool = Field(default=False, description="Also give each trial's own numbers.")

    @model_validator(mode="after")
    def _learner_suits_the_data(self) -> Self:
        generator, model = self.dataset.generator, self.learner.model
        if (generator.task == "regression") != (self.learner.task == "regression"):
            raise Refusal(
                "learner_task",
                f"The generator '{self.dataset.name}' is for {generator.task}, and '{model}' is "
                "not. Use linear-regression for numbers, and any other model for classes.",
                loc=("learner", "model"),
                name=self.dataset.name,
                model=model,
            )
        try:
            require_class_count(self.learner, len(generator.labels))
        except Refusal as refusal:
            refusal.loc = ("learner", "model")
            raise
        return self


@dataclass(frozen=True)
class Trial:
    sample: Sample
    features: Features
    problem: Problem


class Sampler:
    """Draws the trials of a request, for as long as its budget lasts."""

    def __init__(self, request: TrialsRequest, budget: Budget) -> None:
        self._request, self._budget = request, budget
        self.labels = request.dataset.generator.labels
        self.features = request.transform.unscaled(request.dataset.generator.input_count, budget)
        self.drawing_work = cache(self._drawing_work)

    def least_work(self, n: int) -> float:
        """The least work of one trial: drawing n points, and training once on all of Φ."""
        return self.drawing_work(n) + solving_work(self._request.learner, *self._shape(n))

    def _drawing_work(self, n: int) -> float:
        dataset = self._request.dataset
        return cost.trial(self.features, n + dataset.n_test, dataset.generator.effort)

    def numbers(self, largest: int, work: float, kept: int) -> Iterator[int]:
        """Yield each trial's number, for as long as the budget can pay for another trial.

        A trial has at most `largest` points, takes at least `work`, and adds `kept` values to the
        results, which stay in memory to the end.
        """
        request, budget = self._request, self._budget
        keeping = cost.numbers(kept)
        budget.require(work + keeping, LOWER)
        affordable = min(request.trials, budget.left / (work + keeping))
        budget.foresee(affordable * (work + keeping))
        size = problem_memory(request.learner, *self._shape(largest)) + memory.results(
            affordable * kept
        )
        budget.require_memory(size, "Use fewer trials, points or terms.")
        before = budget.spent
        for done in range(request.trials):
            if done == 1:  # The first trial has shown how many steps the learner takes.
                budget.foresee(min(budget.left, (request.trials - 1) * (budget.spent - before)))
            if done and budget.left < work + keeping:
                return
            budget.spend(keeping)
            yield request.first_trial + done

    def draw(self, number: int, n: int) -> Trial:
        request = self._request
        self._budget.spend(self.drawing_work(n))
        random = np.random.default_rng([request.seed, number])
        try:
            sample = request.dataset.draw(random, n)
        except Refusal as refusal:
            raise refusal.at("dataset") from None
        features = self.features.scaled_to(sample.X) if request.transform.scale else self.features
        try:
            Z, Z_test = features.checked(sample.X), features.checked(sample.X_test)
        except Refusal as refusal:
            term = refusal.ctx["term"]
            raise Refusal(
                "term_not_finite_in_trial",
                f"The term '{term}' is undefined or too large at a point that the generator drew. "
                "Change the term.",
                loc=("transform",),
                term=term,
            ) from None
        # The learner's seed is not drawn from the sample's random stream, where it would depend
        # on `n_test`.
        seed = (request.seed * 1_000_003 + number * 2_654_435_761) % 2**32
        classes = len(self.labels)
        problem = Problem(request.learner, classes, seed, Z, sample.y, Z_test, sample.y_test)
        return Trial(sample, features, problem)

    def _shape(self, n: int) -> tuple[int, int, int, int]:
        return len(self.labels), n, self._request.dataset.n_test, len(self.features.terms)
