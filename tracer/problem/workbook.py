"""The lines of an xlsx workbook."""

import io
from datetime import date
from pathlib import Path
from typing import Any

from tracer.core.errors import InputError, quoted
from tracer.problem.cells import Dated, Line, Uncalculated, tidied
from tracer.problem.files import read_bytes
from tracer.problem.reading import note

_MOST_CELLS = 500_000


def workbook_lines(path: Path) -> list[Line]:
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
    except InputError:
        raise
    except Exception:  # a damaged workbook fails in whichever way its zip or XML reader does
        raise InputError("this can't be read as a workbook. Save it again as .xlsx, or as CSV.") from None
    if len(values.worksheets) > 1:
        note(f"{path.name}: only the sheet {quoted(title)} was read.")
    width = max((len(line.cells) for line in found[title]), default=0)
    return [Line(place, row + [""] * (width - len(row))) for place, row in found[title]]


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
