"""Tables, from CSV, TSV and xlsx files as people and spreadsheets save them."""

import csv
import io
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from tracer.core.errors import InputError, InputWarning, counted, quoted
from tracer.core.parser import is_number
from tracer.problem.files import read_bytes, read_text

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")

_MOST_CELLS = 500_000
_DECIMAL_COMMA = re.compile(r"[-+−–]?\d*,\d+(?:[eE][-+−–]?\d+)?")
_GROUPED = re.compile(r"[-+−–]?[1-9]\d{0,2},\d{3}")
_GROUPED_BY_POINT = re.compile(r"[-+−–]?[1-9]\d{0,2}\.\d{3}")
_CURLED = r"[“”„«»]([^“”„«»\n]*)[“”«»]|[‘‚]([^‘’‚\n]*)[‘’]"
_QUOTED_CELL = re.compile(rf'"[^"]*"|(?<![^,;|\t\n]) *(?:{_CURLED})(?= *(?:[,;|\t\n]|$))')
_UNIT = re.compile(r"[-–—]?|\([^\W\d][^(),]*\)|\[[^\W\d][^],]*\]|[%°$€£]|°[CF]|[kcmµ]?[mgs][²³]?|units?|years|pts")
_SUMMARY = re.compile(r"(?:class |grand )?(?:totals?|sum|averages?|avg\.?|mean|median) ?:?", re.IGNORECASE)


class Line(NamedTuple):
    place: str
    cells: list[Any]


@dataclass(frozen=True)
class Table:
    header: list[str] | None
    lines: list[Line]


def read_table(path: Path) -> Table:
    """The table in a file. A title above it, blank rows and blank columns are not part of it."""
    lines = read_lines(path)
    if not lines:
        raise InputError("the file is empty. Give it a line of column names, then a line for each row.")
    lines = _rectangle(_below_title(lines, path))
    if not _is_header(lines):
        return Table(None, _with_decimal_points(lines))
    return Table(lines[0].cells, _with_decimal_points(_below_units(lines[1:], path)))


def read_lines(path: Path) -> list[Line]:
    """The lines that aren't blank, as they stand."""
    lines = _sheet_lines(path) if path.suffix.lower() == ".xlsx" else _text_lines(read_text(path))
    tidied = (Line(place, [_narrowed(unquoted(cell)) for cell in cells]) for place, cells in lines)
    return [line for line in tidied if any(line.cells) and not line.cells[0].startswith("```")]


def unquoted(cell: str) -> str:
    """A cell without the spaces and the typographic quotes around it."""
    found = re.fullmatch(_CURLED, cell.strip())
    return ((found[1] or found[2] or "") if found else cell).strip()


def _narrowed(cell: str) -> str:
    """Chinese and Japanese keyboards type numbers in full-width digits."""
    return unicodedata.normalize("NFKC", cell) if re.fullmatch(r"[-+.0-9０-９－＋．]+", cell) else cell


def note_skipped(lines: Sequence[Line], taken_as: str, path: Path) -> None:
    if lines:
        places = f"{lines[0].place} to {lines[-1].place}" if lines[1:] else lines[0].place
        warnings.warn(f"{path.name}: {places} was taken as {taken_as}, and skipped.", InputWarning, stacklevel=1)


def is_units(cells: Sequence[str]) -> bool:
    return all(map(_UNIT.fullmatch, cells))


def is_summary(name: str) -> bool:
    """Whether a row of this name sums up the others."""
    return bool(_SUMMARY.fullmatch(name))


def _text_lines(text: str) -> list[Line]:
    text = _QUOTED_CELL.sub(_straightened, text)
    if declared := re.match(r"sep=(.)\n", text):
        return _split("\n" + text[declared.end() :], declared[1])

    def regularity(lines: list[Line]) -> int:
        widths = Counter(len(line.cells) for line in lines if len(line.cells) > 1)
        return max(widths.values(), default=0)

    # Commas come last, because a file with another delimiter may have decimal commas on every line.
    return max((_split(text, delimiter) for delimiter in "\t;|,"), key=regularity)


def _straightened(cell: re.Match[str]) -> str:
    """Typographic quotes keep a cell's commas in it, as straight ones do."""
    return cell[0] if cell[0].startswith('"') else '"{}"'.format(unquoted(cell[0]).replace('"', '""'))


