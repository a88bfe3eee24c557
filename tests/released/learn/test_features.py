import math

import numpy as np
import pytest
from app.learn.features import from_terms, polynomial
from app.learn.terms import parse
from app.messages import Refusal
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures

X = np.random.default_rng(0).uniform(0.1, 2, (7, 4))


@pytest.mark.parametrize(("degree", "inputs"), [(1, 1), (9, 1), (4, 2), (3, 4)])
def test_the_polynomial_transform_is_scikit_learns(degree, inputs):
    features, oracle = polynomial(degree, inputs), PolynomialFeatures(degree)
    assert_allclose(features(X[:, :inputs]), oracle.fit_transform(X[:, :inputs]))
    names = oracle.get_feature_names_out([f"x{i + 1}" for i in range(inputs)])
    assert list(features.terms) == [name.replace(" ", "*") for name in names]
    backwards = from_terms(features.terms[::-1], inputs)
    assert_allclose(backwards(X[:, :inputs])[:, ::-1], features(X[:, :inputs]))


def test_scaling_maps_the_range_to_the_square_and_leaves_a_constant_at_zero():
    inputs = np.column_stack((X[:, 0], np.full(7, 5.0)))
    features = polynomial(1, 2).scaled_to(inputs)
    assert_allclose(features(inputs)[:, 1:2], MinMaxScaler((-1, 1)).fit_transform(inputs[:, :1]))
    assert (features(inputs)[:, 2] == 0).all()
    assert features.scaling.half_range[1] == 1


expressions = st.recursive(
    st.sampled_from(["x1", "x2", "pi", "2.0", ".5", "1e-1"]),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from(["+", " - ", "*", "/", "^"]), inner).map("".join),
        st.tuples(st.sampled_from(["", "abs", "sin", "cos", "exp", "sqrt", "log"]), inner).map(
            lambda parts: "{}({})".format(*parts)
        ),
        inner.map("-{}".format),
    ),
    max_leaves=6,
)


@given(expressions)
def test_terms_mean_what_they_mean_in_python(term):
    names = {**vars(math), "x1": 0.7, "x2": 1.9}
    try:
        expected = float(eval(term.replace("^", "**"), {**names, "abs": math.fabs, "pow": None}))
    except (ArithmeticError, TypeError, ValueError):
        return
    assert from_terms([term], 2)(np.array([[0.7, 1.9]]))[0, 0] == pytest.approx(expected)


def test_powers_group_rightwards_and_bind_tighter_than_minus():
    assert parse("-x1^2^3", 1) == ("x1", 2, 3, "^", "^", "neg")
    assert parse("2^-x1*3", 1) == (2, "x1", "neg", "^", 3, "*")
    assert parse("(" * 99 + "x1" + ")" * 99, 1) == ("x1",)


@pytest.mark.parametrize(
    ("term", "fault"),
    [
        *(
            (term, "term_syntax")
            for term in ["2x1", "x1**2", "sin x1", "x1)", "()", "1e999", "x1²"]
        ),
        *((term, "term_incomplete") for term in [" ", "x1+", "(x1", "sin", "sin("]),
        *((term, "term_unknown_name") for term in ["x3", "x0", "x", "neg(1)", "__import__('os')"]),
    ],
)
def test_a_bad_term_is_named(term, fault):
    with pytest.raises(Refusal) as refusal:
        parse(term, 2)
    assert (refusal.value.type, refusal.value.ctx["term"]) == (fault, term)


@pytest.mark.parametrize("power", range(23))
def test_whole_powers_agree_with_numpy(power):
    x = np.linspace(-3, 3, 41)
    Z = from_terms([f"x1^{power}", f"(-2)^{power}"], 1)(x[:, None])
    np.testing.assert_allclose(Z[:, 0], x**power, rtol=1e-14)
    assert (Z[:, 1] == (-2) ** power).all()
