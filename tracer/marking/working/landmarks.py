"""Lays a calculation beside a problem's own steps, and beside those of its usual mistakes and other conventions."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from tracer.core.arrays import entries
from tracer.core.expr import Expr
from tracer.marking.conventions.choices import other_conventions
from tracer.marking.explanations.openings import Openings
from tracer.marking.working.readings import Figure, is_bare, scalars
from tracer.marking.working.steps import Calculation, Step, WorkedRun, Written
from tracer.problem import Problem

MOST_STEPS = 400  # more than a page holds
DRIFT = 0.2  # and how far it may have, on a page that keeps only two digits
LARGEST_COUNT = 10  # that a mistake may divide by
LARGEST_PLAIN = 20  # whole numbers up to this come up everywhere


class Found(NamedTuple):
    """A line that a usual mistake gives. If a `convention` gives it too, it is no mistake."""

    ids: list[str]
    codes: dict[str, bool]  # each mistake, and whether it is made at this step and not before
    convention: Mapping[str, Any] = {}


class _Mistaken(NamedTuple):
    code: str
    step: Step
    is_made: bool  # at this step, and not before


class Landmarks:
    def __init__(self, problem: Problem) -> None:
        self.problem, self._key = problem, WorkedRun(problem, MOST_STEPS)

    def steps_of(self, calculation: Calculation) -> list[str]:
        """The ids of those that it fits. Several may have the same numbers."""
        fitting = (step for step in self._key.steps if step.gives(calculation.result))
        return list(dict.fromkeys(step.id for step in fitting if step.is_worked_in(calculation)))

    def mistakes_in(self, calculation: Calculation) -> Found | None:
        """Those that give the line, unless it may be part of the problem's own working."""
        result = calculation.result
        if not all(is_bare(entry) or _is_fraction(entry) for entry in scalars(result)):
            return None
        giving = [each for each in self._mistaken if each.step.gives(result) and self._is_far_off(each.step, result)]
        agreed = self.steps_of(calculation)
        found = [
            each for each in giving if _is_called_so(each.step.id, calculation) and _is_supplied(each.step, calculation)
        ]
        if found and not any(_is_called_so(id, calculation) for id in agreed):
            others = ((setting, run.steps) for setting, run in self._by_other_conventions)
            sound = (setting for setting, steps in others if _has(steps, found[0].step.id, result))
            return _found(found, next(sound, {}))
        found = [each for each in giving if (_is_made_in if each.is_made else _follows_in)(each.step, calculation)]
        if not found or agreed:
            return None
        gap = min(each.step.gap(result) for each in found)
        if _may_come_of(self._key, calculation, gap):
            return None
        found = [each for each in found if each.step.gap(result) <= _as_near(gap, result)]
        sound = (setting for setting, run in self._by_other_conventions if _may_come_of(run, calculation, gap))
        return _found([each for each in found if each.is_made] or found, next(sound, {}))

    def _is_far_off(self, mistaken: Step, result: Expr) -> bool:
        """Whether the sound value is further off than rounding on the earlier lines could have moved the result."""
        sound = [
            step for step in self._key.steps if step.id == mistaken.id and len(step.floats) == len(mistaken.floats)
        ]
        sound = [step for step in sound if step.has_the_signs_of(result)]
        if _is_coarse(result):
            return all(step.gap(result) > DRIFT * max(map(abs, step.floats)) for step in sound)
        return all(step.gap(result) > _as_near(mistaken.gap(result), result) for step in sound)

    @cached_property
    def _by_other_conventions(self) -> list[tuple[Mapping[str, Any], WorkedRun]]:
        return [(setting, WorkedRun(other)) for setting, other in other_conventions(self.problem)]

    @cached_property
    def _mistaken(self) -> list[_Mistaken]:
        """What each mistake gives where it is made, and what the later steps then give."""
        key, found = self._key, []
        mistakes = [mistake for mistake in self.problem.mistakes if not mistake.only_as_an_answer]
        openings = Openings(mistakes, self.problem.options)
        for id, moment in key.moments.items():
            openings.look(id, moment)
            for mistake in mistakes:
                ways = (way for way in mistake.ways(moment) if way != moment.value)
                found += [_Mistaken(mistake.code, step, True) for way in ways for step in key.steps_at(id, moment, way)]
        for mistake, making in openings.throughout():
            steps = WorkedRun(self.problem, **making).steps
            found += [_Mistaken(mistake.code, step, step.value != step.working.value) for step in steps]
        return [each for each in found if not _is_in(key, each.step)]


