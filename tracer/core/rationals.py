"""Rational numbers, which are gmpy2's, as the elements of sympy's field QQ are.

They differ from `fractions.Fraction` in ways that must not spread. Beside a float, one gives gmpy2's own kind of float,
and its numerator is gmpy2's own kind of integer. `numbers` and `parts` turn those back into Python's.
"""

from typing import TYPE_CHECKING

import gmpy2

__all__ = ["Rational", "parts"]

if TYPE_CHECKING:
    from fractions import Fraction as Rational  # the same interface, with type hints
else:
    Rational = gmpy2.mpq


def parts(x: int | Rational) -> tuple[int, int]:
    """The numerator and the denominator."""
    return int(x.numerator), int(x.denominator)
