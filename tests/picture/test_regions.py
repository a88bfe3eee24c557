from itertools import pairwise

import contourpy
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial import KDTree

from app.picture.borders import chain, crossed_edges, link
from app.picture.grid import Grid
from app.picture.regions import label_grid, outline
from app.picture.small import small_outline
from linear_lab.model.features import polynomial
from linear_lab.model.hypothesis import Hypothesis, Rule
from tests.rest import answer, codes, noisy_points, train

KINDS = {"sign": 1, "ova-soft": 4, "ova-hard": 3, "ovo": 6, "multinomial": 5}
VIEW = {"x1": [-2, 1], "x2": [-0.5, 1.5], "resolution": 96}


def inside(rings, points):
    """The even-odd rule."""
    x, y = points[:, :1], points[:, 1:]
    odd = np.zeros(len(points), bool)
    for ring in map(np.array, rings):
        assert (ring[0] == ring[-1]).all()
        (x0, y0), (x1, y1) = ring[:-1].T, ring[1:].T
        left_of = ((x - x0) * (y1 - y0) < (y - y0) * (x1 - x0)) == (y1 > y0)
        odd ^= (((y0 > y) != (y1 > y)) & left_of).sum(axis=1) % 2 == 1
    return odd


def area(rings):
    return sum(x[:-1] @ y[1:] - x[1:] @ y[:-1] for x, y in (np.array(r).T for r in rings)) / 2


def distance_to(lines, points):
    segments = [(a, b) for line in lines for a, b in pairwise(line)]
    along = [np.linspace(a, b, int(np.hypot(*np.subtract(a, b)) / 2e-4) + 2) for a, b in segments]
    return KDTree(np.vstack([[9e9, 9e9], *along])).query(points)[0]


def picture(client, hypothesis, X=((0, 0),), **view):
    return answer(client, "predict", hypothesis=hypothesis, X=X, view=view)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(6))
def test_regions_tile_the_view_and_agree_with_predict(client, kind, seed):
    random, terms = np.random.default_rng(seed), polynomial(1 + seed % 3, 2).terms
    hypothesis = {
        "kind": kind,
        "terms": terms,
        "classes": list("abcde")[: {"sign": 2, "ovo": 4}.get(kind, KINDS[kind])],
        "weights": random.normal(size=(KINDS[kind], len(terms))).tolist(),
        "scaling": {"center": [-0.5, 0.5], "half_range": [1.5, 1]} if seed % 2 else None,
    }
    probes = random.uniform([-2, -0.5], [1, 1.5], (1500, 2))
    result = picture(client, hypothesis, probes, **VIEW)
    tiles = [region for region in result["regions"] if region["kind"] != "tie"]
    cover = np.array([inside(region["rings"], probes) for region in tiles])
    assert (cover.sum(axis=0) == 1).all()
    assert sum(area(region["rings"]) for region in tiles) == pytest.approx(6, abs=1e-6)
    drawn = np.array([tiles[k].get("label") for k in cover.argmax(axis=0)])
    wrong = drawn != np.array(result["predictions"])
    assert wrong.mean() < 0.004


@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {"ovo"}))
@given(st.integers(0, 2**32), st.integers(0, 4), st.integers(2, 70), st.booleans())
def test_a_small_picture_is_the_one_that_the_longer_way_draws(kind, seed, degree, size, is_scaled):
    random, features = np.random.default_rng(seed), polynomial(degree, 2)
    features = features.scaled_to(random.normal(size=(5, 2))) if is_scaled else features
    weights = random.normal(size=(KINDS[kind], len(features.terms)))
    hypothesis = Hypothesis(features, Rule(kind, weights, max(2, KINDS[kind])))
    grid = Grid((-2, 1), (-0.5, 1.5), size)
    small = small_outline(hypothesis, grid)
    longer = outline(hypothesis, grid, label_grid(hypothesis, grid))
    assert small.rings.keys() == longer.rings.keys()
    pairs = [(small.rings[code], longer.rings[code]) for code in small.rings]
    for ours, theirs in [(small.boundary, longer.boundary), *pairs]:
        for line, expected in zip(ours, theirs, strict=True):
            assert_allclose(line, expected, atol=2e-7)


def test_a_small_picture_whose_scores_overflow_is_left_to_the_longer_way():
    hypothesis = Hypothesis(polynomial(2, 2), Rule("sign", np.ones((1, 6))))
    assert small_outline(hypothesis, Grid((0, 1e155), (0, 1), 16)) is None


@given(st.integers(0, 2**32), st.integers(2, 9), st.integers(1, 6))
def test_any_grid_of_labels_is_tiled_with_each_node_in_its_own_region(seed, size, classes):
    random = np.random.default_rng(seed)
    labels = random.integers(0, classes, size * size).astype(np.int16)
    edges = crossed_edges(labels, size)
    points, runs = chain(*link(labels, size, edges, random.uniform(0.2, 0.8, edges.shape[1])))
    rings, start = {}, 0
    for _, last, label, _, _ in runs[runs[:, 4] == 1]:
        rings.setdefault(label, []).append(points[start : last + 1])
        start = last + 1
    assert sum(map(area, rings.values())) == pytest.approx((size - 1) ** 2)
    nodes = np.column_stack(np.divmod(np.arange(size * size), size)[::-1]).clip(1e-3, size - 1.001)
    for label, own in rings.items():
        assert (inside(own, nodes) == (labels == label)).all()


