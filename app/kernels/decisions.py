"""The twin of `Rule.decide`, which also marks where a vote was tied.

`S` has one row per classifier and one column per point.
"""

import math

import numpy as np

from app.kernels.compiled import compiled, inner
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
    for n in range(len(codes)):
        codes[n] = 0
    for k in range(1, len(S)):
        for n in range(len(codes)):
            codes[n] = k if S[k, n] > best[n] else codes[n]
            best[n] = max(best[n], S[k, n])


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
                tally, total = votes[pairs[p, side]], sums[pairs[p, side]]
                for n in range(size):
                    tally[n] += (s[n] > 0) != side
                    total[n] += -s[n] if side else s[n]
        most, best = votes[0], sums[0]
        winner, tied = np.zeros(size), np.zeros(size)
        for k in range(1, classes):
            tally, total = votes[k], sums[k]
            for n in range(size):
                ahead, level = tally[n] > most[n], tally[n] == most[n]
                wins = ahead | (level & (total[n] > best[n]))
                tied[n] = TIED if level else (0.0 if ahead else tied[n])
                winner[n] = k if wins else winner[n]
                best[n] = total[n] if wins else best[n]
                most[n] = max(most[n], tally[n])
        for n in range(size):
            out[n] = int(winner[n] + tied[n])


@compiled
def decide(S: Floats, how: int, pairs: Ints, classes: int) -> Codes:
    codes = np.empty(S.shape[1], np.int16)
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
    for k in range(len(S)):
        for n in range(len(codes)):
            codes[n] = codes[n] if abs(S[k, n]) < math.inf else UNDEFINED
    return codes
