"""A flat boundary that is typed as an equation, and is right at any multiple."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracer.core.arrays import Quantity, Vector, dot, identity, subtract
from tracer.core.errors import InputError, quoted
from tracer.core.expr import number, substitute
from tracer.core.numbers import Rational, Scalar, add, affordable, same
from tracer.kinds.digits import Rule, Typed
from tracer.kinds.features import formula_in_features
from tracer.kinds.kind import Asked
from tracer.kinds.quantities import Numeric, in_brackets
from tracer.kinds.spelling import members, plain_signs, read_number

if TYPE_CHECKING:
    from tracer.authoring.data import Dataset

_DECIMAL = re.compile(r"(?<![\w.])\d*\.\d+(?![\d.]|[eE][-+]?\d)")


class Equation(Numeric):
    about, like = "a line or plane, as the vector of its constant and its coefficients", "an equation"
    depths = (1,)
    is_equation = True

    def read(self, text: str, asked: Asked) -> Quantity:
        return _read_equation(text, asked.moment.data, asked.rule)

    def faults(self, typed: Sequence[Typed], expected: Quantity, rule: Rule) -> list[int]:
        is_right = len(typed) == len(expected) and is_multiple(typed, [(float(x), float(x)) for x in expected])
        return [] if is_right else list(range(len(typed)))

    def _look(self, value: Quantity) -> list[str]:
        scale = next(filter(None, map(float, value)), 1)
        return super()._look(tuple(float(x) / scale for x in value))

    def write(self, value: Quantity) -> str:
        terms = (f"({in_brackets(x)}) x{j}" for j, x in enumerate(value[1:], start=1))
        return f"{' + '.join(terms)} + ({in_brackets(value[0])}) = 0"


def _read_equation(text: str, data: Dataset, rule: Rule) -> tuple[Typed, ...]:
    """The constant and the coefficients, once all is on the left. Each spans what its decimals may stand for."""
    sides = members(re.sub(r"(?<=\d),(?=\d)", ".", plain_signs(text)).rstrip(". "))[-2:]
    if len(sides) < 2:
        raise InputError(f"{quoted(text)} is not an equation. Write both sides, with = between them.")
    if re.fullmatch(r"[fgh]\s*\([\w\s,]+\)", sides[0]):  # the score, whose zeros are the boundary
        sides = [sides[1], "0"]
    formula = "({}) - ({})".format(*sides)
    exact, spans = _coefficients(formula, data, text), [0.0] * (len(data.features) + 1)
    decimals = list(_DECIMAL.finditer(formula))[:60]
    for decimal in decimals:
        low, high = read_number(decimal[0]).stands_for(rule)
        furthest = max((low, high), key=lambda end: abs(end - Rational(decimal[0])))
        moved = _coefficients(f"{formula[: decimal.start()]}({furthest}){formula[decimal.end() :]}", data, text)
        spans = [span + math.fabs(change) for span, change in zip(spans, subtract(moved, exact))]
    if not any(exact[1:]):
        raise InputError(f"{quoted(text)} has no feature in it, so it is no line or plane. Use the features' names.")
    return tuple(Typed(x, is_rough=bool(decimals), span=Rational(span)) for x, span in zip(exact, spans))


def is_multiple(typed: Sequence[Typed], ranges: Sequence[tuple[float, float]]) -> bool:
    """Whether some numbers in these ranges, all times one factor other than 0, are what the typed ones stand for."""
    spans = [(float(t.value) - float(t.span or 0), float(t.value) + float(t.span or 0)) for t in typed]
    for sign in (1, -1):
        least, greatest = 0.0, math.inf  # of the factor's size
        for (low, high), (first, last) in zip(ranges, spans):
            low, high = sorted((sign * low, sign * high))
            for slope, limit in ((low, last), (-high, -first)):  # each says that factor × slope ≤ limit
                if slope > 0:
                    greatest = min(greatest, limit / slope)
                elif slope < 0:
                    least = max(least, limit / slope)
                elif limit < 0:
                    greatest = -1
        if greatest > 0 and least <= greatest * (1 + 1e-9):
            return True
    return False


def _coefficients(text: str, data: Dataset, typed: str) -> Vector:
    formula, size = formula_in_features(text, data), len(data.features)

    def at(point: Vector) -> Scalar:
        value: Scalar = substitute(formula, number(point)).value
        return value

    try:
        constant = at((0,) * size)
        slopes = tuple(subtract(at(unit), constant) for unit in identity(size))
        elsewhere = [tuple(start + 3 * j for j in range(size)) for start in (2, -7)]
        if not formula.rank and all(same(at(point), add(constant, dot(slopes, point))) for point in elsewhere):
            return tuple(map(affordable, (constant, *slopes)))
    except ArithmeticError:
        pass
    raise InputError(f"{quoted(typed)} is not the equation of a line or plane. Give each feature a plain coefficient.")
