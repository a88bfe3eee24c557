"""Version 1 of a lesson file."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, StrictBool, Tag, model_validator

from app.lessons import expressions
from app.schema import LOCATED, Number, Seed, Spec, items
from app.training.generators import DatasetSpec
from app.training.learners import LearnerSpec
from app.training.transform import TransformSpec
from app.training.view import Span
from linear_lab.messages import Refusal

FORMAT_VERSION = 1
CLASS_SLOTS = 6

Language = Literal["en", "zh-Hans", "zh-Hant"]
FALLBACKS: dict[Language, tuple[Language, ...]] = {
    "en": ("en", "zh-Hans", "zh-Hant"),
    "zh-Hans": ("zh-Hans", "zh-Hant", "en"),
    "zh-Hant": ("zh-Hant", "zh-Hans", "en"),
}
# Braces inside $…$ are LaTeX's.
PLACEHOLDER = re.compile(r"\$[^$]*\$|\{(?P<name>\w+)(?::[e%])?\}")
# [the fit]{.fit}, as Pandoc writes a span.
COLORED = re.compile(r"\$[^$]*\$|\[(?P<words>[^\[\]]+)\]\{\.(?P<color>[\w-]+)\}")
# static/css/tints.css gives each its colour.
COLORS = (
    *("fit", "target", "residual", "e-in", "e-out"),
    *(f"class-{slot}" for slot in range(CLASS_SLOTS)),
    *(f"series-{index}" for index in range(4)),
)
# In a colour's place, "plot" or "view" makes words a link that puts that figure on the stage.
MARKS = (*COLORS, "plot", "view")

Words = Annotated[str, Field(min_length=1)]
Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
Weights = Annotated[list[Number], items(1, 500)]
Control = Literal[
    "sample", "model", "degree", "terms", "base", "decision", "optimizer",
    "eta", "max_steps", "order", "init", "weight_decay", "seed",
]  # fmt: skip
Change = Literal["points", "sample", "learner", "transform", "weights", "experiment"]

Figure = Literal["plot", "tab", "theta", "three-models", "flow", "nested-sets", "term-count"]
Tool = Literal["points", "playback", "formula", "tabs"]


class Text(Spec):
    """Words in one language or more. A plain string serves for all of them."""

    en: Words | None = None
    hans: Words | None = Field(default=None, alias="zh-Hans")
    hant: Words | None = Field(default=None, alias="zh-Hant")

    @model_validator(mode="before")
    @classmethod
    def _from_a_string(cls, data: Any) -> Any:
        return {"en": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _has_words(self) -> Self:
        if not self.versions:
            raise ValueError("give the words as en, zh-Hans or zh-Hant")
        return self

    @property
    def versions(self) -> dict[Language, str]:
        given = zip(FALLBACKS["en"], (self.en, self.hans, self.hant), strict=True)
        return {language: words.strip() for language, words in given if words}

    def in_language(self, language: Language, *, colors: bool = False) -> str:
        words = next(self.versions[tag] for tag in FALLBACKS[language] if tag in self.versions)
        return words if colors else COLORED.sub(lambda match: match["words"] or match[0], words)

    @property
    def placeholders(self) -> set[str]:
        return {name for words in self.versions.values() for name in placeholders(words)}


def placeholders(words: str) -> set[str]:
    return {match["name"] for match in PLACEHOLDER.finditer(words) if match["name"]}


class Claim(Text):
    """Words about what is on screen, which a student's changes can make false."""

    when: str | None = Field(default=None, description="The words are shown while this holds.")
    assumes: list[Change] | None = Field(
        default=None, description="The words are withdrawn once any of these is changed."
    )


Formula = Annotated[
    Annotated[Words, Tag("<one>")] | Annotated[Text, Tag("<each>")],
    Discriminator(lambda given: "<one>" if isinstance(given, str) else "<each>"),
]


class Paragraph(Claim):
    otherwise: Text | None = None
    varies: StrictBool = Field(default=False, description="Either outcome is to be expected.")
    formula: Formula | None = Field(default=None, description="LaTeX, set below the words.")

    @property
    def formulas(self) -> dict[Language, str]:
        """The formula as each language's readers get it."""
        if self.formula is None:
            return {}
        text = Text.model_validate(self.formula) if isinstance(self.formula, str) else self.formula
        return {language: text.in_language(language) for language in FALLBACKS}


