"""An exam's spreadsheets: every version's answers, and an empty sheet for the class's."""

import io
from collections.abc import Iterator, Sequence
from datetime import datetime
from zipfile import ZipFile

from tracer.authoring.values import Kind
from tracer.core.arrays import Quantity
from tracer.core.numbers import is_algebraic
from tracer.core.parser import is_number
from tracer.exam.quizzes.archives import zipped
from tracer.exam.schema.manifest import Manifest
from tracer.exam.versions.drawn_question import DrawnQuestion
from tracer.marking.classes.reports import as_text, spreadsheet


def answers_of(question: DrawnQuestion) -> Iterator[object]:
    """What earns full marks in each of the question's columns."""
    for _, letter, id in question.asked.columns(question.number):
        part = question.parts[letter]
        if id:
            key = question.key(part.set)
            yield _cell(key.kind(id), key.answers[id].value)
        else:
            yield question.choices_of(letter).right_letter if part.choices else f"{part.points:.12g}"


def _cell(kind: Kind, value: Quantity) -> object:
    """An answer as `tracer check` reads it. A spreadsheet would make a bare 1/2 a date, and (0.5) a negative number."""
    text = kind.spell(value)
    if is_number(text) and text[:1] != "(" and "/" not in text:
        return text
    if kind.is_calculated and not isinstance(value, tuple) and is_algebraic(value):
        return f"({text})"
    if isinstance(value, tuple) and len(value) == 1 and text[:1] == "(":
        return text.replace("(", "[", 1)[:-1] + "]"
    return as_text(text)


def _head(manifest: Manifest) -> list[str]:
    numbered = enumerate(manifest.questions, start=1)
    columns = [name for number, asked in numbered for name, _, _ in asked.columns(number)]
    return ["student", *["id"] * any(version.student_id for version in manifest.versions), "version", *columns]


def maxima(manifest: Manifest) -> dict[str, str]:
    """The most points that can be given by hand, by column."""
    return {
        name: f"{asked.lettered[letter].points:g}"
        for number, asked in enumerate(manifest.questions, start=1)
        for name, letter, _ in asked.columns(number)
        if asked.lettered[letter].kind in ("drawing", "prose")
    }


def answers_table(manifest: Manifest, answers: Sequence[Sequence[object]]) -> bytes:
    head = _head(manifest)
    rows = [
        [as_text(v.student or f"v{v.version:03}"), *[as_text(v.student_id)] * ("id" in head), v.version, *cells]
        for v, cells in zip(manifest.versions, answers)
    ]
    return spreadsheet([head, *rows], guard=False).encode()


def class_sheet(manifest: Manifest) -> bytes:
    """Its columns are formatted as text, so that 1/2 stays what was typed. A roster's students are filled in."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.writer.excel import ExcelWriter

    head, book = _head(manifest), Workbook()
    sheet = book.active
    named = [[v.student, *[v.student_id] * ("id" in head), str(v.version)] for v in manifest.versions if v.student]
    spare: list[list[str]] = [[]] * (len(manifest.versions) - len(named))
    for line, texts in enumerate([head, *named, *spare], start=1):
        for column, text in enumerate([*texts, *[""] * (len(head) - len(texts))], start=1):
            cell = sheet.cell(line, column, ILLEGAL_CHARACTERS_RE.sub("", text) or None)
            cell.number_format, cell.font = "@", Font(bold=line == 1)
            if text:
                cell.data_type = "s"  # even if it starts with =
    most = maxima(manifest)
    for column, name in enumerate(head, start=1):
        hint = f" (out of {most[name]})" if name in most else ""
        if hint:  # it is only shown, so that the cell still holds the name that programs look for
            sheet.cell(1, column).number_format = f'@"{hint}"'
        whole = sheet.column_dimensions[get_column_letter(column)]
        whole.number_format, whole.width = "@", max(len(name + hint) + 3, 28 if column == 1 else 12)
    sheet.freeze_panes = "B2"

    book.properties.created = book.properties.modified = datetime(1980, 1, 1)  # the same exam, the same bytes
    saved = io.BytesIO()
    ExcelWriter(book, ZipFile(saved, "x")).save()
    with ZipFile(saved) as archive:
        return zipped({name: archive.read(name) for name in archive.namelist()})
