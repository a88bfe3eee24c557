"""`experiments/…`."""

from app.api.job import Job
from app.experiments.decay_sweep import DecaySweepAnswer, DecaySweepRequest, decay_sweep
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

TAG = "Experiments"

CURVE = {
    "X": [-0.9, -0.7, -0.4, -0.1, 0.2, 0.4, 0.7, 0.9],
    "y": [0.9, 0.4, 0.2, -0.1, 0.1, 0.1, 0.6, 0.7],
}
REGRESSION = {"learner": {"model": "linear-regression"}}
TEST = {"test": {"X": [-0.8, 0, 0.5], "y": [0.6, 0, 0.3]}}
DECAYS = {"transform": {"degree": 5}, "decays": [0, 0.01, 1], "validation": {"folds": 4}}


JOBS = [
    Job(
        "experiments/repeat",
        RepeatRequest,
        repeat,
        RepeatAnswer,
        tag=TAG,
        summary="Train on many fresh samples",
        is_batch=True,
        example={
            "dataset": {"name": "line", "n": 10},
            "learner": {"model": "pla", "order": "random"},
            "trials": 200,
        },
    ),
    Job(
        "experiments/learning-curve",
        LearningCurveRequest,
        learning_curve,
        LearningCurveAnswer,
        tag=TAG,
        summary="Mean errors against N",
        is_batch=True,
        example={"dataset": {"name": "plane", "noise": 0.2}, "sizes": [10, 20, 50]} | REGRESSION,
    ),
    Job(
        "experiments/degree-sweep",
        DegreeSweepRequest,
        degree_sweep,
        DegreeSweepAnswer,
        tag=TAG,
        summary="Errors against the degree Q",
        example=CURVE | TEST | REGRESSION | {"max_degree": 4},
    ),
    Job(
        "experiments/decay-sweep",
        DecaySweepRequest,
        decay_sweep,
        DecaySweepAnswer,
        tag=TAG,
        summary="Errors against the weight decay λ",
        example=CURVE | TEST | REGRESSION | DECAYS,
    ),
    Job(
        "experiments/hat-matrix",
        HatMatrixRequest,
        hat_matrix,
        HatMatrixAnswer,
        tag=TAG,
        summary="The hat matrix and leverages",
        example=CURVE,
    ),
    Job(
        "experiments/shattering",
        ShatteringRequest,
        shattering,
        ShatteringAnswer,
        tag=TAG,
        summary="Count the labellings that Φ realises",
        example={"X": [[0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]]},
    ),
    Job(
        "experiments/snooping",
        SnoopingRequest,
        snooping,
        SnoopingAnswer,
        tag=TAG,
        summary="Pick terms by their E_in",
        example=CURVE | TEST | REGRESSION,
    ),
    Job(
        "experiments/snooping-repeat",
        SnoopingRepeatRequest,
        snooping_repeat,
        SnoopingRepeatAnswer,
        tag=TAG,
        summary="Pick terms by their E_in, on many fresh samples",
        is_batch=True,
        example={
            "dataset": {"name": "coin", "n": 20},
            "learner": {"model": "regression-classifier"},
            "trials": 20,
        },
    ),
]
