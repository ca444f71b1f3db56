import math
import operator
from decimal import ROUND_HALF_UP, Decimal
from random import Random

import pytest
import sympy

from tracer.core import numbers
from tracer.core.arrays import dot
from tracer.core.numbers import Rational, UndefinedError, affordable, divide, power, round_half_up, sqrt, to_sympy
from tracer.core.parser import parse_number


def drawn_surd(random):
    """The same number twice: as tracer's, and as sympy's."""
    a, b, c, root = random.randint(-5, 5), random.randint(1, 5), random.randint(1, 4), random.choice([2, 3, 6, 8, 12])
    return a + Rational(b, c) * sqrt(root), a + sympy.Rational(b, c) * sympy.sqrt(root)


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.truediv])
@pytest.mark.parametrize("seed", range(10))
def test_surd_arithmetic_agrees_with_sympy(operation, seed):
    random = Random(seed)
    (a, p), (b, q), (c, r) = (drawn_surd(random) for _ in range(3))
    found, expected = operation(a, b + c), operation(p, q + r).evalf(60)
    assert not isinstance(found, float)
    assert abs(to_sympy(found).evalf(60) - expected) < 1e-50
    assert float(found) == pytest.approx(float(expected))
    assert (a < b, a == b) == (bool(p < q), p == q)


def test_surds_compare_by_value():
    assert sqrt(8) == 2 * sqrt(2)
    assert hash(sqrt(8)) == hash(2 * sqrt(2))
    assert sqrt(2) * sqrt(2) == 2
    assert divide(1, sqrt(2) - 1) == sqrt(2) + 1
    assert sqrt(3 + 2 * sqrt(2)) == 1 + sqrt(2)
    assert power(power(2, Rational(1, 3)), 3) == 2


def test_numbers_that_floats_confuse_are_told_apart():
    close = Rational(14142135623730950488, 10**19)  # √2 is 1.41421356237309504880168…
    assert close < sqrt(2) < close + Rational(1, 10**19)


@pytest.mark.parametrize(
    ("number", "places", "expected"),
    [
        (Rational(1, 32), 4, "0.0313"),
        (Rational(-1, 32), 4, "-0.0313"),
        (Rational(5, 2), 0, "3"),
        (2.675, 2, "2.68"),
        (sqrt(2), 3, "1.414"),
    ],
)
def test_a_half_rounds_up(number, places, expected):
    assert round_half_up(number, places) == Rational(expected)


def test_rounding_agrees_with_decimal():
    for count in range(-300, 300):
        assert round_half_up(Rational(count, 200), 2) == Rational(
            str((Decimal(count) / 200).quantize(Decimal("0.01"), ROUND_HALF_UP))
        )


@pytest.mark.parametrize(
    ("function", "arguments"),
    [(divide, (1, 0)), (divide, (1, 0.0)), (power, (0, -1)), (sqrt, (-1,)), (numbers.ln, (0,))],
)
def test_what_has_no_value_raises(function, arguments):
    with pytest.raises(UndefinedError):
        function(*arguments)


def test_functions_are_exact_where_they_can_be():
    values = [numbers.exp(0), numbers.ln(1), numbers.sigmoid(0), numbers.tanh(0)]
    assert values == [1, 0, Rational(1, 2), 0]
    assert not any(isinstance(value, float) for value in values)


def test_the_sigmoid_does_not_overflow():
    assert (numbers.sigmoid(-5000), numbers.sigmoid(5000)) == (0, 1)


