"""The requests whose answers are recorded: every route, learner and option, and many refusals."""

from itertools import product

import numpy as np

from tests.rest import noisy_points, separable_points

SMALL_VIEW = {"view": {"resolution": 9}}


def rounded(X, y, *_):
    return {"X": X.round(3).tolist(), "y": y.tolist()}


def values(seed, n, inputs):
    random = np.random.default_rng(seed)
    X = random.uniform(-1, 1, (n, inputs))
    return rounded(X, (np.sin(3 * X[:, 0]) + random.normal(0, 0.2, n)).round(3))


TWO, FOUR = rounded(*noisy_points(1, 24)), rounded(*noisy_points(2, 28, 4))
APART = rounded(*separable_points(3, 20))
CURVE, SURFACE = values(4, 12, 1), values(5, 16, 2)
TESTS = {
    "two": rounded(*noisy_points(6, 10)),
    "four": rounded(*noisy_points(7, 12, 4)),
    "values": values(8, 8, 2),
}

DESCENTS = [
    {},
    {"eta": 4, "tolerance": 1e-3, "max_steps": 5000},
    {"optimizer": "normalized-gd", "max_steps": 12},
    {"optimizer": "newton"},
    {"optimizer": "newton", "eta": 8, "max_steps": 4},
    *({"optimizer": "sgd", "order": order} for order in ("random", "cycle", "shuffle")),
]
STARTS = [{"init": "regression"}, {"init": [0.5, -1, 2]}, {"max_steps": 0}]
SQUARES = [{}, {"weight_decay": 0.5}]
PERCEPTRONS = [{}, {"order": "cycle"}, {"order": "random"}, {"eta": 0.3}, {"eta": 1e150}, *STARTS]
LOGISTICS = [
    *(descent | decay for descent, decay in product(DESCENTS, SQUARES)),
    *STARTS,
    {"eta": 100, "weight_decay": 100},
    {"optimizer": "sgd", "eta": 100, "weight_decay": 100},
]
BASES = [
    {"model": "regression-classifier", "weight_decay": 0.1},
    {"model": "pla", "max_steps": 30},
    {"model": "pocket", "max_steps": 30},
    {"model": "logistic", "optimizer": "newton", "weight_decay": 0.1},
    {"model": "logistic", "optimizer": "sgd", "max_steps": 30},
]
OPTIONS = {
    "linear-regression": SQUARES,
    "regression-classifier": SQUARES,
    "pla": PERCEPTRONS,
    "pocket": PERCEPTRONS,
    "logistic": LOGISTICS,
    "multinomial": [*LOGISTICS, {"init": [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0]]}],
    "ova": [{}, {"decision": "hard"}, *({"base": base} for base in BASES)],
    "ovo": [{}, *({"base": base} for base in BASES)],
}
SHARED = [
    {"transform": {"degree": 3}, "max_steps": 25},
    {"transform": {"degree": 0}},
    {"transform": {"degree": 2, "scale": True}, "holdout": 0.3, "seed": 5, "max_steps": 25},
    {"transform": {"terms": ["1", "x1^2", "abs(x1-x2)", "sin(pi*x2)"]}, "max_steps": 25},
    {"view": {"x1": [-2, 3], "x2": [-1, 0.5], "resolution": 5, "field": True}},
    {"view": None, "diagnose": False},
]


def points_for(model):
    if model == "linear-regression":
        return SURFACE, TESTS["values"]
    many = model in ("ova", "ovo", "multinomial")
    return (FOUR, TESTS["four"]) if many else (TWO, TESTS["two"])


