"""What it takes to add a learner: a generator, a record, and one entry in a list."""

import json
import shutil
import subprocess
import sys
from itertools import islice
from typing import Literal

import numpy as np
import pytest
from numpy.testing import assert_allclose

import linear_lab as ll
from app.kernels.engine import Kernels
from linear_lab import course
from linear_lab.estimators.models import BinaryLinear
from linear_lab.fit import Points, fit
from linear_lab.fit.algorithms import Partial
from linear_lab.fit.learners import Pla, by_model
from linear_lab.fit.learners.base import Stepwise
from linear_lab.model.features import polynomial
from tests.rest import noisy_points
from tests.servers import ROOT

ADALINE = '''
from typing import Literal

from linear_lab.course.regression import squared_gradient
from linear_lab.fit.algorithms import Partial
from linear_lab.fit.learners.base import TWO_CLASSES, Rate, Stepwise


WHOLE = 1.0


def adaline(Z, y, w, eta, *, share_of_the_gradient_to_follow, bias=0):
    while True:
        w -= eta * share_of_the_gradient_to_follow * WHOLE * squared_gradient(Z, y, w) + bias
        yield w


class Adaline(Stepwise):
    """Descent on the squared error."""

    model: Literal["adaline"] = "adaline"
    eta: Rate = 0.3
    title, task, kind, error, example = "Adaline", "binary", "sign", "squared", TWO_CLASSES

    def algorithm(self, seed):
        return Partial(adaline, self.eta, share_of_the_gradient_to_follow=1)
'''
CLIENT = """
import json, sys
import numpy as np
from fastapi.testclient import TestClient
from app.server import create_app

client, points = TestClient(create_app()), json.load(sys.stdin)
ask = lambda route, **body: client.post(f"/api/v1/{route}", json=body).raise_for_status().json()
source = ask("learners/source", learner={"model": "adaline"})
names = {name: np.array(values) for name, values in points.items()}
exec(source["definitions"] + "\\n" + source["run"], names)
print(json.dumps({
    "trained": ask("train/adaline", **points, trace=True),
    "wrapped": ask("train/ovo", **points, base={"model": "adaline"}),
    "oracle": ask("train/regression-classifier", **points),
    "replayed": ask("learners/replay", **points, learner={"model": "adaline"}, steps=[8]),
    "exported": names["w"].tolist(),
    "listed": client.get("/api/v1/learners").json(),
    "page": client.get("/").text,
}))
"""


def test_a_ninth_learner_trains_is_listed_and_is_exported(tmp_path):
    shutil.copytree(ROOT / "linear_lab", tmp_path / "linear_lab")
    for shared in ("app", "static", "templates"):
        (tmp_path / shared).symlink_to(ROOT / shared)
    (tmp_path / "linear_lab/fit/learners/adaline.py").write_text(ADALINE)
    table = tmp_path / "linear_lab/fit/learners/__init__.py"
    listed = table.read_text().replace("LEARNERS = by_model(", "LEARNERS = by_model(Adaline, ")
    table.write_text(f"from linear_lab.fit.learners.adaline import Adaline\n{listed}")

    X, y = noisy_points(0, 30)
    points = json.dumps({"X": X.tolist(), "y": y.tolist()})
    command = [sys.executable, "-c", CLIENT]
    printed = subprocess.check_output(command, cwd=tmp_path, input=points, text=True)
    found = json.loads(printed.splitlines()[-1])

    best = found["oracle"]["hypothesis"]["weights"]
    assert_allclose(found["trained"]["hypothesis"]["weights"], best)
    assert_allclose(found["wrapped"]["hypothesis"]["weights"], [best])
    assert_allclose(found["exported"], best)
    assert found["trained"]["trace"]["e_in"][-1] == pytest.approx(
        found["oracle"]["e_in"]["squared"]
    )
    _, update, _ = found["replayed"]["steps"]["8"]
    assert found["replayed"]["functions"][0]["lines"][update["line"]].strip().startswith("w -= ")
    trace = found["trained"]["trace"]
    assert_allclose(update["writes"][0]["value"], trace["weights"][trace["step"].index(8)], 1e-5)
    (record,) = (each for each in found["listed"] if each["model"] == "adaline")
    assert record["defaults"] == {"max_steps": 1000, "init": "zero", "eta": 0.3}
    assert "def adaline(" in record["source"]
    assert '"adaline"' in found["page"]


def test_a_learner_cannot_inherit_what_it_says_about_itself():
    class Averaged(Pla):
        model: Literal["averaged"] = "averaged"
        title = "Averaged perceptron"

    with pytest.raises(TypeError, match="Averaged must state its own task, kind, error, example"):
        by_model(Averaged)
    with pytest.raises(TypeError, match="must state its own model"):
        by_model(Pla, Pla)


def test_a_learner_that_names_an_unknown_error_is_refused():
    class Hinge(Pla):
        model: Literal["hinge"] = "hinge"
        title, task, kind, error, example = "Hinge", "binary", "sign", "hinge", {}

    with pytest.raises(TypeError, match="The error of Hinge must be one of"):
        by_model(Hinge)


def test_a_learner_that_extends_another_runs_its_own_algorithm_and_no_inherited_kernel():
    class Kept(Pla):
        model: Literal["kept"] = "kept"

        def algorithm(self, seed):
            return Partial(course.pocket)

    X, y = noisy_points(0, 30)
    points = Points(X, (y + 1) // 2, 2)
    result = fit(Kept(max_steps=50), points, polynomial(1, 2), engine=Kernels())
    *_, best = islice(course.pocket(course.phi(X, 1), y, np.zeros(3)), 50)
    assert_allclose(result.rule.weights[0], best)


def test_compare_says_that_it_does_not_know_a_new_learner():
    class Still(Stepwise):
        model: Literal["still"] = "still"

        def algorithm(self, seed):
            return Partial(course.pla)

    class Estimator(BinaryLinear, learner=Still):
        pass

    with pytest.raises(TypeError, match="only the course's algorithms"):
        ll.compare(Estimator(), *noisy_points(0, 10), [[0, 0, 0]])
