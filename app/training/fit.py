"""What training gives: weights, why it stopped, and the record of its steps."""

from dataclasses import dataclass
from typing import Literal, get_args

from linear_lab.arrays import Floats, Ints
from linear_lab.hypothesis import Rule

Stop = Literal["closed_form", "converged", "separable", "step_limit", "work_limit", "diverged"]
STOPS: tuple[Stop, ...] = get_args(Stop)  # from best to worst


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


@dataclass(frozen=True)
class TrainedModel:
    rule: Rule
    fits: list[Fit]  # one, or for OVA and OVO one per row of weights

    @property
    def steps(self) -> int:
        return sum(fit.steps for fit in self.fits)

    @property
    def stopped(self) -> Stop:
        return max((fit.stopped for fit in self.fits), key=STOPS.index)
