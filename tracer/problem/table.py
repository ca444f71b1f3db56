"""Finds the table among a file's lines: its header and its rows, without a title or units."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from tracer.core.errors import InputError, counted, quoted
from tracer.core.parser import is_number
from tracer.problem.cells import (
    DECIMAL_COMMA,
    Line,
    are_distinct,
    are_words,
    counting_prefix,
    is_missing,
    is_summary,
    is_units,
)
from tracer.problem.columns import LAST_LABEL, could_end_header
from tracer.problem.labels import are_opposites
from tracer.problem.lines import read_lines
from tracer.problem.reading import doubt, note

_GROUPED = re.compile(r"[-+−–]?[1-9]\d{0,2},\d{3}")
_GROUPED_BY_POINT = re.compile(r"[-+−–]?[1-9]\d{0,2}\.\d{3}")


@dataclass(frozen=True)
class Table:
    header: list[str] | None
    lines: list[Line]
    left_out: list[str] = field(default_factory=list)  # the places of the file's other lines


def read_table(
    path: Path, encoding: str | None = None, header: bool | None = None, transpose: bool | None = False
) -> Table:
    """`header` says whether the first line under any title names the columns. If None, its cells decide."""
    lines = read_lines(path, encoding, is_data=True)
    if not lines:
        raise InputError("the file is empty. Give it a line of column names, then a line for each row.")
    top = next((i for i, line in enumerate(lines) if not _is_title(line)), 0)
    if transpose is None:
        _ask_if_sideways([line.cells for line in lines[top:]], path)
    start = top if transpose else _title_length(lines, top)
    left_out = skipped(lines[:start], "a title", path)
    end = len(lines)
    while transpose and end > start + 2 and is_summary(next(filter(None, lines[end - 1].cells))):
        end -= 1
    left_out += skipped(lines[end:], "a summary of the lines above", path)
    lines = _turned(lines[start:end]) if transpose else _rectangle(_with_row_names(lines[start:]))
    if header is None:
        header = _is_header(lines)
        _doubt_header(lines, header, path)
    if not header:
        return Table(None, _with_decimal_points(lines), left_out)
    names, *rows = lines
    if len(rows) > 1 and is_units(rows[0].cells) and any(map(_is_numeric, rows[1].cells)):
        left_out += skipped([rows.pop(0)], "units", path)
    return Table(names.cells, _with_decimal_points(rows), left_out)


def skipped(lines: Sequence[Line], taken_as: str, path: Path) -> list[str]:
    """Notes that a run of lines is left out, and gives its place."""
    if not lines:
        return []
    places = f"{lines[0].place} to {lines[-1].place}" if lines[1:] else lines[0].place
    note(f"{path.name}: {places} was taken as {taken_as}, and skipped.")
    return [places]


def _turned(lines: list[Line]) -> list[Line]:
    _rectangle(lines)  # for its message, if a line is short
    columns = zip_longest(*(line.cells for line in lines), fillvalue="")
    return [Line(f"column {count}", list(cells)) for count, cells in enumerate(columns, start=1) if any(cells)]


def _ask_if_sideways(lines: list[list[str]], path: Path) -> None:
    """Books print a small table with a point in each column: wider than it is long, and each line after its name."""
    lines = lines[:-1] if lines[2:] and is_summary(lines[-1][0]) else lines
    columns = [cells for cells in zip(*lines) if any(cells)]
    if not 1 < len(lines) < len(columns) or len(set(map(len, lines))) > 1:
        return
    names, *points = columns
    top, *_, bottom = zip(*points)
    if any(map(_is_numeric, names)) or not are_distinct(names) or could_end_header(top[-1]):
        return
    has_header = not any(map(_is_numeric, top)) and are_distinct(top)
    fact = "each point seems to be a column, after a first column of names."
    mend = "If so, add --transpose, or `transpose = true` under [data]. If not, set it to false."
    if could_end_header(names[-1]):
        raise InputError(f"{fact} {mend}")
    if not has_header or (len(bottom) > 3 and are_opposites(bottom)):
        doubt(f"{path.name}: {fact} {mend}")


def _is_title(line: Line) -> bool:
    filled = [cell for cell in line.cells if cell]
    return filled[0].startswith("#") or filled[0] == "%" if filled[1:] else not is_number(filled[0])


def _title_length(lines: list[Line], start: int) -> int:
    """`start` is how many lines look like a title by themselves."""
    if start and _could_head(lines[start - 1], lines[start]):
        start -= 1  # a header such as "#, width, height", or that of a single column
    return start + (_narrow_titles(lines[start:]) or _is_wide_title(*(line.cells for line in lines[start:])))


def _is_wide_title(top: list[str], names: Sequence[str] = (), *rows: list[str]) -> bool:
    """A line such as "Clinic, 2026" can be as wide as the names below it. It is no row, nor do names hold a number."""
    if not rows or not any(map(_is_numeric, top)) or is_units(names):
        return False
    if any(_is_numeric(name) or is_missing(name) for name in names):
        return False
    return any(not _is_numeric(word) and all(map(_is_numeric, below)) for word, _, *below in zip(top, names, *rows))


def _narrow_titles(lines: list[Line]) -> int:
    """How many lines such as "Shapes, 2024" stand above a wider line of names, which has numbers below it."""
    filled = [sum(map(bool, line.cells)) for line in lines]
    start = filled.index(max(filled))
    if start > 5 or any(map(_is_numeric, lines[start].cells)) or is_units(lines[start].cells):
        return 0
    return start if any(_is_numeric(cell) for line in lines[start + 1 : start + 3] for cell in line.cells) else 0


def _could_head(line: Line, below: Line) -> bool:
    return len(line.cells) == len(below.cells) and all(line.cells) and any(map(_is_numeric, below.cells))


def _with_row_names(lines: list[Line]) -> list[Line]:
    """R leaves the column of row names out of the header, which is then a cell short."""
    (place, names), *rows = lines
    if len(rows) < 2 or any(map(_is_numeric, names)) or any(len(row.cells) != len(names) + 1 for row in rows):
        return lines
    first = [row.cells[0] for row in rows]
    are_names = counting_prefix(first) is not None or (are_words(first) and are_distinct(first))
    return [Line(place, ["", *names]), *rows] if are_names and any(row.cells[-1] for row in rows) else lines


def _rectangle(lines: list[Line]) -> list[Line]:
    """The lines without their blank columns, if all are of one width."""
    used = [i for i in range(max(len(cells) for _, cells in lines)) if any(any(c[i : i + 1]) for _, c in lines)]
    width = sum(i < len(lines[0].cells) for i in used)
    for place, cells in lines:
        found = sum(i < len(cells) for i in used)
        if found < width or any(cells[len(lines[0].cells) :]):
            fault = f"this has {counted(found, 'cell')}, but {lines[0].place} has {width}."
            raise InputError(f"{fault} Give every line one cell for each column.", place)
    return [Line(place, [cells[i] for i in used]) for place, cells in lines]


def _is_numeric(cell: str) -> bool:
    return bool(DECIMAL_COMMA.fullmatch(cell)) or is_number(cell)


def _is_header(lines: list[Line]) -> bool:
    """A first line with no number in it names the columns, as does one with a word above a column of numbers."""
    first, *rest = (line.cells for line in lines)
    numeric = [_is_numeric(cell) for cell in first]
    if not any(numeric) or (not first[0] and _are_positions(first[1:])):
        return True
    below = [cells[-1] for cells in rest]
    stands_once = bool(rest) and first[-1].casefold() not in map(str.casefold, below)
    if numeric[-1]:
        return _are_positions(first) and stands_once and not any(map(_is_numeric, below))
    if all(numeric[:-1]):  # y alone may be for yes
        return stands_once and len(first[-1]) > 1 and bool(LAST_LABEL.fullmatch(first[-1]))
    return stands_once and (len(below) > 2 or all(map(_is_numeric, below)))


def _are_positions(cells: Sequence[str]) -> bool:
    """As pandas calls columns that have no names."""
    return len(cells) > 1 and list(cells) == [str(i) for i in range(len(cells))]


def _doubt_header(lines: list[Line], is_header: bool, path: Path) -> None:
    (place, first), *rest = lines
    columns = list(zip(first, zip(*(line.cells for line in rest))))
    if is_header:
        recurs = any(top and top.casefold() in map(str.casefold, below) for top, below in columns)
        if recurs or (first[0] and any(map(_is_numeric, first))):
            fact = f"{path.name}: {place} was taken as the columns' names, but looks like a row."
            doubt(f"{fact} If it is one, add --header false.")
    elif _are_positions(first) or any(_could_name(top, below) for top, below in columns):
        fact = f"{path.name}: {place} was taken as a row, but looks like the columns' names."
        doubt(f"{fact} If so, add --header true.")


def _could_name(top: str, below: Sequence[str]) -> bool:
    """A word that stands once, above numbers or above words that repeat."""
    if _is_numeric(top) or is_missing(top) or top.casefold() in map(str.casefold, below):
        return False
    return not are_distinct(below) or all(map(_is_numeric, below))


def _with_decimal_points(lines: list[Line]) -> list[Line]:
    """Turn 2,5 into 2.5, unless a comma or a point could as well be a thousands separator."""
    commas = [(place, cell) for place, cells in lines for cell in cells if DECIMAL_COMMA.fullmatch(cell)]
    points = [(place, cell) for place, cells in lines for cell in cells if _GROUPED_BY_POINT.fullmatch(cell)]
    if commas and all(_GROUPED.fullmatch(cell) for _, cell in commas):
        raise _ambiguous(*commas[0], ",", ".")
    if commas and points:
        raise _ambiguous(*points[0], ".", ",")
    return [
        Line(place, [cell.replace(",", ".") if DECIMAL_COMMA.fullmatch(cell) else cell for cell in cells])
        for place, cells in lines
    ]


def _ambiguous(place: str, cell: str, mark: str, decimal_mark: str) -> InputError:
    readings = f"{cell.replace(mark, decimal_mark)} or {cell.replace(mark, '')}"
    return InputError(f"{quoted(cell)} could mean {readings}. Write it in one of those ways.", place)