def _found(found: Sequence[_Mistaken], convention: Mapping[str, Any]) -> Found:
    ids = list(dict.fromkeys(each.step.id for each in found))
    return Found(ids, {each.code: each.is_made for each in found}, convention)


def _has(steps: Sequence[Step], id: str, result: Expr) -> bool:
    return any(step.id == id and step.gives(result) for step in steps)


def _is_fraction(node: Expr) -> bool:
    return node.op == "divide" and all(is_bare(arg) and type(arg.value) is int for arg in node.args)


def _is_coarse(result: Expr) -> bool:
    """Whether it is in decimals with fewer than three significant digits."""
    decimals = [leaf.typed for leaf in result.leaves() if isinstance(leaf, Figure) and leaf.typed.places]
    return bool(decimals) and all(typed.significant < 3 for typed in decimals)


def _is_called_so(id: str, calculation: Calculation) -> bool:
    """Whether the student calls the result by the value's own name, as in "distance 2", and by nothing else."""
    return re.findall(r"[^\W\d_]{3,}|\^", calculation.label.lower().partition("(")[0]) == [id.rpartition(".")[2]]


def _is_supplied(step: Step, calculation: Calculation) -> bool:
    return any(step.supplies(side, plain=LARGEST_COUNT) for side in calculation.sides)


def _is_in(run: WorkedRun, step: Step) -> bool:
    """Whether the mistake has left the step as it was."""
    own = run.moments.get(step.id)
    return own is not None and own.value == step.value


def _is_made_in(step: Step, calculation: Calculation) -> bool:
    """A mistake's own working isn't recorded. So the line must have the sound step's operands, or a telling value."""
    for side in calculation.sides:
        if step.supplies(side, plain=LARGEST_COUNT) and _is_telling(calculation.result):
            return True
        if _has_telling_operands(side) and step.supplies(side) and step.is_used_by(side):
            return True
    return False


def _follows_in(step: Step, calculation: Calculation) -> bool:
    return step.is_worked_in(calculation) and any(map(_has_telling_operands, calculation.sides))


def _has_telling_operands(side: Expr) -> bool:
    return len({abs(leaf.value) for leaf in side.leaves() if not leaf.rank} - {0, 1}) > 1 + (side.op == "divide")


def _is_telling(result: Expr) -> bool:
    """Whether the value would seldom come up by chance."""
    values = [float(x) for x in entries(result.value) if x]
    return len(values) > 1 or (
        not _is_coarse(result) and any(abs(x) > LARGEST_PLAIN or not (2 * x).is_integer() for x in values)
    )


def _as_near(gap: float, result: Expr) -> float:
    """The greatest gap that the result's digits can't tell from this one."""
    return gap + 0.2 * max(Written.of(entry).slack for entry in scalars(result))


def _may_come_of(run: WorkedRun, calculation: Calculation, gap: float) -> bool:
    """Whether the line may be a step of the run, or part of one, with either sign. A mistake comes within `gap`."""
    result = calculation.result
    for step in run.steps:
        for part in (part for part in step.parts if part.gives(result, either_sign=True)):
            is_near = part.gap(result) <= _as_near(gap, result)
            if part.is_worked_in(calculation) or (is_near and _is_supplied(step, calculation)):
                return True
    return False
