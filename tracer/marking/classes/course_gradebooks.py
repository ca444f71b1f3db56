"""A class's points, as the CSV that Canvas or Moodle imports into its gradebook."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tracer.core.errors import InputError, quoted
from tracer.marking.classes.class_list import folded
from tracer.marking.classes.papers import Paper
from tracer.marking.classes.reports import spreadsheet
from tracer.problem.reading import listed, note

# Canvas leaves out a column whose heading holds one of these, as a total of its own.
_CANVAS_TOTAL = re.compile(r"(?:Current|Final) (?:Score|Points|Grade)|Override (?:Score|Grade)")


class Grade(NamedTuple):
    student: str
    id: str
    points: str  # empty for no score, and for one that isn't final, since students would take it as their grade


def course_gradebook(papers: Sequence[Paper], system: str, title: str) -> str:
    """`title` heads the column of points. A worksheet has no points, so its scores are out of 100."""
    if not any(paper.has_score for paper in papers):
        raise InputError("no student has a score, so there is nothing to import. Fill in the class's answers first.")
    if waiting := [quoted(paper.student) for paper in papers if paper.has_score and not paper.is_final]:
        note(f"the gradebook has no grade yet for {listed(waiting)}, as a cell is still to be filled in or mended.")
    out_of = max((paper.out_of for paper in papers if paper.version and paper.has_score), default=100)
    grades = [Grade(paper.student, paper.student_id, _points(paper, out_of)) for paper in papers]
    return spreadsheet(SYSTEMS[system](grades, " ".join(title.split()) or "Exam", _written(out_of)))


def _points(paper: Paper, out_of: float) -> str:
    return _written(paper.points if paper.version else paper.score * out_of) if paper.is_final else ""


def _written(points: float) -> str:
    return f"{round(points, 2):g}"


def _canvas(grades: Sequence[Grade], title: str, out_of: str) -> list[list[str]]:
    """Canvas looks a student up by its own number, then by the institution's id, by their login, and by their name.

    The first is left empty, as a student's id may be somebody else's number.
    """
    _refuse_twins(grades, "Canvas")
    heading = _CANVAS_TOTAL.sub(lambda total: total[0].capitalize(), title)
    heading = re.sub(r" \((\d+)\)$", r" \1", heading)  # or "Quiz (2)" would be its assignment with the id 2
    return [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", heading],
        ["Points Possible", "", "", "", "", out_of],
        *([student, "", id, id, "", points] for student, id, points in grades),
    ]


def _moodle(grades: Sequence[Grade], title: str, out_of: str) -> list[list[str]]:
    """Moodle knows no student by name, and one line that it can't place stops the whole import."""
    mend = "Add a column `id` to the class's table, with their ID numbers, usernames or email addresses in Moodle."
    known = [grade for grade in grades if grade.id]
    if not known:
        raise InputError(f"Moodle can't find students by name. {mend}")
    if unknown := [quoted(grade.student) for grade in grades if grade.points and not grade.id]:
        note(f"Moodle can't find students by name, so the gradebook leaves out {listed(unknown)}. {mend}")
    _refuse_twins(known, "Moodle")
    id_heading = "Email address" if all("@" in grade.id for grade in known) else "ID number"
    return [[id_heading, "Student", f"{title} (out of {out_of})"], *([id, name, points] for name, id, points in known)]


def _refuse_twins(grades: Sequence[Grade], system: str) -> None:
    """Either system would give both scores to one student, and keep the last."""
    first_called: dict[str, Grade] = {}
    for grade in grades:
        shared = grade.id or grade.student
        if first_called.setdefault(folded(shared), grade) is not grade:
            mend = "Give each an `id` of their own in the class's table."
            raise InputError(f"two students have {quoted(shared)}, so {system} would take them for one. {mend}")


SYSTEMS: dict[str, Callable[[Sequence[Grade], str, str], list[list[str]]]] = {"canvas": _canvas, "moodle": _moodle}
