"""Fresh samples, from a generator or from a table. Trial i depends only on the seed and i."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, Self, TypeVar

import numpy as np
from pydantic import Field, StrictBool, model_validator

from app.experiments.common import fit_in_experiment
from app.experiments.summary import Errors
from app.schema import LIMITS, LOCATED, WHOLE, Seed, Spec, TestCount, Trials, whole
from app.training.generators import GENERATORS, DatasetSpec
from app.training.learners import LearnerSpec
from app.training.points import Inputs, Label, LabelsOrValues, find_classes, to_inputs, to_targets
from app.training.split import require_class_count
from app.training.transform import TransformSpec
from app.work import cost
from app.work.meter import Meter
from linear_lab.arrays import Floats
from linear_lab.fit import Points, Result
from linear_lab.messages import Refusal, within
from linear_lab.model.hypothesis import Hypothesis

Outcome = TypeVar("Outcome")
SEEDED_TOGETHER = 64

if TYPE_CHECKING:
    Name = str
else:
    Name = Literal[(*GENERATORS, "rows")]


class TrialDataset(DatasetSpec):
    """A body for `datasets/generate`, whose `seed` the experiment's replaces. Or `rows`, with `X`
    and `y`: each trial then trains on `n` of them, drawn at random, and tests on all the others."""

    name: Name
    n_test: TestCount = min(1000, LIMITS.max_points)
    X: Inputs | None = None
    y: LabelsOrValues | None = None

    @property
    def size(self) -> int:
        return (self.n or max(1, len(self.X) // 2)) if self.X else super().size

    @model_validator(mode="after")
    def _fits_the_generator(self) -> Self:
        given = {name for name in ("X", "y", "noise", "params") if getattr(self, name)}
        if self.name != "rows" and not given & {"X", "y"}:
            return self._checked()
        if self.name != "rows" or given != {"X", "y"}:
            message = "The name `rows` goes with `X` and `y`, and takes no `noise` or `params`."
            raise Refusal("rows_fields", message, loc=("name",))
        return self


class TrialsRequest(Spec):
    dataset: Annotated[TrialDataset, LOCATED]
    learner: LearnerSpec
    transform: TransformSpec = Field(
        default=TransformSpec(), description="With `scale`, each trial is scaled by its own sample."
    )
    trials: Trials = min(100, LIMITS.max_trials)
    first_trial: Annotated[int, whole(0, 10**9), WHOLE] = Field(
        default=0, description="Trial i depends only on `seed` and i, so batches add up to one run."
    )
    seed: Seed = 0
    per_trial: StrictBool = Field(default=False, description="Also give each trial's own numbers.")
    list_rows: StrictBool = Field(
        default=True, description="Whether `per_trial` lists the `rows` that a table's trials drew."
    )

    @model_validator(mode="after")
    def _learner_suits_the_data(self) -> Self:
        if self.dataset.name == "rows":
            return self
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
        require_class_count(self.learner, len(generator.labels), ("learner", "model"))
        return self


class Trial(NamedTuple):
    points: Points
    test: Points | None  # None for a table, whose other rows are its test points
    target: Hypothesis | None
    seed: int  # the learner's


class Sampler:
    """Draws the trials of a request, for as long as its budget lasts."""

    def __init__(self, request: TrialsRequest, meter: Meter) -> None:
        self._request, self.meter, dataset = request, meter, request.dataset
        self.table: Points | None = None
        self.labels: list[Label]
        if dataset.X and dataset.y:
            X = to_inputs(dataset.X, ("dataset", "X"))
            is_regression = request.learner.task == "regression"
            with within("dataset"):
                self.labels = [] if is_regression else find_classes(dataset.y)[0]
                require_class_count(request.learner, len(self.labels))
                y = to_targets(dataset.y, self.labels, len(X))
            self.table, inputs = Points(X, y, len(self.labels), field=("dataset", "X")), X.shape[1]
            meter.budget.spend(X.size * cost.NUMBER)
        else:
            self.labels, inputs = list(dataset.generator.labels), dataset.generator.input_count
        self.phi = request.transform.features(inputs)
        self.tested = len(self.table.y) if self.table else dataset.n_test
        self.lists_rows = bool(self.table and request.per_trial and request.list_rows)
        self._unused: dict[int, np.random.Generator | None] = {}

    def for_each_trial(
        self, run: Callable[[int], Outcome], sizes: list[int], kept: int, work: float | None = None
    ) -> Iterator[Outcome]:
        """`run` takes a trial's number, and fits once at each size unless it gives its `work`.

        Each trial adds `kept` values to the results, which stay in memory to the end.
        """
        request, budget, phi, K = self._request, self.meter.budget, self.phi, len(self.labels)
        if self.table and max(sizes) >= (count := len(self.table.y)):
            message = (
                f"Training on {max(sizes):,} of {count:,} rows leaves none to test on. Use fewer."
            )
            raise Refusal("rows_too_few", message, loc=("dataset", "n"), n=max(sizes), count=count)
        kept += self.lists_rows * sum(sizes)
        sizes = [n + (0 if self.table else request.dataset.extra_points) for n in sizes]
        tested = self.tested
        testing = cost.scoring(tested, len(phi.terms), request.learner.rows(K))
        testing += 0 if self.table else cost.transform(phi, tested)
        fitting = sum(cost.fitting(request.learner, n, len(phi.terms), K) for n in sizes)
        fitting += cost.transform(phi, sum(sizes)) + len(sizes) * testing
        least = sum(map(self._drawing_work, sizes)) + (work or fitting) + kept * cost.NUMBER
        trials = min(request.trials, budget.left / least)
        memory = cost.fitting_memory(request.learner, phi, max(sizes) + tested, K)
        memory += cost.memory(phi, tested, copies=0)  # Drawing keeps copies of the inputs.
        budget.require_memory(memory + 48 * trials * kept, "Use fewer trials, points or terms.")

        def counted(number: int) -> Outcome:
            budget.spend(kept * cost.NUMBER)
            return run(number)

        numbers = range(request.first_trial, request.first_trial + request.trials)
        try:
            yield from self.meter.for_each(numbers, counted, lambda _: least)
        except Refusal as refusal:
            if refusal.type != "term_not_finite" or self.table:
                raise
            raise Refusal(
                "term_not_finite_in_trial",
                f"The term '{refusal.ctx['term']}' is undefined or too large at a point that the "
                "generator drew. Change the term.",
                loc=("transform",),
                term=refusal.ctx["term"],
            ) from None

    def draw(self, number: int, n: int) -> Trial:
        request, K, random = self._request, len(self.labels), self._stream(number)
        self.meter.budget.spend(self._drawing_work(n))
        # The learner's seed is not drawn from that stream, where it would depend on `n_test`.
        seed = (request.seed * 1_000_003 + number * 2_654_435_761) % 2**32
        if self.table:
            rows = random.choice(len(self.table.y), n, replace=False)
            return Trial(self.table.only(rows), None, None, seed)
        with within("dataset"):
            sample = request.dataset.draw(random, n)
        test = Points(sample.X_test, sample.y_test, K) if len(sample.y_test) else None
        return Trial(Points(sample.X, sample.y, K), test, sample.target, seed)

    def fit(self, trial: Trial) -> Result:
        given = self._request.learner, trial.points, self.phi, trial.seed, self.meter
        return fit_in_experiment(*given, tested=self.tested)

    def e_out(self, trial: Trial, result: Result) -> Errors:
        """Empty without test points."""
        if self.table is None:
            return result.errors_on(trial.test)
        if result.features is not self.phi:
            return result.errors_on(self.table.without(trial.points.numbers))
        # Scoring every row is far quicker than copying all but a few of them.
        rule, is_other = result.rule, np.ones(len(self.table.y), bool)
        is_other[trial.points.numbers] = False
        S = (rule.weights @ self._table_Z.T).compress(is_other, axis=1)
        return rule.errors(S, self.table.y[is_other])

    def _stream(self, number: int) -> np.random.Generator:
        """A fresh one. Many are made together, as one alone takes three times as long."""
        request = self._request
        if number not in self._unused:
            ahead = range(number, request.first_trial + request.trials)[:SEEDED_TOGETHER]
            self._unused = {k: np.random.default_rng([request.seed, k]) for k in ahead}
        random, self._unused[number] = self._unused[number], None
        return random or np.random.default_rng([request.seed, number])

    @cached_property
    def _table_Z(self) -> Floats:
        assert self.table is not None
        return self.table.transformed(self.phi, self.meter)

    def _drawing_work(self, n: int) -> float:
        if self.table:
            return 20 * cost.CALL + cost.drawing(n, self.phi.inputs)
        dataset = self._request.dataset
        return 20 * cost.CALL + cost.drawing(n + dataset.n_test, dataset.generator.effort)
