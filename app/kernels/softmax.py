"""The twins of `course.multinomial`. `y` holds class numbers."""

import math

import numpy as np

from app.kernels.compiled import inner
from app.kernels.logistic import weighted_gram
from linear_lab.arrays import Floats


@inner
def soften(s: Floats, label: int) -> float:
    """Turn scores into probabilities in place, and return −ln P(label)."""
    top = 0
    for k in range(len(s)):
        if s[k] > s[top]:
            top = k
    highest, behind, others = s[top], s[top] - s[label], 0.0
    for k in range(len(s)):
        s[k] = math.exp(s[k] - highest)
        if k != top:
            others += s[k]
    for k in range(len(s)):
        s[k] /= 1 + others
    return float(behind + math.log1p(others))


@inner
def assess(Z: Floats, y: Floats, w: Floats) -> tuple[float, Floats, Floats]:
    """E_in, its gradient with rows mean (P(k | z) − [y = k]) z, and the probabilities."""
    N, terms = Z.shape
    K = len(w) // terms
    P = np.dot(Z, w.reshape(K, terms).T)
    slopes = np.empty((N, K))
    error = 0.0
    for n in range(N):
        error += soften(P[n], int(y[n]))
        for k in range(K):
            slopes[n, k] = (P[n, k] - (k == y[n])) / N
    return error / N, np.dot(slopes.T, Z).reshape(K * terms), P.reshape(N * K)


@inner
def hessian(Z: Floats, P: Floats) -> Floats:
    """Block (k, m) is mean P_k ([k = m] − P_m) z zᵀ."""
    N, terms = Z.shape
    K = len(P) // N
    H = np.empty((K * terms, K * terms))
    weights = np.empty(N)
    for k in range(K):
        for m in range(k + 1):
            for n in range(N):
                weights[n] = P[n * K + k] * ((k == m) - P[n * K + m])
            block = weighted_gram(Z, weights)
            for i in range(terms):
                for j in range(terms):
                    H[k * terms + i, m * terms + j] = H[m * terms + j, k * terms + i] = block[i, j]
    return H
