"""The spellings of one word in a column."""

import re
import unicodedata
from collections.abc import Sequence

from tracer.core.errors import quoted
from tracer.problem.reading import doubt, note

_STOPS = ".,;:!。、"


def respelled(cells: Sequence[str], column: str) -> list[str]:
    changes = _strays(cells)
    for word, usual in changes.items():
        note(f"{quoted(word)}, in {column}, was read as {quoted(usual)}. If they differ, give each its own word.")
    return [changes.get(cell, cell) for cell in cells]


def warn_of_spellings(cells: Sequence[str]) -> None:
    """For rows that are typed into a problem or stored in a trace, which mean what they say."""
    for word, usual in _strays(cells).items():
        doubt(f"{quoted(word)} and {quoted(usual)} were taken as two words. If they are one, spell them alike.")


def _strays(cells: Sequence[str]) -> dict[str, str]:
    """Each word that differs from a shorter one only in its punctuation, with that one."""
    shortest: dict[str, str] = {}
    usual = {word: shortest.setdefault(_bare(word), word) for word in sorted(dict.fromkeys(cells), key=len)}
    return {word: other for word, other in usual.items() if word.casefold().split() != other.casefold().split()}


def _bare(word: str) -> str:
    """Signs and digits may tell words apart, as in A+ and A-, or <.5 and <5. So may the case of a single letter."""
    if any(map(str.isdigit, word)) or not any(map(str.isalpha, word)):
        return word
    bare = unicodedata.normalize("NFKC", word).strip(f"{_STOPS} ")
    bare = re.sub(r"(?<=\w)[\s_-]+(?=\w)", " ", bare)
    return bare.casefold() if bare[1:] else bare
