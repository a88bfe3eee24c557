"""The loop and its meter, on an algorithm whose every answer is known: w counts the steps."""

from itertools import count, islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.work.budget import Budget
from app.work.cost import StepCost
from app.work.meter import Meter, MeteredSteps
from linear_lab.fit.loop import CourseSteps, take_steps


def run(halts_after=None, step_cost=1e-4, max_steps=10**6, max_weight=1e9, max_work=1e9, frames=0):
    start, meter = np.zeros(1), Meter(Budget(max_work))
    steps = (np.array([float(t)]) for t in islice(count(1), halts_after))
    metered = MeteredSteps(CourseSteps(steps, start, 5), StepCost(0, step_cost), max_steps, meter)
    fit = take_steps(metered, start, max_steps, max_weight, frames)
    assert fit.weights == [fit.steps]
    assert fit.stopped == "diverged" or meter.budget.spent == pytest.approx(fit.steps * step_cost)
    assert meter.was_cut == (fit.stopped == "work_limit")
    return fit


@pytest.mark.parametrize(
    ("limits", "steps", "stopped"),
    [
        ({"halts_after": 0}, 0, "converged"),
        ({"halts_after": 70, "max_steps": 70}, 70, "converged"),
        ({"max_steps": 70}, 70, "step_limit"),
        ({"max_work": 0.01234}, 124, "work_limit"),
        ({"max_weight": 33.5}, 33, "diverged"),
    ],
)
def test_it_stops_at_the_first_limit(limits, steps, stopped):
    fit = run(**limits)
    assert (fit.steps, fit.stopped) == (steps, stopped)


@given(st.integers(0, 300), st.integers(2, 40), st.sampled_from([1, 1e-4, 1e-9]))
def test_a_trace_is_evenly_spaced_and_ends_at_the_last_step(steps, frames, step_cost):
    trace = run(max_steps=steps, frames=frames, step_cost=step_cost).trace
    assert (trace.step[0], trace.step[-1]) == (0, steps)
    assert min(steps + 1, frames // 2) <= len(trace.step) <= frames
    assert len(trace.step) == steps + 1 or steps >= frames
    assert len(set(np.diff(trace.step[:-1]))) <= 1
    assert (trace.weights[:, 0] == trace.step).all()
    assert (trace.examples == 5 * trace.step).all()
