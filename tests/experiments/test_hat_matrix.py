import numpy as np
import pytest


def test_h_is_the_projection_that_numpy_gives(ask):
    random = np.random.default_rng(0)
    X, y = random.uniform(-1, 1, (12, 2)), random.normal(size=12)
    Z = np.column_stack([np.ones(12), X])
    H = Z @ np.linalg.pinv(Z)
    answer = ask("hat-matrix", X=X.tolist(), y=y.tolist())
    assert np.array(answer["matrix"]) == pytest.approx(H)
    assert answer["leverages"] == pytest.approx(np.diag(H))
    assert answer["residuals"] == pytest.approx(y - H @ y)
    assert [answer["rank"], answer["trace"], answer["residual_trace"]] == pytest.approx([3, 3, 9])


def test_with_a_repeated_input_the_trace_is_the_rank(ask):
    answer = ask("hat-matrix", X=[[1, 1], [2, 2], [3, 3]], y=[2, 4, 6])
    assert [answer["rank"], answer["trace"]] == pytest.approx([2, 2])
    assert [note["code"] for note in answer["notes"]] == ["rank_deficient"]


def test_terms_that_are_all_zero_span_nothing(ask):
    answer = ask("hat-matrix", X=[0, 0], y=[1, 2], transform={"terms": ["x1"]})
    assert (answer["rank"], answer["residuals"]) == (0, [1, 2])


@pytest.mark.parametrize(("count", "has_matrix"), [(100, True), (101, False), (20_000, False)])
def test_the_matrix_comes_for_up_to_a_hundred_points(ask, count, has_matrix):
    answer = ask("hat-matrix", X=list(range(count)), y=[0] * count)
    assert (answer["matrix"] is not None) == has_matrix
    assert sum(answer["leverages"]) == pytest.approx(2)
