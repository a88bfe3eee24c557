"""The command itself."""

import io
import json
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from pydantic import ValidationError

from app.shell.links import short_name
from app.shell.options import import_query, make_parser, training_fields
from app.shell.report import as_text, printable
from app.shell.runs import describe, expand, run_file
from app.training.train import REQUESTS
from linear_lab.messages import Refusal


def main(argv: Sequence[str] | None = None) -> int:
    """`argv` is what follows `linear-lab train`. Returns the exit status."""
    parser = make_parser()
    options = parser.parse_intermixed_args(argv)
    try:
        # Check the options first, so that a wrong one is reported once and not for each file.
        import_query(options)
        if options.model:
            REQUESTS[options.model].model_validate({"X": [0], "y": [0], **training_fields(options)})
    except (Refusal, ValidationError) as error:
        parser.error(_wrong_option(error, options))
    if options.model == "linear-regression" and (options.classes or options.positive):
        parser.error("linear-regression has no classes. Use regression-classifier.")

    entries = [run_file(name, options) for name in expand(options.files)]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # The terminal may lack a label's script.
    try:
        print(json.dumps(entries, indent=2) if options.json else as_text(entries), flush=True)
    except BrokenPipeError:  # as with `| head`. Python would fail again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    failures = [entry for entry in entries if "error" in entry]
    for entry in failures:
        print(printable(f"{short_name(entry['file'])}: {entry['error']['msg']}"), file=sys.stderr)
    return 1 if failures else 0


def _wrong_option(error: Refusal | ValidationError, options: Namespace) -> str:
    """The API's message, with the option that was typed in place of the field."""
    problem = describe(error)
    path, _, words = problem["msg"].partition(": ")
    name = path.rpartition(".")[2].partition("[")[0]
    if not words or name not in vars(options):
        return str(problem["msg"])
    if problem["type"] == "extra_forbidden":
        model = (options.base or "logistic") if path.startswith("base.") else options.model
        words = f"{model} has no such option. Leave it out."
    return f"--{name.replace('_', '-')}: {words}"
