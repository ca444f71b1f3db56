"""Takes the units out of a chain such as 60 km/h × 2 h = 120 km, if they are the same on every side.

Each unit is an unknown factor, so none is ever converted: 1.5 h = 90 min keeps its units, and proves nothing.
"""

import math
import re
from collections import defaultdict
from collections.abc import Callable

from tracer.core.expr import Expr
from tracer.core.grammar import NUMBER
from tracer.kinds.units import ARITHMETIC
from tracer.marking.working.readings import FUNCTION_WORDS, is_bare

_UNIT = r"(?:[mgshlLKNJWVA]|[^\W\d_]{2,})(?![\w(])(?:\^\(?-?\d\)?)?"  # any other letter is more often a variable
_MEASURE = re.compile(rf"(?<![\w.,^])(?<!\^-)({NUMBER}) ({_UNIT}(?:[/·]{_UNIT})*)")
_WORD = re.compile(r"[^\W\d_]+")
_NO_UNITS = {*ARITHMETIC, *FUNCTION_WORDS, *("and", "or", "so", "is", "of", "to", "by", "per", "mod", "choose")}


def without_like_units(parts: list[str], read: Callable[[str], Expr | None]) -> list[str]:
    """`parts` are the texts between the signs. `read` gives the arithmetic in one."""
    start = next((i for i, part in enumerate(parts[:-1]) if any(map(_has_a_unit, _MEASURE.finditer(part)))), None)
    if start is None:
        return parts
    factors: dict[str, int] = defaultdict(lambda: 1009 + len(factors))  # any unlike numbers would do

    def as_factors(measure: re.Match[str]) -> str:
        units = _WORD.sub(lambda word: str(factors[_singular(word[0])]), measure[2])
        return f"({measure[1]} * {units})"

    plain: list[str] = []
    units: list[float] = []
    for part in parts[start:]:
        plain.append(_replaced(part, lambda measure: measure[1]))
        number, measured = read(plain[-1]), read(_replaced(part, as_factors))
        if not number or not measured or number.rank or (is_bare(number) and not units):
            return parts
        units.append(float(measured) / float(number))
    return [*parts[:start], *plain] if all(math.isclose(unit, units[0]) for unit in units) else parts


def _has_a_unit(measure: re.Match[str]) -> bool:
    return _NO_UNITS.isdisjoint(_WORD.findall(measure[2].lower()))


def _replaced(text: str, change: Callable[[re.Match[str]], str]) -> str:
    return _MEASURE.sub(lambda measure: change(measure) if _has_a_unit(measure) else measure[0], text)


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word
