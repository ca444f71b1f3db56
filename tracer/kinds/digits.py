"""What a typed decimal stands for."""

import math
from dataclasses import dataclass, field

from tracer.core.numbers import Irrational, Rational, Scalar, as_rational, is_algebraic, subtract

USUAL = 3  # significant digits, or decimals: with so many, a number may be cut off instead of rounded
NEAR, NEAR_UNITS = 0.01, 20


@dataclass(frozen=True)
class Rule:
    """How short an answer may be."""

    digits: int = 2  # the fewest significant digits of a rounded answer
    exact: bool = False  # no rounded answers, where an exact one exists
    strict: bool = False  # nothing is cut off, and nothing makes up for too few significant digits
    printed: int | None = None  # the decimals that the problem's own handout is set to

    @property
    def is_usual(self) -> bool:
        """Whether decimals count as well as significant digits."""
        return self.digits < USUAL and not self.strict


@dataclass(frozen=True)
class Typed:
    value: Scalar
    places: int | None = None  # of a plain decimal; None for a fraction or a formula, which is taken as it stands
    significant: int = 0
    is_rough: bool = False  # it is a formula in decimals, such as 2/0.707
    span: Rational | None = None  # how far the true value may be either way, where the spelling says, as in 2.66…
    _ranges: dict[Rule, tuple[Rational, Rational]] = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def is_full(self) -> bool:
        """Whether it shows the digits of work on a calculator."""
        return self.is_rough or bool(self.places and max(self.places, self.significant) >= USUAL)

    def stands_for(self, rule: Rule) -> tuple[Rational, Rational]:
        """The least and the greatest number that may be written so."""
        if rule not in self._ranges:
            self._ranges[rule] = self._range(rule)
        return self._ranges[rule]

    def _range(self, rule: Rule) -> tuple[Rational, Rational]:
        value = as_rational(self.value)
        inwards = outwards = self.span or Rational(0)
        if self.places is not None and self.span is None:
            is_as_printed = rule.printed is not None and self.places >= rule.printed and self.significant
            if self.significant >= rule.digits or is_as_printed or (rule.is_usual and self.places >= 2):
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

    def is_long(self, rule: Rule) -> bool:
        """Whether it has digits enough to be put down to rounding on the way: three significant, or two decimals."""
        has_decimals = rule.is_usual and (self.places or 0) >= 2
        return self.is_rough or has_decimals or self.significant >= max(rule.digits, USUAL)

    def is_close(self, true: float) -> bool:
        return math.isclose(self.value, true, rel_tol=2 * NEAR, abs_tol=10.0 ** -max(self.places or 0, 2))

    def is_near(self, true: Scalar, rule: Rule) -> bool:
        """Within both 1% and 20 units of its last digit, or the true number cut off."""
        if rule.strict or not self.is_long(rule) or (self.places == 0 and type(true) is int):
            return self.agrees(true, rule)
        gap, most = math.fabs(subtract(self.value, true)) * (1 - 1e-9), NEAR * math.fabs(true)
        if self.places is None:
            return gap <= most
        unit = 10.0**-self.places
        is_cut = self.significant > 1 and 0 < float(self.value) / (float(true) or 1) < 1 and gap < unit * (1 - 2e-9)
        return gap <= min(most, NEAR_UNITS * unit) or is_cut or self.agrees(true, rule)

    def agrees(self, true: Scalar, rule: Rule) -> bool:
        if is_algebraic(true) and is_algebraic(self.value) and (self.significant < 15 or rule.exact):
            if self.value == true or rule.exact:
                return self.value == true
        elif math.isclose(self.value, true, rel_tol=1e-9):
            return True  # but for a float's noise
        if self.places is None or (rule.exact and is_algebraic(true)):
            return False
        low, high = self.stands_for(rule)
        is_clear = type(true) is Irrational and not any(math.isclose(true, end, rel_tol=1e-6) for end in (low, high))
        return low <= as_rational(float(true) if is_clear else true) <= high  # its further digits are slow to find
