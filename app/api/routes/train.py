"""`train/{model}` and `predict`."""

from typing import Any

from fastapi import APIRouter

from app.api.jobs import add_job
from app.training.answers import PredictAnswer, TrainAnswer
from app.training.predict import PredictRequest, predict
from app.training.train import REQUESTS, train

router = APIRouter(tags=["Train and predict"])

X = [[0.5, 0.6], [0.8, 0.1], [-0.6, 0.4], [-0.3, 0.8], [-0.4, -0.7], [0.2, -0.5]]
TWO = {"X": X, "y": [1, 1, -1, 1, -1, -1]}
THREE = {"X": X, "y": ["a", "a", "b", "b", "c", "c"]}

EXAMPLES: dict[str, tuple[str, dict[str, Any]]] = {
    "linear-regression": (
        "Linear regression",
        {
            "X": [-0.8, -0.3, 0.1, 0.5, 0.9],
            "y": [0.7, 0.1, 0, 0.3, 0.8],
            "transform": {"degree": 2},
        },
    ),
    "regression-classifier": ("Regression as a classifier", TWO),
    "pla": ("The perceptron learning algorithm", TWO | {"trace": True}),
    "pocket": ("Pocket", {"X": X, "y": [1, -1, -1, 1, 1, -1], "max_steps": 50}),
    "logistic": ("Logistic regression", TWO | {"optimizer": "newton", "weight_decay": 0.1}),
    "ova": ("One versus all", THREE | {"base": {"model": "pla"}, "decision": "hard"}),
    "ovo": ("One versus one", THREE | {"base": {"model": "regression-classifier"}}),
    "multinomial": ("Multinomial logistic regression", THREE | {"weight_decay": 0.1}),
}

for model, request in REQUESTS.items():
    summary, example = EXAMPLES[model]
    add_job(
        router, f"/train/{model}", request, TrainAnswer, train, summary=summary, example=example
    )

add_job(
    router,
    "/predict",
    PredictRequest,
    PredictAnswer,
    predict,
    summary="Apply a hypothesis",
    description="The hypothesis comes from `train`, or is written by hand.",
    example={
        "hypothesis": {"kind": "sign", "terms": ["1", "x1^2", "x2^2"], "weights": [0.6, -1, -1]},
        "X": [[0, 0], [0.9, 0.9]],
        "y": [1, -1],
        "view": {"resolution": 16},
    },
)
