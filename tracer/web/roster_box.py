"""The box of students: a name on each line, and any id after it in square brackets, as in `Okafor, Ada [0071]`."""

import re
from collections.abc import Sequence

from tracer.core.errors import InputError, located, quoted
from tracer.exam.schema.roster import Student, read_roster
from tracer.marking.classes.class_list import folded
from tracer.problem.reading import note
from tracer.web.uploads import as_file, filled_lines

_WITH_ID = re.compile(r"(.*?) ?\[([^\[\]]*)\]")


def as_lines(students: Sequence[Student]) -> str:
    return "\n".join(f"{student.name} [{student.id}]" if student.id else student.name for student in students)


def students_in(text: str) -> list[Student]:
    """Without any id in brackets, it is read as a file is, so a class list can be pasted with its headings."""
    if not filled_lines(text):
        return []
    lines = [" ".join(line.split()) for line in text.splitlines()]
    with located("roster"):
        if any(map(_WITH_ID.fullmatch, lines)):
            return _listed(lines)
        with as_file(text, "The class list") as path:
            students = read_roster(path, "utf-8")
    odd = [student for student in students if student.id.isalpha()]
    if 2 * len(odd) < sum(bool(student.id) for student in students):
        for name, id in odd:
            note(f"{quoted(id)} was taken as the id of {quoted(name)}. In a table, quote a name that has a comma.")
    return students


def _listed(lines: Sequence[str]) -> list[Student]:
    students: list[Student] = []
    for count, line in enumerate(lines, start=1):
        if line:
            found = _WITH_ID.fullmatch(line)
            student = Student(found[1], found[2].strip()) if found else Student(line)
            with located(f"line {count}"):
                _check(student, students)
            students.append(student)
    return students


def _check(student: Student, earlier: Sequence[Student]) -> None:
    if not student.name:
        raise InputError("this student has no name. Give one, or remove the line.")
    if re.search(r"[\x00-\x1f\x7f-\x9f]", student.name + student.id):
        raise InputError("this line holds a control character. Type it again.")
    for other in earlier:
        is_told_apart = student.id and other.id and student.id != other.id
        if not is_told_apart and folded(other.name) == folded(student.name):
            raise InputError(f"{quoted(student.name)} is listed twice. Remove one, or give each an id in brackets.")
        if student.id and student.id == other.id:
            note(f"{quoted(other.name)} and {quoted(student.name)} both have the id {quoted(student.id)}. Check them.")
