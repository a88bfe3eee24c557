import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.figures import BLUE, RED, hover, pixel_on, set_weights, show_frame, shows, terms

FIGURE = "zspace-figure"
INK, ACCENT = (23, 34, 46), (11, 114, 105)
X = np.array(
    [[0.5, 0.8], [-0.9, 0.3], [0.8, -0.7], [-0.2, -0.95], [0.1, 0.2], [-0.5, -0.1], [0.3, -0.5]]
)
OUTSIDE = np.array([1, 1, 1, 1, 0, 0, 0])
COLOURS = [RED, BLUE]


def assert_points_at(lab, places, y=OUTSIDE):
    for place, slot in zip(places, y, strict=True):
        assert shows(lab, FIGURE, pixel_on(lab, FIGURE, *place), COLOURS[slot]), place


def assert_line(lab, w):
    """w·(1, z1, z2) = 0 is drawn."""
    places = [(z1, -(w[0] + w[1] * z1) / w[2]) for z1 in np.linspace(0.05, 0.75, 15)]
    inside = [place for place in places if 0.05 < place[1] < 0.95][::3]
    assert inside
    assert all(shows(lab, FIGURE, pixel_on(lab, FIGURE, *place), INK, reach=2) for place in inside)


def test_a_circle_is_a_line_over_the_squares_and_both_plots_are_linked(lab):
    lab.load(X, OUTSIDE, tab="zspace", transform=terms("1", "x1^2", "x2^2"))
    expect(lab["zspace-2d"]).to_have_attribute("aria-pressed", "true")
    expect(lab["zspace-exact"]).to_be_visible()
    assert_points_at(lab, X**2)
    assert_line(lab, lab.answer["hypothesis"]["weights"])
    lab.assert_well_made()

    assert hover(lab, FIGURE, pixel_on(lab, FIGURE, 0.25, 0.64)) == 0
    expect(lab["readout"]).to_contain_text("(0.5, 0.8)")
    for place, reach in ((X[2], 10), ((-0.9, -0.9), 6)):
        pixel = pixel_on(lab, FIGURE, *np.square(place))
        assert not shows(lab, FIGURE, pixel, ACCENT, reach)
        lab.point_at(*place)
        assert shows(lab, FIGURE, pixel, ACCENT, reach)

    show_frame(lab, 4)
    assert_line(lab, lab.answer["trace"]["weights"][4])
    show_frame(lab, None)
    set_weights(lab, [-0.9, 1, 1])
    assert_line(lab, [-0.9, 1, 1])
    lab.drag(X[4], (0.85, 0.9), release=False)
    assert_points_at(lab, [(0.85**2, 0.9**2)], [0])


def test_the_passage_starts_as_the_plot_and_ends_in_z(lab):
    lab.load(X, OUTSIDE, tab="zspace", transform=terms("1", "x1^2", "x2^2"))
    end = pixel_on(lab, FIGURE, *X[1] ** 2)
    lab["passage"].fill("0")
    lab.settle()
    axes, box = lab[FIGURE].evaluate("canvas => canvas.axes"), lab[FIGURE].bounding_box()
    assert_points_at(lab, X)
    across, down = pixel_on(lab, FIGURE, 0.5, 0.8)
    assert (axes["x1"], axes["x2"]) == ([-1, 1], [-1, 1])
    assert across > 0.6 * box["width"]
    assert down < 0.25 * box["height"]
    halfway = (pixel_on(lab, FIGURE, *X[1]) + end) / 2
    lab["passage"].fill("0.5")
    assert hover(lab, FIGURE, halfway) == 1
    lab.press("passage-play")
    expect(lab["passage"]).to_have_value("1")
    assert hover(lab, FIGURE, end) == 1


