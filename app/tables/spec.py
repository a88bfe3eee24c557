"""What an import is asked, and what it answers."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import BeforeValidator, Field, FiniteFloat
from typing_extensions import TypedDict

from app.schema import Answer, Spec
from linear_lab.messages import Note

Task = Literal["classification", "regression"]
Mark = Literal[".", ","]
Kind = Literal["number", "text", "index", "empty", "date"]
Format = Literal["delimited", "libsvm", "xlsx", "workspace", "xls", "ods", "arff"]
Reason = Literal[
    "missing",
    "not_number",
    "not_finite",
    "label_too_long",
    "too_few_cells",
    "too_many_cells",
    "open_quote",
    "repeated_header",
    "above_header",
    "comment",
    "not_libsvm",
    "summary",
]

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


class ImportQuery(Spec):
    """Whatever is left out is guessed."""

    inputs: str | None = Field(
        default=None,
        max_length=10_000,
        description="Comma-separated columns: each a name, a position from 1 or a range. Or all.",
    )
    target: str | None = Field(default=None, max_length=1000, description="A name or a position.")
    task: Task | None = Field(default=None, description="Whether the target holds classes.")
    encoding: str | None = Field(default=None, max_length=40, description="Such as gbk or big5.")
    delimiter: Annotated[str, Field(pattern=r'^[^"\r\n\x00]$'), Spelt] | None = Field(
        default=None, description="One character, or comma, semicolon, tab, space or pipe."
    )
    decimal: Annotated[Mark, Spelt] | None = Field(default=None, description="Or point, comma.")
    header: bool | None = Field(default=None, description="Whether a row names the columns.")
    sheet: str | None = Field(default=None, max_length=200, description="A name or a position.")
    skip: int = Field(default=0, ge=0, le=10**7, description="Lines to ignore at the top.")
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
        default=False, description="Never default to a constant column, or names that all differ."
    )
    preview: bool = Field(
        default=False, description="Answer with `problem` and what could be read, not with a 422."
    )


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
    y: list[int | float | str] = []
    columns: list[str] = Field(default=[], description="One with no name is named by its position.")
    kinds: list[Kind] = Field(default=[], description="What each column holds.")
    inputs: list[str] = []
    target: str | None = None
    task: Task | None = None
    classes: list[int | str] | None = None
    format: Format | None = None
    encoding: str | None = None
    delimiter: str | None = Field(default=None, description="A space means any run of blanks.")
    decimal: Mark | None = None
    header: bool | None = None
    day_first: bool | None = None
    sheet: str | None = None
    sheets: list[str] | None = None
    sample: list[SampleRow] = Field(default=[], description="The first rows, as they were split.")
    skipped: list[Skipped] = []
    notes: list[Note] = []
    problem: ImportProblem | None = Field(default=None, description="Only with `preview`.")