class Choice(Text):
    right: str = Field(default="False", description="The condition under which it is the answer.")


class Points(Spec):
    X: Annotated[list[Annotated[list[Number], items(1, 2)]], items(0, 10_000)]
    y: Annotated[list[Number], items(0, 10_000)]

    @model_validator(mode="after")
    def _is_a_table(self) -> Self:
        if len(self.X) != len(self.y) or len({len(row) for row in self.X}) > 1:
            raise ValueError("give one y for each row of X, and rows of one length")
        return self


class FixedPoints(Points):
    labels: list[Words] | None = None
    inputs: list[Text] | None = Field(default=None, description="The names of the axes.")
    images: list[Annotated[str, Field(pattern=r"^[0-9a-g]{64}$")]] | None = Field(
        default=None, description="For each row, 8 × 8 pixels from 0 to 16 in base 17."
    )
    credit: Text | None = None


class View(Spec):
    x1: Span = [-1, 1]
    x2: Span = [-1, 1]


class Scene(Spec):
    """What the playground shows. A step gives only what it changes."""

    dataset: Annotated[DatasetSpec, LOCATED] | None = None
    points: FixedPoints | None = None
    add: Points | None = Field(default=None, description="Points put after the others.")
    learner: LearnerSpec | None = None
    transform: Annotated[TransformSpec, LOCATED] = TransformSpec()
    seed: Seed = 0
    weights: Weights | None = Field(default=None, description="Set by hand, for this step only.")
    view: View = View()
    display: dict[Literal["heat", "target", "mistakes", "generatorPoints"], StrictBool] = {}
    tab: Literal["none", "training", "errors", "zspace", "classes", "experiments"] = "none"
    views: dict[str, dict[str, Any]] = {}
    squares: StrictBool = Field(default=False, description="Draw a curve's residuals as squares.")
    figure: Figure | None = Field(default=None, description="The large one, for this step only.")
    tools: list[Tool] | None = Field(default=None, description="For this step only; else all.")

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if self.dataset and self.points:
            raise ValueError("give either dataset or points, not both")
        return self


class Setup(Scene):
    learner: LearnerSpec
    show_model: StrictBool = Field(default=False, description="Train before the prediction.")

    @model_validator(mode="after")
    def _has_points(self) -> Self:
        if not (self.dataset or self.points):
            raise Refusal("missing", "This field is required. Add it.", loc=("setup", "dataset"))
        return self


class Step(Scene):
    say: Annotated[list[Paragraph], items(1, 20)]
    controls: list[Control] = []
    try_next: Claim | None = Field(default=None, alias="try")


class RunSpec(Spec):
    """Another run on the points on screen. What it leaves out is as on screen."""

    learner: LearnerSpec | None = None
    transform: Annotated[TransformSpec, LOCATED] | None = None
    weights: Weights | None = None
    without_added: StrictBool = Field(default=False, description="Leave out the points of `add`.")
    route: str | None = Field(default=None, description="An experiment, in place of training.")
    options: dict[str, Any] = Field(default={}, description="The rest of that route's request.")


class Lesson(Spec):
    version: Literal[1]
    id: Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=60)]
    lecture: Annotated[int, Field(ge=0, le=999, strict=True)]
    title: Text
    intro: Paragraph | None = None
    question: Claim
    choices: Annotated[list[Choice], items(0, 4)] = []
    card: Literal["points", "fit", "path"] | None = Field(
        default=None, description="What its picture in the list shows."
    )
    setup: Setup
    runs: dict[Name, RunSpec] = {}
    values: dict[Name, str] = {}
    steps: Annotated[list[Step], items(1, 20)]

    def said_at(self, step: int) -> list[Paragraph]:
        """The paragraphs of a step. Step 0 is the question."""
        return self.steps[step - 1].say if step else [self.intro] if self.intro else []

    def names_behind(self, written: Iterable[str]) -> set[str]:
        """The runs and values that expressions use, directly or through other values."""
        waiting = list(written)
        names: set[str] = set()
        while waiting:
            new = expressions.names(waiting.pop()) - names
            names |= new
            waiting += [self.values[name] for name in new if name in self.values]
        return names
