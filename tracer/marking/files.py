"""Answers files: one student's `id = value` lines, or a class's table."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tracer.errors import InputError, counted, located, quoted
from tracer.problem.files import read_text
from tracer.problem.table import Line, read_lines

MOST_STUDENTS = 5000
_NOT_ANSWERS = ("name", "email", "timestamp", "note", "notes", "remarks", "comment", "comments")


class Entry(NamedTuple):
    student: str
    version: str
    typed: dict[str, str]
    fault: str = ""  # why its line couldn't be read


def is_class(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv", ".xlsx")


def tidy_id(typed: str) -> str:
    """Ids are in lower case, but for the SVM's C."""
    return re.sub(r"(^|\.)c$", r"\1C", "".join(typed.split()).lower())


def read_answers(path: Path, check_id: Callable[[str], None]) -> Entry:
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
                        f"{quoted(content)} isn't an answer. Write it as in `b = -9/2`, or start it with #."
                    )
                id, text = tidy_id(found[1]), found[2].strip()
                if id not in ("student", "version"):
                    check_id(id)
                if text and typed.setdefault(id, text) != text:
                    raise InputError(f"{id} is answered twice, differently. Keep one of the two lines.")
        student, version = typed.pop("student", ""), typed.pop("version", "")
        if not typed:
            raise InputError("there are no answers yet. Write each value after its =, as in `b = -9/2`.")
    return Entry(student, version, typed)


def read_class(path: Path, check_id: Callable[[str], None]) -> Iterator[Entry]:
    with located(str(path)):
        lines = [line for line in _class_lines(path) if not line.cells[0].startswith("```")]
        start = next((i for i, line in enumerate(lines) if "student" in map(tidy_id, line.cells)), None)
        if start is None:
            raise InputError(
                "no column is called `student`. Give the table a header: student, then an id for each answer."
            )
        header = ["" if id in _NOT_ANSWERS else id for id in map(tidy_id, lines[start].cells)]
        with located(lines[start].place):
            for id in filter(None, header):
                if header.count(id) > 1:
                    raise InputError(f"two columns are called {quoted(id)}. Keep one of them.")
                if id not in ("student", "version"):
                    check_id(id)
            if not set(header) - {"", "student", "version"}:
                raise InputError("there is no column of answers. Add one for each id, such as `w`.")
        if not 0 < len(lines) - start - 1 <= MOST_STUDENTS:
            raise InputError(f"there must be from 1 to {MOST_STUDENTS} students. Give each a line under the header.")

    for place, found in lines[start + 1 :]:
        cells = _rejoined(found) if _has_fallen_apart(found, len(header)) else found
        typed = {id: cell for id, cell in zip(header, [*cells, *[""] * len(header)]) if id}
        student, version = typed.pop("student") or f"({place})", typed.pop("version", "")
        fault = f"{place} has {counted(len(cells), 'cell')} for {len(header)} columns. Quote answers with commas."
        yield Entry(student, version, typed, fault if any(cells[len(header) :]) else "")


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
        alone = (Line(f"line {count}", [cell.strip() for cell in row]) for count, row in enumerate(rows, start=1))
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
