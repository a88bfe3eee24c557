"""What the page says when the units or the learning rate are at fault."""

from playwright.sync_api import expect

YEARS = [[year] for year in range(2015, 2021)]


def notes(lab):
    return [note.get_attribute("data-code") for note in lab["note"].all()]


def test_the_page_scales_years_for_a_quintic_says_so_and_can_be_told_not_to(lab):
    data = {"task": "regression", "inputs": 1}
    view = {"x1": [2014, 2021], "x2": [0, 7]}
    learner = {"model": "linear-regression"}
    lab.load(
        YEARS, [1, 3, 2, 5, 4, 6], data=data, learner=learner, transform={"degree": 5}, view=view
    )
    expect(lab["scaled"]).to_contain_text("turned scaling on")
    expect(lab["scale"]).to_be_checked()
    expect(lab["note"]).to_have_count(0)
    assert lab.answer["e_in"]["squared"] < 1e-20
    lab.reload().press("unscale").reload()
    expect(lab["scaled"]).to_have_count(0)
    expect(lab["note"]).to_have_attribute("data-code", "unscaled_inputs")
    expect(lab["scale"]).not_to_be_checked()


def test_too_large_a_rate_is_marked_in_compare_and_named_beside_the_result(lab):
    lab.press("training-view-compare", "compare-rates")
    expect(lab["pinned"]).to_have_count(3)
    expect(lab["unsteady"]).to_have_count(1)
    marked = lab["pinned"].filter(has=lab["unsteady"])
    expect(marked).to_contain_text("50")
    marked.locator(".pin-name").click()
    expect(lab["note"]).to_contain_text("Lower η")
    assert notes(lab) == ["oscillating"]


def test_more_steps_are_not_advised_where_there_is_no_minimum(lab):
    X, y = [[x, 0] for x in (-0.6, -0.3, 0, 0, 0.3, 0.6)], [0, 0, 0, 1, 1, 1]
    lab.load(X, y, transform={"terms": ["1", "x1"]})
    assert notes(lab) == ["partly_separable"]


def test_what_holds_for_one_two_class_problem_is_not_said_of_all(lab):
    X, y = [[x / 10, 0] for x in (-9, -8, -1, 1, 8, 9)], [0, 0, 1, 1, 2, 2]
    lab.load(X, y, learner={"model": "ova", "base": {"model": "pla"}})
    expect(lab["note"].filter(has_text="never halts")).to_contain_text("At least one of the 3")
    assert "At least one" in str(lab.answer["notes"])
    lab.load(X, y, learner={"model": "ova", "base": {"model": "logistic", "optimizer": "newton"}})
    expect(lab["stopped"]).to_contain_text("at least one of them separated")
