"""Finds the students in a roster or a sheet of answers, as a teacher, a course system or a form writes it."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from tracer.core.errors import counted, quoted
from tracer.marking.classes.headings import Role, bare, role_of
from tracer.problem.cells import Line, is_summary, is_units
from tracer.problem.lines import read_lines
from tracer.problem.reading import account_for, called, doubt, listed, note
from tracer.problem.table import skipped

_NAMING = {Role.STUDENT, Role.NAME, Role.FAMILY, Role.GIVEN}
_MORE_HEADER = re.compile(r"units?|pointspossible|max(?:imum)?(?:points|marks)")
_SIS = re.compile(r"(?i)\bsis(?![a-z])")  # in Canvas, in any language, the institution's id or login
_TEST_STUDENT = re.compile(r"studenttest|teststudent")
_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")  # Canvas gives its test student one, whatever it calls them
_END_OF_LINE = "endoflineindicator"  # the last heading in Brightspace
_MOMENT = re.compile(r"\d+[-/.]\d+[-/.]\d+,?[ T]\d+:\d\d.*")


class Person(NamedTuple):
    name: str
    id: str
    line: Line


@dataclass(frozen=True)
class ClassList:
    path: Path
    header: Line
    names: list[int]  # the columns that make up a name
    id: int | None
    people: list[Person]
    left_out: list[str]  # the places of the file's other lines

    def column(self, role: Role) -> int | None:
        return next(iter(_columns(role, self.header.cells, [person.line for person in self.people])), None)

    def account(self, people: Sequence[Person], used: Sequence[int | None] = (), more: Sequence[str] = ()) -> None:
        """Says how the file was read. `used` are the other columns that were."""
        headings = self.header.cells
        parts = [f"{counted(len(people), 'student')}, from {quoted(people[0].name or people[0].line.place)} on"]
        parts += [f"names in {listed([called(headings[i], i) for i in self.names])}" if headings else "no header"]
        parts += [] if self.id is None else [f"ids in {called(headings[self.id], self.id)}"]
        filled = {i for line in (self.header, *(p.line for p in people)) for i, cell in enumerate(line.cells) if cell}
        unused = [called(h, i) for i, h in enumerate(headings) if i in filled - {*self.names, self.id, *used}]
        kept = {person.line.place for person in people}
        earlier = [person.line.place for person in self.people if person.line.place not in kept]
        account_for(self.path, [*parts, *more], unused + self.left_out + earlier)


def read_list(path: Path, encoding: str | None = None) -> list[Line]:
    """Without the # that Brightspace puts before each id and username, and at the end of each line."""
    lines = read_lines(path, encoding)
    headings = [bare(cell) for line in lines[:1] for cell in line.cells]
    hashed = {i for i, heading in enumerate(headings) if heading in ("orgdefinedid", "username", _END_OF_LINE)}

    def unhashed(line: Line) -> Line:
        cells = [cell[1:] if i in hashed and cell[:1] == "#" else cell for i, cell in enumerate(line.cells)]
        return Line(line.place, cells)

    return [line for line in map(unhashed, lines) if any(line.cells)]


def find_header(lines: Sequence[Line], is_answer: Callable[[str], bool] | None = None) -> int | None:
    """Of the lines that head a column of students, the one with most headings that are known."""
    may_lack_names = is_answer or any(bare(cell) == _END_OF_LINE for line in lines[:1] for cell in line.cells)
    roles = _NAMING | {Role.ID, Role.EMAIL} if may_lack_names else _NAMING
    known = {
        i: sum(bool(role_of(cell) or (is_answer and is_answer(cell))) for cell in line.cells)
        for i, line in enumerate(lines[:100])
        if roles & set(map(role_of, line.cells))
    }
    return max(known, key=known.__getitem__, default=None)


def class_list(path: Path, lines: Sequence[Line], start: int | None, answers: Sequence[int] = ()) -> ClassList:
    """The students under the header, which is line `start`. With no header, each whole line is a name."""
    header = Line("", []) if start is None else lines[start]
    rows = [line for line in lines[0 if start is None else start + 1 :] if line.cells != header.cells]
    headings = ["" if i in answers else heading for i, heading in enumerate(header.cells)]
    id = _id_column(headings, rows)
    names = _name_columns(headings, rows) or ([] if id is None else [id])

    def person(line: Line) -> Person:
        # In a list, a comma is part of the name: Lovelace, Ada.
        parts = [cell_at(line, i) for i in names] if len(headings) > 1 else line.cells
        number = re.sub(r"^(\d+)\.0$", r"\1", cell_at(line, id))  # as pandas writes a column that has a gap
        return Person(" ".join(", ".join(filter(None, parts)).split()), number, line)

    people = list(map(person, rows))
    left_out = skipped(lines[: start or 0], "a title", path)
    first = _more_header(people, headings) if headings else 0
    last = len(people) - len([*takewhile(_sums_up, reversed(people[first:]))])
    left_out += skipped(rows[:first], "units or more of the header", path)
    left_out += skipped(rows[last:], "a summary of the class", path)
    people = people[first:last]
    for test in _test_students(people, any(map(_SIS.search, headings))):
        left_out += skipped([test.line], "a course system's test student", path)
        people.remove(test)
    return ClassList(path, header, names, None if names == [id] else id, people, left_out)


