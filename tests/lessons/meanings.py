"""What a reader takes each lesson's numbers, phrases and answers to mean, in terms of `Facts`.

`f` is the screen. Only where a sentence names another run is that run trained.
"""

import numpy as np
from scipy.special import expit, softmax

LINE, SOFT = [0.1, 0.5], [-0.4, 2.4, 3.2]


def descent(f, eta, steps, **options):
    return f.by("logistic", eta=eta, max_steps=steps, **options)


def gap(f, eta):
    return descent(f, eta, 100).entropy - f.best.entropy


def steps_to_halt(f):
    return f.steps if f.wrong == 0 else np.inf


def from_best(f):
    return np.linalg.norm(f.w - f.best.w)


def curve(f, name, at):
    return f.experiment[name]["squared"]["mean"][at]


def sweep(f, name):
    return np.array(f.experiment[name]["zero_one"])


def side(f, which, name):
    return f.experiment[which][name]["zero_one"]


def on_terms(f, *terms):
    return f.but(transform={"terms": list(terms)})


def of_degree(f, degree):
    return f.but(transform={"degree": degree})


def added_margins(f):
    return (f.y * (f.Z @ f.before_adding.w))[f.is_added]


def least_squares(f):
    return np.linalg.lstsq(f.Z, f.y)[0]


def harm(f):
    return f.on_test_points.error - f.before_adding.on_test_points.error


