"""`test` as points, or as the name of a generator's sample, which is far shorter to send."""

from typing import Annotated, Any

import numpy as np
from pydantic import Discriminator, Field, GetPydanticSchema, StrictBool, Tag

from app.schema import LOCATED, Spec
from app.training.generators import DatasetSpec
from app.training.points import Label, PointsSpec, to_targets
from app.work import cost
from app.work.budget import Budget
from linear_lab.arrays import Floats
from linear_lab.messages import Refusal, within
from linear_lab.model.hypothesis import Targets

DRAWING_SHARE = 1 / 10  # of the limit on work, which drawing test points may add to it


class NamedTest(Spec):
    """The test points that `datasets/generate` gives for `dataset`."""

    dataset: Annotated[DatasetSpec, LOCATED]
    class_numbers: StrictBool = Field(
        default=False, description="Label the classes 0, 1, …, where the generator has −1 and +1."
    )

    def points(self, inputs: int, classes: list[Label], budget: Budget) -> tuple[Floats, Targets]:
        dataset, generator = self.dataset, self.dataset.generator
        self._check(inputs, classes)
        # It is not spent, so a run stops at the same step as when the points themselves are sent.
        work = cost.drawing(dataset.size + dataset.n_test, generator.effort)
        with within("test", "dataset"):
            Budget(DRAWING_SHARE * budget.total).require(work, "Ask for fewer test points.")
            budget.require(work)
            sample = dataset.draw(np.random.default_rng(dataset.seed))
        if not classes:
            return sample.X_test, sample.y_test
        drawn, which = np.unique(sample.y_test, return_inverse=True)
        labels = (drawn if self.class_numbers else np.array(generator.labels)[drawn]).tolist()
        try:
            return sample.X_test, to_targets(labels, classes, len(labels))[which]
        except Refusal as refusal:
            refusal.loc = ("test", "dataset")
            raise

    def _check(self, inputs: int, classes: list[Label]) -> None:
        name, generator = self.dataset.name, self.dataset.generator
        if not self.dataset.n_test:
            message = "The sample has no test points. Give `n_test`."
            raise Refusal("test_sample_empty", message, loc=("test", "dataset", "n_test"))
        if generator.input_count != inputs or bool(generator.labels) != bool(classes):
            raise Refusal(
                "test_sample_unlike",
                f"The generator '{name}' is for {generator.task} with d = {generator.input_count}"
                ", unlike the training points. Name another, or send the points.",
                loc=("test", "dataset", "name"),
                name=name,
            )


def _test_form(value: Any) -> str:
    is_named = "dataset" in value if isinstance(value, dict) else isinstance(value, NamedTest)
    return "<name>" if is_named else "<rows>"


def _as_any_of(schema: Any, describe: Any) -> dict[str, Any]:
    """OpenAPI then lists both forms beside null, where generated clients look for the points."""
    return {"anyOf": describe(schema)["oneOf"]}


Test = Annotated[
    Annotated[PointsSpec, Tag("<rows>")] | Annotated[NamedTest, Tag("<name>")],
    Discriminator(_test_form),
    GetPydanticSchema(get_pydantic_json_schema=_as_any_of),
]
