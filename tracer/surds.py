"""Irrational numbers built from roots, with the operators of `Fraction`.

sympy simplifies each product of two roots, once; the sums and coefficients around them stay in plain fractions. That is
far quicker than expanding sympy expressions at every step, and it makes `==` and `<` compare values, not spellings.
sympy is imported on the first root that isn't rational, as most problems meet none.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache, total_ordering
from typing import Any, TypeAlias

Radical: TypeAlias = Any  # a sympy product of roots, or the integer 1


@total_ordering
class Surd:
    """A sum of rational multiples of roots, such as 1 + 2√3/5. It is never rational."""

    __slots__ = ("approximation", "terms")

    def __init__(self, terms: dict[Radical, Fraction], approximation: float) -> None:
        self.terms = terms
        self.approximation = approximation

    def __add__(self, other: Scalar) -> Scalar:
        if not isinstance(other, int | Fraction | Surd):
            return float(self) + other if isinstance(other, float) else NotImplemented
        return _collect([*self.terms.items(), *_terms(other)])

    def __mul__(self, other: Scalar) -> Scalar:
        if not isinstance(other, int | Fraction | Surd):
            return float(self) * other if isinstance(other, float) else NotImplemented
        return _collect(
            (radical, a * b * c)
            for left, a in self.terms.items()
            for right, b in _terms(other)
            for radical, c in _product(left, right)
        )

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Surd:
        return Surd({radical: -c for radical, c in self.terms.items()}, -self.approximation)

    def __sub__(self, other: Scalar) -> Scalar:
        return self + -other

    def __rsub__(self, other: Scalar) -> Scalar:
        return -self + other

    def __truediv__(self, other: Scalar) -> Scalar:
        return self * (Fraction(1, other) if isinstance(other, int) else 1 / other)

    def __rtruediv__(self, other: Scalar) -> Scalar:
        return _reciprocal(self) * other

    def __abs__(self) -> Surd:
        return -self if self.approximation < 0 else self

    def __float__(self) -> float:
        return self.approximation

    def __eq__(self, other: object) -> bool:
        return isinstance(other, int | Fraction | Surd | float) and self._compare(other) == 0

    def __lt__(self, other: Scalar) -> bool:
        return self._compare(other) < 0

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __repr__(self) -> str:
        return str(to_sympy(self))

    def _compare(self, other: Scalar) -> float:
        """A number with the sign of self − other."""
        if math.isclose(self.approximation, float(other), rel_tol=1e-9):
            return float(self - other)
        return self.approximation - float(other)


Scalar: TypeAlias = int | Fraction | Surd | float


def root(base: int | Fraction | Surd, exponent: Fraction) -> Scalar:
    """A positive base to a fractional power."""
    import sympy

    result = to_sympy(base) ** to_sympy(exponent)
    if isinstance(base, Surd):
        if exponent != Fraction(1, 2) or len(base.terms) > 4:
            return math.pow(base, exponent)
        result = sympy.sqrtdenest(result)
    return from_sympy(result)


def to_sympy(number: Scalar) -> Any:
    import sympy

    if isinstance(number, float):
        return sympy.Float(number)
    return _sympy_sum(_terms(number))


def from_sympy(number: Any) -> Scalar:
    """The value of a sympy expression in roots. It is approximate if a root stays in a denominator."""
    import sympy

    expanded = number.expand()
    if any(power.exp.is_negative for power in expanded.atoms(sympy.Pow)):
        return float(number)
    return _collect(_split(expanded))


def _terms(number: int | Fraction | Surd) -> Iterable[tuple[Radical, Fraction]]:
    return number.terms.items() if isinstance(number, Surd) else [(1, Fraction(number))]


def _sympy_sum(terms: Iterable[tuple[Radical, Fraction]]) -> Any:
    import sympy

    return sympy.Add(*(sympy.Rational(c.numerator, c.denominator) * radical for radical, c in terms))


def _split(expanded: Any) -> list[tuple[Radical, Fraction]]:
    pairs = expanded.as_coefficients_dict().items()
    return [(1 if radical == 1 else radical, Fraction(c.p, c.q)) for radical, c in pairs]


def _collect(pairs: Iterable[tuple[Radical, Fraction]]) -> Scalar:
    sums: dict[Radical, Fraction] = defaultdict(Fraction)
    for radical, coefficient in pairs:
        sums[radical] += coefficient
    terms = {radical: coefficient for radical, coefficient in sums.items() if coefficient}
    if terms.keys() <= {1}:
        return sums[1]
    parts = [coefficient * _size(radical) for radical, coefficient in terms.items()]
    total = math.fsum(parts)
    if abs(total) < 1e-3 * max(map(abs, parts)):
        total = _evaluate_closely(terms)
    return Surd(terms, total) if total else 0


def _evaluate_closely(terms: dict[Radical, Fraction]) -> float:
    """The sum of terms that nearly cancel. Nested roots can cancel wholly without looking alike."""
    from sympy.core.evalf import PrecisionExhausted

    try:
        return float(_sympy_sum(terms.items()).evalf(17, maxn=2000, strict=True))
    except PrecisionExhausted:
        return 0.0


@lru_cache(maxsize=4096)
def _size(radical: Radical) -> float:
    return float(radical)


@lru_cache(maxsize=4096)
def _product(left: Radical, right: Radical) -> list[tuple[Radical, Fraction]]:
    if left == 1 or right == 1:
        return [(right if left == 1 else left, Fraction(1))]
    return _split((left * right).expand())


@lru_cache(maxsize=256)
def _reciprocal(number: Surd) -> Scalar:
    import sympy

    if len(number.terms) > 4:
        return 1 / float(number)
    # Multiplying by a conjugate clears one root, and is all that a + b√c needs.
    (first, coefficient), *rest = number.terms.items()
    conjugate = _collect([(first, coefficient), *((radical, -c) for radical, c in rest)])
    if isinstance(norm := number * conjugate, int | Fraction) and norm:
        return conjugate * (1 / Fraction(norm))
    return from_sympy(sympy.radsimp(1 / to_sympy(number)))
