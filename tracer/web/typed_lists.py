"""Typed lists, in which a comma may part two values or stand for a decimal point. What could be either is refused."""

import re

from tracer.core.errors import InputError, quoted
from tracer.kinds.spelling import depths
from tracer.problem.cells import DECIMAL_COMMA

_PLAIN_NUMBER = re.compile(r"[-+−–]?\d*[.,]?\d+")
_GROUPED = re.compile(r"[-+−–]?[1-9]\d{0,2},\d{3}")
_QUOTED = re.compile(r'"(?:[^"]|"")*"')


def with_decimal_point(text: str) -> str:
    """One value, with 2,5 as 2.5."""
    if _GROUPED.fullmatch(text):
        raise _ambiguous(text, text.replace(",", ""))
    return text.replace(",", ".") if DECIMAL_COMMA.fullmatch(text) else text


def items_of(text: str, expected: int | None = None) -> list[str]:
    """The items of a line. Where their number is `expected`, that settles what "4,7" is."""
    text = text.strip(" ")
    if _is_wrapped(text):
        text, expected = text[1:-1], len(_parted(text[1:-1], ","))
    for separator in "\t;":
        if len(items := _parted(text, separator)) > 1:
            return _unquoted(items)
    if len(words := text.split()) > 1 and all(map(_PLAIN_NUMBER.fullmatch, words)):
        return words
    items, spaced = _parted(text, ","), _parted(text, r"(?<!\d),|,(?!\d)")
    if len(items) in (len(spaced), expected):
        return _unquoted(items)
    if len(spaced) == 1 and len(items) > 2 and all(map(_PLAIN_NUMBER.fullmatch, items)):
        return items
    doubtful = [item for item in spaced if len(_parted(item, ",")) > 1]
    if (len(spaced) > 1 or expected == 1) and all(map(DECIMAL_COMMA.fullmatch, doubtful)):
        return _unquoted(spaced)
    raise _ambiguous(doubtful[0], doubtful[0].replace(",", ", "))


def as_item(text: str) -> str:
    """In quotation marks, if it would otherwise fall apart."""
    return as_cell(text) if len(_parted(text, "[,;\t]")) > 1 or '"' in text or _is_wrapped(text) else text


def as_cell(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""')) if any(mark in text for mark in ',;|"\t\n') else text


def _parted(text: str, separator: str) -> list[str]:
    """Brackets and quotation marks keep what is in them together."""
    cuts, depth = [-1], 0
    for found in re.finditer(rf"{_QUOTED.pattern}|([(\[{{])|([)\]}}])|({separator})", text):
        depth += bool(found[1]) - bool(found[2])
        if found[3] and depth <= 0:
            cuts.append(found.start())
    return [text[start + 1 : end].strip() for start, end in zip(cuts, [*cuts[1:], len(text)])]


def _is_wrapped(text: str) -> bool:
    """Whether the first bracket closes only at the end."""
    return text[:1] + text[-1:] in ("()", "[]") and all(depths(text)[:-1])


def _unquoted(items: list[str]) -> list[str]:
    return [item[1:-1].replace('""', '"') if _QUOTED.fullmatch(item) else item for item in items]


def _ambiguous(text: str, other: str) -> InputError:
    readings = f"{quoted(text.replace(',', '.'))} or {quoted(other)}"
    return InputError(f"{quoted(text)} could mean {readings}. Write it in one of those ways.")
