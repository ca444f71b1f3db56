"""Works a problem again, with something changed: a student's values, a mistake, a rounding, or an option."""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, TypeVar

from tracer.authoring.marking import Moment
from tracer.authoring.options import Options
from tracer.core.arrays import Quantity
from tracer.core.expr import Expr, Named
from tracer.core.sheet import Sheet, rounding
from tracer.problem import Problem
from tracer.problem.features import prepare
from tracer.solvers.memory import remembering

T = TypeVar("T")
Amend = Callable[[str, Moment], Quantity]


class _EnoughError(Exception):
    """Every wanted value has come up, or the replay has run far longer than the key did."""


class Replay(Sheet):
    """`rewrite` may change what a step gives, which `moments` keeps for the wanted ids. `amend` gives what goes on."""

    def __init__(
        self,
        problem: Problem,
        wanted: Collection[str],
        amend: Amend | None = None,
        *,
        rewrite: Amend | None = None,
        options: Options | None = None,
        most_steps: float = float("inf"),
        to_the_end: bool = False,
    ) -> None:
        super().__init__(carry=self._pass_on)
        self._recording = False
        self._wanted_ids, self._amend, self._steps_left, self._to_the_end = wanted, amend, most_steps, to_the_end
        self._rewrite = rewrite
        self._options = options or problem.options
        self._round = None if self._options.round_steps is None else rounding(self._options.round_steps)
        self._data = problem.data
        self._current: tuple[str, Expr | None] = ("", None)
        self.seen: dict[str, Quantity] = {}
        self.moments: dict[str, Moment] = {}
        self.steps_taken = 0
        self.finished = False
        self.is_whole = True  # every value so far is a whole number, so no rounding could matter

        # Values that aren't the method's own can lead anywhere: to a division by 0, or to a row that isn't there.
        with suppress(_EnoughError, ArithmeticError, LookupError, ValueError), remembering(problem.memory):
            self._data = prepare(self, problem.data)
            problem.method.work(self, self._data, self._options)
            self.finished = True

    def expected(self, id: str) -> Quantity:
        return self.moments[id].value if id in self.moments else None

    def let(self, name: str, working: Expr) -> Named:
        self._current = (name, working)
        return super().let(name, working)

    def decide(self, name: str, decision: T) -> T:
        self._current = (name, None)
        return super().decide(name, decision)

    def setting(self, name: str, value: Any) -> Named:
        """A setting may be asked for, but the work goes on with the true one."""
        result = Named(name, value, self.place)
        self.seen[result.id] = value
        if result.id in self._wanted_ids:
            self.moments[result.id] = Moment(name, self.place, value, result, self.seen, self._data, self._options)
        return result

    def _pass_on(self, id: str, value: Quantity) -> Quantity:
        if self._round:
            value = self._round(id, value)
        name, working = self._current
        moment = Moment(name, self.place, value, working, self.seen, self._data, self._options)
        if self._rewrite and (value := self._rewrite(id, moment)) is not moment.value:
            moment = moment._replace(value=value)
        if id in self._wanted_ids:
            self.moments[id] = moment
        if self._amend:
            value = self._amend(id, moment)
        self.seen[id] = value
        self.is_whole = self.is_whole and (working is None or _is_whole(value))

        self.steps_taken += 1
        if self.steps_taken > self._steps_left or (len(self.moments) == len(self._wanted_ids) and not self._to_the_end):
            raise _EnoughError
        return value


def _is_whole(value: Quantity) -> bool:
    return all(map(_is_whole, value)) if type(value) is tuple else type(value) is int
