"""Asks the page's own KaTeX whether it can set a lesson's formulas."""

import re
from functools import lru_cache
from importlib.util import find_spec

from app.home import HOME

# `dukpy.formulas` is the argument. `strict` is as in static/js/lessons/markup.js.
CHECK = """
dukpy.formulas.map((tex) => {
  try {
    katex.renderToString(tex, { strict: false });
    return null;
  } catch (error) {
    return error.rawMessage ?? error.message;
  }
})"""


@lru_cache(maxsize=256)  # A change to one file has the whole folder read again.
def faults_in(formulas: tuple[str, ...]) -> list[str | None]:
    """For each formula, KaTeX's reason for refusing it, if it does."""
    if find_spec("dukpy") is None:  # It has no wheels for Python 3.15.
        return [None] * len(formulas)
    import dukpy

    module = (HOME / "static/vendor/katex.js").read_text(encoding="utf-8")
    # dukpy runs a script, which cannot export.
    script = re.sub(r"export\s*\{\s*([\w$]+) as default\s*\}", r"var katex = \1", module)
    reasons: list[str | None] = dukpy.evaljs([script, CHECK], formulas=formulas)
    return reasons
