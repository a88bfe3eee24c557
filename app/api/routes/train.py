"""`train/{model}`, `predict` and `error-surface`."""

from app.api.job import Job
from app.training.answers import PredictAnswer, TrainAnswer
from app.training.learners import LEARNERS
from app.training.predict import PredictRequest, predict
from app.training.surface import SurfaceAnswer, SurfaceRequest, error_surface
from app.training.train import REQUESTS, train

TAG = "Train and predict"


JOBS = [
    *(
        Job(
            f"train/{model}",
            REQUESTS[model],
            train,
            TrainAnswer,
            tag=TAG,
            summary=learner.title,
            example=learner.example,
        )
        for model, learner in LEARNERS.items()
    ),
    Job(
        "predict",
        PredictRequest,
        predict,
        PredictAnswer,
        tag=TAG,
        summary="Apply a hypothesis",
        description="The hypothesis comes from `train`, or is written by hand.",
        example={
            "hypothesis": {
                "kind": "sign",
                "terms": ["1", "x1^2", "x2^2"],
                "weights": [0.6, -1, -1],
            },
            "X": [[0, 0], [0.9, 0.9]],
            "y": [1, -1],
            "view": {"resolution": 16},
        },
    ),
    Job(
        "error-surface",
        SurfaceRequest,
        error_surface,
        SurfaceAnswer,
        tag=TAG,
        summary="E_in over two weights",
        description="The other weights stay as in the hypothesis. For OVA and OVO the error is "
        "that of one sub-problem. With `weight_decay`, every value includes (λ/N) w·w.",
        example={
            "hypothesis": {"kind": "regression", "terms": ["1", "x1"], "weights": [0, 1]},
            "X": [-0.8, -0.3, 0.1, 0.5, 0.9],
            "y": [-0.2, 0.1, 0.2, 0.6, 0.7],
            "resolution": 5,
        },
    ),
]
