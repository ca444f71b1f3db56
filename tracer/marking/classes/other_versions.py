"""Finds the version of an exam whose answers a script holds, where that can hardly be chance."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tracer.core.arrays import Quantity, entries
from tracer.kinds.digits import Rule
from tracer.marking.answers import Answer
from tracer.marking.classes.papers import Line, Paper, Question
from tracer.marking.classes.scoring import mark
from tracer.marking.judging import Policy

# The flag is an accusation. Chance must give so good a fit, to any version, more seldom than this.
FOR_A_WHOLE_SCRIPT, FOR_SOME_ANSWERS = 1 / 100, 1 / 1000
LEAST_CHANCE = 1 / 200  # of one number: a version may hold what a natural slip gives, however odd that looks


class _Clue(NamedTuple):
    """A calculated answer that isn't the student's own version's."""

    value: Quantity
    versions: set[int]  # those that have it
    chance: float  # that any one version would
    is_slip: bool  # rather than the outcome of an earlier one, which would be the same coincidence again


def better_fit(
    paper: Paper,
    typed: Mapping[str, str],
    every_version: Callable[[], Mapping[int, Sequence[Question]]],
    policy: Policy,
    ticks: Mapping[str, bool],
) -> Paper | None:
    """The same answers, marked on that version. Marking on each would be slow, so only the likeliest is tried."""
    astray = [line for line in paper.lines if line.marked.verdict in ("wrong", "follows")]
    if paper.version is None or not astray:
        return None
    others = {version: questions for version, questions in every_version().items() if version != paper.version}
    clues = [_clue(line, answer, others) for line in astray if others and (answer := _calculated(line))]
    if not any(clue.versions for clue in clues):
        return None

    best = min(others, key=lambda version: _chance([clue for clue in clues if version in clue.versions]))
    slips = [clue for clue in clues if clue.is_slip]
    shared = [clue for clue in slips if best in clue.versions]
    # Any of the other versions, and any so many of the slips, would have served as well.
    holds_some = len(others) * math.comb(len(slips), len(shared)) * _chance(shared) <= FOR_SOME_ANSWERS
    has_all = all(best in clue.versions for clue in clues) and not any(ticks.values())  # a ✓ is of its own version
    may_hold_all = has_all and len(others) * _chance(clues) <= FOR_A_WHOLE_SCRIPT
    if not (holds_some or may_hold_all):
        return None
    other = Paper(mark(others[best], typed, policy, ticks), paper.student, best)
    return other if holds_some or not other.has_errors else None


def _calculated(line: Line) -> Answer | None:
    """A class or a count says too little."""
    moment = line.judged.step
    answer = line.question.read(line.marked.id, line.marked.typed) if moment and moment.working is not None else None
    return answer if isinstance(answer, Answer) else None


def _clue(line: Line, answer: Answer, others: Mapping[int, Sequence[Question]]) -> _Clue:
    versions = {
        version
        for version, questions in others.items()
        for question in questions
        if question.key and question.prefix == line.question.prefix
        if answer.agrees(question.key.run.get(line.marked.id), Rule())
    }
    commonness = (len(versions) - 1) / len(others)  # among those beside the one that is suspected
    guessability = math.prod(_guessability(float(number)) for number in set(entries(answer.value)))
    is_slip = line.marked.verdict == "wrong" and not line.judged.withheld
    return _Clue(answer.value, versions, max(commonness, guessability), is_slip)


def _guessability(number: float) -> float:
    """One in p + q, for the simplest fraction p/q that the number is, to about three digits."""
    fractions = (Fraction(abs(number)).limit_denominator(most) for most in range(1, 21))
    simplest = next((each for each in fractions if math.isclose(each, abs(number), rel_tol=0.005)), None)
    size = math.inf if simplest is None else simplest.numerator + simplest.denominator
    return max(1 / max(size, 2), LEAST_CHANCE)


def _chance(clues: Collection[_Clue]) -> float:
    """That one version has all these. A value that is written twice counts once."""
    return math.prod({clue.value: clue.chance for clue in clues}.values())