EVERYWHERE = {
    "n": lambda f: f.n,
    "terms": lambda f: len(f.powers),
    "wrong": lambda f: f.wrong,
    "error": lambda f: f.error,
    "zero_one": lambda f: f.error,
    "steps": lambda f: f.steps,
    "taken": lambda f: f.steps,
    "slope": lambda f: f.slope,
    "classes": lambda f: len(f.classes),
}
# "name@2" is the meaning at step 2 alone.
NUMBERS = {
    "fit-or-truth": {
        "fit_in": lambda f: f.squared,
        "fit_out": lambda f: f.on_test_points.squared,
        "truth_in": lambda f: f.but(weights=LINE).squared,
        "truth_out": lambda f: f.but(weights=LINE).on_test_points.squared,
        "rank": lambda f: f.rank,
        "w1": lambda f: f.w[1],
        "w2": lambda f: f.w[2],
    },
    "leverage": {
        "far": lambda f: f.leverages[f.X.argmax()],
        "least": lambda f: f.leverages.min(),
        "trace": lambda f: f.rank,
        "left": lambda f: f.n - f.rank,
        "with_one": lambda f: np.sum(f.y - f.scores),
        "with_x": lambda f: f.X[:, 0] @ (f.y - f.scores),
    },
    "learning-curve": {
        "first": lambda f: f.experiment["sizes"][0],
        "last": lambda f: f.experiment["sizes"][-1],
        "first_in": lambda f: curve(f, "e_in", 0),
        "last_in": lambda f: curve(f, "e_in", -1),
        "last_out": lambda f: curve(f, "e_out", -1),
        "fresh_out": lambda f: curve(f, "e_out", 0),
        "same_out": lambda f: curve(f, "e_out_same_inputs", 0),
        "theory_out": lambda f: 0.04 * (1 + len(f.powers) / f.experiment["sizes"][0]),
        "variance": lambda f: f.screen["dataset"]["noise"] ** 2,
        "weights": lambda f: len(f.powers),
    },
    "too-correct": {
        "before": lambda f: f.before_adding.wrong,
        "after@1": lambda f: f.wrong,
        "after": lambda f: f.by("regression-classifier").wrong,
        "squared": lambda f: f.squared,
        "logistic_wrong": lambda f: f.wrong,
    },
    "warm-start": {
        "steps_allowed": lambda f: f.by("pla").steps,
        "cold_steps": lambda f: steps_to_halt(f.by("pla")),
        "warm_steps@1": lambda f: steps_to_halt(f.by("pla", init="regression")),
        "warm_steps": steps_to_halt,
        "updates": lambda f: f.steps,
        "start_wrong": lambda f: f.by("regression-classifier").wrong,
    },
    "probabilities": {
        "off": lambda f: np.mean(abs(expit(f.scores) - expit(f.Z @ SOFT))),
        "truth_error": lambda f: f.but(weights=SOFT).error,
        "entropy": lambda f: f.entropy,
        "truth_entropy": lambda f: f.but(weights=SOFT).entropy,
        "typical": lambda f: np.prod(expit(f.y * f.scores) ** (1 / f.n)),
    },
    "learning-rate": {
        "lowest": lambda f: f.best.entropy,
        "steps": lambda f: descent(f, 0.1, 100).steps,
        "small_gap": lambda f: gap(f, 0.1),
        "medium_gap": lambda f: gap(f, 4),
        "large_gap": lambda f: gap(f, 50),
        "error": lambda f: f.entropy,
        "uphill": lambda f: f.uphill,
    },
    "step-length": {
        "even_far": from_best,
        "far": from_best,
        "scaled_far": lambda f: from_best(descent(f, 4, 200)),
    },
    "bowl": {
        "lowest": lambda f: f.but(weights=least_squares(f).tolist()).squared,
        "descended": lambda f: f.squared,
        "far": lambda f: np.linalg.norm(f.w - least_squares(f)),
        "uphill": lambda f: f.uphill,
    },
    "outliers": {
        "squares_before": lambda f: (
            f.before_adding.by("regression-classifier").on_test_points.error
        ),
        "squares_after": lambda f: f.on_test_points.error,
        "logistic_before": lambda f: f.before_adding.best.on_test_points.error,
        "logistic_after": lambda f: f.on_test_points.error,
        "squares_pull": lambda f: max(2 * abs(added_margins(f.by("regression-classifier")) - 1)),
        "logistic_pull": lambda f: max(expit(-added_margins(f.best))),
    },
    "separable": {
        "first": lambda f: descent(f, 4, 100).length,
        "second": lambda f: descent(f, 4, 1000).length,
        "third": lambda f: f.length,
        "length": lambda f: f.length,
        "decay": lambda f: f.learner.get("weight_decay", 0),
    },
    "error-bounds": {
        "below": lambda f: np.sum(~f.is_right & (np.logaddexp(0, -f.y * f.scores) < 1)),
        "scaled": lambda f: f.entropy / np.log(2),
        "omega": lambda f: np.sqrt(8 / f.n * np.log(4 * (2 * f.n) ** len(f.powers) / 0.05)),
        "pla_error": lambda f: f.by("pla").error,
        "squares_error": lambda f: f.by("regression-classifier").error,
        "logistic_error": lambda f: descent(f, 4, 200).error,
    },
    "pocket": {
        "last": lambda f: f.error,
        "kept": lambda f: f.by("pocket", max_steps=490).error,
        "kept_wrong": lambda f: f.wrong,
        "fewest": lambda f: f.best_line(),
    },
    "sgd": {
        "sgd_reads": lambda f: 1000,
        "sgd_error@1": lambda f: descent(f, 0.1, 1000, optimizer="sgd").entropy,
        "sgd_error": lambda f: f.entropy,
        "batch_reads": lambda f: 2 * f.n,
        "batch_error": lambda f: descent(f, 4, 2).entropy,
        "patient_reads": lambda f: descent(f, 4, 200).steps * f.n,
        "patient_error": lambda f: descent(f, 4, 200).entropy,
    },
    "one-versus-all": {
        "claims": lambda f: np.sum(f.w[:, 0] > 0),
        "unclaimed": lambda f: f.share_claimed_by(0),
        "contested": lambda f: 1 - f.share_claimed_by(0, 1),
        "undecided": lambda f: 1 - f.share_claimed_by(1),
        "centre": lambda f: expit(f.w[:, 0]).sum(),
        "least": lambda f: expit(f.scores).sum(axis=1).min(),
        "most": lambda f: expit(f.scores).sum(axis=1).max(),
        "total": lambda f: softmax(f.scores, axis=1).sum(axis=1).max(),
    },
    "vanishing-class": {
        "small": lambda f: np.sum(f.labels == 1),
        "rest": lambda f: np.sum(f.labels != 1),
        "ova_found@1": lambda f: np.sum(f.is_right[f.labels == 1]),
        "ovo_found": lambda f: np.sum(f.is_right[f.labels == 1]),
        "found": lambda f: f.by_class(np.sum),
        "sizes": lambda f: f.by_class(len),
    },
    "tournament": {
        "tied": lambda f: f.share_tied,
        "duels": lambda f: len(f.w),
        "each": lambda f: round(2 * f.n / len(f.classes)),
    },
    "circle": {"line_wrong": lambda f: f.error},
    "conics": {"w": lambda f: f.w, "centre": lambda f: -f.w[1:3] / f.w[3] / 2},
    "digits": {
        "ink_error": lambda f: on_terms(f, "1", "x1").error,
        "mirror_error": lambda f: on_terms(f, "1", "x2").error,
        "both_error": lambda f: of_degree(f, 1).error,
    },
    "overfitting": {
        "curve_in": lambda f: f.error,
        "curve_out": lambda f: f.on_test_points.error,
        "line_in": lambda f: of_degree(f, 1).error,
        "line_out": lambda f: of_degree(f, 1).on_test_points.error,
        "weights": lambda f: len(f.powers),
    },
    "choosing-degree": {
        "by_in": lambda f: sweep(f, "e_in").argmin(),
        "by_out": lambda f: sweep(f, "e_out").argmin(),
        "tempting_in": lambda f: sweep(f, "e_in").min(),
        "tempting_out": lambda f: sweep(f, "e_out")[sweep(f, "e_in").argmin()],
        "best_out": lambda f: sweep(f, "e_out").min(),
        "line_in": lambda f: of_degree(f, 1).error,
        "circle_in": lambda f: of_degree(f, 2).error,
    },
    "shattering": {"labellings": lambda f: 2**f.n, "realised": lambda f: f.experiment["realised"]},
    "snooping": {
        "tried": lambda f: len(f.experiment["subsets"]),
        "weights": lambda f: len(f.experiment["subsets"][0]),
        "picked_in": lambda f: side(f, "snooped", "e_in"),
        "picked_out": lambda f: side(f, "snooped", "e_out"),
        "fixed_in": lambda f: side(f, "fixed", "e_in"),
        "fixed_out": lambda f: side(f, "fixed", "e_out"),
    },
}


