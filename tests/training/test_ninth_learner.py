"""What it takes to add a learner: a generator, a record, and one entry in a list."""

import json
import shutil
import subprocess
import sys
from typing import Literal

import pytest
from numpy.testing import assert_allclose

from app.training.learners import Logistic, Pla, RegressionClassifier, by_model
from app.training.learners.record import FACTS
from tests.rest import noisy_points
from tests.servers import ROOT

ADALINE = '''
from typing import Literal

from app.training.learners.record import TWO_CLASSES, Single
from app.training.learners.stepwise import Iterative, Rate
from app.work import cost
from linear_lab.course.regression import squared_gradient
from linear_lab.recipes import Call


def adaline(Z, y, w, eta):
    while True:
        w = w - eta * squared_gradient(Z, y, w)
        yield w


class Adaline(Iterative, Single):
    """Descent on the squared error."""

    model: Literal["adaline"] = "adaline"
    eta: Rate = 0.3
    title, task, kind, error, example = "Adaline", "binary", "sign", "squared", TWO_CLASSES

    def algorithm(self, seed):
        return Call(adaline, eta=self.eta)

    def tariff(self, points, terms, rows):
        return cost.descent(points, terms, rows)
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
    shutil.copytree(ROOT / "app", tmp_path / "app")
    for shared in ("linear_lab", "static", "templates"):
        (tmp_path / shared).symlink_to(ROOT / shared)
    (tmp_path / "app/training/learners/adaline.py").write_text(ADALINE)
    table = tmp_path / "app/training/learners/binary.py"
    entry = "from app.training.learners.adaline import Adaline\nBINARY += (Adaline,)\n\n"
    table.write_text(table.read_text().replace("if TYPE_CHECKING:", f"{entry}if TYPE_CHECKING:"))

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
    assert found["replayed"]["functions"][0]["lines"][update["line"]].strip().startswith("w = w -")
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


@pytest.mark.parametrize(
    ("parent", "own", "pair"),
    [
        (Pla, "algorithm", "`algorithm` and `stepper`"),
        (Pla, "stepper", "`algorithm` and `stepper`"),
        (Logistic, "algorithm", "`algorithm` and `stepper`"),
        (RegressionClassifier, "recipe", "`recipe` and `solve`"),
        (RegressionClassifier, "solve", "`recipe` and `solve`"),
    ],
)
def test_a_learner_cannot_export_one_algorithm_and_run_another(parent, own, pair):
    class Named(parent):
        model: Literal["mixed"] = "mixed"

    facts = {fact: getattr(parent, fact) for fact in FACTS}
    mixed = type("Mixed", (Named,), facts | {own: lambda *_: None, "__module__": __name__})
    with pytest.raises(TypeError, match=f"Mixed must state {pair} together"):
        by_model(mixed)
