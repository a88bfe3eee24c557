"""Every exercise, over many seeds, against solutions that are written apart from it."""

import hashlib
import json
from fractions import Fraction

import pytest

from linear_lab.exercises import EXERCISES, draw
from linear_lab.exercises.slips import HINTS
from linear_lab.messages import Refusal
from tests.exercises.by_hand import PLACES, dot, hulls_meet, work

SEEDS = range(200)
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
SPELLINGS = {
    "number": lambda value: value,
    "text": lambda value: f" {value:.3f} ",
    "fraction": lambda value: str(Fraction(value).limit_denominator(1000)),
    "minus sign": lambda value: f"{value:+.4f}".replace("-", "−"),
    "comma": lambda value: f"{value:.3f}".replace(".", ","),
    "full width": lambda value: f"{value:.3f}".translate(WIDE),
    "formula": lambda value: f"ln(e^({value:.6f}/1000))×10³",
}
ROUNDINGS = [lambda value: float(f"{value:.3g}"), lambda value: round(value, 3)]
each_exercise = pytest.mark.parametrize("name", EXERCISES)


def spelled(answer, spell):
    return {
        part: [*map(spell, v)] if isinstance(v, list) else spell(v) for part, v in answer.items()
    }


def test_each_lecture_has_four_and_four_are_answered_on_the_plot():
    lectures = [exercise.lecture for exercise in EXERCISES.values()]
    assert all(lectures.count(lecture) >= 4 for lecture in (9, 10, 11, 12))
    assert sum(each.parts[0].kind in ("point", "rows") for each in EXERCISES.values()) >= 4


@each_exercise
def test_a_solution_by_hand_is_right_in_each_spelling_and_when_rounded(name):
    for seed in SEEDS:
        question = draw(name, seed)
        answer = work(name, question.given)
        answers = [spelled(answer, spell) for spell in SPELLINGS.values()]
        answers += [work(name, question.given, r) for r in ROUNDINGS] + [question.solution]
        for each in answers:
            verdict = question.check(each)
            assert (verdict.right, verdict.slip, verdict.hint) == (True, None, None), (seed, each)


@pytest.mark.parametrize("name", [name for name, each in EXERCISES.items() if each.tolerance])
def test_three_digits_at_each_step_are_enough_and_excuse_no_slip(name):
    for seed in range(2000):
        question = draw(name, seed)
        assert question.check(work(name, question.given, ROUNDINGS[0])).right, seed
        for slip in {slip for slip, _ in question._slips} if seed < 400 else ():
            answer = work(name, question.given, ROUNDINGS[0], slip)
            assert not (answer and question.check(answer).right), (seed, slip)


def test_three_digits_are_enough_in_another_order_of_steps():
    r = ROUNDINGS[0]
    for seed in SEEDS:
        question = draw("expected-error", seed)
        sigma, d, N = question.given.values()
        assert question.check({"e_in": r(r(sigma**2 / N) * (N - d - 1))}).right, seed


@each_exercise
def test_every_slip_is_named_and_none_is_right(name):
    slips = {slip for seed in SEEDS for slip, _ in draw(name, seed)._slips}
    assert slips
    for slip in slips:
        made = {seed: work(name, draw(name, seed).given, slip=slip) for seed in SEEDS}
        assert sum(map(bool, made.values())) >= 20
        for seed, answer in made.items():
            if answer:
                verdict = draw(name, seed).check(answer)
                assert (verdict.right, verdict.slip) == (False, slip), (seed, answer)
                assert verdict.hint == HINTS.get(f"{slip}.{name}", HINTS[slip])


@each_exercise
def test_there_are_fifty_variants_and_none_shows_its_solution(name):
    assert len({json.dumps(draw(name, seed).given) for seed in SEEDS}) >= 50
    first, second = (draw(name, seed).shown() | {"given": None} for seed in (0, 1))
    assert first == second


@each_exercise
def test_a_wild_answer_is_marked_without_a_fault(name):
    question = draw(name, 0)
    for value in (0, 1e308, -1e308, 1e-320, 77.7):
        verdict = question.check(spelled(question.solution, lambda _, value=value: value))
        json.dumps(vars(verdict), allow_nan=False)
        assert not verdict.right or question.exercise.parts[0].kind == "point"


