"""Answers in whole numbers, which are settled and never rounded."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from tracer.core.arrays import Quantity, entries, entrywise, shape
from tracer.core.errors import InputError, quoted
from tracer.core.numbers import affordable
from tracer.kinds.gaps import Box, Index, Phrase, in_order
from tracer.kinds.kind import Asked, Kind
from tracer.kinds.quantities import Numeric, filled, shifted
from tracer.kinds.shapes import read_like, read_lines
from tracer.kinds.spelling import members, says_empty

_ROWS = re.compile(r"[)\]][\s,]*[(\[]")


class Count(Numeric):
    about = like = "a whole number"
    entry = int
    depths: Sequence[int] = (0,)
    is_calculated = is_typeset = False

    same = Kind.same

    def read(self, text: str, asked: Asked) -> Quantity:
        if self.takes_none(asked.expected, text):
            return asked.expected
        return _whole(read_like(self._tidied(text, asked), asked.expected, any_length=False), text)

    def takes_none(self, expected: Quantity, text: str) -> bool:
        return says_empty(text) and expected in (0, ())

    def pieces(self, value: Quantity) -> dict[Index, Quantity]:
        """A list takes one box, since a box for each entry would tell its length."""
        return super().pieces(value) if len(shape(value)) > 1 else {(): value}

    def gap(self, piece: Quantity, asked: Asked) -> Box:
        if isinstance(piece, tuple):
            return in_order(piece, "type_list")
        return Phrase.of([f"{piece}", f"{piece}.0", f"{piece:+}".replace("-", "−")])

    def near_misses(self, asked: Asked) -> Iterator[Quantity]:
        nearby = (shifted(asked.expected, by) for by in (1, -1, 2, -2, 3, 4, 5, 6, 7, 8, 9))
        return (counts for counts in nearby if min(entries(counts), default=0) >= 0)


class Counts(Count):
    about, like = "a tuple of whole numbers, or of tuples of them", "whole numbers, with commas"
    depths = (1, 2)
    is_any_length = is_typeset = True

    def read(self, text: str, asked: Asked) -> Quantity:
        """The size that is due tells what a comma or a space means. A list that is plainly of another is only wrong."""
        if says_empty(text):
            return ()
        try:
            return super().read(text, asked)
        except InputError:
            if counts := self._of_another_size(text, asked):
                return counts
            raise

    def _of_another_size(self, text: str, asked: Asked) -> Quantity | None:
        """Not a calculation, as in 9-5, nor the right digits in other groups, as 112 is for (1, 1, 2)."""
        if members(text)[2:]:  # as in "a = 1, 2, b = 3", of which only the end would be read
            return None
        with suppress(InputError):
            tidied = self._tidied(text, asked)
            has_rows = len(shape(asked.expected)) > 1 or (asked.expected == () and bool(_ROWS.search(tidied)))
            typed = read_lines(tidied) if has_rows else read_like(tidied, (), any_length=True)
            counts, is_plain = _whole(typed, text), all(entry.places == 0 for entry in entries(typed))
            return counts if is_plain and _digits(counts) != _digits(asked.expected) else None
        return None

    def is_possible(self, value: Quantity, asked: Asked) -> bool:
        return filled(value, 0) == filled(asked.expected, 0) and super().is_possible(value, asked)


class Cluster(Count):
    """The number of a cluster, which may be typed as C2. Where a 0 is among them, they are numbered from 0."""

    name = "COUNT"

    def read(self, text: str, asked: Asked) -> Quantity:
        numbers = super().read(re.sub(r"(?i)\b(?:c_?|cluster\s*)(?=\d)", "", text), asked)
        return shifted(numbers, 1) if 0 in entries(numbers) else numbers


class Clusters(Cluster, Counts):
    """That of each row."""

    name = "COUNTS"


def _whole(typed: Quantity, text: str) -> Quantity:
    counts = entrywise(lambda entry: affordable(entry.value))(typed)
    if not all(isinstance(count, int) for count in entries(counts)):
        raise InputError(f"{quoted(text)} is not a count. Write whole numbers.")
    return counts


def _digits(counts: Quantity) -> str:
    return "".join(map(str, entries(counts)))
