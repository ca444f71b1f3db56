"""Expressions fail loudly, and hold only the four kinds of number."""

from fractions import Fraction

import numpy
import pytest
import sympy
from examples import loaded

from tracer.authoring import exp, ln, maximum, number, sigmoid, sqrt, stack
from tracer.core.arrays import entries
from tracer.core.numbers import Irrational, Rational
from tracer.problem import example_names


@pytest.mark.parametrize(
    "fault",
    [
        lambda: number((1, 2, 3)) + number((1, 2)),
        lambda: number((1, 2, 3)) @ number((1, 2)),
        lambda: number(((1, 2), (3, 4))) @ number((1, 2, 3)),
        lambda: number((1, 2)) @ 3,
        lambda: number([[1, 2], [3]]),
        lambda: stack([number(1), number((1, 2))]),
        lambda: number(1) + "2",
        lambda: number(1) + None,
        lambda: number((1, 2)) < 3,
        lambda: number((1, 2, 3))[1:],
    ],
)
def test_what_does_not_fit_raises(fault):
    with pytest.raises((ValueError, TypeError)):
        fault()


def test_comparisons_compare_values():
    half = number(1) / 2
    assert (half == number(2) / 4, half == Fraction(1, 2), half != 1, half < 1, max(half, number(0)) is half) == (
        True,
    ) * 5
    assert maximum(number([1, 5, 2])) == 5


@pytest.mark.parametrize("third", [Fraction(1, 3), sympy.Rational(1, 3), Rational(1, 3)])
def test_a_number_may_come_from_anywhere(third):
    assert type((number(numpy.int64(3)) * third + numpy.array([1, 2])).value[1]) in (int, Rational)


def test_zero_times_anything_is_exactly_zero():
    rough = sigmoid(1)
    values = [(0 * rough).value, (stack([rough, 2]) @ number((0, 3))).value, (0 / rough).value]
    assert [(value, type(value)) for value in values] == [(0, int), (6, int), (0, int)]


def test_a_logarithm_cancels_its_exponential():
    assert (exp(ln(3) / 2) ** 2).value == 3
    assert not isinstance(exp(ln(3) / 2).value, float)


def nodes(expr):
    yield expr
    for arg in expr.args:
        yield from nodes(arg)


def within(value):
    """The entries of tuples, named or not, and of tables."""
    if not isinstance(value, tuple | dict):
        return [value]
    return [entry for part in (value.values() if isinstance(value, dict) else value) for entry in within(part)]


@pytest.mark.parametrize("name", [name for name in example_names() if not name.startswith("car-network")])
def test_no_other_kind_of_number_gets_in_or_out(name):
    trace = loaded(name)
    steps = [step for step in trace._worked.record.steps.values() if step.working is not None]
    inside = {type(x) for step in steps for node in (step.result, *nodes(step.working)) for x in entries(node.value)}
    assert all(issubclass(kind, int | Rational | Irrational | float) for kind in inside)
    handed = [*trace.values(), *(field for event in trace.events for field in vars(event).values())]
    assert not [x for value in handed for x in within(value) if type(x).__module__.startswith(("gmpy2", "tracer"))]


def test_a_product_of_roots_sheds_a_large_common_factor():
    p, q = 1_000_003, 1_000_033
    assert str((sqrt(p * q) * sqrt(p * 15_485_863)).value) == f"{p}*sqrt({q * 15_485_863})"