def training():
    for model, choices in OPTIONS.items():
        route, (points, test) = f"train/{model}", points_for(model)
        takes_steps = model in ("pla", "pocket", "logistic", "multinomial")
        for options in choices:
            yield route, points | SMALL_VIEW | {"test": test, "seed": 3} | options
            short = {"max_steps": 7} if takes_steps else {}
            if "base" in options or model not in ("ova", "ovo"):
                yield route, points | {"test": test, "view": None, "trace": True} | options | short
        for shared in SHARED:
            kept = {key: shared[key] for key in shared if takes_steps or key != "max_steps"}
            yield route, points | SMALL_VIEW | kept
        yield route, {"X": CURVE["X"], "y": points["y"][:12]} | SMALL_VIEW
        if model != "linear-regression":
            names = [f"class {label}" for label in points["y"]]
            order = ["none", *sorted(set(names), reverse=True)]
            yield route, points | SMALL_VIEW | {"y": names, "classes": order}
            yield route, APART | SMALL_VIEW


def long_runs():
    """Thinned traces, the notes, and runs that stop at the limit on work."""
    bare = {"view": None}
    for steps in (500, 501, 1003):
        yield "train/pla", TWO | bare | {"trace": True, "max_steps": steps}
    yield "train/pocket", TWO | bare | {"trace": True, "max_steps": 2500}
    yield "train/logistic", TWO | bare | {"trace": True, "optimizer": "sgd", "max_steps": 70_001}
    yield "train/pla", APART | bare | {"max_steps": 1}
    yield "train/logistic", APART | bare | {"optimizer": "newton", "tolerance": 1e-4}
    yield "train/logistic", TWO | bare | {"X": (np.array(TWO["X"]) / 100).tolist()}
    yield "train/linear-regression", SURFACE | {"transform": {"terms": ["1", "x1", "2*x1"]}}
    yield "train/pla", TWO | SMALL_VIEW | {"transform": {"terms": ["1", "log(x1+0.99)"]}}
    yield "train/ovo", FOUR
    yield "train/logistic", TWO | {"transform": {"degree": 3}, "optimizer": "newton"}


HYPOTHESES = [
    ({"kind": "regression", "weights": [0.1, 1, -1]}, SURFACE),
    ({"kind": "sign", "weights": [0.1, 1, -1]}, TWO),
    ({"kind": "logistic", "weights": [0.1, -3, 1]}, TWO),
    *(
        ({"kind": kind, "classes": [0, 1, 2, 3], "weights": weights.round(2).tolist()}, FOUR)
        for kind, rows in (("ova-soft", 4), ("ova-hard", 4), ("multinomial", 4), ("ovo", 6))
        for weights in [np.random.default_rng(rows).normal(size=(rows, 3))]
    ),
]


def applying():
    scaling = {"scaling": {"center": [0.1, 0], "half_range": [2, 0.5]}}
    for rule, points in HYPOTHESES:
        body = points | {"hypothesis": rule | {"terms": ["1", "x1", "x2"]}}
        yield "predict", body | {"view": {"resolution": 9, "field": True}}
        yield "predict", body | {"hypothesis": body["hypothesis"] | scaling, "y": None} | SMALL_VIEW
        yield "error-surface", body | {"resolution": 4}
        chosen = {"axes": [2, 1], "weight_decay": 0.5, "aspect": 2, "cover": [[5, 5]]}
        yield "error-surface", body | {"resolution": 3, "row": len(rule) - 2} | chosen
        yield "error-surface", body | {"resolution": 3, "error": "squared", "ranges": [[0, 1]] * 2}
    for points in (TWO, APART):
        yield "best-line", points
        yield "separability", points
        yield "separability", points | {"transform": {"degree": 5}, "classes": [1, -1]}


GENERATORS = {
    "line": {"weights": [0.1, 1, -1], "margin": 0.1},
    "circle": {"weights": [0.5, -1, -2], "margin": 0.05},
    "sine": {},
    "plane": {"weights": [0.1, 0.5, -0.3]},
    "blobs": {"centers": [[0, 0], [1, 1], [0, 1]], "sizes": [1, 2, 3], "spread": 0.1},
    "moons": {"spread": 0.2},
    "xor": {"margin": 0.1},
    "rings": {"spread": 0.01},
    "spiral": {"turns": 2},
    "soft": {"weights": [0, 1, 1]},
    "polynomial": {"weights": [0, 1, -2, 0.5]},
    "coin": {},
    "strips": {},
    "arms": {},
    "collinear": {"weights": [0, 1, 1]},
}


