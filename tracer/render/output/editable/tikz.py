"""Filters that turn the SVG terms of `figures/styles.jinja` into those of TikZ."""

import cmath
import math
import re
from collections.abc import Callable, Iterator
from typing import Any

from .characters import escaped


def tikz_point(at: complex) -> str:
    return f"({round(at.real, 2):g},{round(at.imag, 2):g})"


def tikz_colour(colour: str) -> str:
    """From #rgb or #rrggbb. A name stays as it is."""
    if not colour.startswith("#"):
        return colour
    digits = colour[1:] if len(colour) > 4 else "".join(digit * 2 for digit in colour[1:])
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(digits))


def tikz_outline(path: str) -> str:
    """From an SVG path of relative moves, lines and circular arcs, which starts at the origin."""
    return " ".join(_segments(path))


def _segments(path: str) -> Iterator[str]:
    start = at = 0j
    for command, arguments in re.findall(r"([a-z])([^a-z]*)", path):
        numbers = [float(number) for number in re.findall(r"-?(?:\d*\.\d+|\d+)", arguments)]
        if command == "z":
            at = start
            yield "-- cycle"
            continue
        step = numbers[0] * (1 if command == "h" else 1j) if command in "hv" else complex(*numbers[-2:])
        at += step
        if command == "m":
            start = at
            yield tikz_point(at)
        elif command == "a":
            yield _arc(step, numbers[0], bool(numbers[3]), bool(numbers[4]))
        else:
            yield f"-- {tikz_point(at)}"


def _arc(chord: complex, radius: float, is_large: bool, is_positive: bool) -> str:
    half = math.degrees(math.asin(min(abs(chord) / (2 * radius), 1)))
    turn = (360 - 2 * half if is_large else 2 * half) * (1 if is_positive else -1)
    first = math.degrees(cmath.phase(chord)) - turn / 2 - math.copysign(90, turn)
    return f"arc ({first:.1f}:{first + turn:.1f}:{radius:g})"


TIKZ_FILTERS: dict[str, Callable[[Any], str]] = {
    "tikz_point": tikz_point,
    "tikz_colour": tikz_colour,
    "tikz_outline": tikz_outline,
    "latex": escaped,
}
