"""The driver, on an algorithm so simple that every answer is known: w counts the steps."""

from itertools import count, islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.kernels.steps import FromCourse
from app.training.driver import drive
from app.work.cost import Tariff

LIMITS = {"max_steps": 10**6, "max_weight": 1e9, "max_work": 1e9}


def run(halts_after=None, step_cost=1e-4, **limits):
    start, bill = np.zeros(1), []
    steps = (np.array([float(t)]) for t in islice(count(1), halts_after))
    tariff = Tariff(start=0, step=step_cost, row=0, least=0)
    fit = drive(FromCourse(steps, start, 5), start, tariff, spend=bill.append, **LIMITS | limits)
    assert fit.weights == [fit.steps]
    assert sum(bill) == pytest.approx(fit.work)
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
