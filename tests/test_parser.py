from fractions import Fraction
from random import Random

import pytest
import sympy

from tracer.core.errors import InputError
from tracer.core.expr import number, substitute
from tracer.core.numbers import to_sympy
from tracer.core.parser import parse_function, parse_number


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.1", "1/10"),
        ("-.5e-2", "-1/200"),
        (" 8 / 3 ", "8/3"),
        ("(5+2+1)/3", "8/3"),
        ("−2 × 3", "-6"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2**-1", "1/2"),
        ("8/4/2", "1"),
        ("1-2-3", "-4"),
        ("3²", "9"),
        ("2√2", "sqrt(8)"),
        ("2(1+sqrt(3))", "2+2*sqrt(3)"),
        ("sigmoid(0) + ln(1) + exp(0)", "3/2"),
    ],
)
def test_numbers_are_read_exactly(text, expected):
    assert to_sympy(parse_number(text)) == sympy.sympify(expected)


@pytest.mark.parametrize(
    "text", ["", "1/0", "0^-1", "sqrt(-1)", "ln(0)", "(1", "1)", "1 2", "2,5", "1/2(3)", "1.2.3", "nan", "inf", "1_000"]
)
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError):
        parse_number(text)


@pytest.mark.parametrize(
    "text",
    ["9^9^9^9", "1e999999999", "exp(exp(99))", "9" * 5000, "(" * 5000, "-" * 200 + "1", "√" * 5000 + "2", "1+" * 5000],
    ids=range(8),
)
def test_endless_arithmetic_is_refused(text):
    with pytest.raises(InputError) as refusal:
        parse_number(text)
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("text", ["open('made', 'w')", "__import__('os').mkdir('made')", "v1.real", "[1][0]"])
def test_code_is_not_run(text, folder):
    with pytest.raises(InputError):
        parse_function(text, ["a"])
    assert not list(folder.iterdir())


def test_features_go_by_names_that_may_hold_spaces():
    formula = parse_function("petal length / petal + 2x1 - v₂", ["petal", "petal length"])
    assert substitute(formula, number((2, 7))).value == Fraction(1, 2)


def test_an_unknown_name_suggests_the_nearest():
    with pytest.raises(InputError, match='"width"'):
        parse_function("widht^2", ["width", "height"])


def test_random_text_gives_a_value_or_an_input_error():
    random, read = Random(0), 0
    pieces = [
        *"0123799+-*/^^().,e√² ",
        "sqrt(",
        "exp(",
        "ln(",
        "sigmoid(",
        ")",
        "v1",
        "1e99",
        "1e-90",
        "0.5",
        "٣",
        "\0",
    ]
    for _ in range(6000):
        try:
            parse_function("".join(random.choices(pieces, k=random.randint(1, 8))), ["a"])
        except InputError:
            continue
        read += 1
    assert read > 300
