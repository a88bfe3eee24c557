"""The one loop that runs every step-by-step algorithm, a batch of steps at a time.

It owns the limit on steps, the limit on work, divergence and the trace.
"""

from collections.abc import Callable

from app.kernels.scans import largest_entry, rows_within
from app.kernels.steps import Stepper
from app.training.film import new_film
from app.training.fit import Fit, Recording, Stop
from app.work.cost import Tariff
from linear_lab.arrays import Floats

BATCH_WORK = 0.004  # `spend` hears of the work this often, so that a scheduler can step in.
BATCH_NUMBERS = 2**15  # A batch's path then stays in the processor's cache.


def weight_limit(Z: Floats) -> float:
    """Past this size a weight counts as diverged: a score's square could overflow."""
    return 1e150 / max(1.0, largest_entry(Z)) / int(Z.shape[1])


def drive(
    stepper: Stepper,
    start: Floats,
    tariff: Tariff,
    *,
    max_steps: int,
    max_weight: float,
    max_work: float,
    spend: Callable[[float], None],
    foresee: Callable[[float], None] | None = None,
    frames: Recording = 0,
) -> Fit:
    """Run `stepper`, which began at `start`."""
    state = start.ravel()
    film = new_film(frames, stepper.state) if frames else None
    steps, spent, most_in_batch = 0, 0.0, BATCH_NUMBERS // len(stepper.state) + 1
    stopped: Stop | None = None
    while True:
        work = tariff.start + steps * tariff.step + stepper.rows_read * tariff.row
        spend(work - spent)
        spent = work
        left = max_work - work - (tariff.reserve if steps else 0)
        stopped = stopped or _reason_to_stop(stepper.halted, steps == max_steps, left < 0)
        if stopped:
            break
        if foresee and steps and work > BATCH_WORK:  # By now, it may well go on to its limit.
            foresee(min(left, work / steps * (max_steps - steps)))

        # Half for steps and half for rows, so that only a batch's last step can overdraw the work.
        half = min(left, BATCH_WORK) / 2
        count = min(max_steps - steps, int(half / tariff.step) + 1, most_in_batch)
        batch = stepper.advance(count, int(half / tariff.row) if tariff.row else 0)
        usable = rows_within(batch.path, max_weight)
        if usable < len(batch.path):
            stopped = "diverged"
        if usable:
            state = batch.path[usable - 1]
            steps += usable
            if film:
                film.add(batch, usable)

    if stopped == "work_limit" and left < 0 < max_work - work:
        spend(max_work - work)  # What was too little for one more step is not passed on.
        work = max_work
    weights = state[-start.size :].reshape(start.shape).copy()  # A view would keep the batch alive.
    return Fit(weights, steps, stopped, work, trace=film.trace(start.size) if film else None)


def _reason_to_stop(halted: bool, out_of_steps: bool, out_of_work: bool) -> Stop | None:
    if halted:
        return "converged"
    if out_of_steps:
        return "step_limit"
    return "work_limit" if out_of_work else None
