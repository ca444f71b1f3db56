"""The lines of an xlsx workbook."""

import io
from datetime import date
from pathlib import Path
from typing import Any

from tracer.core.errors import InputError, quoted
from tracer.problem.cells import Dated, Line, Uncalculated, tidied
from tracer.problem.files import read_bytes
from tracer.problem.reading import listed, note

_MOST_CELLS = 500_000


def workbook_lines(path: Path, shown_only: bool) -> list[Line]:
    """Those of the first sheet that is shown and holds a table, rather than a cover."""
    import openpyxl

    content = read_bytes(path)
    try:
        values, formulas = (
            openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=only) for only in (True, False)
        )
        found: dict[str, list[Line]] = {}
        for sheet in values.worksheets:
            if sheet.sheet_state == "visible":
                found[sheet.title] = _sheet_lines(sheet, formulas[sheet.title])
                if _is_table(found[sheet.title]):
                    break
        title = max(found, key=lambda title: (_is_table(found[title]), len(found[title])))
        hidden_rows, hidden_columns = _hidden(values[title]) if shown_only else (set(), set())
    except InputError:
        raise
    except Exception:  # a damaged workbook fails in whichever way its zip or XML reader does
        raise InputError("this can't be read as a workbook. Save it again as .xlsx, or as CSV.") from None
    if len(values.worksheets) > 1:
        note(f"{path.name}: only the sheet {quoted(title)} was read.")
    width = max((len(line.cells) for line in found[title]), default=0)
    lines = [Line(place, row + [""] * (width - len(row))) for place, row in found[title]]
    return _shown(lines, hidden_rows, hidden_columns, path)


def _hidden(sheet: Any) -> tuple[set[str], set[range]]:
    """The places of the rows, and the runs of columns from 0. A read-only sheet has no word on either."""
    from openpyxl.xml.functions import iterparse

    rows, columns, number = set(), set(), 0
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            tag, given = element.tag.rpartition("}")[2], element.attrib
            is_hidden = given.get("hidden") in ("1", "true") or "0" in (given.get("ht"), given.get("width"))
            if tag == "row":
                number = int(float(given.get("r", number + 1)))
                rows |= {f"row {number}"} if is_hidden else set()
            elif tag == "col" and is_hidden:
                columns.add(range(int(given["min"]) - 1, int(given["max"])))
            element.clear()
    return rows, columns


def _shown(lines: list[Line], hidden_rows: set[str], hidden_columns: set[range], path: Path) -> list[Line]:
    from openpyxl.utils import get_column_letter

    filled = {i for line in lines for i, cell in enumerate(line.cells) if cell}
    columns = sorted(i for i in filled if any(i in run for run in hidden_columns))
    places = [line.place for line in lines if line.place in hidden_rows]
    if places := places + [f"column {get_column_letter(i + 1)}" for i in columns]:
        note(f"{path.name}: what is hidden was left out: {listed(places)}. To use it, unhide it or clear the filter.")
    kept = (Line(place, [cell for i, cell in enumerate(cells) if i not in columns]) for place, cells in lines)
    return [line for line in kept if any(line.cells) and line.place not in hidden_rows]


def _is_table(lines: list[Line]) -> bool:
    return sum(sum(map(bool, line.cells)) > 1 for line in lines) > 1


def _sheet_lines(values: Any, formulas: Any) -> list[Line]:
    values.reset_dimensions()  # some programs write wrong ones
    formulas.reset_dimensions()
    lines, cells = [], 0
    for count, (row, typed) in enumerate(zip(values.rows, formulas.rows), start=1):
        if (cells := cells + len(row) + 1) > _MOST_CELLS:
            raise InputError(f"the sheet has more than {_MOST_CELLS:,} cells. Copy the table to a new workbook.")
        if any(texts := list(map(_text, row, typed))):
            lines.append(Line(f"row {count}", texts))
    return lines


def _text(cell: Any, typed: Any) -> str:
    if cell.value is None:  # a formula that gave empty text has the type of text
        return Uncalculated("uncalculated formula") if (typed.data_type, cell.data_type) == ("f", "n") else ""
    if isinstance(cell.value, date):
        return Dated(cell.value)
    # A spreadsheet shows 15 digits, and those are the number that its author means.
    return f"{cell.value:.15g}" if isinstance(cell.value, float) else tidied(str(cell.value))
