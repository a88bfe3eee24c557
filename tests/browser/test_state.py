"""What the page shows belongs to what is set up, and what is typed means what it says."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from app.lessons.format import Points, RunSpec
from app.lessons.runs import call_for
from app.lessons.scenes import Screen
from app.shell.workspaces import train_request
from linear_lab.workspace import parse_workspace
from tests.browser.lab import weights_shown
from tests.browser.links import follow, seal

TRAIN = "**/api/v1/train/*"
CORNERS = [(-0.6, -0.6), (0.6, -0.6), (0, 0.6)]


def type_weight(lab, text):
    lab["formula"].get_by_role("spinbutton").first.click()
    lab.page.keyboard.type(f"{text}\n")
    return lab.settle()


def opacity(lab, testid):
    return lab[testid].evaluate(
        "node => getComputedStyle(node.closest('.scores, .results > *')).opacity"
    )


def test_a_result_that_waits_for_the_server_is_marked_and_lends_no_weights(lab):
    lab.page.route(TRAIN, lambda route: None)
    lab["model-pla"].click()
    expect(lab["stale"]).to_be_in_viewport()
    assert [opacity(lab, testid) for testid in ("formula", "e-in")] == ["0.4", "0.4"]
    lab["formula"].get_by_role("spinbutton").first.press("ArrowUp")
    assert lab.workspace["weights"] is None
    expect(lab.page.get_by_text("Waiting for the server")).to_have_count(1)
    lab.page.unroute(TRAIN)
    expect(lab.settle()["stale"]).to_have_count(0)
    assert opacity(lab, "formula") == "1"


def test_a_long_drag_that_keeps_getting_answers_is_never_marked(lab):
    lab.call("state/stale.js", "() => {}")
    lab.page.clock.install(time=0)
    lab.page.clock.pause_at(3600)
    held = []
    lab.page.route(TRAIN, lambda route: held.append(route))
    is_stale = "state => state.isStale.value"
    x, y = lab.pixel_of(*lab.workspace["data"]["X"][0])
    lab.page.mouse.move(x, y)
    lab.page.mouse.down()
    lab.page.mouse.move(x + 10, y)
    for step in range(2, 7):
        lab.page.mouse.move(x + 10 * step, y)
        lab.page.clock.run_for(200)
        lab.flush_requests()
        assert not lab.call("state/interface.js", is_stale)
        with lab.page.expect_request(TRAIN):
            held.pop().continue_()
    lab.page.clock.run_for(500)
    assert lab.call("state/interface.js", is_stale)


def test_a_start_does_not_outlive_its_classes(lab):
    lab.load(
        CORNERS,
        [0, 1, 2],
        learner={"model": "multinomial"},
        views={"training": {"view": "surface"}},
    )
    lab["surface"].click(position={"x": 120, "y": 40})
    assert np.shape(lab.settle().workspace["learner"]["init"]) == (3, 3)
    assert "init" in lab.click((0.7, -0.2), slot=1).workspace["learner"]
    lab.click((0.8, 0.8), slot=3)
    expect(lab["refusal"]).to_have_count(0)
    assert lab.answer["hypothesis"]["classes"] == [0, 1, 2, 3]
    assert "init" in lab.press("undo").workspace["learner"]


def test_a_start_given_on_an_empty_plot_waits_for_the_points(lab):
    lab.press("clear", "model-pla", "more-options").choose("init", "given")
    expect(lab["init-weights"]).to_have_value("0, 0, 0")
    lab.enter("init-weights", "1, 2, 3").click(CORNERS[0], slot=0).click(CORNERS[1], slot=1)
    assert lab.answer["trace"]["weights"][0] == [1, 2, 3]


def test_typed_weights_do_not_return_on_other_classes(lab):
    type_weight(lab.load(CORNERS, [0, 2, 3], learner={"model": "ova"}), 77)
    assert weights_shown(lab.click((-0.3, -0.8), slot=0))[0] == 77
    lab.press("tool-erase").click(CORNERS[1]).click((0.8, 0.8), slot=4)
    assert lab.workspace["weights"] is None
    assert 77 not in weights_shown(lab)


@pytest.mark.parametrize("draws_first", [False, True])
def test_e_out_leaves_a_preset_with_its_last_point(lab, draws_first):
    sample = follow(lab, seal({"data": {"sample": ["line", 3, 0, 1]}})).workspace["data"]["X"]

    def draw():
        lab.click((-0.9, -0.1), slot=0).click((0.1, 0.9), slot=1)

    if draws_first:
        draw()
    assert lab.press("tool-erase").click(*sample[1:]).workspace["evaluation"] == "generator"
    lab.click(sample[0])
    if not draws_first:
        expect(lab["prompt"]).to_contain_text("choose Add")
        draw()
    assert (lab.number("point-count"), lab.number("e-in")) == (2, 0)
    expect(lab["e-out"]).to_have_text("—")
    expect(lab["evaluation"]).to_have_value("test")
    expect(lab["show-target"]).to_have_count(0)


def held_points(lab):
    X = lab.workspace["data"]["X"]
    return {tuple(X[row]) for row in lab.answer["held_out"]}


def test_a_held_out_split_stays_put_through_edits_links_and_files(lab, client):
    data = lab.choose("evaluation", "0.25").workspace["data"]
    dealt, first = held_points(lab), min(lab.answer["held_out"])
    original = {tuple(x) for x in data["X"]}
    for x1 in np.linspace(-0.9, 0.9, 8):
        assert held_points(lab.click((x1, 0.97))) & original == dealt
    held = held_points(lab)
    assert len(held) == 12

    lab.drag(data["X"][first], (0.97, 0))
    assert held - held_points(lab) == {tuple(data["X"][first])}
    held = held_points(lab)
    lab.press("tool-erase").click(data["X"][0])
    assert held_points(lab) == held & {tuple(x) for x in lab.workspace["data"]["X"]}
    assert lab.number("point-count") < 48

    shown = lab.answer
    saved = json.dumps({"format": "linear-lab-workspace", **lab.workspace})
    model, body = train_request(parse_workspace(saved))
    again = client.post(f"/api/v1/train/{model}", json=body).json()
    assert (again["held_out"], again["e_out"]) == (shown["held_out"], shown["e_out"])
    swept = lab.call("experiments/requests.js", "requests => requests.pointsBody()")
    assert swept["held_out"] == shown["held_out"]
    link = lab.press("share")["share-link"].input_value().partition("#")[2]
    lab.page.keyboard.press("Escape")
    assert follow(lab.press("preset-xor"), link).answer["held_out"] == shown["held_out"]
    assert lab.press("more-options").enter("seed", 1).answer["held_out"] != shown["held_out"]


def test_a_lesson_measures_the_split_that_is_on_show(open_lab):
    lab = open_lab("/#/lessons/too-correct/1")
    expect(lab["point-count"]).to_have_text("50")
    lab.settle().call("state/store.js", "store => store.edit({evaluation: 'holdout'})")
    lab.settle()
    with lab.page.expect_response(
        lambda response: (
            "lessons/measure" in response.url and "held_out" in response.request.post_data
        )
    ) as measured:
        lab.click((0.31, -0.47))
    screen = Screen.model_validate(measured.value.request.post_data_json["screen"])
    assert (measured.value.ok, len(screen.X)) == (True, 51)
    assert call_for(RunSpec(), screen, None).body["held_out"] == lab.answer["held_out"]

    added = Points(X=screen.X[40:50], y=screen.y[40:50])
    body = call_for(RunSpec(without_added=True), screen, added).body
    assert {tuple(body["X"][row]) for row in body["held_out"]} == held_points(lab) - {
        tuple(x) for x in added.X
    }


def test_a_class_whose_last_training_point_is_erased_takes_one_back(lab):
    X = [*CORNERS, (0.8, 0.8)]
    lab.load(X, [0, 0, 1, 1], data={"heldOut": [1, 3]}, evaluation="holdout")
    assert held_points(lab.press("tool-erase").click(X[0])) == {X[3]}


def test_numbers_are_read_as_people_write_them(lab):
    assert lab.enter("max_steps", "1,000").workspace["learner"]["max_steps"] == 1000
    assert weights_shown(type_weight(lab, "1/2"))[0] == 0.5
    assert weights_shown(type_weight(lab, "half"))[0] == 0.5
    expect(lab["announcement"]).to_contain_text("“half” is not a number")
    numbers = {
        "0,125": 0.125,
        "1,5": 1.5,
        "12 000": 12000,
        "−1,234.5": -1234.5,
        "０．５": 0.5,
        "-1/4": -0.25,
    }
    numbers |= dict.fromkeys(["", "1,2,3", "1/2/3", "1/", "10²"])
    read = "(format, texts) => JSON.stringify(texts.map(format.parseNumber))"
    assert json.loads(lab.call("format.js", read, list(numbers))) == list(numbers.values())


def test_a_term_can_be_typed_as_the_page_prints_it(lab):
    lab.enter("term-box", "|x1-x2|")
    expect(lab["formula"]).to_contain_text("|x₁−x₂|")
    for printed in ("abs(x1 - x2)", "sin(π·x₁)x₂²"):
        lab.enter("term-box", printed)
        expect(lab["term-box"]).to_have_value("")
    assert lab.settle().answer["hypothesis"]["terms"][3:] == ["|x1-x2|", "sin(pi*x1)*x2^2"]


def test_a_conic_keeps_its_name_however_its_terms_are_written(lab):
    for terms, weights, name in [
        (["1", "x1*x1", "x2*x2"], [-1, 2, 2], "circle"),
        (["1", "(x1-0.5)^2+x2^2/4"], [-1, 2], "ellipse"),
        (["x1", "-(x1+x2)*(x2+x1)"], [1, 1], "parabola"),
        (["(x1-1)*(pi*x2+2)"], [1], "lines"),
        (["1", "x1*x1*x2"], [1, 1], None),
        (["x2^2", "|x1|"], [1, 1], None),
        (["x2^2", "1/(x1+2)"], [1, 1], None),
    ]:
        lab.load(CORNERS, [0, 1, 1], transform={"terms": terms}, weights=weights)
        expect(lab["conic"]).to_contain_text([name] if name else [])
        expect(lab["conic"]).to_have_count(1 if name else 0)


def test_undo_in_a_number_box_takes_back_the_typing_and_then_the_edit(lab):
    box = lab["eta"]
    for keys, eta in [("7 Enter", 7), ("5 Control+z", 7), ("Control+z", 4), ("Control+y", 7)]:
        box.select_text()
        for key in keys.split():
            box.press(key)
        expect(box).to_have_value(str(eta))
        assert lab.settle().workspace["learner"]["eta"] == eta


@pytest.mark.parametrize("tool", ["erase", "move"])
def test_after_clear_a_click_adds_a_point_whatever_the_tool_was(lab, tool):
    expect(lab.press(f"tool-{tool}", "clear")["prompt"]).to_contain_text("Click anywhere")
    assert lab.click((0, 0)).number("point-count") == 1