def by_student(people: Sequence[Person], path: Path, version: int | None = None) -> list[list[Person]]:
    """Lines are one student's if the name agrees, and the id or, without one, the version.

    An unfinished attempt may lack its version, and then joins the one line of that name which has one.
    """
    versions: dict[str, set[str]] = {}
    for name, _, line in people:
        versions.setdefault(folded(name), set()).update(filter(None, [cell_at(line, version)]))
    lines: dict[tuple[str, ...], list[Person]] = {}
    for person in people:
        name, id, line = person
        telling_version = cell_at(line, version) if not id and len(versions[folded(name)]) > 1 else ""
        student = folded(name or id) or line.place, folded(id), telling_version
        lines.setdefault(student, []).append(person)
    first_called: dict[str, Person] = {}
    for *_, last in lines.values():
        shared = last.id or last.name
        if shared and (other := first_called.setdefault(folded(shared), last)) is not last:
            both = f"{other.line.place} and {last.line.place}"
            doubt(f"{path.name}: {both} both have {quoted(shared)}, but were taken as two students. Check them.")
    return list(lines.values())


def latest(people: Sequence[Person], path: Path) -> list[Person]:
    """Each student's last line in a roster."""
    students = by_student(people, path)
    for lines in students:
        if lines[1:]:
            places = listed([person.line.place for person in lines])
            note(f"{path.name}: {quoted(lines[-1].name)} is in {places}, and only the last counts.")
    return [lines[-1] for lines in students]


def folded(name: str) -> str:
    """A name without what varies as it is typed again: case, spacing, accents' encoding, a spreadsheet's apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace(",", ", ").removeprefix("'").split())


def cell_at(line: Line, column: int | None) -> str:
    return "" if column is None or column >= len(line.cells) else line.cells[column]


def _columns(role: Role, headings: Sequence[str], rows: Sequence[Line]) -> list[int]:
    """The surest first, but those that are empty last."""

    def rank(i: int) -> tuple[bool, int]:
        heading = bare(headings[i])
        return not any(cell_at(row, i) for row in rows), [*role.headings, heading].index(heading)

    return sorted((i for i, heading in enumerate(headings) if role_of(heading) is role), key=rank)


def _name_columns(headings: Sequence[str], rows: Sequence[Line]) -> list[int]:
    """Beside a family name, "name" is the given name, and the other way round."""
    student, name, family, given = (
        _columns(role, headings, rows)[:1] for role in (Role.STUDENT, Role.NAME, Role.FAMILY, Role.GIVEN)
    )
    split = (family or name) + (given or name) if (family or given) and len(family + given + name) > 1 else []
    choices = [columns for columns in (student, split, name, family, given) if columns]
    return max(choices, key=lambda columns: any(cell_at(row, i) for row in rows for i in columns), default=[])


def _id_column(headings: Sequence[str], rows: Sequence[Line]) -> int | None:
    """The surest of those that most students have. An address will do, as course systems take one."""
    ids = _columns(Role.ID, headings, rows)
    if 0 in ids and bare(headings[0]) == "id" and rows and all(_MOMENT.fullmatch(cell_at(row, 1)) for row in rows):
        ids.remove(0)  # Microsoft Forms numbers the responses so, before their times
    if {"username", "lastaccess", "availability"} <= set(map(bare, headings)):
        ids = [i for i in ids if bare(headings[i]) == "username"]  # Blackboard takes marks back by nothing else
    if sis := [i for i, each in enumerate(headings) if _SIS.search(each) and any(cell_at(row, i) for row in rows)]:
        # Canvas's own numbers can't be told from an institution's later on. A section has an id there too.
        ids = [i for i in sis if "section" not in bare(headings[i])] or ids
    filled = {i: sum(bool(cell_at(row, i)) for row in rows) for i in ids}
    filled |= {i: sum("@" in cell_at(row, i) for row in rows) for i in _columns(Role.EMAIL, headings, rows)}
    return max(filter(filled.get, filled), key=filled.__getitem__, default=None)


def _more_header(people: Sequence[Person], headings: Sequence[str]) -> int:
    """How many lines under the header still belong to it. In Canvas, in any language, those have no id."""
    is_canvas = any(map(_SIS.search, headings)) and any(p.id for p in people)
    numbers = [i for i, heading in enumerate(headings) if bare(heading) == "id"]
    count = 0
    for i, (name, id, line) in enumerate(people[:3]):
        says_so = _MORE_HEADER.fullmatch(bare(name or next(filter(None, line.cells))))
        if (
            says_so
            or (is_canvas and not id and not any(cell_at(line, at) for at in numbers))
            or (not i and is_units(line.cells))
        ):
            count = i + 1
        elif name or id:
            break
    return count


def _sums_up(person: Person) -> bool:
    return is_summary(person.name) or is_summary(next(filter(None, person.line.cells)))


def _test_students(people: Sequence[Person], is_canvas: bool) -> list[Person]:
    by_name = [person for person in people if (person.id or is_canvas) and _TEST_STUDENT.fullmatch(bare(person.name))]
    by_login = [person for person in people if any(map(_TEST_LOGIN.fullmatch, person.line.cells))]
    return by_name or (by_login if len(by_login) == 1 < len(people) else [])