def is_ellipse(f):
    constant, *squares = f.w
    return all(constant * square < 0 for square in squares) and squares[0] != squares[1]


PHRASES = {
    "No line has smaller squares": lambda f: np.allclose(f.Z.T @ (f.y - f.scores), 0),
    "These {n} points come from this line": lambda f: list(f.w) == LINE,
    "the fit is a plane": lambda f: f.is_line and f.X.shape[1] == 2,
    "all points lie on one line": lambda f: f.rank == 2,
    "These points are not on one line": lambda f: f.rank == 3,
    "A line is fitted": lambda f: f.is_line and not f.is_by_hand,
    "Drag the far point up": lambda f: f.leverages.argmax() == f.X.argmax(),
    "With three points": lambda f: f.n == 3,
    "find the right angle": lambda f: f.n == 3,
    "Mean E_in **rises**": lambda f: curve(f, "e_in", 0) < curve(f, "e_in", -1),
    "It climbs towards": lambda f: curve(f, "e_in", 0) < curve(f, "e_in", -1),
    "then the plane tilts wildly": lambda f: f.is_line,
    "Can correctly classified points hurt?": lambda f: all(added_margins(f) > 0),
    "The far ones would score much more": lambda f: max(added_margins(f)) > 1,
    "Logistic regression, the next lecture": lambda f: f.model == "logistic",
    "watch the run from zero": lambda f: f.model == "pla" and "init" not in f.learner,
    "This is the run from w_LIN": lambda f: f.learner.get("init") == "regression",
    "the head start **loses**": lambda f: f.steps > f.by("pla").steps,
    "The learned probabilities": lambda f: not f.is_by_hand,
    "this run has not arrived": lambda f: not f.is_by_hand and not f.has_halted,
    "No step went uphill": lambda f: f.uphill == 0,
    "No step of this run goes uphill": lambda f: f.uphill == 0,
    "Least squares is pulled away": lambda f: f.model == "regression-classifier" and harm(f) > 0,
    "hardly notices them": lambda f: f.model == "logistic" and abs(harm(f)) < 0.01,
    "With η = 4 the slope has faded": lambda f: f.learner.get("eta") == 4 and f.slope < 0.01,
    "watch the boundary shiver": lambda f: not f.has_halted and f.model == "logistic",
    "A line can separate these": lambda f: f.is_separable,
    "No line separates these": lambda f: not f.is_separable,
    "No point is wrong": lambda f: f.wrong == 0,
    "the band of doubt": lambda f: f.is_separable,
    "there is no minimum": lambda f: f.is_separable and not f.learner.get("weight_decay"),
    "settles it": lambda f: not f.is_separable and not f.learner.get("weight_decay"),
    "see the line thrash": lambda f: not f.is_separable,
    "**Pocket** makes the same updates": lambda f: f.model == "pocket",
    "two passes’ worth": lambda f: 2 * f.n == 1000,
    "Both are hatched": lambda f: f.learner.get("decision") == "hard",
    "this **soft** rule decides everywhere": lambda f: f.learner.get("decision") != "hard",
    "With **hard** decisions": lambda f: f.learner.get("decision") == "hard",
    "**One versus one** finds": lambda f: f.model == "ovo",
    "inside the hatched area": lambda f: f.share_tied > 0,
    "The ○ lie inside a circle": lambda f: on_terms(f, "1", "x1^2", "x2^2").is_separable,
    "the rule that made the labels": lambda f: all(f.y * (0.6 - np.sum(f.X**2, axis=1)) > 0),
    "plain PLA halts": lambda f: f.model == "pla" and f.has_halted,
    "draw this circle": lambda f: list(f.w) == [0.6, -1, -1],
    "positive everywhere": lambda f: f.view_scores.min() > 0,
    "draws an **ellipse**": is_ellipse,
    "draws a **hyperbola**": lambda f: f.w[1] * f.w[2] < 0,
    "These draw a circle": lambda f: f.w[3] == f.w[5] and f.w[4] == 0,
    "is a handwritten 0": lambda f: f.n == 360,
    "The line gets only": lambda f: f.is_line and f.w.ndim == 1,
    "quadratic curves fit": lambda f: len(f.powers) == 6,
    "These lie on one curve of the model": lambda f: f.rank < len(f.powers),
    "Click an impossible labelling": lambda f: f.experiment["impossible"],
    "**squared** E_in is never higher": lambda f: all(np.diff(f.experiment["e_in"]["squared"]) < 0),
    "it does rise somewhere": lambda f: any(np.diff(sweep(f, "e_in")) > 0),
    "on this sample it does not": lambda f: all(np.diff(sweep(f, "e_in")) <= 0),
    "Both have three weights": lambda f: (
        not f.screen["experiment"] or len(f.experiment["subsets"][0]) == 3
    ),
}


