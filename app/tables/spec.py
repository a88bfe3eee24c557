"""What an import is asked, and what it answers."""

from functools import cached_property
from typing import Annotated, Any, Literal, NotRequired

from pydantic import BaseModel, BeforeValidator, Field, FiniteFloat, field_validator
from typing_extensions import TypedDict

from app.schema import LIMITS, Answer, Spec
from linear_lab.messages import Note

Task = Literal["classification", "regression"]
Mark = Literal[".", ","]
Kind = Literal["number", "text", "index", "empty", "date"]
Format = Literal["delimited", "libsvm", "xlsx", "workspace", "xls", "ods", "arff"]
REASONS = {
    "missing": "a value is missing",
    "not_number": "a value is not a number",
    "not_finite": "a value is infinite",
    "unknown_value": "the training file has no such value",
    "label_too_long": "the label is too long",
    "too_few_cells": "it has too few cells",
    "too_many_cells": "it has too many cells",
    "open_quote": "a quote is never closed",
    "repeated_header": "it repeats the header",
    "above_header": "it stands above the header",
    "comment": "it is commented out",
    "not_libsvm": "it is not of the form label index:value",
    "summary": "it sums up other rows",
}
Reason = Annotated[str, Field(json_schema_extra={"enum": [*REASONS]})]

# For the characters that are awkward in a URL or a shell.
SPELT = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "\\t": "\t",
    "space": " ",
    "whitespace": " ",
    "pipe": "|",
    "point": ".",
    "dot": ".",
}
Spelt = BeforeValidator(lambda name: SPELT.get(name, name) if isinstance(name, str) else name)


class Way(BaseModel):
    """How one column was read. `values` are those of a column of text, in order."""

    name: str
    at: int = Field(ge=0)
    decimal: Mark | None = None
    is_date: bool = False
    day_first: bool | None = None
    values: list[str] | None = None


class Reading(Spec):
    """What it takes to read a test file as its training file was. The target's column is last."""

    columns: list[Way] = Field(min_length=2, max_length=LIMITS.max_inputs + 1)
    width: int
    header: bool
    task: Task | None = None
    missing: FiniteFloat | None = None
    keep_na: bool = False
    merge_labels: bool = False


class ImportQuery(Spec):
    """Whatever is left out is guessed."""

    inputs: str | None = Field(
        default=None,
        max_length=10_000,
        description="Comma-separated columns: each a name, a position from 1 or a range. Or all, "
        "for every column of numbers but a row index. By default the first two of those that keep "
        "the rows; else a column of dates; else two of text.",
    )
    target: str | None = Field(
        default=None,
        max_length=1000,
        description="A position, or a name, in which case is ignored and _, . and space are alike. "
        "By default the one declared; else label, class, target or y; else the last to suit.",
    )
    task: Task | None = Field(default=None, description="Text or a few integers suggest classes.")
    encoding: str | None = Field(default=None, max_length=40, description="Such as gbk or big5.")
    delimiter: Annotated[str, Field(pattern=r'^[^"\r\n\x00]$'), Spelt] | None = Field(
        default=None, description="One character, or comma, semicolon, tab, space or pipe."
    )
    decimal: Annotated[Mark, Spelt] | None = Field(default=None, description="Or point, comma.")
    header: bool | None = Field(default=None, description="Whether a row names the columns.")
    sheet: str | None = Field(default=None, max_length=200, description="A name or a position.")
    skip: int = Field(default=0, ge=0, le=10**7, description="Lines to ignore. Titles need none.")
    merge_labels: bool = Field(
        default=False, description="Join labels that differ in case, width or a final full stop."
    )
    keep_na: bool = Field(default=False, description="NA, null and the like are classes, not gaps.")
    missing: FiniteFloat | None = Field(default=None, description="A number that marks a gap.")
    day_first: bool | None = Field(default=None, description="Whether 01/02/2024 is in February.")
    skip_summaries: bool | None = Field(
        default=None, description="Whether to leave out rows that look like sums or means."
    )
    pass_over: bool = Field(
        default=False, description="Never default to a column that has one value throughout."
    )
    like: str | None = Field(
        default=None, description="For a test file: the `reading` of its training file's answer."
    )
    preview: bool = Field(
        default=False, description="Answer with `problem` and what could be read, not with a 422."
    )

    @field_validator("like")
    @classmethod
    def _is_a_reading(cls, like: str | None) -> str | None:
        return like and Reading.model_validate_json(like).model_dump_json()

    @cached_property
    def training(self) -> Reading | None:
        return Reading.model_validate_json(self.like) if self.like else None

    @property
    def ways(self) -> list[Way]:
        return self.training.columns if self.training else []


class Skipped(TypedDict):
    """A data row that was left out. `line` counts from 1, as an editor or a spreadsheet does."""

    line: int
    reason: Reason
    column: NotRequired[str]
    value: NotRequired[str]


class SampleRow(TypedDict):
    line: int
    cells: list[str]


class ImportProblem(TypedDict):
    type: str
    msg: str
    ctx: dict[str, Any]


class Imported(Answer):
    """The points, and each choice that was made on the way to them."""

    X: list[list[float]] = []
    y: list[int | float | str] = Field(default=[], description="All integers, numbers or strings.")
    columns: list[str] = Field(default=[], description="One with no name is named by its position.")
    kinds: list[Kind] = Field(default=[], description="What each column holds.")
    categories: list[str] = Field(default=[], description="Columns of text that suit as inputs.")
    inputs: list[str] = Field(default=[], description="A name for each column of `X`.")
    input_columns: list[str] = Field(default=[], description="The columns that they come from.")
    target: str | None = None
    task: Task | None = None
    classes: list[int | str] | None = Field(default=None, description="Sorted, or as declared.")
    format: Format | None = None
    encoding: str | None = None
    delimiter: str | None = Field(default=None, description="A space means any run of blanks.")
    decimal: Mark | None = None
    header: bool | None = None
    day_first: bool | None = None
    sheet: str | None = None
    sheets: list[str] | None = None
    sample: list[SampleRow] = Field(default=[], description="The first eight rows, as split.")
    skipped: list[Skipped] = []
    notes: list[Note] = []
    reading: str | None = Field(default=None, description="Give it as `like` with a test file.")
    problem: ImportProblem | None = Field(default=None, description="Only with `preview`.")
