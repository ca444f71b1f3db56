"""An exact number in full: 3, 3/4, 1 + 3√5/4, ½ ln 3."""

import math
from enum import IntEnum
from typing import Any

from tracer.core import sympy
from tracer.core.irrationals import Exact, Irrational, Scalar, Term, from_sympy
from tracer.core.rationals import Rational, parts
from tracer.render.typeset import (
    APPLY_FUNCTION,
    INVISIBLE_TIMES,
    Fenced,
    Frac,
    Ident,
    Node,
    Num,
    Op,
    Root,
    Scripts,
    row,
)
from tracer.render.typeset.nodes import separated

MINUS = Op("−", "prefix")
_LONGEST_ARGUMENT = 10**4  # of a logarithm that stands for a sum of several


class Level(IntEnum):
    """How tightly something written holds together. It is bracketed where a higher level is needed."""

    PHRASE = 0  # in words
    SUM = 1
    NEGATIVE = 2
    DOT = 3
    PRODUCT = 4
    POWER = 5
    ATOM = 6


def exact_form(x: Exact) -> tuple[Node, Level]:
    terms = _written_terms(x) if isinstance(x, Irrational) else [(1, Rational(x))]
    written = [_multiple(coefficient, term) for term, coefficient in terms]
    if len(terms) == 1:
        return signed(x, *written[0])
    signs = [Op("−" if coefficient < 0 else "+") for _, coefficient in terms]
    pieces = [piece for sign, (node, _) in zip(signs, written) for piece in (sign, node)]
    return row(*([MINUS] if terms[0][1] < 0 else []), *pieces[1:]), Level.SUM


def signed(x: Scalar, size: Node, level: Level) -> tuple[Node, Level]:
    return (row(MINUS, size), Level.NEGATIVE) if x < 0 else (size, level)


def _written_terms(x: Irrational) -> list[tuple[Term, Rational]]:
    """In order of size, but the rational part first, and with logarithms gathered: ln 7 − ln 3 is ln(7/3)."""
    logs = {term: c for term, c in x.terms.items() if isinstance(term, sympy.log)}
    others = [(term, c) for term, c in x.terms.items() if term not in logs]
    return sorted(others + _gathered(logs), key=lambda pair: (pair[0] != 1, float(pair[0])))


def _gathered(logs: dict[Term, Rational]) -> list[tuple[Term, Rational]]:
    if len(logs) < 2:
        return list(logs.items())
    above, below = zip(*map(parts, logs.values()))
    factor = Rational(math.gcd(*above), math.lcm(*below))
    if any(abs(c / factor) > _LONGEST_ARGUMENT.bit_length() for c in logs.values()):
        return list(logs.items())
    argument = sympy.Mul(*(term.args[0] ** int(c / factor) for term, c in logs.items()))
    if max(argument.p, argument.q) >= _LONGEST_ARGUMENT:
        return list(logs.items())
    if argument < 1:
        argument, factor = 1 / argument, -factor
    return [(sympy.log(argument, evaluate=False), factor)]


def _multiple(coefficient: Rational, term: Term) -> tuple[Node, Level]:
    """The size of coefficient × term: 3, 3/4, √5, 3√5/4, ½ ln 3."""
    numerator, denominator = parts(abs(coefficient))
    factors = [] if term == 1 else term.as_ordered_factors()
    if logarithm := _logarithm(factors):
        if abs(coefficient) == 1:
            return logarithm, Level.DOT
        return _joined([_multiple(coefficient, 1)[0], logarithm]), Level.DOT
    under = [factor for factor in factors if factor.is_Pow and factor.exp < 0]
    above = [_factor(factor) for factor in factors if factor not in under]
    below = [_factor(1 / factor) for factor in under]
    top = _joined([Num(str(numerator))] * (numerator != 1 or not above) + above)
    if denominator > 1 or below:
        return Frac(top, _joined([Num(str(denominator))] * (denominator > 1) + below)), Level.POWER
    return top, Level.ATOM if term == 1 or (term == sympy.pi and numerator == 1) else Level.PRODUCT


def _logarithm(factors: list[Any]) -> Node | None:
    """A term that is one logarithm, to any base."""
    match sorted(factors, key=lambda factor: factor.is_Pow):
        case [sympy.log() as natural]:
            return _applied(Ident("ln", "upright"), natural.args[0])
        case [sympy.log() as natural, sympy.Pow(base=sympy.log() as base, exp=-1)]:
            return _applied(Scripts(Ident("log", "upright"), sub=Num(str(base.args[0]))), natural.args[0])
    return None


def _applied(function: Node, argument: Any) -> Node:
    return row(function, Op(APPLY_FUNCTION, "plain"), Fenced("(", _of_sympy(argument), ")"))


def _factor(factor: Any) -> Node:
    base, exponent = factor.as_base_exp()
    if base == sympy.E:
        return Ident("e") if exponent == 1 else Scripts(Ident("e"), sup=_of_sympy(exponent))
    if exponent.q > 1:
        return Root(_of_sympy(base**exponent.p), None if exponent.q == 2 else Num(str(exponent.q)))
    written = Ident("π") if base == sympy.pi else _applied(Ident("ln", "upright"), base.args[0])
    if exponent == 1:
        return written
    return Scripts(written if base == sympy.pi else Fenced("(", written, ")"), sup=Num(str(exponent)))


def _of_sympy(number: Any) -> Node:
    value = from_sympy(number)
    assert not isinstance(value, float), "every part of an exact number is exact"
    return exact_form(value)[0]


def _joined(factors: list[Node]) -> Node:
    return separated(factors, Op(INVISIBLE_TIMES))
