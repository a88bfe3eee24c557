"""Many classes from any two-class learner (lecture 11): cut the data up, train, and decide.

W = np.array(list(train_each(least_squares, Z, one_versus_one(y, K))))
g = tournament(scores(Z, W), all_pairs(K), K)
"""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from linear_lab.arrays import Floats, Ints

Problem = tuple[Ints | slice, Floats]  # the rows that a two-class learner sees, and their ±1


def one_versus_all(y: Ints, K: int) -> Iterator[Problem]:
    """D_[k] = {(xₙ, 2⟦yₙ = k⟧ − 1)} on all the points, for each class k"""
    for k in range(K):
        yield slice(None), 2.0 * (y == k) - 1


def all_pairs(K: int) -> list[tuple[int, int]]:
    """The K (K − 1) / 2 pairs (k, ℓ). The later class, k, is the positive one."""
    return [(k, ell) for ell in range(K) for k in range(ell + 1, K)]


def one_versus_one(y: Ints, K: int) -> Iterator[Problem]:
    """D_[k,ℓ] = {(xₙ, 2⟦yₙ = k⟧ − 1) : yₙ = k or yₙ = ℓ}, for each pair of classes"""
    for k, ell in all_pairs(K):
        (rows,) = ((y == k) | (y == ell)).nonzero()
        yield rows, 2.0 * (y[rows] == k) - 1


def train_each(
    train: Callable[[Floats, Floats], Floats], Z: Floats, problems: Iterable[Problem]
) -> Iterator[Floats]:
    """Train w_[k] on each D_[k], or w_[k,ℓ] on each D_[k,ℓ]."""
    for rows, signs in problems:
        yield train(Z[rows], signs)


def only_claim(S: Floats) -> Ints:
    """Hard OVA: the one class with sign(w_[k]ᵀz) = +1, or −1 where none or several claim x."""
    claims = S > 0
    return np.where(claims.sum(axis=0) == 1, claims.argmax(axis=0), -1)


def largest_score(S: Floats) -> Ints:
    """Soft OVA: g(x) = argmaxₖ θ(w_[k]ᵀz). θ keeps the order, so the scores will do."""
    return S.argmax(axis=0)


def tournament(S: Floats, pairs: Iterable[tuple[int, int]], K: int) -> Ints:
    """OVO: g(x) is the champion, who wins the most duels.

    The lecture leaves ties open. We give them to the larger sum of scores.
    """
    wins, total = np.zeros((2, K, S.shape[1]))
    for (k, ell), s in zip(pairs, S, strict=True):
        wins[k] += s > 0
        wins[ell] += s <= 0
        total[k] += s
        total[ell] -= s
    return np.where(wins == wins.max(axis=0), total, -np.inf).argmax(axis=0)