def test_a_straight_boundary_is_two_exact_points(client):
    line = {"kind": "sign", "terms": ["1", "x1", "x2"], "weights": [0, 0.8, 1.1]}
    (boundary,) = picture(client, line)["boundary"]
    np.testing.assert_allclose(sorted(boundary), [[-1, 0.8 / 1.1], [1, -0.8 / 1.1]], atol=1e-12)


def test_a_boundary_through_grid_nodes_is_one_line(client):
    line = {"kind": "sign", "terms": ["x1", "x2"], "weights": [1, 1]}
    result = picture(client, line, resolution=33)
    assert [area(region["rings"]) for region in result["regions"]] == pytest.approx([2, 2])
    assert len(result["boundary"]) == 1
    assert np.abs(np.sum(result["boundary"][0], axis=1)).max() < 1e-12


def test_a_curved_boundary_is_contourpys_to_a_thirtieth_of_a_cell(client):
    terms, w = ["1", "x1^2", "x2^2", "sin(3*x1)"], [0.5, -1, -2, 0.2]
    boundary = picture(client, {"kind": "sign", "terms": terms, "weights": w})["boundary"]
    x, y = np.meshgrid(*[np.linspace(-1, 1, 128)] * 2)
    (loop,) = contourpy.contour_generator(x, y, 0.5 - x**2 - 2 * y**2 + 0.2 * np.sin(3 * x)).lines(
        0
    )
    assert len(boundary) == 1
    assert distance_to(boundary, loop).max() < (2 / 127) / 30


def test_each_border_between_many_classes_is_drawn_once(client):
    quadrants = [[1, 1], [-1, 1], [-1, -1], [1, -1]]
    rule = {
        "kind": "ova-soft",
        "terms": ["x1", "x2"],
        "classes": [0, 1, 2, 3],
        "weights": quadrants,
    }
    lines = picture(client, rule)["boundary"]
    length = sum(np.linalg.norm(np.diff(line, axis=0), axis=1).sum() for line in lines)
    assert length == pytest.approx(4, abs=1e-3)


def test_hard_ova_shows_what_nobody_and_what_several_claim(client):
    rule = {
        "kind": "ova-hard",
        "terms": ["x1", "x2"],
        "classes": [5, 7],
        "weights": np.eye(2).tolist(),
    }
    result = picture(client, rule, [[-0.5, -0.5], [0.5, 0.5], [0.5, -0.5]])
    assert result["predictions"] == [None, None, 5]
    regions = {region["kind"]: region["rings"] for region in result["regions"]}
    assert inside(regions["none"], np.array([[-0.5, -0.5]])).all()
    assert area(regions["several"]) == pytest.approx(1, abs=1e-3)


def test_a_tied_vote_goes_to_the_largest_summed_score_in_picture_and_predict(client):
    X = [[0, 0.6], [0.8, 0.6], [-0.5, -0.3], [-0.9, 0.4], [0.5, -0.3], [0.1, -0.9]]
    result = train(client, "ovo", X, list("AABBCC"), base={"model": "regression-classifier"})
    place = np.array([[-0.1, 0]])
    over = [r.get("label", r["kind"]) for r in result["regions"] if inside(r["rings"], place)[0]]
    assert over == ["B", "tie"]
    assert picture(client, result["hypothesis"], place)["predictions"] == ["B"]


def test_where_a_term_is_undefined_is_a_region_and_null(client):
    rule = {"kind": "logistic", "terms": ["1", "sqrt(x1+x2)"], "weights": [-1, 1]}
    result = picture(client, rule, [[0.5, 0.5]], field=True, resolution=64)
    shares = {
        region.get("label", region["kind"]): area(region["rings"]) for region in result["regions"]
    }
    assert shares == pytest.approx({-1: 1.5, 1: 0.5, "undefined": 2}, abs=2e-3)
    assert result["field"][0][0] is None
    assert result["field"][-1][-1] == pytest.approx(1 / (1 + np.exp(1 - 2**0.5)))
    assert codes(result) == ["undefined_in_view"]


def test_the_field_runs_from_low_x2_to_high(client):
    plane = {"kind": "regression", "terms": ["1", "x1", "x2"], "weights": [0, 1, 10]}
    result = picture(client, plane, x1=[0, 1], x2=[0, 1], resolution=2, field=True)
    assert result["field"] == [[0, 1], [10, 11]]


def test_one_input_gives_a_curve_with_nulls_where_it_is_undefined(client):
    root = {"kind": "regression", "terms": ["sqrt(x1)"], "weights": [2]}
    curve = picture(client, root, [1], x1=[-4, 4], resolution=3)["curve"]
    assert curve == {"x": [-4, 0, 4], "value": [None, 0, 4]}


def test_the_default_view_is_the_square_or_the_range_and_a_tenth(client):
    result = train(client, "pla", [[0.2, 100], [0.5, 200]], [0, 1])
    assert result["view"] == {"x1": [-1, 1], "x2": [90, 210], "resolution": 128}


def test_an_intricate_picture_is_coarsened_with_a_note(client):
    rule = {"kind": "sign", "terms": ["sin(250*x1)*sin(250*x2)"], "weights": [1]}
    result = picture(client, rule, resolution=512)
    lines = result["boundary"] + [ring for region in result["regions"] for ring in region["rings"]]
    assert 1000 < sum(map(len, lines)) <= 100_000
    assert codes(result) == ["picture_coarsened"]


def test_no_view_or_three_inputs_give_no_picture(client):
    X, y = noisy_points(0)
    assert train(client, "pocket", X, y, view=None)["regions"] is None
    assert train(client, "pocket", np.hstack((X, X**2)), y)["regions"] is None
