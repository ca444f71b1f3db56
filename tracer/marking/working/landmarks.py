"""What a page may be laid beside: a problem's own steps, and those of its usual mistakes and other conventions."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from tracer.authoring.marking import Claim, Mistake, Moment
from tracer.core.arrays import Quantity, shape
from tracer.marking.conventions.choices import Settings, other_conventions
from tracer.marking.explanations.openings import Openings
from tracer.marking.working.steps import Calculation, Step, WorkedRun
from tracer.problem import Problem

MOST_STEPS = 400  # more than a page holds
MOST_OTHER_STEPS = 150  # of a run by a mistake or another convention, which shows early


class Mistaken(NamedTuple):
    mistake: Mistake
    step: Step
    is_made: bool  # at this step, and not before
    sound: Step | None  # the step as it is without the mistake

    def gives(self, calculation: Calculation) -> bool:
        return self.step.gives(calculation, either_sign=self.mistake.only_as_an_answer)


class Landmarks:
    """`setting` is how the problem differs from the one that was set."""

    def __init__(self, problem: Problem, setting: Settings | None = None) -> None:
        self.problem, self.setting = problem, setting or {}
        self.run = WorkedRun(problem, MOST_OTHER_STEPS if setting else MOST_STEPS)

    @cached_property
    def others(self) -> list["Landmarks"]:
        return [Landmarks(other, {**self.setting, **setting}) for setting, other in other_conventions(self.problem)]

    @cached_property
    def mistaken(self) -> list[Mistaken]:
        """What each mistake gives where it is made, and what the later steps then give."""
        found: list[Mistaken] = []
        openings = Openings(self.problem.mistakes, self.problem.options)
        for id, moment in self.run.moments.items():
            openings.look(id, moment)
            for mistake in self.problem.mistakes:
                for way in (way for way in mistake.ways(moment) if way != moment.value):
                    found += self._changed(mistake, self.run.steps_at(id, moment, way), are_made=True)
        for mistake, making in openings.throughout():
            found += self._changed(mistake, WorkedRun(self.problem, MOST_OTHER_STEPS, **making).steps)
        return found

    def going_on_from(self, calculation: Calculation) -> Iterator[Mistaken]:
        """The later steps, if its result is one of the endless answers that a mistake knows by a test."""
        claim = Claim(calculation.result.value, tuple(own.slack for own in calculation.written))
        for mistake in self.problem.mistakes:
            for id, moment in self.run.moments.items():
                is_alike = moment.working is not None and shape(moment.value) == calculation.shape
                if mistake.test and is_alike and mistake.test(moment, claim):
                    steps = WorkedRun(self.problem, MOST_OTHER_STEPS, rewrite=partial(_put, id, claim.value)).steps
                    yield from (each for each in self._changed(mistake, steps) if not each.is_made)

    def _changed(self, mistake: Mistake, steps: Iterable[Step], are_made: bool = False) -> Iterator[Mistaken]:
        """Where what a mistake gives is sound to work out, so is all else at that place. It is made only by its use."""
        spared: set[str] = set()
        for step in steps:
            sound, where = self._sound.get(step.place), step.id.rpartition(".")[0]
            is_made = are_made or bool({where, step.id} & spared) or step.value != step.working.value
            if is_made and mistake.only_as_an_answer:
                spared.add(where)
            if sound is None or sound.value != step.value:
                yield Mistaken(mistake, step, is_made, sound)

    @cached_property
    def _sound(self) -> dict[tuple[str, int | None], Step]:
        return {step.place: step for step in reversed(self.run.steps)}


def _put(site: str, value: Quantity, id: str, moment: Moment) -> Quantity:
    return value if id == site else moment.value
