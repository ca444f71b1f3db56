"""Answers files: one student's `id = value` lines, or a class's table."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tracer.core.errors import InputError, counted, located, quoted
from tracer.marking.key import tidy_id
from tracer.problem.files import read_text
from tracer.problem.table import Line, is_summary, is_units, note_skipped, read_lines, unquoted

MOST_STUDENTS = 5000
_NOT_ANSWERS = ("name", "email", "timestamp", "note", "notes", "remarks", "comment", "comments")
_INDEXES = ("#", "index", "no.", "nr", "nr.", "unnamed:0")
_STUDENTS = ("student", "studentname", "fullname", "name", "studentid", "id")  # the first that a header has is used
_NOT_STUDENTS = ("unit", "units", "pointspossible", "maxpoints")


class Entry(NamedTuple):
    student: str
    version: str
    typed: dict[str, str]
    fault: str = ""  # why its line couldn't be read
    id: str = ""  # the student's, in the course system


def is_class(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv", ".xlsx")


def read_answers(path: Path, resolve: Callable[[str], str], encoding: str | None = None) -> Entry:
    """A line `version = 3` says which version of an exam they are for."""
    typed: dict[str, str] = {}
    with located(str(path)):
        for count, line in enumerate(read_text(path).split("\n"), start=1):
            if not (content := line.partition("#")[0].strip()):
                continue
            with located(f"line {count}"):
                found = re.fullmatch(r"([^=≈:]+)[=≈:](.*)", content)
                if not found:
                    raise InputError(
                        f"{quoted(content)} isn't an answer. Write it as `id = value`, or start it with #."
                    )
                id, text = tidy_id(found[1]), unquoted(found[2])
                if id not in ("student", "version"):
                    id = resolve(id)
                if text and typed.setdefault(id, text) != text:
                    raise InputError(f"{id} is answered twice, differently. Keep one of the two lines.")
        student, version = typed.pop("student", ""), typed.pop("version", "")
        if not typed:
            raise InputError("there are no answers yet. Write each value after its id and an =.")
    return Entry(student, version, typed)


def read_class(path: Path, resolve: Callable[[str], str], encoding: str | None = None) -> Iterator[Entry]:
    with located(str(path)):
        lines = [line for line in _class_lines(path) if not line.cells[0].startswith("```")]
        heads = (i for name in _STUDENTS for i, line in enumerate(lines) if name in map(tidy_id, line.cells))
        start = next(heads, None)
        if start is None:
            raise InputError(
                "no column is called `student`. Give the table a header: student, then an id for each answer."
            )
        header = _class_header(lines[start].cells, resolve)
        with located(lines[start].place):
            for id in filter(None, header):
                if header.count(id) > 1:
                    raise InputError(f"two columns are called {quoted(id)}. Keep one of them.")
            header = [id if id in ("", "student", "version") else resolve(id) for id in header]
            if not set(header) - {"", "student", "version"}:
                raise InputError("there is no column of answers. Add one for each id that `tracer worksheet` lists.")
        note_skipped(lines[:start], "a title", path)
        students = _student_lines(lines[start + 1 :], header.index("student"), path)
        if not 0 < len(students) <= MOST_STUDENTS:
            raise InputError(f"there must be from 1 to {MOST_STUDENTS} students. Give each a line under the header.")

    for place, found in students:
        cells = _rejoined(found) if _has_fallen_apart(found, len(header)) else found
        typed = {id: cell for id, cell in zip(header, [*cells, *[""] * len(header)]) if id}
        student, version = typed.pop("student") or f"({place})", typed.pop("version", "")
        fault = f"{place} has {counted(len(cells), 'cell')} for {len(header)} columns. Quote answers with commas."
        yield Entry(student, version, typed, fault if any(cells[len(header) :]) else "")


def _class_header(cells: Sequence[str], resolve: Callable[[str], str]) -> list[str]:
    """The id of each column, which is blank for one that isn't marked."""
    ids = [*map(tidy_id, cells)]
    student = next(name for name in _STUDENTS if name in ids)
    unmarked = {id for id in ids if id in _NOT_ANSWERS + _INDEXES + _STUDENTS and not _is_known(id, resolve)}
    return ["student" if id == student else "" if id in unmarked else id for id in ids]


def _is_known(id: str, resolve: Callable[[str], str]) -> bool:
    try:
        return bool(resolve(id))
    except InputError:
        return False


def _student_lines(lines: list[Line], column: int, path: Path) -> list[Line]:
    """The lines between a row of units and the rows that sum up the class."""

    def name(line: Line) -> str:
        return "".join(line.cells[column : column + 1]) or next(filter(None, line.cells))

    start, end = 0, len(lines)
    if lines and (is_units(lines[0].cells) or tidy_id(name(lines[0])) in _NOT_STUDENTS):
        start = 1
    while end > start and is_summary(name(lines[end - 1])):
        end -= 1
    note_skipped(lines[:start], "units", path)
    note_skipped(lines[end:], "a summary of the class", path)
    return lines[start:end]


def _class_lines(path: Path) -> list[Line]:
    """A quotation mark that is left open would swallow the next students, so then each line stands alone."""
    lines = read_lines(path)
    if path.suffix.lower() == ".xlsx" or not any("\n" in cell for line in lines for cell in line.cells):
        return lines
    text = read_text(path)
    header = next((line for line in text.split("\n") if "student" in line.lower()), "")
    delimiter = max(",;\t|", key=header.count)
    try:
        list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        rows = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in text.split("\n"))
        alone = (Line(f"line {count}", [unquoted(cell) for cell in row]) for count, row in enumerate(rows, start=1))
        return [line for line in alone if any(line.cells)]
    return lines


def _has_fallen_apart(cells: Sequence[str], width: int) -> bool:
    """A bracket that one cell opens is closed by a later one, or there are more cells than columns."""
    return any(cells[width:]) or (min(map(_opened, cells)) < 0 and not _opened("".join(cells)))


def _opened(text: str) -> int:
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


def _rejoined(cells: Sequence[str]) -> list[str]:
    """A vector typed without quotes falls apart at its commas, and its brackets show how to mend it."""
    joined: list[str] = []
    for cell in cells:
        if joined and _opened(joined[-1]) > 0:
            joined[-1] += f", {cell}"
        else:
            joined.append(cell)
    return joined
