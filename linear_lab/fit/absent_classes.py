"""A class with no training point is never predicted. Validation can take all of its points."""

from dataclasses import replace

import numpy as np

from linear_lab.arrays import Floats, Ints
from linear_lab.fit.loop import Run
from linear_lab.model.hypothesis import Rule

HANDICAP = 20  # in the score, which leaves the class a probability of about 10⁻⁹


def never_predicting_absent(
    rule: Rule, runs: list[Run], Z: Floats, y: Ints
) -> tuple[Rule, list[Run]]:
    is_absent = np.bincount(y, minlength=rule.classes) == 0
    if not is_absent.any():
        return rule, runs
    W, pairs, is_set = rule.weights.copy(), rule.pairs, is_absent
    if pairs is not None:  # A score of 0 gives the duel to its negative class.
        is_set = is_absent[pairs].any(axis=1)
        pairs = np.where(is_absent[pairs[:, 1:]], pairs[:, ::-1], pairs)
    W[is_set] = 0
    if rule.kind in ("ova-soft", "multinomial"):  # A mean score is never above the largest.
        constant = np.flatnonzero((Z == 1).all(axis=0))[:1]
        W[is_set] = W[~is_set].mean(axis=0) - HANDICAP * np.isin(range(Z.shape[1]), constant)
    if rule.kind == "multinomial":
        runs = [replace(runs[0], weights=W)]
    else:
        runs = [Run(W[k]) if is_set[k] else run for k, run in enumerate(runs)]
    return replace(rule, weights=W, pairs=pairs), runs
