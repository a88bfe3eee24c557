"""Any figure can be the large one, and a projector shows the whole of it."""

from playwright.sync_api import expect

KEYS = "[role=tabpanel] .keys, .stage .keys"


def assert_whole(lab, figure):
    for part in (figure, *lab.page.locator(KEYS).filter(visible=True).all()):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_each_figure_takes_the_stage_of_a_projector_with_nothing_cut_off(open_lab):
    lab = open_lab(color_scheme="dark").press("projector").reload()
    expect(lab["projector"]).to_have_attribute("aria-pressed", "true")
    assert_whole(lab, lab["plot"])
    assert_whole(lab, lab["training-chart"])
    small, large = (lab[testid].bounding_box() for testid in ("training-chart", "plot"))

    assert lab.press("swap-stage")["training-chart"].bounding_box()["height"] > 2 * small["height"]
    assert 200 < lab["plot"].bounding_box()["width"] < large["width"]
    lab.assert_well_made()
    for presses, figure in [
        ([], lab["training-chart"]),
        (["training-view-surface"], lab["surface"]),
        (["tab-errors"], lab["errors-figure"]),
        (["tab-zspace"], lab["zspace-figure"]),
        (["preset-blobs", "tab-classes"], lab.page.locator(".classes-cards")),
    ]:
        lab.press(*presses)
        assert_whole(lab, figure)
        assert figure.bounding_box()["width"] > large["width"]
        for testid in ("plot", "e-in", "e-out", "play"):
            expect(lab[testid]).to_be_in_viewport(ratio=0.99)

    lab.press("preset-soft", "tab-experiments")
    for name in ("repeat", "learning-curve", "degree-sweep", "snooping"):
        lab.press(f"experiment-{name}")
        charts = lab.page.locator(".experiment .chart").all()
        assert charts
        for chart in charts[:3]:  # Repeat goes on with a histogram for each weight.
            assert_whole(lab, chart)

    lab.press("tab-training", "swap-stage")
    assert lab["plot"].bounding_box() == large


def test_the_chart_names_its_measure_where_the_results_show_another(lab):
    keys = lab.page.locator(".chart .keys")
    lab.press("model-pocket")
    expect(keys).to_contain_text(f"Ein {lab['e-in'].inner_text()}")
    lab.press("model-logistic")
    expect(keys).to_contain_text("Ein (cross-entropy)")
    expect(keys).to_contain_text("Eout (cross-entropy)")


def test_a_chart_is_drawn_whatever_the_browser_calls_its_language(lab):
    lab.page.add_init_script("Object.defineProperty(navigator, 'language', {value: 'C'})")
    assert len(lab.reload().chart("training-chart")[0]) > 100
