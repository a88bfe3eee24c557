"""`train/{model}`, `predict` and `error-surface`."""

from app.api.job_routes import add_job, api_router
from app.training.learners import LEARNERS
from app.training.predict import predict
from app.training.surface import error_surface
from app.training.train import REQUESTS, train

router = api_router("Train and predict")

for model, learner in LEARNERS.items():
    add_job(router, f"/train/{model}", train, learner.title, learner.example, takes=REQUESTS[model])
add_job(
    router,
    "/predict",
    predict,
    "Apply a hypothesis",
    {
        "hypothesis": {"kind": "sign", "terms": ["1", "x1^2", "x2^2"], "weights": [0.6, -1, -1]},
        "X": [[0, 0], [0.9, 0.9]],
        "y": [1, -1],
        "view": {"resolution": 16},
    },
    "The hypothesis comes from `train`, or is written by hand.",
)
add_job(
    router,
    "/error-surface",
    error_surface,
    "E_in over two weights",
    {
        "hypothesis": {"kind": "regression", "terms": ["1", "x1"], "weights": [0, 1]},
        "X": [-0.8, -0.3, 0.1, 0.5, 0.9],
        "y": [-0.2, 0.1, 0.2, 0.6, 0.7],
        "resolution": 5,
    },
    """The other weights stay as in the hypothesis. For OVA and OVO the error is that of one
    sub-problem. With `weight_decay`, every value includes (λ/N) w·w.""",
)