def data():
    yield "datasets", None
    for name, params in GENERATORS.items():
        yield "datasets/generate", {"name": name, "n": 6}
        drawn = {"n": 8, "n_test": 4, "noise": 0.25, "seed": 9, "params": params}
        yield "datasets/generate", {"name": name} | drawn
    table = "height,weight,label\n1.62,54,a\n1.80,81,b\n1.75,NA,b\n1.58,60,A\n"
    for query in (
        "",
        "inputs=weight&target=height",
        "task=classification&target=2",
        "merge_labels=true",
        "preview=true&target=nothing",
        "header=false&skip=1",
        "delimiter=comma&decimal=point&encoding=latin-1",
        "target=nothing",
        "colour=red",
    ):
        yield f"datasets/import?{query}", table
    yield "datasets/import", "a;b\n1,5;2,25\n3,5;4,75\n5,0;1,0\n"
    yield "datasets/import", "  1.0   2.0  -1\n 3.5  4e-1   1\n# a comment\n0 0 1\n"
    yield "datasets/import", "+1 1:0.5 2:1\n-1 2:0.25\n"
    yield "datasets/import", ""


def experiments():
    few = {"trials": 4, "seed": 2}
    line, plane = {"name": "line", "n": 12, "n_test": 20}, {"name": "plane", "noise": 0.2, "n": 9}
    regression = {"learner": {"model": "linear-regression"}}
    for base in BASES:
        on_line = few | {"dataset": line, "learner": base}
        yield "experiments/repeat", on_line | {"per_trial": True, "fits": 2, "first_trial": 3}
        yield "experiments/learning-curve", on_line | {"sizes": [6, 14]}
        yield "experiments/degree-sweep", TWO | {"learner": base, "max_degree": 2, "folds": 3}
        yield "experiments/snooping", TWO | {"learner": base, "transform": {"degree": 2}}
    for model in ("ova", "ovo", "multinomial"):
        blobs = {"dataset": {"name": "blobs", "n": 6, "n_test": 9}, "learner": {"model": model}}
        yield "experiments/repeat", few | blobs
    scaled = {"transform": {"degree": 2, "scale": True}}
    yield "experiments/repeat", few | regression | {"dataset": {"name": "sine", "n": 7}} | scaled
    yield "experiments/repeat", few | regression | {"dataset": plane}
    curve = {"dataset": plane, "sizes": [4, 20], "per_trial": True}
    yield "experiments/learning-curve", few | regression | curve
    sweep = {"max_degree": 4, "first_degree": 1, "scale": True, "good_enough": 0.1, "delta": 0.1}
    yield "experiments/degree-sweep", CURVE | regression | sweep | {"holdout": 0.25}
    warm = {"learner": BASES[2], "warm_start": True, "max_degree": 3, "test": TESTS["two"]}
    yield "experiments/degree-sweep", TWO | warm
    yield "experiments/hat-matrix", CURVE | {"transform": {"degree": 2}}
    yield "experiments/hat-matrix", {"X": [[1, 1], [2, 2], [3, 3]], "y": [1, 2, 4]}
    for degree in (1, 2):
        yield "experiments/shattering", {"X": TWO["X"][:5], "transform": {"degree": degree}}
    search = {"subset_size": 1, "test": TESTS["values"]}
    yield "experiments/snooping", SURFACE | regression | search
    coin = {"dataset": {"name": "coin", "n": 10, "n_test": 10}, "learner": BASES[0]}
    yield "experiments/snooping-repeat", few | coin | {"per_trial": True}


