"""Draws all the versions of an exam, and gathers them in its manifest."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, cycle

from tracer.core.errors import InputError, counted
from tracer.exam.schema import manifest
from tracer.exam.schema.manifest import Candidate, Manifest, Version
from tracer.exam.schema.roster import Student
from tracer.exam.schema.spec import Exam
from tracer.exam.versions.drawer import Draw, Drawer, drawers_of
from tracer.exam.versions.listed_values import passed_over
from tracer.exam.versions.usual_mistakes import Outcome
from tracer.problem.reading import listed, note
from tracer.problem.workers import Mapper

MOST_REDRAWS = 200
FEWEST_DIFFERENCES = 5  # between two versions, where twice as many values are asked
REDRAWS_FOR_DIFFERENCES = 8

Answers = tuple[object, ...]
Outcomes = Sequence[Sequence[Outcome] | None]  # for each question of a version


def plan(
    exam: Exam,
    students: Sequence[Student],
    seed: str,
    each: Mapper,
    advance: Callable[[int], object],
    keep: Callable[[Outcomes], object] = lambda _: None,
    versions: int | None = None,
) -> Manifest:
    """Versions are drawn independently. One that repeats an earlier one's answers is drawn again, in order.
    So is one with the problem's own numbers, which may be published, for as long as there are others.

    Each student has their own, unless a number of `versions` is to go round them.
    `keep` is given what the usual mistakes lead to in each version, which spares its writer their replays.
    """
    drawers = drawers_of(exam.questions, seed)
    draw_version = partial(_draw_version, drawers)
    numbers = range(1, (versions or len(students)) + 1)
    seen: list[set[Answers]] = [set() for _ in drawers]
    settled = []
    first = draw_version(1)
    for number, draws in zip(numbers, chain([first], each(draw_version, numbers[1:]))):
        kept = [_unlike(earlier, found, drawer, number) for drawer, found, earlier in zip(drawers, draws, seen)]
        questions = sorted((question for found in kept for question in found.questions), key=lambda q: q.number)
        choices = {name: listed for question in questions for name, listed in question.choices.items()}
        settled.append(Version(version=number, problems=[dict(q.table) for q in questions], choices=choices))
        keep([question.outcomes for question in questions])
        advance(number)
    for index, question in enumerate(exam.questions):
        if question.vary and (unused := list(passed_over(question.vary, [each.problems[index] for each in settled]))):
            fault = f"Question {index + 1} has no version with {listed(unused)}, as no fair one was found."
            note(f"{fault} Remove that from `vary`, or loosen its limits.")
    asked = [question.asked for question in exam.questions]
    dealt = zip(students, cycle(numbers))
    roster = [Candidate(version=number, student=name, student_id=id) for (name, id), number in dealt if name]
    return Manifest(
        format=manifest.FORMAT, seed=seed, questions=asked, versions=settled, roster=roster, **dict(exam.front)
    )


def _draw_version(drawers: Sequence[Drawer], number: int) -> list[Draw]:
    return [drawer.draw(number) for drawer in drawers]


def _unlike(earlier: set[Answers], found: Draw, drawer: Drawer, version: int) -> Draw:
    question, original = drawer.question, None
    for redraw in range(min(20 + 10 * len(earlier), MOST_REDRAWS)):
        may_be_near = question.only_picks or redraw >= REDRAWS_FOR_DIFFERENCES
        is_new = found.answers not in earlier and (may_be_near or not _is_near(found.answers, earlier))
        if question.vary is None or (is_new and not found.is_original):
            earlier.add(found.answers)
            return found
        original = found if found.is_original and found.answers not in earlier else original
        found = drawer.draw(version, redraw + 1)
    if original:
        earlier.add(original.answers)
        return original
    if question.only_picks:  # every combination has had its turn
        name, versions = question.place[-1].capitalize(), counted(len(earlier), "different version")
        note(f"{name} has only {versions}, so they repeat. For more, list more values in `vary`.")
        earlier.clear()
        earlier.add(found.answers)
        return found
    fault = f"the answers repeat after {counted(len(earlier), 'version')}. Widen the range, or `ask` for more values."
    raise InputError(fault, *question.place, "vary.range")


def _is_near(answers: Answers, earlier: set[Answers]) -> bool:
    """If one slip could turn a version's numbers into another's, a copy couldn't be told from honest work."""
    differences = (sum(a != b and not isinstance(a, str) for a, b in zip(answers, other)) for other in earlier)
    return len(answers) >= 2 * FEWEST_DIFFERENCES and any(count < FEWEST_DIFFERENCES for count in differences)
