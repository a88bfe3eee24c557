"""What training gives: weights, why it stopped, and the record of its steps."""

from dataclasses import dataclass
from typing import Literal, get_args

from linear_lab.arrays import Floats, Ints
from linear_lab.model.hypothesis import Rule

Stop = Literal["closed_form", "converged", "separable", "step_limit", "work_limit", "diverged"]
STOPS: tuple[Stop, ...] = get_args(Stop)  # from best to worst
# The steps to record: none (0), at most so many (2 or more) evenly spaced, or all in a range.
Recording = int | range


@dataclass(frozen=True)
class Trace:
    """One entry per frame. `point` is the row whose update led to the frame, or −1."""

    step: Ints
    examples: Ints
    point: Ints
    weights: Floats
    pocket_weights: Floats | None = None


@dataclass(frozen=True)
class Fit:
    """One run of one algorithm."""

    weights: Floats
    steps: int
    stopped: Stop
    work: float
    rank: int | None = None
    separates: bool = False  # True where logistic regression is known to have no minimum
    trace: Trace | None = None
    is_blurred: bool = False  # whether rounding may have lowered `rank`
    has_minimum: bool = False  # True where the run itself proved that it has one
    epochs: float | None = None  # for SGD: its steps over its points


@dataclass(frozen=True)
class TrainedModel:
    rule: Rule
    fits: list[Fit]  # one, or for OVA and OVO one per row of weights

    @property
    def steps(self) -> int:
        return sum(fit.steps for fit in self.fits)

    @property
    def epochs(self) -> float | None:
        """The most of any fit."""
        counts = [fit.epochs for fit in self.fits if fit.epochs is not None]
        return max(counts) if counts else None

    @property
    def stopped(self) -> Stop:
        return max((fit.stopped for fit in self.fits), key=STOPS.index)
