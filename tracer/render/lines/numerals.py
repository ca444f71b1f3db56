"""How a single number is written, and what exactly the written number is worth."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from tracer.core.numbers import Irrational, Rational, Scalar, decimal_places, magnitude, round_half_up
from tracer.render.lines.exact_forms import MINUS, Level, exact_form, signed
from tracer.render.typeset import Node, Num, Op, Scripts, row, to_text

MOST_SIGNIFICANT = 15  # a float has no more


class Numeral(NamedTuple):
    node: Node
    level: Level
    value: Scalar  # of what is written
    places: int  # a rounded number is right to this many decimals
    exact: bool


@dataclass(frozen=True)
class NumberStyle:
    numbers: str = "auto"  # or "fractions", or "decimals"
    decimals: int | None = None
    typed_decimals: int = 0  # the most that the problem itself uses
    extra: int = 0  # digits beyond the usual, where a line needs them to be true
    tabular: bool = False  # in a column, a fraction would stand out among decimals
    padded: bool = False  # keep trailing zeros, as the number was rounded on the sheet

    def in_decimals(self) -> NumberStyle:
        return replace(self, numbers="decimals")

    def write(self, x: Scalar) -> Numeral:
        if isinstance(x, float):
            return self._write(x)
        return _exact(x, self.numbers, self.decimals, self.typed_decimals, self.extra, self.tabular, self.padded)

    def _write(self, x: Scalar) -> Numeral:
        places = self._places(x)
        if self.padded:
            return Numeral(*_decimal_form(x, self.typed_decimals), x, self.typed_decimals, False)
        written = None if isinstance(x, float) else self._exactly(x)
        return Numeral(*written, x, places, True) if written else self._rounded(x, places)

    def _exactly(self, x: int | Rational | Irrational) -> tuple[Node, Level] | None:
        """The number in full, unless this style would rather round it."""
        if self.numbers == "fractions":
            return exact_form(x)
        prefers_decimals = self.numbers == "decimals" or self.typed_decimals > 0
        if isinstance(x, Irrational):
            if self.numbers == "decimals" or len(x.terms) > 3:
                return None
            if not x.is_algebraic:
                written = exact_form(x)
                room = 0 if self.tabular else 8 if prefers_decimals else 16
                return written if len(to_text(written[0])) <= room else None
            size = max(_length(coefficient) + len(str(term)) for term, coefficient in x.terms.items())
            longest = 9 if prefers_decimals else 13
            return exact_form(x) if size <= longest else None

        places = decimal_places(x)
        room = max(self._places(x) if self.numbers == "decimals" else 6, self.decimals or 0, self.typed_decimals)
        if places is not None and places <= (room + self.extra if prefers_decimals else 0) and math.fabs(x) < 1e15:
            return _decimal_form(x, places)
        if self.numbers == "decimals" or (prefers_decimals and self.tabular):
            return None
        longest = 6 if prefers_decimals else 14
        return exact_form(x) if _length(x) <= longest else None

    def _places(self, x: Scalar) -> int:
        size = magnitude(x)
        if size >= 9:
            usual = 3 - size
        else:
            usual = max(3, 2 - size) if self.decimals is None else max(self.decimals, -size, int(size == 0))
        return min(usual + self.extra, MOST_SIGNIFICANT - 1 - size)

    @staticmethod
    def _rounded(x: Scalar, places: int) -> Numeral:
        value = round_half_up(x, places)
        size = magnitude(value)
        if not -6 < size < 9:
            mantissa = Num(_digits(value / Rational(10) ** size, max(places + size, 0)))
            exponent = row(MINUS, Num(str(-size))) if size < 0 else Num(str(size))
            written = signed(value, row(mantissa, Op("×"), Scripts(Num("10"), sup=exponent)), Level.PRODUCT)
            return Numeral(*written, value, places, False)
        # 0.5 needs no trailing zeros, but 0.5002 does: they say how far it is right.
        shown = (decimal_places(value) or 0) if math.isclose(x, value, rel_tol=1e-14) else places
        return Numeral(*_decimal_form(value, shown), value, places, False)


@lru_cache(maxsize=4096, typed=True)
def _exact(x: Scalar, *style: Any) -> Numeral:
    """The same few numbers come up again and again."""
    return NumberStyle(*style)._write(x)


def _decimal_form(x: Scalar, places: int) -> tuple[Node, Level]:
    return signed(x, Num(_digits(x, places)), Level.ATOM)


def _digits(x: Scalar, places: int) -> str:
    digits = str(abs(round_half_up(x, places)) * 10**places).zfill(places + 1)
    return f"{digits[:-places]}.{digits[-places:]}" if places else digits


def _length(x: int | Rational) -> int:
    return len(str(abs(x.numerator))) + len(str(x.denominator))
