"""Playback, and weights set by hand."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.lab import number, weights_shown, with_bias
from tests.browser.pixels import ACCENT, has_color, has_ink, patch, tint_at

X = np.array([(0.2, 0.7), (-0.6, 0.3), (0.7, -0.2), (-0.3, -0.6), (0.8, 0.5), (0.1, 0.1)])
LABELS = np.array([1, 0, 1, 0, 1, 0])
Y, Z = 2 * LABELS - 1, with_bias(X)
CAUSE_COLOR = [180, 83, 9]


def mistakes(w, y=Y):
    return np.where(Z @ w > 0, 1, -1) != y


def pla_by_hand(y, most=50):
    """Each (row, new weights) of PLA in cyclic order."""
    w, row, steps = np.zeros(3), 0, []
    while mistakes(w, y).any() and len(steps) < most:
        if mistakes(w, y)[row]:
            w = w + y[row] * Z[row]
            steps.append((row, w))
        row = (row + 1) % len(y)
    return steps


def foot_of(w):
    return -w[0] * w[1:] / (w[1:] @ w[1:])


def numbers_in(locator):
    return [number(found) for found in re.findall(r"−?\d+\.?\d*", locator.inner_text())]


@pytest.mark.main_job
def test_stepping_through_pla_shows_each_update_its_point_and_the_ghost_without_a_request(lab):
    lab.load(X, LABELS, learner={"model": "pla"}).press("first", "show-heat")
    lab.press("show-mistakes")  # Their outline is close to the ring in colour.
    calls = sum("/api/" in request.url for request in lab.requests)
    steps, before = pla_by_hand(Y), np.zeros(3)
    assert len(steps) > 3
    ghosts = 0
    for count, (row, w) in enumerate(steps, 1):
        lab.page.keyboard.press("ArrowRight")
        expect(lab["step"]).to_have_text(f"step {count} / {len(steps)}")
        assert weights_shown(lab) == pytest.approx(w)
        assert lab.number("e-in") == pytest.approx(mistakes(w).mean(), abs=5e-4)
        expect(lab["update"]).to_contain_text(f"Point {row + 1} is a mistake")
        assert numbers_in(lab["update"].locator(".working"))[3:] == pytest.approx(
            [*before, 1, Y[row], *Z[row], *w]
        )
        photo = lab.settle().photo()
        assert [has_color(photo, *x, CAUSE_COLOR, reach=18) for x in X] == [
            n == row for n in range(6)
        ]
        assert np.abs(foot_of(w)).max() > 0.95 or has_ink(photo, *foot_of(w))
        if count > 1 and np.abs(foot_of(before)).max() < 0.95:
            assert patch(photo, *foot_of(before)).max(axis=1).min() < 200
            ghosts += 1
        before = w
    assert ghosts
    lab.assert_well_made()

    assert weights_shown(lab.press("previous")) == pytest.approx(steps[-2][1])
    lab["scrub"].fill("1")
    assert weights_shown(lab.settle()) == pytest.approx(steps[0][1])
    lab.choose("speed", "3")["play"].click()
    expect(lab["update"]).to_have_count(0)
    assert weights_shown(lab) == pytest.approx(steps[-1][1])
    assert sum("/api/" in request.url for request in lab.requests) == calls


def test_pausing_holds_the_frame_and_an_edit_returns_to_the_finished_model(lab):
    lab.page.clock.install()
    lab.page.keyboard.press("p")
    expect(lab["update"]).to_contain_text("Step")
    lab.page.keyboard.press("p")
    paused = lab.settle()["step"].inner_text()
    lab.page.clock.run_for(1000)
    expect(lab["step"]).to_have_text(paused)
    lab.click((0.9, 0.9))
    expect(lab["update"]).to_have_count(0)
    assert weights_shown(lab) == pytest.approx(lab.answer["hypothesis"]["weights"])


def test_pocket_shows_the_running_line_beside_the_pocketed_one(lab):
    labels = np.array([1, 0, 1, 1, 0, 0])
    y = 2 * labels - 1
    path = [np.zeros(3)] + [w for _, w in pla_by_hand(y, 30)]
    errors = [mistakes(w, y).mean() for w in path]
    step = next(
        t
        for t, w in enumerate(path)
        if errors[t] > min(errors[: t + 1]) and np.abs(foot_of(w)).max() < 0.9
    )
    lab.load(X, labels, learner={"model": "pocket", "order": "cycle", "max_steps": 30})[
        "scrub"
    ].fill(str(step))
    assert weights_shown(lab.settle()) == pytest.approx(path[np.argmin(errors[:step])])
    assert numbers_in(lab["pocket"]) == pytest.approx([errors[step], min(errors[:step])], abs=5e-4)
    assert has_color(lab.photo(), *foot_of(path[step]), ACCENT)


def test_descent_and_sgd_write_out_their_updates(lab):
    lab.load(X, LABELS, learner={"model": "logistic", "eta": 2, "max_steps": 9}).press(
        "first", "next"
    )
    gradient = -(Y @ Z) / 2 / len(Y)
    shown = numbers_in(lab["update"].locator(".working"))
    assert shown == pytest.approx([0, 0, 0, 2, *gradient, *(-2 * gradient)], abs=1e-3)

    lab.load(
        X,
        LABELS,
        learner={
            "model": "logistic",
            "optimizer": "sgd",
            "order": "cycle",
            "eta": 2,
            "max_steps": 9,
        },
    )
    lab.press("first", "next", "next")
    first = Y[0] * Z[0]
    softness = 1 / (1 + np.exp(Y[1] * Z[1] @ first))
    shown = numbers_in(lab["update"].locator(".working"))[3:]
    assert shown == pytest.approx(
        [*first, 2, softness, -1, *Z[1], *(first - 2 * softness * Z[1])], abs=5e-3
    )


@pytest.mark.parametrize(
    "learner",
    [{"model": "ova", "base": {"model": "pla"}}, {"model": "ovo"}, {"model": "multinomial"}],
)
def test_models_of_many_classes_play_from_zero_to_their_result(lab, learner):
    lab.load(X, [1, 0, 2, 0, 1, 0], learner=learner)
    learned = weights_shown(lab)
    assert not weights_shown(lab.press("first")).any()
    lab["scrub"].fill(lab["scrub"].get_attribute("max"))
    assert weights_shown(lab.settle()) == pytest.approx(learned)
    assert [
        tint_at(lab.photo(), *corner) for corner in [(-0.9, -0.1), (0.6, 0.95), (0.95, -0.5)]
    ] == [0, 1, 2]


def type_weights(lab, weights):
    for index, weight in enumerate(weights):
        lab["formula"].get_by_role("spinbutton").nth(index).click()
        lab.page.keyboard.type(f"{weight}\n")
        expect(lab["formula"].get_by_role("spinbutton")).to_have_count(len(weights))
    return lab.settle()


def test_typed_weights_move_the_boundary_and_the_errors_and_the_conic_is_named(lab):
    lab.load(
        X,
        LABELS,
        learner={"model": "regression-classifier"},
        transform={"terms": ["1", "x1^2", "x2^2"]},
    )
    learned = weights_shown(lab)
    conics = {
        "ellipse": (0.6, -1, -2),
        "hyperbola": (0.6, -1, 2),
        "empty": (0.6, 1, 2),
        "circle": (0.6, -1, -1),
    }
    for name, w in conics.items():
        expect(type_weights(lab, w)["conic"]).to_have_attribute("data-conic", name)
        assert lab.number("e-in") == pytest.approx(
            np.mean((with_bias(X**2) @ w > 0) != LABELS), abs=5e-4
        )
    photo = lab.photo()
    assert all(has_ink(photo, np.sqrt(0.6) * np.cos(a), np.sqrt(0.6) * np.sin(a)) for a in range(6))
    assert weights_shown(lab.reload()) == pytest.approx([0.6, -1, -1])
    assert weights_shown(lab.press("relearn")) == pytest.approx(learned)


def test_dragging_a_weight_is_one_undo_step(lab):
    learned = weights_shown(lab)
    box = lab["formula"].get_by_role("spinbutton").first.bounding_box()
    lab.page.mouse.move(box["x"] + 5, box["y"] + 5)
    lab.page.mouse.down()
    lab.page.mouse.move(box["x"] + 65, box["y"] + 5, steps=5)
    lab.page.mouse.up()
    dragged = weights_shown(lab.settle())
    assert dragged[0] > learned[0] + 0.3
    assert dragged[1:] == pytest.approx(learned[1:])
    assert weights_shown(lab.press("undo")) == pytest.approx(learned)
