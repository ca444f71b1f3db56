"""One version of one question, with its answers and what the usual mistakes would give instead."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tracer.authoring.marking import Moment
from tracer.exam.versions.trials import Outcome, Trials
from tracer.marking.key import Key
from tracer.marking.worksheet import Blank, blanks
from tracer.problem import Problem
from tracer.render.page.walkthrough import Worked


@dataclass(frozen=True)
class Slip:
    """A usual mistake, made throughout, and those of the asked values that it changes."""

    code: str
    answers: Mapping[str, Moment]  # the key's, with the wrong values in them
    steps: int


class Item:
    def __init__(
        self, problem: Problem, points: float, marks: Mapping[str, float], outcomes: Sequence[Outcome] | None = None
    ) -> None:
        """`marks` holds the asked ids, with their weights. The mistakes' `outcomes` may be known from drawing it."""
        self.key = Key.of(problem)
        self.worked = Worked(problem, self.key.record)
        self.points, self._outcomes = points, outcomes
        shares = {id: points * mark / sum(marks.values()) for id, mark in marks.items()}
        self.blanks: list[Blank] = blanks(self.key, shares)
        self.answers: Mapping[str, Moment] = self.key.moments(marks)

    @cached_property
    def slips(self) -> list[Slip]:
        return [
            Slip(code, {id: self.answers[id]._replace(value=value) for id, value in values.items()}, steps)
            for code, values, steps, _ in (self._trials.shown() if self._outcomes is None else self._outcomes)
        ]

    @property
    def hidden_mistakes(self) -> list[str]:
        """Those that change some of the working but none of the asked values, so that marking can't show them."""
        return list(self._trials.hidden())

    @cached_property
    def _trials(self) -> Trials:
        return Trials(self.key, self.answers)
