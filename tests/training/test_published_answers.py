"""Public data sets whose answers are known, through REST."""

import csv
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.rest import codes, train, weights

NEWTON = {"optimizer": "newton"}


def columns(file, *names):
    with file.open() as text:
        rows = [[row[name] for name in names] for row in csv.DictReader(text)]
    return np.array([row for row in rows if "NA" not in row and "" not in row])


@pytest.mark.parametrize(
    ("decay", "mistakes", "e_out"), [(0, 1, 0.084), (0.1, 1, 0.056), (1000, 13, 0.436)]
)
def test_caltech_homework(client, reference_data, decay, mistakes, e_out):
    inside, outside = (np.loadtxt(reference_data / name) for name in ("in.dta", "out.dta"))
    terms = ["1", "x1", "x2", "x1^2", "x2^2", "x1*x2", "abs(x1-x2)", "abs(x1+x2)"]
    test = {"X": outside[:, :2].tolist(), "y": outside[:, 2].tolist()}
    options = {"test": test, "transform": {"terms": terms}, "weight_decay": decay}
    result = train(client, "regression-classifier", inside[:, :2], inside[:, 2], **options)
    assert result["e_in"]["zero_one"] == pytest.approx(mistakes / 35)
    assert result["e_out"]["zero_one"] == pytest.approx(e_out)


@pytest.mark.parametrize(
    ("name", "degree", "digits"), [("Filip", 10, 12), ("Pontius", 2, 11), ("Wampler1", 5, 8)]
)
def test_nist_certified_coefficients(client, reference_data, name, degree, digits):
    file = reference_data / f"{name}.dat"
    certified = [float(value) for value in re.findall(r"\n +B\d+ +(\S+)", file.read_text())]
    y, x = np.loadtxt(file, skiprows=60).T
    result = train(client, "linear-regression", x, y, transform={"degree": degree})
    assert_allclose(weights(result), certified, rtol=10.0**-digits)
    assert codes(result) == []


def test_exam_scores_need_scaling_only_at_a_chosen_rate(client, reference_data):
    table = np.loadtxt(reference_data / "ex2data1.txt", delimiter=",")
    X, y, least = table[:, :2], table[:, 2], 0.203498
    newton = train(client, "logistic", X, y, **NEWTON)
    assert_allclose(weights(newton), [-25.1613, 0.206232, 0.201472], rtol=1e-5)
    assert newton["e_in"]["cross_entropy"] == pytest.approx(least, abs=1e-6)
    assert (newton["stopped"], codes(newton)) == ("converged", [])
    scaled = train(client, "logistic", X, y, transform={"scale": True}, max_steps=20_000)
    assert scaled["e_in"]["cross_entropy"] == pytest.approx(least, abs=1e-6)
    by_default = train(client, "logistic", X, y, max_steps=20_000)
    assert_allclose(weights(by_default), weights(newton), rtol=1e-4)
    unscaled = train(client, "logistic", X, y, eta=1, max_steps=20_000)
    assert unscaled["e_in"]["cross_entropy"] > least + 0.1
    assert "unscaled_inputs" in codes(unscaled)


def test_iris(client, reference_data):
    rows = columns(reference_data / "iris.csv", "petal_length", "petal_width", "species")[50:]
    result = train(client, "logistic", rows[:, :2].astype(float), rows[:, 2], **NEWTON)
    assert_allclose(weights(result), [-45.2723, 5.75453, 10.4467], rtol=1e-5)


def test_penguins(client, reference_data):
    file = reference_data / "penguins.csv"
    flipper, mass = columns(file, "flipper_length_mm", "body_mass_g").astype(float).T
    line = train(client, "linear-regression", flipper, mass)
    assert_allclose(weights(line), [-5780.831, 49.68557], rtol=1e-6)
    rows = columns(file, "bill_length_mm", "flipper_length_mm", "species")
    species = train(client, "multinomial", rows[:, :2].astype(float), rows[:, 2], **NEWTON)
    assert species["e_in"]["cross_entropy"] == pytest.approx(0.114223, abs=1e-6)
    assert species["stopped"] == "converged"


def test_ripleys_synthetic_data(client, reference_data):
    inside, outside = (
        np.loadtxt(reference_data / f"synth.{end}", skiprows=1) for end in ("tr", "te")
    )
    test = {"X": outside[:, :2].tolist(), "y": outside[:, 2].tolist()}
    result = train(client, "logistic", inside[:, :2], inside[:, 2], test=test, **NEWTON)
    assert (result["e_in"]["zero_one"], result["e_out"]["zero_one"]) == (0.136, 0.114)


def test_fourclass(client, reference_data):
    lines = [
        line.split() for line in (reference_data / "fourclass_scale.txt").read_text().splitlines()
    ]
    cells = [dict(cell.split(":") for cell in line[1:]) for line in lines]
    X = [[float(row.get(index, 0)) for index in "12"] for row in cells]
    result = train(client, "regression-classifier", X, [int(line[0]) for line in lines])
    assert_allclose(weights(result), [-0.296954, 0.946673, -0.289794], atol=1e-6)


def test_tunisian_temperatures(client, reference_data):
    text = (reference_data / "Temp_Tunisie.csv").read_text("latin-1").replace(",", ".")
    january, july = np.loadtxt(text.splitlines()[1:], delimiter=";", usecols=(1, 7)).T
    result = train(client, "linear-regression", january, july)
    assert_allclose(weights(result), [29.58892, -0.198883], rtol=1e-5)
