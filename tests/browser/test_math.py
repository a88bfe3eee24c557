"""The browser evaluates a hypothesis exactly as the server does."""

import numpy as np
import pytest

TERMS = [
    "1",
    "x1",
    "-x2^2",
    "2^x1^2",
    "abs(x1-x2)/3",
    "sqrt(exp(x1))*log(x2+9)",
    "sin(pi*x1)-cos(x2)",
]
LEARNERS = [
    ("linear-regression", {}, 3),
    ("pocket", {}, 2),
    ("logistic", {"max_steps": 20}, 2),
    ("ova", {"decision": "hard", "base": {"model": "regression-classifier"}}, 3),
    ("ova", {}, 4),
    ("ovo", {}, 5),
    ("multinomial", {}, 4),
]

ASSESS = """(errors, [model, points]) => {
    const {scores, ...rest} = errors.assess(model, points);
    return rest;
}"""
WINNERS_IN_PICTURE = """(picture, [model, places]) => {
    const context = document.createElement("canvas").getContext("2d");
    const {regions} = picture.pictureOf(model, {x1: [-1, 1], x2: [-1, 1]}, 2);
    const enlarged = place => place.map(value => value * 1e3);
    const outline = rings => rings.map(ring => `M${ring.map(enlarged).join("L")}Z`).join("");
    const holds = place => ({kind, rings}) => kind !== "tie" &&
        context.isPointInPath(new Path2D(outline(rings)), ...enlarged(place), "evenodd");
    return places.map(place => regions.find(holds(place))?.label ?? null);
}"""


def test_predictions_errors_and_regions_agree_with_the_server_for_every_kind(lab, client):
    rng = np.random.default_rng(0)
    for model, options, classes in LEARNERS:
        X, fresh = rng.uniform(-1, 1, (30, 2)).tolist(), rng.uniform(-1, 1, (300, 2)).tolist()
        y, labels = (np.arange(30) % classes).tolist(), (np.arange(300) % classes).tolist()
        body = {"X": X, "y": y, "transform": {"terms": TERMS, "scale": True}, **options}
        trained = client.post(f"/api/v1/train/{model}", json=body).json()
        request = {"hypothesis": trained["hypothesis"], "X": fresh, "y": labels}
        known = client.post("/api/v1/predict", json=request).json()

        found = lab.call("math/errors.js", ASSESS, [trained, {"X": fresh, "y": labels}])
        predictions = [np.array(side["predictions"], dtype=float) for side in (found, known)]
        np.testing.assert_allclose(*predictions, rtol=1e-9)
        assert found["errors"] == pytest.approx(known["errors"], rel=1e-9)
        if model != "linear-regression":
            drawn = lab.call("math/picture.js", WINNERS_IN_PICTURE, [trained, fresh])
            assert np.mean(np.array(drawn) == np.array(known["predictions"])) > 0.98


def test_extreme_scores_stay_finite_and_decide_by_score(lab):
    def assess(kind, weights, classes):
        model = {
            "hypothesis": {"kind": kind, "terms": ["1"], "weights": weights, "classes": classes},
            "postfix": [[1]],
        }
        return lab.call("math/errors.js", ASSESS, [model, {"X": [[0, 0]], "y": [1]}])

    assert assess("logistic", [-800], [0, 1])["errors"]["cross_entropy"] == 800
    assert assess("sign", [0], [0, 1])["predictions"] == [0]
    for scores in ([-900, -800, -1000], [40, 50, -5]):
        rows = [[score] for score in scores]
        assert assess("ova-soft", rows, [0, 1, 2])["predictions"] == [1]
        assert assess("multinomial", rows, [0, 1, 2])["errors"]["cross_entropy"] == pytest.approx(
            0, abs=1e-4
        )


def test_polynomial_terms_are_named_in_the_servers_order(lab, client):
    for inputs in (1, 2):
        body = {"X": [[0.5] * inputs], "y": [1], "transform": {"degree": 5}, "view": None}
        terms = client.post("/api/v1/train/linear-regression", json=body).json()["hypothesis"][
            "terms"
        ]
        assert (
            lab.call("math/terms.js", "(terms, d) => terms.polynomialTerms(5, d)", inputs) == terms
        )


def test_terms_are_prettified_without_changing_their_meaning(lab):
    written = {
        "x1^2*x2^10": "x₁²x₂¹⁰",
        "abs(x1 - x2)": "|x₁−x₂|",
        "sin(pi*x1)": "sin(πx₁)",
        "x1^2.5": "x₁^2.5",
        "x1^2^3": "x₁^2^3",
        "1/x1*x2": "1/x₁·x₂",
        "x1*2": "x₁·2",
    }
    assert lab.call(
        "format.js", "(format, terms) => terms.map(format.formatTerm)", list(written)
    ) == list(written.values())


def test_conics_are_named_from_their_weights(lab):
    # Weights of 1, x1, x2, x1², x1·x2, x2².
    conics = [
        ([0.1, 0.6, -0.4, -1, 0, -1], "circle"),
        ([-1, 0, 0, 1, 1, 1], "ellipse"),
        ([-1, 0, 0, 0, 1, 0], "hyperbola"),
        ([0, 0, -1, 1, 0, 0], "parabola"),
        ([0, 1, -1, 0.1, 0.6, 0.9], "parabola"),
        ([0, 0, 0, 1, 0, -1], "lines"),
        ([-0.25, 0, 0, 1, 0, 0], "lines"),
        ([0.01, 0.2, 0, 1, 0, 0], "line"),
        ([1, 1, 0, 0, 0, 0], "line"),
        ([0.09, 0.6, 0, 1, 0, 2], "point"),
        ([1, 0, 0, 1, 0, 0], "empty"),
        ([-0.6, 0, 0, -1, 0, -2], "empty"),
    ]
    name = """(conic, all) => all.map(weights =>
        conic.conicOf({kind: "sign", terms: "1 x1 x2 x1^2 x1*x2 x2^2".split(" "), weights}))"""
    assert lab.call("math/conic.js", name, [weights for weights, _ in conics]) == [
        kind for _, kind in conics
    ]
