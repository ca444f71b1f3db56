"""Answers in whole numbers, which are settled and never rounded."""

import re
from collections.abc import Iterator, Sequence

from tracer.core.arrays import Quantity, entries, entrywise
from tracer.core.errors import InputError, quoted
from tracer.core.numbers import affordable
from tracer.kinds.kind import Asked, Kind
from tracer.kinds.quantities import Numeric, shifted
from tracer.kinds.spelling import says_empty


class Count(Numeric):
    about = like = "a whole number"
    entry = int
    depths: Sequence[int] = (0,)
    is_calculated = is_typeset = False

    same = Kind.same

    def read(self, text: str, asked: Asked) -> Quantity:
        if self.takes_none(asked.expected, text):
            return asked.expected
        counts = entrywise(lambda typed: affordable(typed.value))(super().read(text, asked))
        if not all(isinstance(count, int) for count in entries(counts)):
            raise InputError(f"{quoted(text)} is not a count. Write whole numbers.")
        return counts

    def takes_none(self, expected: Quantity, text: str) -> bool:
        return says_empty(text) and expected in (0, ())

    def near_misses(self, asked: Asked) -> Iterator[Quantity]:
        nearby = (shifted(asked.expected, by) for by in (1, -1, 2, -2, 3, 4, 5, 6, 7, 8, 9))
        return (counts for counts in nearby if min(entries(counts), default=0) >= 0)


class Counts(Count):
    about, like = "a tuple of whole numbers, or of tuples of them", "whole numbers, with commas"
    depths = (1, 2)
    is_typeset = True


class Cluster(Count):
    """The number of a cluster, which may be typed as C2. Where a 0 is among them, they are numbered from 0."""

    name = "COUNT"

    def read(self, text: str, asked: Asked) -> Quantity:
        numbers = super().read(re.sub(r"(?i)\b(?:c_?|cluster\s*)(?=\d)", "", text), asked)
        return shifted(numbers, 1) if 0 in entries(numbers) else numbers


class Clusters(Cluster, Counts):
    """That of each row."""

    name = "COUNTS"
