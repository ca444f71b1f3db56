"""Exact numbers that aren't rational: roots, logarithms, powers of e, and π.

sympy holds them, and simplifies every product, power and function. Its expressions alone wouldn't do on a sheet: their
`==` compares spellings, and expanding one at every step is slow. So a number is kept expanded, as sympy's own terms
with their coefficients in QQ, and each product of two terms is asked of sympy once.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache, total_ordering
from numbers import Real
from typing import Any, TypeAlias

import gmpy2

from tracer.core import sympy
from tracer.core.rationals import Rational, parts

Term: TypeAlias = Any  # a sympy product such as √2 ln 3, or the integer 1

_SMALL_PRIMES = gmpy2.primorial(2**15)
_MOST_PARTS_IN_A_TERM = 10  # of its tree: ln 3 / ln 2 has seven


@total_ordering
class Irrational:
    """A sum of rational multiples of terms, such as 1 + 2√3/5 or ln 3 − ln 2. It is never rational."""

    __slots__ = ("approximation", "terms")

    def __init__(self, terms: dict[Term, Rational], approximation: float) -> None:
        self.terms = terms
        self.approximation = approximation

    @property
    def is_algebraic(self) -> bool:
        """Whether it is built from roots alone."""
        return all(map(_is_algebraic, self.terms))

    @property
    def has_long_term(self) -> bool:
        return not all(map(_is_short, self.terms))

    def __add__(self, other: Scalar) -> Scalar:
        if isinstance(other, Exact):
            return _collect([*self.terms.items(), *_terms(other)])
        if not isinstance(other, float | Real):
            return NotImplemented
        return float(self) + float(other)

    def __mul__(self, other: Scalar) -> Scalar:
        if isinstance(other, Irrational):
            return _collect(
                (term, a * b * c)
                for left, a in self.terms.items()
                for right, b in other.terms.items()
                for term, c in _product(left, right)
            )
        if isinstance(other, Exact):
            return _of_terms({term: c * other for term, c in self.terms.items()}) if other else Rational(0)
        if not isinstance(other, float | Real):
            return NotImplemented
        return float(self) * float(other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Irrational:
        return Irrational({term: -c for term, c in self.terms.items()}, -self.approximation)

    def __sub__(self, other: Scalar) -> Scalar:
        return self + -other

    def __rsub__(self, other: Scalar) -> Scalar:
        return -self + other

    def __truediv__(self, other: Scalar) -> Scalar:
        if isinstance(other, Irrational) and (ratio := _ratio(self, other)):
            return ratio
        return self * (Rational(1, other) if isinstance(other, int) else 1 / other)

    def __rtruediv__(self, other: Scalar) -> Scalar:
        reciprocal = _reciprocal(self)
        return reciprocal * (float(other) if isinstance(reciprocal, float) else other)

    def __abs__(self) -> Irrational:
        return -self if self.approximation < 0 else self

    def __float__(self) -> float:
        return self.approximation

    def __eq__(self, other: object) -> bool:
        return isinstance(other, int | Rational | Irrational | float) and self._compare(other) == 0

    def __lt__(self, other: Scalar) -> bool:
        return self._compare(other) < 0

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __repr__(self) -> str:
        """As sympy reads it. Its printer is slow, so roots and entropies, which come in thousands, are spelled here."""
        whole, others = self.terms.get(1, 0), [term for term in self.terms if not isinstance(term, int)]
        if len(others) == 1 and _is_plain_root(*others) and whole >= 0:
            is_root_first = 0 < self.terms[others[0]] * _size(*others) < whole
            terms = [*others, 1] if is_root_first else [1, *others] if whole else others
        elif all(map(_is_logarithmic, self.terms)):
            terms = sorted(self.terms, key=lambda term: [(len(side), side) for side in _above_and_below(term)])
        else:
            return str(to_sympy(self))
        return " + ".join(_spelled(term, self.terms[term]) for term in terms).replace("+ -", "- ")

    def _compare(self, other: Scalar) -> float:
        """A number with the sign of self − other."""
        if math.isclose(self.approximation, float(other), rel_tol=1e-9):
            return 0 if isinstance(other, Irrational) and self.terms == other.terms else float(self - other)
        return self.approximation - float(other)


Exact: TypeAlias = int | Rational | Irrational
Scalar: TypeAlias = int | Rational | Irrational | float


def to_sympy(number: Scalar) -> Any:
    return _sum(_terms(number)) if isinstance(number, Exact) else sympy.Float(float(number))


def from_sympy(number: Any) -> Scalar:
    """The value of a sympy number. It is approximate unless it expands into terms that are told apart by their form."""
    expanded = (number.replace(sympy.log, _logs_of_primes) if number.has(sympy.log) else number).expand()
    terms = _split(expanded) if not expanded.has(sympy.Float) else None
    return _collect(terms) if terms and all(_is_usable(term) for term, _ in terms) else float(number)


def sqrt_of_rational(x: int | Rational) -> Scalar:
    """√(8/3) is 2√6/3. A table of distances has thousands of such roots, and sympy would factorise each in Python."""
    (outer_above, inner_above), (outer_below, inner_below) = map(_square_and_rest, parts(x))
    coefficient, radicand = Rational(outer_above, outer_below * inner_below), inner_above * inner_below
    if radicand == 1:
        return coefficient
    term = _root(radicand)
    return Irrational({term: coefficient}, float(coefficient) * _size(term))


@lru_cache(maxsize=4096)
def _root(radicand: int) -> Term:
    return 1 if radicand == 1 else sympy.Pow(sympy.Integer(radicand), sympy.S.Half, evaluate=False)


@lru_cache(maxsize=4096)
def _square_and_rest(n: int) -> tuple[int, int]:
    """n as a² × b. Like sympy, it looks for small primes, and then only for a perfect square."""
    outer = inner = 1
    once = gmpy2.gcd(n, _SMALL_PRIMES)
    while once > 1:
        twice = gmpy2.gcd(n // once, once)
        n, outer, inner = n // (once * twice), outer * twice, inner * (once // twice)
        once = gmpy2.gcd(n, twice)
    root, left = gmpy2.isqrt_rem(n)
    return (int(outer), int(inner * n)) if left else (int(outer * root), int(inner))


def _is_plain_root(term: Term) -> bool:
    return isinstance(term, sympy.Pow) and term.exp is sympy.S.Half and term.base.is_Integer


@lru_cache(maxsize=4096)
def _is_logarithmic(term: Term) -> bool:
    return isinstance(term, int) or term.has(sympy.log)


@lru_cache(maxsize=4096)
def _above_and_below(term: Term) -> tuple[str, ...]:
    return (f"sqrt({term.base.p})", "1") if _is_plain_root(term) else tuple(map(str, sympy.fraction(term)))


def _spelled(term: Term, coefficient: Rational) -> str:
    above, below = (
        "*".join(factor for factor in (str(abs(whole)), side) if factor != "1")
        for whole, side in zip(parts(coefficient), _above_and_below(term))
    )
    over = f"/({below})" if "*" in below else f"/{below}" if below else ""
    return f"{'-' if coefficient < 0 else ''}{above or 1}{over}"


@lru_cache(maxsize=4096)
def ln_of_rational(x: int | Rational) -> Scalar:
    """ln 6 is kept as ln 2 + ln 3, so that equal sums of logarithms look alike."""
    primes = sympy.factorrat(to_sympy(x))
    return _collect((sympy.log(prime, evaluate=False), Rational(power)) for prime, power in primes.items())


def _logs_of_primes(x: Any) -> Any:
    return to_sympy(ln_of_rational(Rational(x.p, x.q))) if x.is_Rational else sympy.log(x)


@lru_cache(maxsize=4096)
def _is_usable(term: Term) -> bool:
    return term == 1 or all(map(_is_usable_factor, sympy.Mul.make_args(term)))


def _is_usable_factor(factor: Any) -> bool:
    base, exponent = factor.as_base_exp()
    if not exponent.is_Rational:
        return False
    if base in (sympy.E, sympy.pi) or (base.func == sympy.log and base.args[0].is_Integer):
        return True
    return bool(exponent > 0) and _is_algebraic(base)


@lru_cache(maxsize=4096)
def _is_algebraic(term: Term) -> bool:
    return isinstance(term, int) or _is_plain_root(term) or not term.atoms(sympy.Function, sympy.NumberSymbol)


@lru_cache(maxsize=4096)
def _is_short(term: Term) -> bool:
    return _is_algebraic(term) or len(list(sympy.preorder_traversal(term))) <= _MOST_PARTS_IN_A_TERM


def _terms(number: Exact) -> Iterable[tuple[Term, Rational]]:
    return number.terms.items() if isinstance(number, Irrational) else [(1, Rational(number))]


def _sum(terms: Iterable[tuple[Term, Rational]]) -> Any:
    return sympy.Add(*(sympy.Rational(*parts(c)) * term for term, c in terms))


def _split(expanded: Any) -> list[tuple[Term, Rational]]:
    pairs = expanded.as_coefficients_dict().items()
    return [(1 if term == 1 else term, Rational(c.p, c.q)) for term, c in pairs]


def _collect(pairs: Iterable[tuple[Term, Rational]]) -> Scalar:
    sums: dict[Term, Rational] = {}
    for term, coefficient in pairs:
        sums[term] = sums.get(term, 0) + coefficient
    terms = sums if all(sums.values()) else {term: coefficient for term, coefficient in sums.items() if coefficient}
    return terms.get(1, Rational(0)) if terms.keys() <= {1} else _of_terms(terms)


def _of_terms(terms: dict[Term, Rational]) -> Scalar:
    sizes = [float(coefficient) * _size(term) for term, coefficient in terms.items()]
    total = math.fsum(sizes)
    if abs(total) < 1e-3 * max(map(abs, sizes)):
        total = _evaluate_closely(terms)
    return Irrational(terms, total) if total else 0


def _evaluate_closely(terms: dict[Term, Rational]) -> float:
    """The sum of terms that nearly cancel. Nested roots can cancel wholly without looking alike."""
    try:
        return float(_sum(terms.items()).evalf(17, maxn=2000, strict=True))
    except sympy.PrecisionExhausted:
        return 0.0


@lru_cache(maxsize=4096)
def _size(term: Term) -> float:
    return math.sqrt(term.base.p) if _is_plain_root(term) and term.base.p < 2**53 else float(term)


@lru_cache(maxsize=4096)
def _product(left: Term, right: Term) -> list[tuple[Term, Rational]]:
    if left == 1 or right == 1:
        return [(right if left == 1 else left, Rational(1))]
    if _is_plain_root(left) and _is_plain_root(right):
        # √(ab) √(ac) is a √(bc). sympy would miss a large a, and equal terms would then look unlike, and multiply.
        common = math.gcd(left.base.p, right.base.p)
        outer, radicand = _square_and_rest(left.base.p * right.base.p // common**2)
        return [(_root(radicand), Rational(common * outer))]
    return _split((left * right).expand())


def _ratio(a: Irrational, b: Irrational) -> Rational | None:
    """a / b, if the one is a rational multiple of the other, as ln 100 is of ln 10."""
    ratios = {a.terms[term] / c for term, c in b.terms.items()} if a.terms.keys() == b.terms.keys() else set()
    return ratios.pop() if len(ratios) == 1 else None


@lru_cache(maxsize=256)
def _reciprocal(number: Irrational) -> Scalar:
    if len(number.terms) == 1 and _is_plain_root(root := next(iter(number.terms))):  # as under every cosine
        return _collect([(root, 1 / (number.terms[root] * root.base.p))])
    if len(number.terms) > (4 if number.is_algebraic else 1):
        return 1 / float(number)
    return from_sympy(sympy.radsimp(1 / to_sympy(number)))
