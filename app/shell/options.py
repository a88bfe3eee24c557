"""The command's options, and the REST fields that they stand for."""

import argparse
import json
from typing import Any

from app.tables.spec import ImportQuery
from app.training.learners import LEARNERS

NOT_OPTIONS = ("task", "preview", "like")
TABLE_OPTIONS = [name for name in ImportQuery.model_fields if name not in NOT_OPTIONS]
STEP_OPTIONS = [
    "optimizer", "eta", "max_steps", "tolerance", "epoch_tolerance", "order", "weight_decay", "init"
]  # fmt: skip
BOTH_WAYS = argparse.BooleanOptionalAction

EPILOG = """\
examples:
  linear-lab train iris.csv --model ovo --inputs petal_length,petal_width
  linear-lab train in.dat --test out.dat --model regression-classifier --degree 2
  linear-lab train hw3.dat --inputs all --model logistic
  linear-lab train homework --json
  linear-lab train 'https://lab.example.edu/#v1....'

A saved workspace or a link is recomputed with its own settings; the options are for tables.
The exit status is 0 if every file was trained, 1 if one failed, and 2 for a wrong option."""


def _list(text: str) -> list[str]:
    return [part.strip() for part in text.split(",")]


def _init(text: str) -> Any:
    if text.isalpha():
        return text
    try:
        return json.loads(text) if text.startswith("[") else [*map(float, _list(text))]
    except ValueError:
        raise argparse.ArgumentTypeError("give zero, regression or weights such as 0,1,1") from None


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="linear-lab train",
        description="Train on tables, or recompute saved workspaces and links, with no server.",
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a table, workspace, link or folder; - is stdin")
    add("--model", choices=LEARNERS, metavar="M", help=f"one of: {', '.join(LEARNERS)}")
    add("--json", action="store_true", help="print a JSON list, with an entry for each file")

    add = parser.add_argument_group(
        "reading a table (whatever is left out is guessed)"
    ).add_argument
    add("--inputs", metavar="A,B", help="names, positions from 1 or ranges such as 1-20; or all")
    add("--target", metavar="COLUMN", help="the column to predict")
    add("--encoding", help="such as utf-8, gbk, big5 or latin-1")
    add("--delimiter", help="one character, or comma, semicolon, tab, space or pipe")
    add("--decimal", metavar="MARK", help="point or comma")
    add("--header", action=BOTH_WAYS, help="whether a row names the columns")
    add("--sheet", help="a workbook's sheet, by name or position")
    add("--skip", type=int, metavar="N", help="lines to ignore at the top")
    add("--merge-labels", action="store_true", help="join labels such as cat, Cat and cat.")
    add("--keep-na", action="store_true", help="read NA and null as classes, not as gaps")
    add("--missing", type=float, metavar="N", help="a number that marks a gap, such as -9999")
    add("--day-first", action=BOTH_WAYS, help="whether 01/02/2024 is in February")
    add("--skip-summaries", action=BOTH_WAYS, help="leave out rows that look like sums or means")
    add("--pass-over", action="store_true", help="never default to a constant column")

    group = parser.add_argument_group("classes and test points")
    add = group.add_mutually_exclusive_group().add_argument
    add("--classes", type=_list, metavar="A,B", help="keep only these; of two, the first is -1")
    add("--positive", metavar="CLASS", help="this class (+1) against all the rest (-1)")
    add = group.add_mutually_exclusive_group().add_argument
    add("--test", metavar="FILE", help="a second table, for E_out")
    add("--holdout", type=float, metavar="SHARE", help="hold out this share of the rows for E_out")
    add = group.add_argument
    add("--test-inputs", metavar="A,B", help="the test file's inputs, if they have other names")
    add("--test-target", metavar="COLUMN", help="the test file's target, if it has another name")

    group = parser.add_argument_group("features")
    add = group.add_mutually_exclusive_group().add_argument
    add("--degree", type=int, metavar="Q", help="every product of the inputs up to Q (default: 1)")
    add("--terms", type=_list, metavar="T,T", help="such as '1,x1^2,abs(x1-x2)'")
    group.add_argument("--mixed", action=BOTH_WAYS, help="whether --degree has products like x1*x2")
    group.add_argument("--scale", action="store_true", help="map each input to [-1, 1] first")

    add = parser.add_argument_group(
        "the model's options (for ova and ovo, the base's)"
    ).add_argument
    add("--base", metavar="M", help="the binary model inside ova or ovo (default: logistic)")
    add("--decision", help="for ova: soft or hard")
    add("--optimizer", help="gd, normalized-gd, sgd or newton; for least squares, exact too")
    add("--eta", type=float, help="the learning rate")
    add("--max-steps", type=int, metavar="N", help="the most updates (default: 1000)")
    add("--tolerance", type=float, help="stop when the gradient is shorter than this")
    add("--epoch-tolerance", type=float, help="stop sgd when an epoch moves w by less than this")
    add("--order", help="cycle, random or, for sgd, shuffle")
    add("--weight-decay", type=float, metavar="LAMBDA", help="adds (LAMBDA/N) w.w to the error")
    add("--init", type=_init, metavar="W", help="zero, regression, or weights such as 0,1,1")
    add("--seed", type=int, help="fixes every random choice (default: 0)")
    return parser


def _given(options: argparse.Namespace, names: list[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def import_query(options: argparse.Namespace) -> ImportQuery:
    return ImportQuery.model_validate(_given(options, TABLE_OPTIONS))


def training_fields(options: argparse.Namespace) -> dict[str, Any]:
    """Every field of a request for `train`, except its points."""
    learner = _given(options, STEP_OPTIONS)
    if options.model in ("ova", "ovo"):
        learner = {"base": {"model": options.base or "logistic", **learner}}
    else:
        learner |= _given(options, ["base"])
    transform = _given(options, ["degree", "terms", "mixed", "scale"])
    return {"transform": transform, **learner, **_given(options, ["decision", "holdout", "seed"])}
