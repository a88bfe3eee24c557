"""`experiments/…`."""

from fastapi import APIRouter

from app.api.jobs import add_job
from app.experiments.degree_sweep import DegreeSweepAnswer, DegreeSweepRequest, degree_sweep
from app.experiments.hat_matrix import HatMatrixAnswer, HatMatrixRequest, hat_matrix
from app.experiments.learning_curve import (
    LearningCurveAnswer,
    LearningCurveRequest,
    learning_curve,
)
from app.experiments.repeat import RepeatAnswer, RepeatRequest, repeat
from app.experiments.shattering import ShatteringAnswer, ShatteringRequest, shattering
from app.experiments.snooping import (
    SnoopingAnswer,
    SnoopingRepeatAnswer,
    SnoopingRepeatRequest,
    SnoopingRequest,
    snooping,
    snooping_repeat,
)

router = APIRouter(tags=["Experiments"])

CURVE = {
    "X": [-0.9, -0.7, -0.4, -0.1, 0.2, 0.4, 0.7, 0.9],
    "y": [0.9, 0.4, 0.2, -0.1, 0.1, 0.1, 0.6, 0.7],
}
REGRESSION = {"learner": {"model": "linear-regression"}}
TEST = {"test": {"X": [-0.8, 0, 0.5], "y": [0.6, 0, 0.3]}}

add_job(
    router,
    "/experiments/repeat",
    RepeatRequest,
    RepeatAnswer,
    repeat,
    summary="Train on many fresh samples",
    example={
        "dataset": {"name": "line", "n": 10},
        "learner": {"model": "pla", "order": "random"},
        "trials": 200,
    },
)
add_job(
    router,
    "/experiments/learning-curve",
    LearningCurveRequest,
    LearningCurveAnswer,
    learning_curve,
    summary="Mean errors against N",
    example={"dataset": {"name": "plane", "noise": 0.2}, "sizes": [10, 20, 50]} | REGRESSION,
)
add_job(
    router,
    "/experiments/degree-sweep",
    DegreeSweepRequest,
    DegreeSweepAnswer,
    degree_sweep,
    summary="Errors against the degree Q",
    example=CURVE | TEST | REGRESSION | {"max_degree": 4},
)
add_job(
    router,
    "/experiments/hat-matrix",
    HatMatrixRequest,
    HatMatrixAnswer,
    hat_matrix,
    summary="The hat matrix and leverages",
    example=CURVE,
)
add_job(
    router,
    "/experiments/shattering",
    ShatteringRequest,
    ShatteringAnswer,
    shattering,
    summary="Count the labellings that Φ realises",
    example={"X": [[0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]]},
)
add_job(
    router,
    "/experiments/snooping",
    SnoopingRequest,
    SnoopingAnswer,
    snooping,
    summary="Pick terms by their E_in",
    example=CURVE | TEST | REGRESSION,
)
add_job(
    router,
    "/experiments/snooping-repeat",
    SnoopingRepeatRequest,
    SnoopingRepeatAnswer,
    snooping_repeat,
    summary="Pick terms by their E_in, on many fresh samples",
    example={
        "dataset": {"name": "coin", "n": 20},
        "learner": {"model": "regression-classifier"},
        "trials": 20,
    },
)