def test_every_place_on_the_plot_is_judged_rightly():
    for seed in range(8):
        gap, xor = draw("ova-gap", seed), draw("inseparable", seed)
        W, X = gap.given["W"], xor.given["X"]
        for x in map(list, PLACES):
            assert gap.check({"x": x}).right == all(dot(w, x) <= 0 for w in W)
            verdict = xor.check({"x": x})
            assert verdict.right == (x not in X[:2] and hulls_meet(X[:2], [*X[2:], x]))
            if verdict.slip == "separable":
                sides = [dot(verdict.weights["yours"], point) > 0 for point in [*X, x]]
                assert sides == [True, True, False, False, False]


def test_one_point_twice_is_no_boundary():
    question = draw("boundary", 0)
    verdict = question.check(dict.fromkeys("ab", question.solution["a"]))
    assert (verdict.right, verdict.slip) == (False, "one-point")


def test_a_wrong_tap_in_a_run_of_pla_is_a_right_point_or_skips_a_mistake():
    for seed in range(40):
        question = draw("pla-run", seed)
        (X, y, w), rows = map(question.given.get, "Xyw"), work("pla-run", question.given)["rows"]
        for at, right in enumerate([*rows, None]):
            for n in {1, 2, 3, 4, 5} - {right}:
                slip = "no-mistake" if y[n - 1] * dot(w, X[n - 1]) > 0 else "skipped"
                assert question.check({"rows": [*rows[:at], n]}).slip in (slip, "restart")
            if right:
                w = [wi + y[right - 1] * xi for wi, xi in zip(w, [1, *X[right - 1]], strict=True)]


@pytest.mark.parametrize(
    ("name", "seed", "change", "slip"),
    [
        ("normalized-step", 459354, {"w": [0.4, 0.2, -1]}, "no-eta"),
        ("three-errors", 935283, {"squared": 0.8}, "not-squared"),
        ("likelihood", 807495, {"likelihood": 2.277, "e_in": -0.274}, "added"),
        ("phi-point", 477523, {"z": [1, -3, 3, 9, 9, 9]}, "product-sign"),
        ("term-count", 784818, {"terms": 729}, "ordered"),
    ],
)
def test_a_further_slip_is_named(name, seed, change, slip):
    question = draw(name, seed)
    assert question.check(question.solution | change).slip == slip, question.given


def test_a_worked_solution_rounds_a_half_up():
    question = draw("expected-error", 438076)
    assert question.check(question.solution).working[-1].endswith("(1 − 3/10) = 1.58")


def test_the_tolerance_includes_its_edge_and_no_more():
    question = draw("squared-error", 0)
    for change, is_right in [(0.01, True), (-0.01, True), (0.0101, False), (-0.0101, False)]:
        verdict = question.check({"e_in": f"{question.solution['e_in'] + change:.6f}"})
        assert (verdict.right, verdict.slip) == (is_right, None)


@pytest.mark.parametrize(
    ("answer", "reason", "place"),
    [
        ({}, "shape", ()),
        ({"w": 1}, "shape", ()),
        ({"w": [1, 2, 3]}, "shape", ()),
        ({"w": [1, 2], "b": 0}, "shape", ()),
        ({"w": [1, ""]}, "empty", ("w", 1)),
        ({"w": [1, "2j"]}, "name", ("w", 1)),
        ({"w": ["1/0", 2]}, "undefined", ("w", 0)),
    ],
)
def test_an_unreadable_answer_says_where_and_why(answer, reason, place):
    with pytest.raises(Refusal) as caught:
        draw("least-squares", 0).check(answer)
    refusal = caught.value
    assert (refusal.type, refusal.ctx["reason"]) == ("unreadable_answer", reason)
    assert refusal.loc == ("answer", *place)


def test_a_seed_keeps_its_numbers():
    """Rooms and links store seeds. To change an exercise's numbers, give it a new name."""
    names = (
        "squared-error least-squares leverage expected-error boundary likelihood gradient "
        "normalized-step three-errors pla-step pla-run sgd-step ova-gap ovo-vote inseparable "
        "phi-point conic term-count"
    )
    drawn = json.dumps([draw(name, seed).given for name in names.split() for seed in SEEDS])
    assert hashlib.sha256(drawn.encode()).hexdigest()[:12] == "aef562d43f9e"
