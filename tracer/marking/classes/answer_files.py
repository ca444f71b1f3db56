"""Answers files: one student's `id = value` lines, or a class's table."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from tracer.core.errors import InputError, counted, located, quoted
from tracer.kinds.spelling import narrowed
from tracer.marking.classes.class_list import ClassList, cell_at, class_list, find_header, latest
from tracer.marking.classes.headings import Role, role_of
from tracer.marking.key import tidy_id
from tracer.problem.cells import Line, Spoilt, tidied
from tracer.problem.files import read_bytes, read_text
from tracer.problem.lines import SPREADSHEETS, read_lines
from tracer.problem.reading import listed, note

MOST_STUDENTS = 5000
_HEADED_TABLE = re.compile(rb"[^=:#(\n\r]+[\t,;][^=:#\n\r]+[\n\r][^=]*\Z")

Resolver = Callable[[str], str]


class Entry(NamedTuple):
    student: str
    version: str
    typed: dict[str, str]
    fault: str = ""  # why its line couldn't be read
    id: str = ""  # the student's, in the course system


def is_class(path: Path) -> bool:
    """Under an ending that doesn't tell, a table is known by a first line of headings with delimiters between."""
    if path.suffix.lower() in SPREADSHEETS:
        return True
    with located(str(path)):
        return bool(_HEADED_TABLE.match(read_bytes(path).replace("≈".encode(), b"=")))


def read_answers(path: Path, resolve: Resolver, encoding: str | None = None) -> Entry:
    """A line `b =` is asked and not answered. A line `version = 3` says which version of an exam they are for."""
    typed: dict[str, str] = {}
    with located(str(path)):
        for count, line in enumerate(read_text(path, encoding=encoding).split("\n"), start=1):
            if not (content := narrowed(line).partition("#")[0].strip()) or content.startswith("```"):
                continue
            with located(f"line {count}"):
                found = re.fullmatch(r"([^=≈:]+)[=≈:](.*)", content)
                if not found:
                    raise InputError(
                        f"{quoted(content)} isn't an answer. Write it as `id = value`, or start it with #."
                    )
                id, text = tidy_id(found[1]), tidied(found[2])
                if id not in ("student", "version"):
                    id = resolve(id)
                if text and typed.get(id) not in (None, "", text):
                    raise InputError(f"{id} is answered twice, differently. Keep one of the two lines.")
                typed[id] = text or typed.get(id, "")
        student, version = typed.pop("student", ""), typed.pop("version", "")
        if not any(typed.values()):
            raise InputError("there are no answers yet. Write each value after its id and an =.")
    return Entry(student, version, typed)


def read_class(path: Path, resolve: Resolver, encoding: str | None = None) -> Iterator[Entry]:
    with located(str(path)):
        lines = read_lines(path, encoding)
        start = find_header(lines, lambda heading: bool(_known(heading, resolve)))
        if start is None:
            mend = "Give the table a header: student, then an id for each answer."
            raise InputError(f"no column is called `student`. {mend}")
        width = len(lines[start].cells)
        with located(lines[start].place):
            ids = _answer_columns(lines[start].cells, resolve)
        lines[start + 1 :] = [_mended(line, width) for line in lines[start + 1 :]]
        found = class_list(path, lines, start, list(ids))
        version = found.column(Role.VERSION)
        people = latest(found.people, path, version)
        if not 0 < len(people) <= MOST_STUDENTS:
            raise InputError(f"there must be from 1 to {MOST_STUDENTS} students. Give each a line under the header.")
    _note_unknown(found, ids)
    found.account(people, [version, *ids], [f"answers to {listed([found.header.cells[column] for column in ids])}"])

    for name, student_id, line in people:
        typed = {id: cell_at(line, column) for column, id in ids.items()}
        for id, cell in typed.items():
            if isinstance(cell, Spoilt):
                note(f"{path.name}, {line.place}, {id}: {cell.fault}")
        fault = f"{line.place} has {counted(len(line.cells), 'cell')} for {width} columns. Quote answers with commas."
        fault = fault if any(line.cells[width:]) else ""
        yield Entry(name or f"({line.place})", cell_at(line, version), typed, fault, student_id)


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
    found = list(ids.values())
    if twice := [id for id in found if found.count(id) > 1]:
        raise InputError(f"two columns are called {quoted(twice[0])}. Keep one of them.")
    if not ids:
        raise InputError("there is no column of answers. Add one for each id that `tracer worksheet` lists.")
    return dict(sorted(ids.items()))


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


def _note_unknown(found: ClassList, ids: dict[int, str]) -> None:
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
