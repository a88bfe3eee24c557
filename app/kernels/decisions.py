"""The twin of `Rule.decide`, which also marks where a vote was tied.

`S` has one row per classifier and one column per point. The loops read all their values before
they choose among them, since the processor can then take several points at once.
"""

import math

import numpy as np

from app.kernels.compiled import compiled, inner
from app.kernels.scans import LARGEST_FLOAT, rows_within
from linear_lab.arrays import Codes, Floats, Ints
from linear_lab.model.hypothesis import NONE, SEVERAL, UNDEFINED

SIGN, LARGEST, ONLY_CLAIM, VOTE = range(4)

OUTCOME = 1023  # the bits of a code that hold the class
TIED = 1024  # added where a vote was tied

CHUNK = 256  # Short runs of points stay in the processor's cache.


@inner
def _largest(S: Floats, codes: Codes) -> None:
    """Compare scores, since θ saturates. Equal scores go to the first class."""
    best = S[0].copy()
    for k in range(1, len(S)):
        s = S[k]
        for n in range(len(codes)):
            score, lead, leader = s[n], best[n], codes[n]
            codes[n] = k if score > lead else leader
            best[n] = score if score > lead else lead


@inner
def _only_claim(S: Floats, codes: Codes) -> None:
    for n in range(len(codes)):
        codes[n] = NONE
    for k in range(len(S)):
        for n in range(len(codes)):
            if S[k, n] > 0:
                codes[n] = k if codes[n] == NONE else SEVERAL


@inner
def _vote(S: Floats, pairs: Ints, classes: int, codes: Codes) -> None:
    """Most votes wins; a tie goes to the tied class with the largest summed score."""
    for first in range(0, len(codes), CHUNK):
        out = codes[first : first + CHUNK]
        size = len(out)
        votes, sums = np.zeros((classes, size)), np.zeros((classes, size))
        for p in range(len(pairs)):
            s = S[p, first : first + size]
            for side in range(2):
                k, if_positive = np.uint64(pairs[p, side]), 1.0 - side
                for n in range(size):
                    votes[k, n] += if_positive if s[n] > 0 else 1 - if_positive
                for n in range(size):
                    sums[k, n] += (2 * if_positive - 1) * s[n]
        for rival in range(1, classes):  # Row 0 holds the leader's votes and sum.
            for n in range(size):
                tally, total, leader = votes[rival, n], sums[rival, n], out[n]
                most, best = votes[0, n], sums[0, n]
                wins = (tally > most) | ((tally == most) & (total > best))
                out[n] = (rival if wins else leader) | (TIED if tally == most else 0)
                votes[0, n], sums[0, n] = tally if wins else most, total if wins else best


@compiled
def decide(S: Floats, how: int, pairs: Ints, classes: int) -> Codes:
    codes = np.zeros(S.shape[1], np.int16)  # Class 0 leads until another overtakes it.
    if how == SIGN:
        for n in range(len(codes)):
            codes[n] = int(S[0, n] > 0) if abs(S[0, n]) < math.inf else UNDEFINED
        return codes
    if how == LARGEST:
        _largest(S, codes)
    elif how == ONLY_CLAIM:
        _only_claim(S, codes)
    else:
        _vote(S, pairs, classes, codes)
    if rows_within(S, LARGEST_FLOAT) == len(S):  # as nearly always, and quicker to see
        return codes
    for k in range(len(S)):
        for n in range(len(codes)):
            codes[n] = codes[n] if abs(S[k, n]) < math.inf else UNDEFINED
    return codes