def test_a_projection_says_so_and_offers_the_exact_score_axis(lab):
    damaged = {"zspace": {"view": 7, "terms": ["x9", None]}}
    lab.load(X, OUTSIDE, tab="zspace", views=damaged, transform={**terms(), "terms": None})
    w = np.array([-0.6, 0.05, 0.1, 1, 0.1, 1])
    set_weights(lab, w.tolist())
    assert [lab[f"zspace-term-{axis}"].input_value() for axis in (0, 1)] == ["x1^2", "x2^2"]
    lab.choose("zspace-term-0", "x1").choose("zspace-term-1", "x2")
    assert_points_at(lab, X)
    a, b = X.T
    Z = np.column_stack((a**0, a, b, a * a, a * b, b * b))
    seeming = Z[:, :3] @ w[:3] + Z[:, 3:].mean(axis=0) @ w[3:]
    moved = ((seeming > 0) != (Z @ w > 0)).sum()
    expect(lab["zspace-projection"]).to_contain_text("3 more terms")
    expect(lab["zspace-projection"]).to_contain_text(f"moves {moved} points")
    lab.press("zspace-offer")
    assert_points_at(lab, np.column_stack((Z @ w, b)))
    assert shows(lab, FIGURE, pixel_on(lab, FIGURE, 0, 0.6), INK, reach=2)


def test_the_cube_turns_until_its_plane_is_a_line_between_the_classes(lab):
    y = (X[:, 0] * X[:, 1] > 0).astype(int)
    lab.load(X, y, tab="zspace", transform=terms("1", "x1", "x2", "x1*x2"))
    w = np.array([0.02, 0.1, -0.1, 2])
    set_weights(lab, w.tolist())
    Z = np.column_stack((X, X.prod(axis=1)))
    assert_points_at(lab, Z, y)
    start, centre = pixel_on(lab, FIGURE, *Z[0]), pixel_on(lab, FIGURE, 0, 0, 0)
    assert start[0] > centre[0]
    assert start[1] < centre[1]
    lab.assert_well_made()

    box = lab[FIGURE].bounding_box()
    hover(lab, FIGURE, (20, 20))
    lab.page.mouse.down()
    lab.page.mouse.move(box["x"] + 120, box["y"] + 30, steps=3)
    lab.page.mouse.up()
    lab.settle()
    assert np.abs(pixel_on(lab, FIGURE, *Z[0]) - start).max() > 20
    assert hover(lab, FIGURE, pixel_on(lab, FIGURE, *Z[0])) == 0

    lab.press("turn-edge")
    on_plane = [
        (a, b, -(w[:3] @ [1, a, b]) / w[3]) for a, b in ((-0.7, -0.7), (0.7, -0.7), (0, 0.7))
    ]
    pixels = np.array([pixel_on(lab, FIGURE, *place) for place in on_plane])
    assert np.linalg.det(pixels[1:] - pixels[0]) == pytest.approx(0, abs=1e-6)
    for pixel in pixels:  # The boundary lies in the plane, and is drawn over it in ink.
        assert any(shows(lab, FIGURE, pixel, colour, reach=2) for colour in (ACCENT, INK))


def test_regression_is_flat_over_its_terms_on_a_phone_in_chinese(open_lab):
    lab = open_lab(phone=True, locale="zh-TW")
    x, y = np.array([-0.9, -0.5, 0.1, 0.3, 0.7]), np.array([0.9, -0.1, -0.3, 0.1, 0.2])
    lab.load(x[:, None], y, task="regression", tab="zspace", transform=terms("1", "x1^2"))
    slope, bias = np.polyfit(x**2, y, 1)
    assert_points_at(lab, np.column_stack((x**2, y)), [1] * 5)
    assert shows(lab, FIGURE, pixel_on(lab, FIGURE, 0.65, bias + slope * 0.65), ACCENT, reach=2)
    lab.press("zspace-score")
    assert_points_at(lab, np.column_stack((bias + slope * x**2, y)), [1] * 5)
    expect(lab["zspace-exact"]).to_contain_text("殘差")
    lab.assert_well_made()
