"""The students who are to sit an exam."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from tracer.core.errors import InputError, located, quoted
from tracer.marking.files import Entry
from tracer.problem.table import is_summary, note_skipped, read_lines

MOST_VERSIONS = 999
_NAME_COLUMNS = (
    *((name,) for name in ("student", "students", "studentname", "fullname")),
    *product(("lastname", "surname", "familyname", "last"), ("firstname", "givenname", "first")),
    ("name",),
    ("names",),
)


class Student(NamedTuple):
    name: str = ""
    id: str = ""  # in the course system

    def wrote(self, entry: Entry) -> bool:
        return bool(entry.student) and folded(self.name) == folded(entry.student)


def read_roster(path: Path, encoding: str | None = None) -> list[Student]:
    """The columns that a header gives as names or, failing that, each whole line."""
    with located(str(path)):
        lines = [
            line for line in read_lines(path) if not line.cells[0].startswith("#") or _is_numbered_header(line.cells)
        ]
        start = next((i for i, line in enumerate(lines) if _name_columns(line.cells)), None)
        header = [] if start is None else lines[start].cells
        note_skipped(lines[: start or 0], "a title", path)
        if lines and is_summary(next(filter(None, lines[-1].cells))):
            note_skipped([lines.pop()], "a summary of the class", path)
        names: dict[str, str] = {}
        for place, cells in lines if start is None else lines[start + 1 :]:
            if cells == header:
                continue
            if len(header) > 1 and any(cells[len(header) :]):
                raise InputError("there are more cells than columns. Quote a name that has a comma.", place)
            if not header and len(cells) > 1 and any(cell.isdigit() or "@" in cell for cell in cells):
                raise InputError("no column is called `student` or `name`. Give the table such a header.", place)
            # In a list, a comma is part of the name: Lovelace, Ada.
            parts = [cells[i] for i in _name_columns(header) if i < len(cells)] if len(header) > 1 else cells
            name = " ".join(", ".join(filter(None, parts)).split())
            if not name:
                raise InputError("this student has no name. Give one, or remove the line.", place)
            if any(unicodedata.category(letter) == "Cc" for letter in name):
                raise InputError(f"{quoted(name)} holds a control character. Type the name again.", place)
            if folded(name) in names:
                raise InputError(f"{quoted(name)} is listed twice. Give each student a name of their own.", place)
            names[folded(name)] = name
        if not 0 < len(names) <= MOST_VERSIONS:
            raise InputError(f"there must be from 1 to {MOST_VERSIONS} students. Put each on a line.")
    return list(map(Student, names.values()))


def _is_numbered_header(cells: Sequence[str]) -> bool:
    """A header such as "#, name" is no comment."""
    return cells[0] == "#" and bool(_name_columns(cells))


def _name_columns(cells: Sequence[str]) -> list[int]:
    header = [re.sub(r"[\W_]", "", cell.casefold()) for cell in cells]
    return next(([*map(header.index, names)] for names in _NAME_COLUMNS if set(names) <= set(header)), [])


def folded(name: str) -> str:
    """A name without what varies as it is typed again: case, spacing, accents' encoding, a spreadsheet's apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace(",", ", ").removeprefix("'").split())
