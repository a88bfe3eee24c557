"""`error-surface`."""

from fastapi import APIRouter

from app.api.jobs import add_job
from app.training.surface import SurfaceAnswer, SurfaceRequest, error_surface

router = APIRouter(tags=["Train and predict"])

add_job(
    router,
    "/error-surface",
    SurfaceRequest,
    SurfaceAnswer,
    error_surface,
    summary="E_in over two weights",
    description="The other weights stay as in the hypothesis. For OVA and OVO the error is that "
    "of one sub-problem. With `weight_decay`, every value includes (λ/N) w·w.",
    example={
        "hypothesis": {"kind": "regression", "terms": ["1", "x1"], "weights": [0, 1]},
        "X": [-0.8, -0.3, 0.1, 0.5, 0.9],
        "y": [-0.2, 0.1, 0.2, 0.6, 0.7],
        "resolution": 5,
    },
)
