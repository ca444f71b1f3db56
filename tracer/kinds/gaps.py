"""The single answers that a quiz can mark."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from tracer.core.arrays import Quantity
from tracer.core.numbers import round_half_up

Index: TypeAlias = tuple[int, ...]  # within a vector or a matrix, counted from 1


class Numeral(NamedTuple):
    value: Decimal
    tolerance: Decimal
    exact: Quantity
    kind: Literal["number"] = "number"


class Choice(NamedTuple):
    """One option to pick or, for a set of rows or of words, several to tick. None stands for "none"."""

    options: tuple[Quantity, ...]
    right: tuple[Quantity, ...]
    kind: Literal["choice", "rows", "words"] = "choice"


class Phrase(NamedTuple):
    """What is typed as text, because a list of options would give it away."""

    spellings: tuple[str, ...]
    hint: str = ""  # how to type it, unless that is as for sets of rows
    kind: Literal["phrase"] = "phrase"

    @classmethod
    def of(cls, spellings: Iterable[str], hint: str = "") -> "Phrase":
        """Each is right without the spaces after its commas too."""
        return cls(tuple(dict.fromkeys(way for text in spellings for way in (text, text.replace(", ", ",")))), hint)


Box: TypeAlias = Numeral | Choice | Phrase

NOTHING = Phrase(("none",), "If there are none, type none.")


def rounded(value: Quantity, decimals: int) -> Decimal:
    """Half away from zero, as by hand."""
    units = int((value if type(value) is int else round_half_up(value, decimals)) * 10**decimals)
    return Decimal(units).scaleb(-decimals).normalize()
