"""The single answers that a quiz can mark.

A quiz matches text, so each right way to type an answer is listed, with the usual one first. Moodle's own numerical box
won't do: it reads 1/2 as 1, and 0,5 as 5.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import permutations
from typing import NamedTuple, TypeAlias

from tracer.core.arrays import Quantity
from tracer.core.irrationals import Irrational
from tracer.core.numbers import Rational, Scalar, as_rational, magnitude, round_half_up
from tracer.core.rationals import parts

Index: TypeAlias = tuple[int, ...]  # within a vector or a matrix, counted from 1

DECIMALS = 3  # and as many significant digits
NUMBER_WIDTH = 14  # characters
MOST_IN_ANY_ORDER = 4


class Choice(NamedTuple):
    """Options, of which one is picked. None stands for "none"."""

    options: tuple[Quantity, ...]
    right: tuple[Quantity, ...]  # any of these


class Phrase(NamedTuple):
    """What is typed. The hint must be the same whatever the answer, or it would give that away."""

    spellings: tuple[str, ...]
    hint: str = ""  # how to type it: a sentence, or the name of a fixed word
    beginnings: tuple[str, ...] = ()  # of a decimal, after which any digits may follow

    @classmethod
    def of(cls, spellings: Iterable[str], hint: str = "") -> "Phrase":
        """Each is right without the spaces after its commas too."""
        return cls(tuple(dict.fromkeys(way for text in spellings for way in (text, text.replace(", ", ",")))), hint)


Box: TypeAlias = Choice | Phrase

NOTHING = Phrase(("none",))


def in_order(items: Iterable[object], hint: str) -> Phrase:
    words = list(map(str, items)) or ["none"]
    return Phrase.of([", ".join(words), " ".join(words)], hint)


def in_any_order(items: Sequence[object], hint: str, own_order: Sequence[object] = ()) -> Phrase:
    """Of many, only the order that they come in, which the hint asks for, and the key's own, such as nearest first."""
    orders = permutations(items) if len(items) <= MOST_IN_ANY_ORDER else [items, own_order or items]
    return Phrase.of((text for order in orders for text in in_order(order, hint).spellings), hint)


def numeral(number: Scalar) -> Phrase:
    """As a fraction, a root, or a decimal with a point or a comma."""
    x = as_rational(number)
    places = max(DECIMALS, DECIMALS - 1 - magnitude(x)) if x else DECIMALS
    decimals = list(_decimals(x, places))
    spellings = [decimals[0]]
    if isinstance(number, Rational | int) and len(str(x)) <= NUMBER_WIDTH:
        spellings.append(str(x))
    spellings += [text.replace("-", "−") for text in spellings]
    if places > DECIMALS:
        powers = [text for digits in (DECIMALS, DECIMALS - 1) for text in _with_exponent(x, digits)]
        spellings = [*powers, *spellings] if len(decimals[0]) > NUMBER_WIDTH else [*spellings, *powers]
    spellings += [way for text in decimals for way in _styles(text)]
    spellings += [text for text in _as_root(number) if len(text) <= NUMBER_WIDTH]
    cut = _written(Rational(math.trunc(x * 10**places), 10**places), places)
    return Phrase(tuple(dict.fromkeys(spellings)), beginnings=_styles(cut))


def _as_root(number: Scalar) -> Iterator[str]:
    """√8 is 2√2 too, and √(1/2) is √2/2 or 1/√2. Any other exact number is taken as the key spells it."""
    if not isinstance(number, Irrational):
        return
    yield str(number).replace(" ", "").replace("log", "ln")
    if not isinstance(square := number * number, Rational | int):
        return
    above, below = parts(square)
    if simplest := re.fullmatch(r"-?(?:(\d+)\*)?sqrt\((\d+)\)(?:/(\d+))?", str(number)):
        times, root, over = (int(group or 1) for group in simplest.groups())
        ways = [f"{times}*√{root}/{over}", f"√{above}/{over}" if below == over**2 else f"√({square})"]
        ways += [f"{times}/√{root}"] * (over == root)
        for way in ways:
            plain = "-" * (number < 0) + re.sub(r"^1\*|/1$", "", way)
            for text in (plain, re.sub(r"√(\d+)", r"√(\1)", plain).replace("√", "sqrt")):
                yield from (text, text.replace("*", ""))


def _decimals(x: Rational, places: int) -> Iterator[str]:
    """Rounded as is asked, or to two significant digits or more; or cut off, or off by one, in the last place."""
    nearest, unit = round_half_up(x, places), Rational(1, 10**places)
    for shown in range(places + 1):  # with or without its last zeros
        if round_half_up(nearest, shown) == nearest:
            yield _written(nearest, shown)
    for shown in range(max(1 - magnitude(x), 0), places + 3) if x else ():
        if shown <= places or round_half_up(x, shown - 1) != x:
            yield _written(x, shown)
    yield from (_written(near, places) for near in (nearest - unit, nearest + unit) if x and abs(near - x) <= unit)


def _written(x: Rational, places: int) -> str:
    return f"{Decimal(f'{round_half_up(x, places) * 10**places}e-{places}'):f}"


def _with_exponent(x: Rational, digits: int) -> list[str]:
    power = magnitude(round_half_up(x, digits - 1 - magnitude(x)))
    front = _written(x / Rational(10) ** power, digits - 1)
    return [f"{front}e{power}", f"{front}e{power:03}", *[f"{front[:-3]}e{power}"] * front.endswith(".00")]


def _styles(decimal: str) -> tuple[str, ...]:
    """As in 0.5, 0,5 and .5."""
    bare = decimal.replace("0.", ".", 1) if decimal.lstrip("-").startswith("0.") else decimal
    return tuple(dict.fromkeys([decimal, decimal.replace(".", ","), bare]))
