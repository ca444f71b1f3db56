"""What a typed decimal stands for, and how coarsely the work behind it may have been done."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from tracer.core.numbers import Rational, Scalar, as_rational, is_algebraic

USUAL = 3  # significant digits, or decimals: with so many, a number may be cut off instead of rounded
FINEST = 12  # beyond this, floats have no digits to spare


@dataclass(frozen=True)
class Rule:
    """How short an answer may be."""

    digits: int = 2  # the fewest significant digits of a rounded answer
    exact: bool = False  # no rounded answers, where an exact one exists
    strict: bool = False  # nothing is cut off, and nothing makes up for too few significant digits
    printed: int | None = None  # the decimals that the problem's own handout is set to


class Precision(NamedTuple):
    """The coarsest working that an answer allows. Each result keeps so many decimals or so many significant digits."""

    decimals: float
    significant: float
    is_cut: bool = True  # or else only rounded
    hundredths: bool = False  # or, from 0.1 up, is rounded to two decimals

    def unit(self, x: float) -> float:
        """The worth of the last digit that is kept."""
        return max(10.0**-self.decimals, 10.0 ** (math.floor(math.log10(abs(x))) + 1 - self.significant) if x else 0)


EXACT = Precision(math.inf, math.inf)


@dataclass(frozen=True)
class Typed:
    value: Scalar
    places: int | None = None  # of a plain decimal; None for a fraction or a formula, which is taken as it stands
    significant: int = 0
    is_rough: bool = False  # it is a formula in decimals, such as 2/0.707
    span: Rational | None = None  # how far the true value may be either way, where the spelling says, as in 2.66…

    @property
    def is_full(self) -> bool:
        """Whether it shows the digits of work on a calculator."""
        return self.is_rough or bool(self.places and max(self.places, self.significant) >= USUAL)

    def stands_for(self, rule: Rule) -> tuple[Rational, Rational]:
        """The least and the greatest number that may be written so."""
        value = as_rational(self.value)
        inwards = outwards = self.span or Rational(0)
        if self.places is not None and self.span is None:
            is_as_printed = rule.printed is not None and self.places >= rule.printed and self.significant
            if self.significant >= rule.digits or is_as_printed:
                inwards = outwards = Rational(10) ** -self.places / 2
            if not rule.strict and (places := self._usual_places(self.places, rule)) is not None:
                inwards, outwards = max(inwards, Rational(10) ** -places / 2), max(outwards, Rational(10) ** -places)
                outwards *= 1 - Rational(1, 10**9) * (outwards > inwards)  # a whole unit further is another number
        return value - (inwards if value > 0 else outwards), value + (inwards if value < 0 else outwards)

    def _usual_places(self, places: int, rule: Rule) -> int | None:
        """Where it ends at the usual precision. Last zeros may be left off, or may only pad a whole number."""
        by_digits = places + self._digits(rule) - self.significant if self.significant else None
        by_decimals = max(places, USUAL) if rule.digits < USUAL else None
        return min((each for each in (by_digits, by_decimals) if each is not None), default=None)

    def _digits(self, rule: Rule) -> int:
        shown = len(str(abs(self.value)).rstrip("0")) if self.places == 0 else self.significant
        return max(shown, rule.digits, USUAL)

    def precision(self, rule: Rule) -> Precision:
        if self.places is None:
            return usual_precision(rule) if self.is_rough else EXACT
        if rule.strict or rule.digits >= USUAL:
            return Precision(math.inf, min(max(self.significant, rule.digits, USUAL), FINEST), not rule.strict)
        hundredths = self.places == 2 and self.significant >= 2
        return Precision(max(self.places, USUAL), min(self._digits(rule), FINEST), hundredths=hundredths)

    def agrees(self, true: Scalar, rule: Rule) -> bool:
        if is_algebraic(true) and is_algebraic(self.value) and (self.significant < 15 or rule.exact):
            if self.value == true or rule.exact:
                return self.value == true
        elif math.isclose(self.value, true, rel_tol=1e-9) or (not self.value and math.fabs(true) < 1e-12):
            return True  # but for a float's noise
        if self.places is None or (rule.exact and is_algebraic(true)):
            return False
        low, high = self.stands_for(rule)
        return low <= as_rational(true) <= high


def usual_precision(rule: Rule) -> Precision:
    return Typed(1, 0, 1).precision(rule)
