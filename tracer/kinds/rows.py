"""Reads rows, by their numbers or as the points themselves."""

import re
from collections.abc import Sequence

from tracer.core.arrays import Quantity, entries
from tracer.core.errors import InputError, quoted
from tracer.core.expr import Named
from tracer.kinds.digits import Rule
from tracer.kinds.spelling import read_number

_POINT = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


def read_rows(text: str, expected: Quantity, is_grouped: bool, tables: Sequence[Sequence[Named]]) -> Quantity:
    """Rows such as "2, 5 and 4" or "x2, x5", or groups of them such as "1-6, 2-4" or "(1, 6), (2, 4)".

    `tables` are the rows as they were given, and as the method saw them.
    """
    size = len(tables[0])
    plain = re.sub(r"(?i)\b(?:rows?|and|none)\b|∅", " ", text.translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")))
    plain = re.sub(r"(?i)(?<=\d)\s*(?:to|\.{2,}|…)\s*(?=\d)", "-", plain)
    plain = re.sub(r"(?i)\b[xvpr](?:_?\{?(\d+)\}?|\^\(+(\d+)\)+)", lambda m: m[1] or m[2], plain)
    if _are_points(plain, expected, is_grouped, tables):
        taken: list[int] = []
        plain = _POINT.sub(lambda m: str(_row_at(m, expected, [] if is_grouped else taken, tables)), plain)
    are_rows = all(len(row) < 10 and 1 <= int(row) <= size for row in re.findall(r"\d+", plain))
    if not are_rows or re.search(r"[^\d\s,;()\[\]{}-]", plain):
        raise InputError(f"{quoted(text)} is not a list of rows. Write their numbers, from 1 to {size}, with commas.")
    if not is_grouped:
        return _listed(plain, expected)
    groups = re.findall(r"\d+(?:\s*-\s*\d+)+", plain) or re.findall(r"[^()\[\]{};]*\d[^()\[\]{};]*", plain)
    return tuple(tuple(sorted(map(int, re.findall(r"\d+", group)))) for group in groups)


def _listed(text: str, expected: Quantity) -> tuple[int, ...]:
    """1-4 is a run of rows, unless its two ends are the answer, as those of an edge are."""
    ends = tuple(dict.fromkeys(map(int, re.findall(r"\d+", text))))
    if set(ends) == set(expected):
        return ends
    runs = re.findall(r"(\d+)(?:\s*-\s*(\d+))?", text)
    rows = (row for first, last in runs for row in (*range(int(first), int(last or 0)), int(first), int(last or first)))
    return tuple(dict.fromkeys(rows))


def _are_points(text: str, expected: Quantity, is_grouped: bool, tables: Sequence[Sequence[Named]]) -> bool:
    """(4, 2) is two rows, unless the brackets around it, or the one row that is asked for, say that it is a point."""
    found = _POINT.findall(text)
    if is_grouped:
        bare = _POINT.sub("P", text)
        return bool(re.search(r"P\s*-\s*P", bare) or len(re.findall(r"[(\[{][\sP,]+[)\]}]", bare)) > 1)
    return len(found) > 1 or (len(found) == len(expected) == 1 and "," in found[0] and bool(_rows_at(found[0], tables)))


def _row_at(point: re.Match[str], expected: Quantity, taken: list[int], tables: Sequence[Sequence[Named]]) -> int:
    """Of rows that are the same point, one that makes the answer right."""
    if not (rows := _rows_at(point[1], tables)):
        raise InputError(f"{quoted(point[0])} is not one of the rows. Write a row's number, or its point.")
    taken.append(min(rows, key=lambda row: (row in taken, row not in entries(expected))))
    return taken[-1]


def _rows_at(text: str, tables: Sequence[Sequence[Named]]) -> list[int]:
    cells = [cell.strip() for cell in text.split(";" if ";" in text else ",")]
    found = ([x.at["row"] for x in rows if len(x) == len(cells) and all(map(_is, cells, x.value))] for rows in tables)
    return next(filter(None, found), [])


def _is(cell: str, entry: Quantity) -> bool:
    if isinstance(entry, str):
        return cell.casefold() == entry.casefold()
    try:
        return read_number(cell).agrees(entry, Rule())
    except InputError:
        return False