def _split(text: str, delimiter: str) -> list[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        return [Line(f"line {reader.line_num}", cells) for cells in reader]
    except csv.Error:
        raise InputError("a cell runs on too long. Close its quotation mark.", f"line {reader.line_num}") from None


def _sheet_lines(path: Path) -> list[Line]:
    import openpyxl

    content = read_bytes(path)
    lines: list[Line] = []
    cells = 0
    try:
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for sheet in book.worksheets:
            lines = []
            sheet.reset_dimensions()  # some programs write wrong ones
            for count, row in enumerate(sheet.iter_rows(values_only=True), start=1):
                lines.append(Line(f"row {count}", [_cell_text(cell) for cell in row]))
                if (cells := cells + len(row) + 1) > _MOST_CELLS:
                    break
            if sum(sum(map(bool, line.cells)) > 1 for line in lines) > 1:
                break  # a table, rather than a cover or a blank sheet
    except Exception:  # a damaged workbook fails in whichever way its zip or XML reader does
        raise InputError("this can't be read as a workbook. Save it again as .xlsx, or as CSV.") from None
    if cells > _MOST_CELLS:
        raise InputError(f"the sheet has more than {_MOST_CELLS:,} cells. Copy the table to a new workbook.")
    if len(book.worksheets) > 1:
        warnings.warn(f"{path.name}: only the sheet {quoted(sheet.title)} was read.", InputWarning, stacklevel=1)
    width = max((len(line.cells) for line in lines), default=0)
    return [Line(place, row + [""] * (width - len(row))) for place, row in lines]


def _cell_text(cell: object) -> str:
    # A spreadsheet shows 15 digits, and those are the number that its author means.
    return "" if cell is None else f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _below_title(lines: list[Line], path: Path) -> list[Line]:
    def is_title(line: Line) -> bool:
        filled = [cell for cell in line.cells if cell]
        return filled[0].startswith("#") if filled[1:] else not is_number(filled[0])

    start = next((i for i, line in enumerate(lines) if not is_title(line)), 0)
    if start and lines[start - 1].cells[0].startswith("#") and _could_head(lines[start - 1], lines[start]):
        start -= 1  # a header such as "#, width, height"
    start += _narrow_titles(lines[start:])
    note_skipped(lines[:start], "a title", path)
    return lines[start:]


def _narrow_titles(lines: list[Line]) -> int:
    """How many lines such as "Shapes, 2024" stand above a wider line of names, which has numbers below it."""
    filled = [sum(map(bool, line.cells)) for line in lines]
    start = filled.index(max(filled))
    if start > 5 or any(map(_is_numeric, lines[start].cells)) or is_units(lines[start].cells):
        return 0
    return start if any(_is_numeric(cell) for line in lines[start + 1 : start + 3] for cell in line.cells) else 0


def _below_units(lines: list[Line], path: Path) -> list[Line]:
    if len(lines) < 2 or not is_units(lines[0].cells) or not any(map(_is_numeric, lines[1].cells)):
        return lines
    note_skipped(lines[:1], "units", path)
    return lines[1:]


def _could_head(line: Line, below: Line) -> bool:
    return len(line.cells) == len(below.cells) and all(line.cells) and any(map(_is_numeric, below.cells))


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
    return bool(_DECIMAL_COMMA.fullmatch(cell)) or is_number(cell)


def _is_header(lines: list[Line]) -> bool:
    """A first line with no number in it names the columns, as does one with a word above a column of numbers."""
    first, *rest = (line.cells for line in lines)
    numeric = [_is_numeric(cell) for cell in first]
    if not any(numeric):
        return True
    last_is_name = rest and not numeric[-1] and all(cells[-1].casefold() != first[-1].casefold() for cells in rest)
    return bool(
        last_is_name and (len(rest) > 2 or all(_is_numeric(cells[-1]) for cells in rest)) and not all(numeric[:-1])
    )


def _with_decimal_points(lines: list[Line]) -> list[Line]:
    """Turn 2,5 into 2.5, unless a comma or a point could as well be a thousands separator."""
    commas = [(place, cell) for place, cells in lines for cell in cells if _DECIMAL_COMMA.fullmatch(cell)]
    points = [(place, cell) for place, cells in lines for cell in cells if _GROUPED_BY_POINT.fullmatch(cell)]
    if commas and all(_GROUPED.fullmatch(cell) for _, cell in commas):
        raise _ambiguous(*commas[0], ",", ".")
    if commas and points:
        raise _ambiguous(*points[0], ".", ",")
    return [
        Line(place, [cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell for cell in cells])
        for place, cells in lines
    ]


def _ambiguous(place: str, cell: str, mark: str, decimal_mark: str) -> InputError:
    readings = f"{cell.replace(mark, decimal_mark)} or {cell.replace(mark, '')}"
    return InputError(f"{quoted(cell)} could mean {readings}. Write it in one of those ways.", place)
