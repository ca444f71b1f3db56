"""Reads a flat boundary that is typed as an equation, and tells whether it is another's multiple."""

import math
import re
from collections.abc import Mapping, Sequence

from tracer.authoring.data import Dataset
from tracer.core.arrays import Vector, dot, identity, subtract
from tracer.core.errors import InputError, quoted
from tracer.core.expr import Expr, Unknown, number, substitute, unknown
from tracer.core.numbers import Rational, Scalar, add, affordable, same
from tracer.core.parser import parse_formula
from tracer.kinds.digits import Rule, Typed
from tracer.kinds.spelling import members, plain_signs, read_number

_DECIMAL = re.compile(r"(?<![\w.])\d*\.\d+(?![\d.]|[eE][-+]?\d)")


def read_equation(text: str, data: Dataset, rule: Rule) -> tuple[Typed, ...]:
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


def is_in_features(text: str, data: Dataset) -> bool:
    """Whether text is a formula in the features, and more than one's bare name."""
    try:
        formula = _formula(text, data)
    except InputError:
        return False
    return bool(formula.args) and any(isinstance(leaf, Unknown) for leaf in formula.leaves())


def _coefficients(text: str, data: Dataset, typed: str) -> Vector:
    formula, size = _formula(text, data), len(data.features)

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


def _formula(text: str, data: Dataset) -> Expr:
    text = re.sub(r"(?<![\w.])(\d+\s*/\s*\d+)\s*(?=[^\W\d])", r"(\1) ", text)  # 20/27 v₁
    return parse_formula(re.sub(r"(?<![^\W\d])([vxz])_\{?(\d+)\}?", r"\1\2", text), _names(data))


def _names(data: Dataset) -> Mapping[str, Expr]:
    """Features that were mapped or rescaled are others than the table's, and don't go by its names."""
    point = list(unknown(len(data.features)))
    is_prepared = data.mapping or data.standardise
    names = {f"{letter}{i}": x for letter in ("zx" if is_prepared else "vx") for i, x in enumerate(point, start=1)}
    if is_prepared:
        return names
    axes = dict(zip("xyz", point)) | ({"v": point[0]} if len(point) == 1 else {}) if len(point) <= 3 else {}
    return axes | names | dict(zip(map(str.lower, data.features), point)) | dict(zip(data.features, point))
