"""A class's table of answers: which columns hold what, and each student's lines."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from tracer.core.errors import InputError, counted, located, quoted
from tracer.marking.classes.answer_files import Entry, Resolver
from tracer.marking.classes.class_list import ClassList, Person, by_student, cell_at, class_list, find_header, read_list
from tracer.marking.classes.headings import Role, bare, role_of
from tracer.marking.classes.ticks import is_dash, says_absent
from tracer.marking.key import tidy_id
from tracer.problem.cells import Line, Spoilt
from tracer.problem.reading import listed, note

MOST_STUDENTS = 5000
_POINTS = re.compile(r"(?i)(.+?)[\s_:(-]+(?:points|pts|marks)\)?")
_STATES = {"finished": True, "submitted": True} | dict.fromkeys(("inprogress", "overdue", "neversubmitted"), False)


@dataclass(frozen=True)
class Layout:
    students: ClassList
    version: int | None
    answers: dict[int, str]  # the id in each column
    points: dict[int, str]  # the part, or the id, that each column gives points for

    @property
    def is_from_a_form(self) -> bool:
        """Then the students filled it in themselves."""
        return self.students.column(Role.TIME) is not None

    def attempts(self) -> list[list[Entry]]:
        """Each student's lines."""
        found = self.students
        people = by_student(found.people, found.path, self.version)
        if not 0 < len(people) <= MOST_STUDENTS:
            fault = f"there must be from 1 to {MOST_STUDENTS} students. Give each a line under the header."
            raise InputError(fault, str(found.path))
        _note_unknown(found, self.answers | self.points)
        state = found.column(Role.STATE)
        return [[self._entry(person, state) for person in lines] for lines in people]

    def account(self, places: Collection[str]) -> None:
        """Says how the table was read, where these are the lines that count."""
        found, headings = self.students, self.students.header.cells
        more = [f"answers to {listed([headings[column] for column in self.answers])}"] if self.answers else []
        more += [f"points by hand in {listed([quoted(headings[i]) for i in self.points])}"] if self.points else []
        people = [person for person in found.people if person.line.place in places]
        found.account(people, [self.version, *self.answers, *self.points], more)

    def _entry(self, person: Person, state: int | None) -> Entry:
        (name, student_id, line), width = person, len(self.students.header.cells)
        typed = {id: cell_at(line, column) for column, id in self.answers.items()}
        cells = {part: cell_at(line, column) for column, part in self.points.items()}
        points = {part: cell for part, cell in cells.items() if cell and not is_dash(cell)}
        for id, cell in (*typed.items(), *points.items()):
            if isinstance(cell, Spoilt):
                note(f"{self.students.path.name}, {line.place}, {id}: {cell.fault}")
        others = [cell for i, cell in enumerate(line.cells) if i not in self.answers and i not in self.students.names]
        fault = f"{line.place} has {counted(len(line.cells), 'cell')} for {width} columns. Quote answers with commas."
        return Entry(
            name or student_id or f"({line.place})",
            cell_at(line, self.version),
            typed,
            fault if any(line.cells[width:]) else "",
            student_id,
            points,
            line.place,
            says_absent=any(map(says_absent, others)),
            is_finished=False if is_dash(cell_at(line, state)) else _STATES.get(bare(cell_at(line, state))),
        )


def read_layout(path: Path, resolve: Resolver, parts: Collection[str] = (), encoding: str | None = None) -> Layout:
    """`parts` are those of an exam, such as q1a."""
    with located(str(path)):
        lines = read_list(path, encoding)
        start = find_header(lines, lambda heading: bool(_known(heading, resolve)))
        if start is None:
            mend = "Give the table a header: student, then an id for each answer."
            raise InputError(f"no column is called `student`. {mend}")
        headings = lines[start].cells
        with located(lines[start].place):
            points = _points_columns(headings, resolve, parts)
            answers = _answer_columns(["" if i in points else heading for i, heading in enumerate(headings)], resolve)
            if not answers and not points:
                raise InputError("there is no column of answers. Add one for each id that `tracer worksheet` lists.")
        lines[start + 1 :] = [_mended(line, len(headings)) for line in lines[start + 1 :]]
        students = class_list(path, lines, start, [*answers, *points])
    return Layout(students, students.column(Role.VERSION), answers, points)


def _points_columns(headings: Sequence[str], resolve: Resolver, parts: Collection[str]) -> dict[int, str]:
    """Beside no column `core`, one called "core points" gives no marks."""
    answered, found = {_known(heading, resolve) for heading in headings}, {}
    for i, heading in enumerate(headings):
        if (named := _POINTS.fullmatch(heading)) and not role_of(heading) and not _known(heading, resolve):
            if tidy_id(named[1]) in parts:
                found[i] = tidy_id(named[1])
            elif (id := _known(named[1], resolve)) and (parts or id in answered):
                found[i] = id
            elif parts and re.fullmatch(r"(?i)q\d[\w.]*", named[1]):
                mend = "Name one of the exam's parts, as in `q1a points`."
                raise InputError(f"{quoted(heading)} gives points for nothing that is asked. {mend}")
    _refuse_repeats([*found.values()], " points")
    return found


def _answer_columns(headings: Sequence[str], resolve: Resolver) -> dict[int, str]:
    """An id may have words after it, as in "w: the weights", unless it has a column of its own."""
    free = {i: heading for i, heading in enumerate(headings) if role_of(heading) not in (Role.STUDENT, Role.VERSION)}
    ids = {i: id for i, heading in free.items() if (id := _known(heading, resolve))}
    own = set(ids.values())
    for i, heading in free.items():
        if i not in ids and heading and not role_of(heading):
            start = re.split(r"[:()]|\.\s|\s[-–—]\s", heading)[0]
            if (id := _known(start, resolve)) and id not in own:
                ids[i] = id
            elif not role_of(start) and not any(_known(word, resolve) for word in start.split()):  # as in "w [Score]"
                _refuse_misspelt(tidy_id(start), resolve)
    _refuse_repeats([*ids.values()])
    return dict(sorted(ids.items()))


def _refuse_repeats(names: Sequence[str], ending: str = "") -> None:
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two columns are called {quoted(twice[0] + ending)}. Keep one of them.")


def _known(heading: str, resolve: Resolver) -> str:
    """The id that it is, or nothing."""
    with suppress(InputError):
        return resolve(tidy_id(heading))
    return ""


def _refuse_misspelt(typed: str, resolve: Resolver) -> None:
    """To pass such a column over would cost every student its marks."""
    try:
        resolve(typed)
    except InputError as error:
        nearest = re.search(r'Did you mean "(.*)"', error.fault)
        is_shaped_so = re.fullmatch(r"\w+(?:\.\w+)+|\w\w?", typed)
        is_near = nearest and (is_shaped_so or SequenceMatcher(None, typed, nearest[1].lower()).ratio() >= 0.8)
        if is_near or re.fullmatch(r"q\d+(?:[a-z]|\w?\.[\w.]+)|[a-z]+\d+\.[\w.]+", typed):
            raise


def _note_unknown(found: ClassList, ids: Collection[int]) -> None:
    headings = enumerate(found.header.cells)
    if unknown := [quoted(name) for i, name in headings if i not in ids and name.strip("#") and not role_of(name)]:
        note(f"{found.path.name}: not marked, as no value has such an id: {listed(unknown)}.")


def _mended(line: Line, width: int) -> Line:
    return Line(line.place, _rejoined(line.cells)) if _has_fallen_apart(line.cells, width) else line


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
