"""The linear models of Machine Learning Foundations, lectures 9–12, in plain numpy.

    import linear_lab as ll

    ll.course                        the algorithms as plain functions. Start reading there
    ll.PLA().fit(X, y).weights_      the same as estimators, in scikit-learn's manner
    ll.compare(model, X, y, path)    where your own code leaves the algorithm's path, and why
    ll.check(f, like=ll.course.pla)  tests your own function, and names its slip
    ll.plot(model, X, y)             the course's picture
    ll.Playground(X, y, model)       the page's plot, as a notebook widget
    ll.load(link), ll.link(X, y)     work from the page, and back

Importing this package changes nothing in your process. Each name is imported when first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any, NoReturn

from linear_lab import course

if TYPE_CHECKING:
    from linear_lab.checking.comparison import Comparison, compare
    from linear_lab.checking.functions import Check, check
    from linear_lab.drawing.figure import plot
    from linear_lab.drawing.playground import Playground
    from linear_lab.estimators.decompositions import OneVersusAll, OneVersusOne
    from linear_lab.estimators.models import (
        PLA,
        LinearRegression,
        LogisticRegression,
        MultinomialRegression,
        Pocket,
        RegressionClassifier,
    )
    from linear_lab.estimators.phi import Phi, WithPhi
    from linear_lab.exchange.linking import link
    from linear_lab.exchange.loading import Work, load
    from linear_lab.messages import FitWarning

__all__ = [
    "PLA", "Check", "Comparison", "FitWarning", "LinearRegression", "LogisticRegression",
    "MultinomialRegression", "OneVersusAll", "OneVersusOne", "Phi", "Playground", "Pocket",
    "RegressionClassifier", "WithPhi", "Work", "check", "compare", "course", "link", "load", "plot",
]  # fmt: skip

_HOMES = {
    "checking.comparison": ("Comparison", "compare"),
    "checking.functions": ("Check", "check"),
    "drawing.figure": ("plot",),
    "drawing.playground": ("Playground",),
    "estimators.decompositions": ("OneVersusAll", "OneVersusOne"),
    "estimators.models": (
        "LinearRegression", "LogisticRegression", "MultinomialRegression", "PLA", "Pocket",
        "RegressionClassifier",
    ),
    "estimators.phi": ("Phi", "WithPhi"),
    "exchange.linking": ("link",),
    "exchange.loading": ("Work", "load"),
    "messages": ("FitWarning",),
}  # fmt: skip


def __getattr__(name: str) -> Any:
    home = next((home for home, names in _HOMES.items() if name in names), None)
    if home is None:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        return getattr(import_module(f"{__name__}.{home}"), name)
    except ModuleNotFoundError as missing:
        if not home.startswith("drawing."):
            raise
        return _asking_for_the_extra(name, missing)


def __dir__() -> list[str]:
    return __all__


def _asking_for_the_extra(name: str, missing: ModuleNotFoundError) -> Any:
    """Fails only when called, so that `help` and `import *` work without the extra."""

    def unavailable(*arguments: Any, **options: Any) -> NoReturn:
        raise ImportError(
            f"linear_lab.{name} needs {missing.name}. Run: pip install anywidget matplotlib"
        ) from missing

    return unavailable
