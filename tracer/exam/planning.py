"""Draws all the versions of an exam, and gathers them in its manifest."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from tracer.core.errors import InputError, counted, located, said_already
from tracer.exam import manifest
from tracer.exam.drawing import Drawn, draw
from tracer.exam.manifest import Choices, Manifest, Version
from tracer.exam.posed import Posed
from tracer.exam.roster import Student
from tracer.exam.spec import Exam, Question
from tracer.exam.workers import Mapper
from tracer.problem.reading import note

MOST_REDRAWS = 200
MOST_ACCIDENTS = 40  # draws that only a part's own options spoil


class _Set(NamedTuple):
    drawn: Drawn
    choices: dict[str, Choices]


def plan(
    exam: Exam, students: Sequence[Student], seed: str, each: Mapper, advance: Callable[[int], object]
) -> Manifest:
    """Versions are drawn independently. One that repeats an earlier one's answers is drawn again, in order."""
    draw_version = partial(_draw_version, exam.questions, seed)
    numbers = range(1, len(students) + 1)
    seen: list[set[object]] = [set() for _ in exam.questions]
    versions = []
    first = draw_version(1)
    for number, student, drawn in zip(numbers, students, chain([first], each(draw_version, numbers[1:]))):
        kept = [
            _unlike(earlier, found, question, count, f"{seed}/{count}/{number}")
            for count, (question, found, earlier) in enumerate(zip(exam.questions, drawn, seen), start=1)
        ]
        tables = [found.drawn.table for found in kept]
        choices = {name: listed for found in kept for name, listed in found.choices.items()}
        versions.append(
            Version(version=number, student=student.name, student_id=student.id, problems=tables, choices=choices)
        )
        advance(number)
    asked = [question.asked for question in exam.questions]
    return Manifest(format=manifest.FORMAT, seed=seed, questions=asked, versions=versions, **dict(exam.front))


def _draw_version(questions: Sequence[Question], seed: str, number: int) -> list[_Set]:
    numbered = enumerate(questions, start=1)
    return [_draw(question, count, f"{seed}/{count}/{number}", number == 1) for count, question in numbered]


def _draw(question: Question, count: int, seed: str, is_first: bool = False) -> _Set:
    """A version must be sound under each part's own options too."""
    with located(*question.place), said_already():
        allowed = Posed(count, question.asked, question.table).accidents()
        allowed |= set(question.vary.want if question.vary else ())
        for attempt in range(MOST_ACCIDENTS):
            drawn = draw(question, seed + "+" * attempt, is_first)
            posed = Posed(count, question.asked, drawn.table)
            if posed.accidents() <= allowed:
                return _Set(drawn, posed.drawn_choices(seed))
        raise InputError("no data was found that suits the parts' own options too. Widen the range.", "vary.range")


def _unlike(earlier: set[object], found: _Set, question: Question, count: int, seed: str) -> _Set:
    for redraw in range(min(20 + 10 * len(earlier), MOST_REDRAWS)):
        if question.vary is None or found.drawn.answers not in earlier:
            earlier.add(found.drawn.answers)
            return found
        found = _draw(question, count, f"{seed}/{redraw}")
    if question.only_picks:  # every combination has had its turn
        name, versions = question.place[-1].capitalize(), counted(len(earlier), "different version")
        note(f"{name} has only {versions}, so they repeat. For more, list more values in `vary`.")
        earlier.clear()
        earlier.add(found.drawn.answers)
        return found
    fault = f"the answers repeat after {counted(len(earlier), 'version')}. Widen the range, or `ask` for more values."
    raise InputError(fault, *question.place, "vary.range")
