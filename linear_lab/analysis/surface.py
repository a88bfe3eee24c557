"""E_in as a function of two weights v, while the others stand still: s = rest + Z v."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from linear_lab import course
from linear_lab.arrays import Floats, blocks
from linear_lab.model.hypothesis import Measure

NEWTON_STEPS = 100
HALVINGS = 40
ROUNDING = 1e-16


@dataclass(frozen=True)
class Slice:
    """E(v) = mean err(rest + Z v, y) + (λ/N) v·v + constant."""

    measure: Measure
    Z: Floats  # the two chosen columns
    rest: Floats  # what the other weights add to each score
    y: Floats  # ±1, or values
    weight_decay: float = 0.0
    constant: float = 0.0

    def values(self, V: Floats) -> Floats:
        """E at each row of V."""
        means = [
            self._errors(V[part] @ self.Z.T + self.rest).mean(axis=1)
            for part in blocks(len(V), len(self.y))
        ]
        penalty = self._decay * (V * V).sum(axis=1) if self.weight_decay else 0.0
        return np.asarray(np.concatenate(means) + penalty + self.constant)

    def value(self, v: Floats) -> float:
        return float(self.values(v[None])[0])

    def gradient(self, v: Floats) -> Floats:
        """Of a smooth error. The 0/1 error is flat wherever it has a slope at all."""
        s, y = self.rest + self.Z @ v, self.y
        slopes = 2 * (s - y) if self.measure == "squared" else -y * expit(-y * s)
        return np.asarray(slopes @ self.Z / len(y) + 2 * self._decay * v)

    def minimum(self, near: Floats | None = None) -> Floats | None:
        """Where a smooth error is least. None if it falls for ever, or is the 0/1 error.

        `near` is a guess, which can only shorten the search.
        """
        if self.measure == "squared":
            return course.ridge(self.Z, self.y - self.rest, self.weight_decay)
        if self.measure == "zero_one" or (not self.weight_decay and self._falls_for_ever()):
            return None
        start = np.zeros(2)
        # With parallel columns the minimum is a line, and starting at 0 finds its shortest point.
        (a, b), (_, c) = self.Z.T @ self.Z
        if near is not None and b * b < 0.999 * a * c and self.value(near) < self.value(start):
            start = near
        return self._newton(start)

    @property
    def _decay(self) -> float:
        return self.weight_decay / len(self.y)

    def _errors(self, S: Floats) -> Floats:
        if self.measure == "zero_one":
            return np.asarray((S > 0) != (self.y > 0))
        if self.measure == "squared":
            return np.square(S - self.y)
        return np.asarray(np.maximum(-self.y * S, 0) + np.log1p(np.exp(-np.abs(S))))

    def _falls_for_ever(self) -> bool:
        """Whether moving v in some direction lowers one point's error and raises no other's.

        That is so when all the vectors yₙzₙ, the pulls, fit in one half-plane.
        """
        pulls = (self.Z * self.y[:, None])[self.Z.any(axis=1)]
        if not len(pulls):
            return False
        pulls = pulls / np.maximum(np.abs(pulls).max(axis=0), 1e-300)
        angles = np.sort(np.arctan2(pulls[:, 1], pulls[:, 0]))
        gaps = np.diff(angles, append=angles[0] + 2 * np.pi)
        # They fit if a gap between their angles reaches π. With two such gaps the pulls oppose
        # each other along one line, and the error does have a minimum: a valley's level floor.
        return int(np.count_nonzero(gaps >= np.pi - 1e-12)) == 1

    def _newton(self, v: Floats) -> Floats:
        value = self.value(v)
        for _ in range(NEWTON_STEPS):
            s = self.rest + self.Z @ v
            # The floor keeps the step finite where every point is far from the boundary.
            curvature = np.maximum(expit(s) * expit(-s), 1e-10)
            H = (self.Z.T * curvature) @ self.Z / len(s) + 2 * self._decay * np.eye(2)
            scale = 1 / np.sqrt(np.maximum(H.diagonal(), 1e-300))
            scaled = H * scale * scale[:, None]
            if not np.isfinite(scaled).all():
                break
            gradient = self.gradient(v)
            step = scale * (np.linalg.lstsq(scaled, scale * gradient, 1e-13)[0])
            if step @ gradient <= ROUNDING * value:  # The error can show no further gain.
                return np.asarray(v - step)
            for _ in range(HALVINGS):
                if (lower := self.value(v - step)) < value:
                    break
                step /= 2
            else:
                break
            v, value = v - step, lower
        return v
