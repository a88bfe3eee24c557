"""`experiments/…`."""

from functools import partial

from app.api.job_routes import add_job, api_router
from app.experiments.decay_sweep import decay_sweep
from app.experiments.degree_sweep import degree_sweep
from app.experiments.hat_matrix import hat_matrix
from app.experiments.learning_curve import learning_curve
from app.experiments.repeat import repeat
from app.experiments.shattering import shattering
from app.experiments.snooping import snooping, snooping_repeat

router = api_router("Experiments", "/experiments")
add = partial(add_job, router)

POINTS = {
    "X": [-0.9, -0.7, -0.4, -0.1, 0.2, 0.4, 0.7, 0.9],
    "y": [0.9, 0.4, 0.2, -0.1, 0.1, 0.1, 0.6, 0.7],
}
REGRESSION = {"learner": {"model": "linear-regression"}}
FIT = POINTS | REGRESSION | {"test": {"X": [-0.8, 0, 0.5], "y": [0.6, 0, 0.3]}}
DECAYS = {"transform": {"degree": 5}, "decays": [0, 0.01, 1], "validation": {"folds": 4}}
SQUARE = {"X": [[0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]]}
PLA = {"dataset": {"name": "line", "n": 10}, "learner": {"model": "pla", "order": "random"}}
SIZES = {"dataset": {"name": "plane", "noise": 0.2}, "sizes": [10, 20, 50]} | REGRESSION
COINS = {"dataset": {"name": "coin", "n": 20}, "learner": {"model": "regression-classifier"}}

add("/repeat", repeat, "Train on many fresh samples", PLA | {"trials": 200}, is_batch=True)
add("/learning-curve", learning_curve, "Mean errors against N", SIZES, is_batch=True)
add("/degree-sweep", degree_sweep, "Errors against the degree Q", FIT | {"max_degree": 4})
add("/decay-sweep", decay_sweep, "Errors against the weight decay λ", FIT | DECAYS)
add("/hat-matrix", hat_matrix, "The hat matrix and leverages", POINTS)
add("/shattering", shattering, "Count the labellings that Φ realises", SQUARE)
add("/snooping", snooping, "Pick terms by their E_in", FIT)
add(
    "/snooping-repeat",
    snooping_repeat,
    "Pick terms by their E_in, on many fresh samples",
    COINS | {"trials": 20},
    is_batch=True,
)