def lessons():
    yield "lessons", None
    yield "lessons/catalog?lang=zh-Hans", None
    for name in ("fit-or-truth", "leverage", "too-correct", "pocket", "one-versus-all", "circle"):
        for step in (0, 1, 2):
            yield "lessons/measure", {"lesson": name, "step": step, "sample": step // 2}
    yield "lessons/measure", {"lesson": "nothing"}
    yield "lessons?lang=fr", None


def refusals():
    for change in (
        {"eta": 0},
        {"eta": "1", "seed": -1, "order": "shuffle"},
        {"optimizer": "gd"},
        {"model": "pocket"},
        {"learner": {}},
        {"max_steps": 10**7},
        {"init": [1, 2]},
        {"init": [1e300, 0, 0]},
        {"y": [1] * 24},
        {"y": [1, 2]},
        {"y": FOUR["y"][:24]},
        {"X": [[1], *TWO["X"][1:]]},
        {"transform": {"degree": 21}},
        {"transform": {"degree": 1, "terms": ["1"]}},
        *({"transform": {"terms": [term]}} for term in ("x3", "2x1", "x1+", "log(x1)")),
        {"test": TESTS["four"]},
        {"test": TESTS["two"], "holdout": 0.5},
        {"view": {"x1": [1, 0]}},
    ):
        yield "train/pla", TWO | change
    yield "train/ova", FOUR | {"base": {"model": "multinomial"}}
    yield "train/ovo", FOUR | {"base": {"model": "pla", "init": [1], "eta": 2}}
    yield "train/ovo", FOUR | {"base": {"model": "pla", "weight_decay": 1}}
    yield "train/linear-regression", SURFACE | {"classes": [1, 2]}
    yield "train/logistic", "{not json"
    yield "train/logistc", TWO
    yield "train/pla", None
    yield "predict", TWO | {"hypothesis": {"kind": "sign", "terms": ["1"], "weights": [1, 2]}}
    yield "best-line", FOUR
    yield "datasets/generate", {"name": "blobs", "params": {"centers": [[0, 0]] * 21}}
    yield "datasets/generate", {"name": "polynomial", "params": {"weights": [0] * 22}}
    yield "datasets/generate", {"name": "line", "params": {"margin": 1, "weights": [0, 1, 0]}}
    yield "datasets/generate", {"name": "coin", "noise": 2}
    yield "experiments/repeat", {"dataset": {"name": "sine"}, "learner": {"model": "pla"}}
    yield "experiments/repeat", {"dataset": {"name": "line"}, "learner": {"model": "svm"}}
    huge = {"dataset": {"name": "blobs", "n": 100_000}, "transform": {"degree": 20}}
    newton = {"learner": {"model": "multinomial", "optimizer": "newton"}}
    yield "experiments/repeat", huge | newton
    yield "experiments/repeat", huge | {"learner": {"model": "ova"}, "transform": {"degree": 20}}


def ordinary():
    for group in (training, long_runs, applying, data, experiments, lessons, refusals):
        yield from group()


def cut_short():
    """For a server with 0.02 s of work, where each must stop at the same step as it did."""
    endless = {"max_steps": 10**6}
    descents = [{"tolerance": 0, "eta": 0.01} | descent for descent in (DESCENTS[0], DESCENTS[5])]
    descents.append({"optimizer": "newton", "tolerance": 0, "eta": 0.001})
    for options in ({"order": "cycle"}, {"order": "random"}):
        for model in ("pla", "pocket"):
            yield f"train/{model}", TWO | {"view": None} | endless | options
    for options in descents:
        yield "train/logistic", TWO | {"view": None} | endless | options
        yield "train/multinomial", FOUR | {"view": None} | endless | options
        base = {"base": {"model": "logistic", "init": "regression"} | endless | options}
        yield "train/ovo", FOUR | {"view": None} | base
    yield "train/pocket", TWO | {"view": None, "trace": True} | endless
    many = {"dataset": {"name": "line", "n": 20}, "learner": {"model": "pla"}, "trials": 9999}
    yield "experiments/repeat", many
    yield "experiments/learning-curve", many | {"sizes": [10, 30]}
    yield "experiments/degree-sweep", TWO | {"learner": {"model": "logistic"}}
