"""The one number that a curve or a heat map shows at each place."""

import numpy as np

from app.picture.grid import Grid, Range, ticks
from linear_lab.arrays import Floats
from linear_lab.model.hypothesis import Hypothesis, Rule


def shown_value(rule: Rule, S: Floats) -> Floats:
    """The fit, probability or score. With many classes, the leading class's (in OVO, its votes)."""
    if rule.pairs is not None:
        votes = np.zeros((rule.classes, S.shape[1]))
        for (positive, negative), s in zip(rule.pairs, S, strict=True):
            votes[positive] += s > 0
            votes[negative] += s <= 0
        value = votes.max(axis=0)
    elif (probabilities := rule.probabilities(S)) is not None:
        value = probabilities.reshape(S.shape[1], -1).max(axis=1)
    else:
        value = S.max(axis=0)
    return np.where(np.isfinite(S).all(axis=0), value, np.nan)


def curve(hypothesis: Hypothesis, span: Range, count: int) -> tuple[Floats, Floats]:
    """x and the value along it, NaN where a term is undefined."""
    x = ticks(span, count)
    return x, shown_value(hypothesis.rule, hypothesis.scores(x[:, None]))


def field(hypothesis: Hypothesis, grid: Grid) -> Floats:
    """Rows from low x2 to high, NaN where a term is undefined."""
    bands = [shown_value(hypothesis.rule, S) for S in grid.scores(hypothesis)]
    return np.concatenate(bands).reshape(grid.size, grid.size)
