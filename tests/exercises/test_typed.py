"""Numbers as people type them."""

from math import e, log, pi, sqrt

import pytest

from linear_lab.exercises import is_within, read_number
from linear_lab.messages import Refusal
from linear_lab.model.terms import parse

READABLE = {
    -0.5: [
        "-1/2",
        "−0.5",
        "-0,5",
        "－０．５",
        "-.5",
        "– 1 ÷ 2",
        "-0。5",
        "-½",
        "-50%",
        "=-5e-1",
        -0.5,
    ],
    1 / (1 + e**2): [
        "1/(1+e^2)",
        "1/(1+e²)",
        "1/(1+exp(2))",
        "θ(-2)",
        "１／（１＋ｅ＾２）",
        "1/[1+e**2]",
    ],
    e**-2: ["e^-2", "e⁻²", "e^{-2}", "EXP(−2)"],
    log(2): ["ln 2", "ln2", "ln(2)", "log 2", "Ln 2"],
    2 * log(2) + 1: ["2ln2+1", "2·ln 2 + 1", "1+2(ln 2)"],
    3: ["log2(8)", "log₂ 8", "log₂8", "3.", "+03", "√9", "ln 8/ln 2"],
    sqrt(2) * pi: ["√2π", "sqrt(2)*pi"],
    1.5: ["1½", "1,5", "1,500"],
    log(2) / log(10): ["log10(2)", "log10 2", "log₁₀2", "LOG₁₀(2)", "log_10(2)", "1/log2(10)"],
    2: ["ln e^2", "ln e²", "log3(9)", "log2 2^2", "log₂√16", "log2 8 - 1", "ln(e)^2+1", "4ln√e"],
    0.5: ["0·5", "0⋅50"],
    0.001: ["1e-3", "1E−3", "1/1e3"],
    -4: ["-2²"],
    2 * e: ["2e"],
    12000: ["12 000", "12,000.0", "1٢ ٠٠٠", "₁2 000"],
}


@pytest.mark.parametrize("value", READABLE)
def test_each_spelling_gives_the_number(value):
    for text in READABLE[value]:
        assert read_number(text) == pytest.approx(value), text


def test_a_comma_before_three_digits_is_read_as_it_was_meant():
    assert read_number("1,250", near=1.3) == 1.25
    assert read_number("1,250", near=1300) == 1250
    assert read_number("0,250", near=250) == 0.25


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("2·3", [6, 2.3]),
        ("0·5+1·2", [2, 1.7]),
        ("1/2π", [pi / 2, 1 / (2 * pi)]),
        ("1/2√2", [sqrt(2) / 2, 1 / (2 * sqrt(2))]),
        ("1,000/4", [0.25, 250]),
    ],
)
def test_what_has_two_meanings_is_read_as_the_nearer(text, meanings):
    assert [read_number(text, near=each + 0.01) for each in meanings] == pytest.approx(meanings)


@pytest.mark.parametrize("text", ["log10(0)", "log1(2)", "log₁₀0", "ln 2^9999", "log3(-1)"])
def test_a_logarithm_with_no_value_is_refused(text):
    with pytest.raises(Refusal, match="no finite value"):
        read_number(text)


UNREADABLE = {
    "empty": ["", "  ", None],
    "long": ["1+" * 200 + "1"],
    "name": ["x1", "half", "lg 2", "nan", float("inf"), True, "__import__('os')"],
    "syntax": ["1 2", "1 1/2", "(1", "1//2", "1,2,3", "1.2.3", "ln", "一", "1e999", "{"],
    "undefined": ["1/0", "ln 0", "√(-1)", "9^9^9"],
}


@pytest.mark.parametrize("reason", UNREADABLE)
def test_what_cannot_be_read_says_why(reason):
    for text in UNREADABLE[reason]:
        with pytest.raises(Refusal) as caught:
            read_number(text)
        assert (caught.value.type, caught.value.ctx["reason"]) == ("unreadable_answer", reason), (
            text
        )


@pytest.mark.parametrize("term", ["ln(x1)", "e", "2x1", "theta(x1)"])
def test_terms_take_none_of_these_liberties(term):
    with pytest.raises(Refusal):
        parse(term, 2)


def test_the_edge_of_a_tolerance_counts():
    assert is_within(0.26, 0.25, 0.01)
    assert is_within(0.1 + 0.2, 0.3, 0)
    assert not is_within(0.2601, 0.25, 0.01)
