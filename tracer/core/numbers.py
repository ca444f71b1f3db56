"""Single numbers. An `int`, a `Rational` or an `Irrational` is exact; a `float` is approximate, as is all it touches.

The one exception is 0, which makes any product exactly 0. Where exact and approximate numbers may meet, the arithmetic
goes through these functions: a bare operator would give a kind of float that is none of the four.
"""

import math
import numbers
import operator
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Self

from tracer.core import sympy
from tracer.core.irrationals import Exact, Irrational, Scalar, from_sympy, ln_of_rational, sqrt_of_rational, to_sympy
from tracer.core.rationals import Rational, parts

__all__ = ["Exact", "Irrational", "Rational", "Scalar", "to_sympy"]

DIGIT_BUDGET = 100
LARGEST = 10**DIGIT_BUDGET
_MOST_TERMS = 8
_MOST_BITS_IN_A_POWER = 20_000
_MOST_BITS_IN_AN_ARGUMENT = 17  # a logarithm or an exponential stays exact up to about five digits above and below
MIXED: Any = type(Rational(1) * 1.0)


class UndefinedError(ArithmeticError):
    """The work can't go on from these values. The message says what was attempted, to follow "it"."""


class Precise(float):
    """A float that remembers more digits, for a later step in which its own would cancel. See `precision`.

    `coarse` differs from `fine` as far as the noise in the floats that it was worked from could move it.
    """

    __slots__ = ("coarse", "fine")
    fine: Any
    coarse: Any

    def __new__(cls, value: float, fine: Any = None, coarse: Any = None) -> Self:
        self = super().__new__(cls, value)
        self.fine, self.coarse = fine, coarse
        return self


def scalar(x: object) -> Scalar:
    """A number of Python's, numpy's, sympy's or gmpy2's, as one of the four kinds."""
    if "sympy" in sys.modules and isinstance(x, sympy.Expr):
        return from_sympy(x)
    if isinstance(x, Irrational | Precise):
        return x
    if isinstance(x, numbers.Rational):
        return divide(int(x.numerator), int(x.denominator))
    if isinstance(x, numbers.Real):
        return float(x)
    raise TypeError(f"{x!r} is not a number")


def add(a: Scalar, b: Scalar) -> Scalar:
    result = a + b
    return result if type(result) is not MIXED else float(a) + float(b)


def subtract(a: Scalar, b: Scalar) -> Scalar:
    result = a - b
    return result if type(result) is not MIXED else float(a) - float(b)


def multiply(a: Scalar, b: Scalar) -> Scalar:
    if type(a) is Rational and type(b) is float:  # as in every step of a descent, where gmpy2's own way is slow
        return float(a) * b if a else 0
    result = a * b
    if not result and (_is_exactly_zero(a) or _is_exactly_zero(b)):
        return 0
    return result if type(result) is not MIXED else float(a) * float(b)


def divide(a: Scalar, b: Scalar) -> Scalar:
    if not b:
        raise UndefinedError("divides by zero")
    if isinstance(a, int) and isinstance(b, int):
        return Rational(a, b) if a % b else a // b
    if _is_exactly_zero(a) and b == b:
        return 0
    result = a / b
    return result if type(result) is not MIXED else float(a) / float(b)


def _is_exactly_zero(x: Scalar) -> bool:
    return not x and not isinstance(x, float)


def power(base: Scalar, exponent: Scalar) -> Scalar:
    if exponent == 2:
        return base * base
    if base != base or exponent != exponent:
        return math.nan
    if not base and exponent < 0:
        raise UndefinedError("divides by zero")
    whole = not isinstance(exponent, Irrational) and exponent == int(exponent)
    if base < 0 and not whole:
        raise UndefinedError("takes a root of a negative number")
    if isinstance(base, float) or isinstance(exponent, float):
        return math.pow(base, exponent)
    if base in (0, 1) and exponent:
        return base
    if isinstance(exponent, Irrational):
        return exp(multiply(exponent, ln(base)))
    if exponent.denominator > 12 or math.fabs(exponent) * _bits(base) > _MOST_BITS_IN_A_POWER:
        return math.pow(base, exponent)
    if whole and not isinstance(base, Irrational):
        return divide(*parts(Rational(base) ** int(exponent)))
    return _irrational_power(base, Rational(exponent))


def _irrational_power(base: Exact, exponent: Rational) -> Scalar:
    terms = len(base.terms) if isinstance(base, Irrational) else 0
    if exponent.denominator == 1:
        if terms > 1 and abs(exponent) > (8 if terms > 2 else 256):  # slow to expand, and too long to keep
            return math.pow(base, exponent)
        product = from_sympy(to_sympy(base) ** abs(int(exponent)))
        return product if exponent >= 0 else divide(1, product)
    if _bits(base) > 2 * LARGEST.bit_length() or terms > 4 or (terms and exponent != Rational(1, 2)):
        return math.pow(base, exponent)
    return sqrt_of_rational(base) if not isinstance(base, Irrational) and 2 * exponent == 1 else _root(base, exponent)


@lru_cache(maxsize=4096)
def _root(base: Exact, exponent: Rational) -> Scalar:
    root = to_sympy(base) ** to_sympy(exponent)
    return from_sympy(sympy.sqrtdenest(root) if isinstance(base, Irrational) and base.is_algebraic else root)


def _bits(number: Exact) -> int:
    if isinstance(number, Irrational):
        return max(map(_bits, number.terms.values())) + 4
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def pi() -> Scalar:
    return from_sympy(sympy.pi)


