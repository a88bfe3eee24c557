"""Bars for an absolute value."""

import pytest

from linear_lab.messages import Refusal
from linear_lab.model.terms import parse


@pytest.mark.parametrize(
    ("bars", "named"),
    [
        ("|x1-x2|", "abs(x1-x2)"),
        ("-|x1|^2*|-x2|", "-abs(x1)^2*abs(-x2)"),
        ("||x1|-|x2||", "abs(abs(x1)-abs(x2))"),
        ("sqrt(|x1*(x2+1)|)", "sqrt(abs(x1*(x2+1)))"),
    ],
)
def test_bars_mean_abs(bars, named):
    assert parse(bars, 2) == parse(named, 2)


@pytest.mark.parametrize(
    "term", ["|x1", "x1|", "||", "|x1)", "(x1|", "|(x1|)", "sin|x1|", "|x1||x2|"]
)
def test_bars_that_do_not_pair_are_refused(term):
    with pytest.raises(Refusal):
        parse(term, 2)
