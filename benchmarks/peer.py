"""What a teacher would write instead: scikit-learn behind FastAPI, with one BLAS thread.

It takes the same bodies, and gives predictions, errors and a boundary from a 128 × 128 grid.
"""

import socket
import sys
import warnings
from typing import Any

import contourpy
import numpy as np
import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel
from sklearn.linear_model import LinearRegression, LogisticRegression, SGDClassifier
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.preprocessing import PolynomialFeatures
from uvicorn.supervisors import Multiprocess

TICKS = np.linspace(-1, 1, 128)
GRID = np.column_stack([axis.ravel() for axis in np.meshgrid(TICKS, TICKS)])

warnings.simplefilter("ignore")  # Separable pairs make scikit-learn warn on every request.
api = FastAPI()


class Problem(BaseModel):
    X: list[list[float]]
    y: list[int]
    transform: dict[str, int] = {"degree": 1}
    optimizer: str = "newton"
    max_steps: int = 1000


class Result(BaseModel):
    predictions: list[int]
    e_in: dict[str, float]
    boundary: list[list[list[float]]]


def estimator(model: str, problem: Problem) -> Any:
    if model == "regression-classifier":
        return LinearRegression(fit_intercept=False)
    if problem.optimizer == "sgd":
        passes = problem.max_steps // len(problem.y)
        rate = {"learning_rate": "constant", "eta0": 0.1}
        return SGDClassifier(
            "log_loss", penalty=None, fit_intercept=False, max_iter=passes, tol=None, **rate
        )
    # scikit-learn has no plain batch descent, so its default solver stands in for that.
    solver = "newton-cholesky" if problem.optimizer == "newton" else "lbfgs"
    base = LogisticRegression(C=np.inf, solver=solver, fit_intercept=False)
    wrappers = {"ova": OneVsRestClassifier, "ovo": OneVsOneClassifier}
    return wrappers[model](base) if model in wrappers else base


@api.get("/healthz")
async def healthz() -> str:
    return "ok"


@api.post("/api/v1/train/{model}")
async def train(model: str, problem: Problem) -> Result:
    phi = PolynomialFeatures(problem.transform["degree"])
    Z, y = phi.fit_transform(np.array(problem.X)), np.array(problem.y)
    fitted = estimator(model, problem).fit(Z, y)
    score = getattr(fitted, "decision_function", fitted.predict)
    s, field = score(Z), score(phi.transform(GRID))
    if s.ndim == 1:
        predictions = np.where(s > 0, 1, -1)
        errors = {"squared": np.mean((s - y) ** 2), "cross_entropy": np.logaddexp(0, -y * s).mean()}
        levels = [0.0]
    else:
        predictions, field, errors = s.argmax(axis=1), field.argmax(axis=1), {}
        levels = [k + 0.5 for k in range(s.shape[1] - 1)]
    contours = contourpy.contour_generator(TICKS, TICKS, field.reshape(128, 128))
    return Result(
        predictions=predictions.tolist(),
        e_in={"zero_one": np.mean(predictions != y), **errors},
        boundary=[np.asarray(line).tolist() for level in levels for line in contours.lines(level)],
    )


if __name__ == "__main__":
    config = uvicorn.Config(
        "benchmarks.peer:api",
        workers=int(sys.argv[1]),
        log_level="warning",
        access_log=False,
        timeout_keep_alive=75,
        timeout_worker_healthcheck=60,
    )
    with socket.create_server(("127.0.0.1", 0), backlog=2048) as listener:
        print(f"ready at http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
        if config.workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run(sockets=[listener])
