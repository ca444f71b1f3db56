"""Single numbers. An `int`, a `Fraction` or a `Surd` is exact; a `float` is approximate, as is all that it touches."""

import math
from fractions import Fraction

from tracer import surds
from tracer.surds import Scalar, Surd, to_sympy

__all__ = ["Scalar", "Surd", "to_sympy"]

DIGIT_BUDGET = 100
LARGEST = 10**DIGIT_BUDGET
_MOST_ROOTS = 8
_MOST_BITS_IN_A_POWER = 20_000


class UndefinedError(ArithmeticError):
    """An operation with no real value. The message says what was attempted, to follow "it"."""


def divide(a: Scalar, b: Scalar) -> Scalar:
    if not b:
        raise UndefinedError("divides by zero")
    if isinstance(a, int) and isinstance(b, int):
        return Fraction(a, b) if a % b else a // b
    return a / b


def power(base: Scalar, exponent: Scalar) -> Scalar:
    if exponent == 2:
        return base * base
    if base != base or exponent != exponent:
        return math.nan
    if not base and exponent < 0:
        raise UndefinedError("divides by zero")
    whole = not isinstance(exponent, Surd) and exponent == int(exponent)
    if base < 0 and not whole:
        raise UndefinedError("takes a root of a negative number")
    if isinstance(base, float) or isinstance(exponent, float | Surd):
        return math.pow(base, exponent)
    if base in (0, 1) and exponent:
        return base
    if exponent.denominator > 12 or math.fabs(exponent) * _bits(base) > _MOST_BITS_IN_A_POWER:
        return math.pow(base, exponent)
    return _whole_power(base, int(exponent)) if whole else _fractional_power(base, Fraction(exponent))


def _whole_power(base: int | Fraction | Surd, exponent: int) -> Scalar:
    if isinstance(base, Surd) and len(base.terms) > 2 and abs(exponent) > 8:
        return math.pow(base, exponent)
    product: Scalar = 1
    for bit in f"{abs(exponent):b}":
        product = product * product * (base if bit == "1" else 1)
    return product if exponent >= 0 else divide(1, product)


def _fractional_power(base: int | Fraction | Surd, exponent: Fraction) -> Scalar:
    if exponent.denominator == 2 and not isinstance(base, Surd):
        guess = Fraction(math.isqrt(base.numerator), math.isqrt(base.denominator))
        if guess * guess == base:
            return guess**exponent.numerator
    if _bits(base) > 2 * LARGEST.bit_length():
        return math.pow(base, exponent)
    return surds.root(base, exponent)


def _bits(number: int | Fraction | Surd) -> int:
    if isinstance(number, Surd):
        return max(map(_bits, number.terms.values())) + 4
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def sqrt(x: Scalar) -> Scalar:
    return power(x, Fraction(1, 2))


def exp(x: Scalar) -> Scalar:
    return math.exp(x) if x or isinstance(x, float) else 1


def ln(x: Scalar) -> Scalar:
    if x <= 0:
        raise UndefinedError("takes the logarithm of a number that isn't positive")
    return math.log(x) if x != 1 or isinstance(x, float) else 0


def sigmoid(x: Scalar) -> Scalar:
    if not x and type(x) is not float:
        return Fraction(1, 2)
    if x >= 0:
        return 1 / (1 + math.exp(-x))
    small = math.exp(x)  # e to the −x would overflow
    return small / (1 + small)


def tanh(x: Scalar) -> Scalar:
    return math.tanh(x) if x or isinstance(x, float) else 0


def affordable(x: Scalar) -> Scalar:
    """The number itself, or its approximation once it has outgrown the digit budget."""
    if type(x) is Fraction:
        if x.denominator == 1:
            x = x.numerator
        elif x.denominator > LARGEST:
            x = float(x)
    elif isinstance(x, Surd) and (len(x.terms) > _MOST_ROOTS or _bits(x) > LARGEST.bit_length()):
        x = float(x)
    if not math.fabs(x) < 1e100:
        raise OverflowError
    return x


def as_fraction(x: Scalar) -> Fraction:
    """A rational number that rounds as x does. A float's last digits are noise, and must not decide a tie."""
    if isinstance(x, float):
        return Fraction(f"{x:.14e}")
    return Fraction(str(to_sympy(x).evalf(40))) if isinstance(x, Surd) else Fraction(x)


def round_half_up(x: Scalar, places: int) -> Fraction:
    """Round as people do: a 5 goes away from zero, so 1/32 to four places is 0.0313."""
    scale = Fraction(10) ** places
    size = math.floor(abs(as_fraction(x)) * scale + Fraction(1, 2)) / scale
    return -size if x < 0 else size


def magnitude(x: Scalar) -> int:
    """The power of ten of the first digit."""
    return int(f"{float(x):.14e}".partition("e")[2])


def decimal_places(x: Scalar) -> int | None:
    """How many decimals write x exactly, if any number of them does."""
    if isinstance(x, float | Surd):
        return None
    return next((places for places in range(x.denominator.bit_length()) if 10**places % x.denominator == 0), None)


def same(a: Scalar, b: Scalar) -> bool:
    """Equal exactly or, if either is approximate, but for rounding noise."""
    if isinstance(a, float) or isinstance(b, float):
        return math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-12)
    return a == b
