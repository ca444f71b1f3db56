"""The cells of a table, and what their text is."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

from tracer.problem.lookalikes import is_plainly_number

CURLED = r"[“”„«»]([^“”„«»\n]*)[“”«»]|[‘‚]([^‘’‚\n]*)[‘’]"
DECIMAL_COMMA = re.compile(r"[-+−–]?\d*,\d+(?:[eE][-+−–]?\d+)?")

_MISSING = re.compile(r"|[?？﹖؟¿]+|_{2,}|…|\.{3}|<?NA>?|(?i:nan|n/a)|NULL|null|#N/A|#(?:DIV/0|VALUE|REF|NUM)!|#NAME\?")
_UNIT = re.compile(r"[-–—]?|\([^\W\d][^(),]*\)|\[[^\W\d][^],]*\]|[%°$€£]|°[CF]|[kcmµ]?[mgs][²³]?|units?|years|pts")
_SUMMARY = re.compile(
    r"(?i)(?:class |grand |overall |group )?(?:totals?|sum|averages?|avg\.?|mean|median) ?:?"
    r"|summe|mittelwert|(?:gesamt)?durchschnitt|moyenne(?: globale| générale)?|promedio(?: general)?|итого"
)


class Line(NamedTuple):
    place: str
    cells: list[Any]


_DATE = re.compile(
    r"\d{4}[-/]\d\d?[-/]\d\d?(?: 00:00:00)?|\d\d?[-/.]\d\d?[-/.]20\d\d|\d\d?/\d\d?/\d\d"  # in figures
    r"|\d\d?(?:-|\. ?)[^\W\d]{3,4}\.?|[^\W\d]{3,4}\.?-\d\d?|\d+月\d+日"  # with the month's name
)


class Spoilt(str):
    """A workbook's cell that doesn't hold what was typed in it."""

    fault: str


class Uncalculated(Spoilt):
    fault = "this is a formula with no stored value. Open the workbook in a spreadsheet, and save it again."


class Dated(Spoilt):
    fault = "this is a date, as a spreadsheet makes of a fraction like 8/3. Format the cell as text, and type it again."


def spoilage(cell: str) -> str:
    """What a spreadsheet may have done to it, if anything. In a CSV, a date is only text."""
    return cell.fault if isinstance(cell, Spoilt) else Dated.fault if _DATE.fullmatch(cell) else ""


def tidied(cell: str) -> str:
    """Without what can't be seen or is only typography, such as the full-width digits of a Japanese keyboard."""
    text = unquoted(re.sub("[\u200b\ufeff]", "", cell))
    return unicodedata.normalize("NFKC" if re.fullmatch(r"[-+.0-9０-９－＋．]+", text) else "NFC", text)


def unquoted(cell: str) -> str:
    """A cell without the spaces and the typographic quotes around it."""
    found = re.fullmatch(CURLED, cell.strip())
    return ((found[1] or found[2] or "") if found else cell).strip()


def is_missing(cell: object) -> bool:
    return cell is None or bool(_MISSING.fullmatch(str(cell).strip()))


def is_units(cells: Sequence[str]) -> bool:
    return all(map(_UNIT.fullmatch, cells))


def is_summary(name: str) -> bool:
    """Whether a row of this name sums up the others."""
    return bool(_SUMMARY.fullmatch(name))


def are_words(cells: Sequence[str]) -> bool:
    return any(cells) and not any(isinstance(cell, Uncalculated) or is_plainly_number(cell) for cell in set(cells))


def are_distinct(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells)


def counting_prefix(cells: Sequence[str]) -> str | None:
    """The S of S01, S02, …, or nothing for 101, 102, …. None if the cells don't count up."""
    found = [match for cell in cells if (match := re.fullmatch(r"([^\W\d]+[ _-]?|#|)(\d{1,15})(?:\.0)?", cell))]
    starts = {(match[1], int(match[2]) - i) for i, match in enumerate(found)}
    return found[0][1] if len(found) == len(cells) and len(starts) == 1 else None