@lru_cache(maxsize=4096, typed=True)
def sqrt(x: Scalar) -> Scalar:
    return power(x, Rational(1, 2))


def _is_short(x: Scalar) -> bool:
    return not isinstance(x, float) and _bits(x) <= _MOST_BITS_IN_AN_ARGUMENT


@lru_cache(maxsize=4096)
def _exactly(function: Callable[[Any], Any], x: Exact) -> Scalar:
    return from_sympy(function(to_sympy(x)))


def exp(x: Scalar) -> Scalar:
    rough = math.exp(x)
    exact = _exactly(sympy.exp, x) if _is_short(x) and math.fabs(x) < 200 else rough
    return rough if isinstance(exact, float) else exact


def ln(x: Scalar) -> Scalar:
    if x <= 0:
        raise UndefinedError("takes the logarithm of a number that isn't positive")
    if isinstance(x, float):
        return math.log(x)
    if not float(x):
        raise OverflowError  # too many digits below the point
    if isinstance(x, int | Rational) and (_is_short(x) or _is_smooth(x)):
        return ln_of_rational(x)
    exact = _exactly(_expanded_log, x) if _is_short(x) else math.nan
    return math.log(x) if isinstance(exact, float) else exact


def _expanded_log(x: Any) -> Any:
    return sympy.expand_log(sympy.log(x))


def _is_smooth(x: int | Rational) -> bool:
    """However long 2⁴⁰ or 10⁻⁹ may be, its logarithm is short."""
    return all(pow(2 * 3 * 5 * 7, n.bit_length(), n) == 0 for n in parts(x))


def log(x: Scalar, base: int) -> Scalar:
    return divide(ln(x), ln(base))


def sigmoid(x: Scalar) -> Scalar:
    if not isinstance(x, float) and (odds := _algebraic_exp(x)) is not None:
        return divide(odds, add(1, odds))
    if x >= 0:
        return 1 / (1 + math.exp(-x))
    small = math.exp(x)  # e to the −x would overflow
    return small / (1 + small)


def tanh(x: Scalar) -> Scalar:
    if (power := _algebraic_exp(x)) is not None:
        return divide(subtract(power * power, 1), add(power * power, 1))
    return math.tanh(x)


def _algebraic_exp(x: Scalar) -> Scalar | None:
    """e to the x, where that is free of e, as it is for 0 and for ln 3. A fraction in e would be too long to read."""
    if isinstance(x, float):
        return None
    if not isinstance(x, Irrational) or x.is_algebraic or math.fabs(x) > 200:
        return None if x else 1
    return result if is_algebraic(result := exp(x)) else None


def sin(x: Scalar) -> Scalar:
    return _exactly(sympy.sin, x) if _is_short(x) else math.sin(x)


def cos(x: Scalar) -> Scalar:
    return _exactly(sympy.cos, x) if _is_short(x) else math.cos(x)


def floor(x: Scalar) -> Scalar:
    return operator.floordiv(*parts(as_rational(x))) if x == x else x


def ceil(x: Scalar) -> Scalar:
    return -floor(-x)


def is_algebraic(x: Scalar) -> bool:
    """Whether fractions and roots write it exactly."""
    return x.is_algebraic if isinstance(x, Irrational) else not isinstance(x, float)


def affordable(x: Scalar) -> Scalar:
    """The number itself, or its approximation once it has outgrown the digit budget."""
    if type(x) is Rational:
        if x.denominator == 1:
            x = int(x)
        elif x.denominator > LARGEST:
            x = float(x)
    elif isinstance(x, Irrational) and _is_long(x):
        x = float(x)
    if not math.fabs(x) < 1e100:
        raise OverflowError
    return x


def _is_long(x: Irrational) -> bool:
    most_bits = LARGEST.bit_length() if x.is_algebraic else 2 * _MOST_BITS_IN_AN_ARGUMENT
    return len(x.terms) > _MOST_TERMS or _bits(x) > most_bits or x.has_long_term


def as_rational(x: Scalar) -> Rational:
    """A rational number that rounds as x does. A float's last digits are noise, and must not decide a tie."""
    if type(x) is Precise and x.coarse is x.fine:
        return Rational(f"{x.fine:.40g}")
    if isinstance(x, float):
        return Rational(f"{x:.14e}")
    return _forty_digits(x) if isinstance(x, Irrational) else Rational(x)


@lru_cache(maxsize=1024)
def _forty_digits(x: Irrational) -> Rational:
    return Rational(str(to_sympy(x).evalf(40)))


def round_half_up(x: Scalar, places: int) -> Rational:
    """Round as people do: a 5 goes away from zero, so 1/32 to four places is 0.0313."""
    scale = Rational(10) ** places
    size = math.floor(abs(as_rational(x)) * scale + Rational(1, 2)) / scale
    return -size if x < 0 else size


def magnitude(x: Scalar) -> int:
    """The power of ten of the first digit."""
    return int(f"{float(x):.14e}".partition("e")[2])


def decimal_places(x: Scalar) -> int | None:
    """How many decimals write x exactly, if any number of them does."""
    if isinstance(x, float | Irrational):
        return None
    return next((places for places in range(x.denominator.bit_length()) if 10**places % x.denominator == 0), None)


def same(a: Scalar, b: Scalar) -> bool:
    """Equal exactly or, if either is approximate, but for rounding noise."""
    if isinstance(a, float) or isinstance(b, float):
        return math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-12)
    return a == b