def test_the_digit_budget():
    assert isinstance(affordable(Rational(1, 3**200)), Rational)
    assert isinstance(affordable(Rational(1, 3**300)), float)
    with pytest.raises(OverflowError):
        affordable(10**101)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("exp(ln(3)/2)", "sqrt(3)"),
        ("ln(6) - ln(2) - ln(3)", "0"),
        ("1/4 * exp(ln(3)/2) / (2 * sqrt(3/16))", "1/2"),
        ("log2(1/8) + log10(1000000000)", "6"),
        ("log2(6)", "1 + log(3)/log(2)"),
        ("2^log2(5)", "5"),
        ("ln(sqrt(8))", "3*log(2)/2"),
        ("ln(exp(2))", "2"),
        ("sigmoid(ln(3))", "3/4"),
        ("sin(pi/6) + cos(pi/4)", "1/2 + sqrt(2)/2"),
        ("floor(-7/2) + ceil(sqrt(2)) + abs(-3)", "1"),
        ("min(2, sqrt(3)) * max(1, 2, 0)", "2*sqrt(3)"),
        ("exp(-1/2) / sqrt(2 pi)", "exp(-1/2)/sqrt(2*pi)"),
    ],
)
def test_short_logarithms_and_exponentials_stay_exact(text, expected):
    found = parse_number(text)
    assert not isinstance(found, float)
    assert sympy.simplify(to_sympy(found) - sympy.sympify(expected)) == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ln(1234567/7654321)", math.log(1234567 / 7654321)),
        ("1/(1 + exp(1))", 1 / (1 + math.e)),
        ("sin(1)", math.sin(1)),
        ("ln(1 + sqrt(2))", math.asinh(1)),
        ("exp(exp(1))", math.exp(math.e)),
    ],
)
def test_longer_ones_are_approximate(text, expected):
    assert isinstance(parse_number(text), float) and parse_number(text) == pytest.approx(expected)


def test_plain_roots_are_sympys_own():
    random = Random(0)
    for _ in range(300):
        above, below = (random.randint(1, 10**4) * random.choice([1, 4, 8, 27, 49, 40009**2]) for _ in range(2))
        root, expected = numbers.sqrt(numbers.Rational(above, below)), sympy.sqrt(sympy.Rational(above, below))
        assert (numbers.to_sympy(root), str(-root), str(root)) == (expected, str(-expected), str(expected))


def test_a_dot_product_is_exact_when_an_exact_zero_cancels_each_float():
    assert to_sympy(dot((sqrt(2), 0), (3, 0.5))) == 3 * sympy.sqrt(2)
    assert type(dot((2, 0), (3, 0.5))) is int
    assert type(dot((2, 0.0), (3, 0.5))) is float
    assert dot((Rational(1, 4), 0, 1), (0.5, 0.25, 2)) == 2.125


@pytest.mark.parametrize("seed", range(20))
def test_the_spelling_of_a_root_or_a_sum_of_logarithms_reads_back(seed):
    random = Random(seed)
    log, share = sympy.log, lambda: sympy.Rational(random.choice([-6, -1, 1, 2, 5]), random.choice([1, 1, 2, 7]))
    terms = [1, log(3), log(11) / log(2), 1 / log(2), log(3) ** 2, sympy.sqrt(2) * log(5) / (log(2) * log(3))]
    for value in (sum(share() * term for term in random.sample(terms, 3)), share() * sympy.sqrt(6)):
        assert sympy.expand(sympy.sympify(repr(numbers.scalar(value))) - value) == 0


@pytest.mark.parametrize("value", ["1 - 3*sqrt(5)/7", "sqrt(2)/2 + 1", "1/3 + 2*sqrt(3)", "-sqrt(2)", "-1 + sqrt(2)"])
def test_a_fraction_and_a_root_are_spelled_as_sympy_spells_them(value):
    assert repr(numbers.scalar(sympy.sympify(value))) == value == str(sympy.sympify(value))


def test_a_great_power_of_an_irrational_sum_is_never_expanded():
    assert isinstance(power(1 + sqrt(2), 20), numbers.Irrational)
    great = power(1 + sqrt(Rational(1, 10**7)), 3000)
    assert type(great) is float
    assert great == pytest.approx((1 + 1e-7**0.5) ** 3000)
    assert type(power(1 - numbers.ln(2), 300)) is float