def snooping_answer(f):
    if side(f, "snooped", "e_in") >= side(f, "fixed", "e_in"):
        return 2
    return int(side(f, "snooped", "e_out") < side(f, "fixed", "e_out") - 0.06)


def too_correct_answer(f):
    learned = f.by("regression-classifier")
    return {0: 0, 1: 1, -1: 2}[np.sign(learned.wrong - learned.before_adding.wrong)]


def sgd_answer(f):
    return int(descent(f, 0.1, 1000, optimizer="sgd").entropy > descent(f, 4, 2).entropy)


# The index of the right choice.
ANSWERS = {
    "fit-or-truth": lambda f: 1,
    "leverage": lambda f: 2 if f.leverages.argmax() == f.X.argmax() else None,
    "learning-curve": lambda f: 2 * (curve(f, "e_in", -1) > curve(f, "e_in", 0)),
    "too-correct": too_correct_answer,
    "warm-start": lambda f: 1 + np.sign(f.by("pla", init="regression").steps - f.by("pla").steps),
    "probabilities": lambda f: 1,
    "learning-rate": lambda f: np.argmin([gap(f, eta) for eta in (0.1, 4, 50)]),
    "step-length": lambda f: 0,
    "bowl": lambda f: 1,
    "outliers": lambda f: int(harm(f.best) > harm(f.by("regression-classifier"))),
    "separable": lambda f: int(f.is_separable),
    "error-bounds": lambda f: 0,
    "pocket": lambda f: int(f.but().error > f.by("pocket", max_steps=490).error),
    "sgd": sgd_answer,
    "one-versus-all": lambda f: {0: 2, 1: 0}.get(np.sum(f.but().w[:, 0] > 0), 1),
    "vanishing-class": lambda f: {10: 0, 0: 2}.get(f.but().by_class(np.sum)[1], 1),
    "tournament": lambda f: 1,
    "circle": lambda f: 2 if on_terms(f, "1", "x1^2", "x2^2").is_separable else None,
    "conics": lambda f: 2,
    "digits": lambda f: 1 if 0 < f.error < 0.3 else None,
    "overfitting": lambda f: int(
        of_degree(f, 4).on_test_points.error < of_degree(f, 1).on_test_points.error
    ),
    "choosing-degree": lambda f: 1 + np.sign(sweep(f, "e_in").argmin() - 2),
    "shattering": lambda f: 1,
    "snooping": snooping_answer,
}
