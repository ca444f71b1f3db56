"""Works a problem again, with something changed: a student's values, a mistake, a rounding, or an option."""

from collections.abc import Callable, Collection, Container
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple, TypeVar

from tracer.authoring.marking import Moment, Run
from tracer.authoring.options import Options
from tracer.core.arrays import Quantity
from tracer.core.errors import InputError
from tracer.core.expr import Expr, Named, value_id
from tracer.core.numbers import Scalar
from tracer.core.sheet import Routes, Sheet, rounding
from tracer.problem import Problem
from tracer.problem.features import prepare
from tracer.problem.working import VISITS_KEPT
from tracer.solvers.memory import remembering

T = TypeVar("T")
Amend = Callable[[str, Moment], Quantity]


class WorkedStep(NamedTuple):
    """A calculated step of a student's run."""

    id: str
    moment: Moment
    carried: Quantity  # what the work goes on with
    is_typed: bool  # that is the student's own answer


class _Enough(BaseException):
    """Every wanted value has come up, or the replay has run far longer than the key did. No method may catch it."""


class Replay(Sheet):
    """`rewrite` may change what a step gives, which `moments` keeps for the wanted ids. `amend` gives what goes on.

    A search replays thousands of steps, so it says where the two can act: `site` is the id of one step, or the start of
    every id at one place, and `amended` has ids. Without these, they are shown every step. Up to its site, it may take
    each result as it stands from an `earlier` replay, which it only repeats so far.
    """

    def __init__(
        self,
        problem: Problem,
        wanted: Collection[str],
        amend: Amend | None = None,
        *,
        rewrite: Amend | None = None,
        site: str | None = None,
        earlier: "Replay | None" = None,
        amended: Container[str] | None = None,
        options: Options | None = None,
        most_steps: float = float("inf"),
        to_the_end: bool = False,
        answered: Collection[str] = (),
        with_routes: bool = False,
    ) -> None:
        self._options = options or problem.options
        places = self._options.round_steps
        super().__init__(carry=(lambda _, value: value) if places is None else rounding(places))
        self._recording = False
        self._wanted_ids, self._amend, self._steps_left, self._to_the_end = wanted, amend, most_steps, to_the_end
        self._rewrite, self._with_routes = rewrite, with_routes
        self._site, self._amended = site, amended
        self._offered = {*wanted, *answered}
        self._data = problem.data
        self._prefixed, self._prefix = self.place, ""  # the start of every id at the latest place
        self.seen: dict[str, Quantity] = {}
        self.moments: dict[str, Moment] = {}
        self.steps_taken = self._spent = 0
        self.finished = False
        self._results: list[tuple[str, Named, bool]] = []  # with its id, and whether it is calculated
        self._known = earlier.before(site) if earlier and site else []
        if earlier:
            self.moments = {id: earlier.moments[id] for id, _, _ in self._known if id in wanted}

        # Values that aren't the method's own can lead to a division by 0, or to a problem that it refuses. That ends
        # the work, as it would on paper. Any other error is a fault in the method, and is for its author to see.
        with suppress(_Enough, ArithmeticError, InputError), remembering(problem.memory):
            self._data = prepare(self, problem.data)
            problem.method.work(self, self._data, self._options)
            self.finished = True

    @property
    def run(self) -> Run:
        return Run(self.seen, {remark.code for remark in self.record.remarks}, self._data, self._options)

    @property
    def is_whole(self) -> bool:
        """Whether every value is a whole number, so that no rounding could matter."""
        return all(_is_whole(result.value) for _, result, is_calculated in self._results if is_calculated)

    @property
    def is_surely_short(self) -> bool:
        """Whether it has visited too few rows and rounds for any record of it to be abridged."""
        return -self._visits_left < min(VISITS_KEPT.values())

    @property
    def cost(self) -> int:
        """In ordinary steps, and never 0."""
        return self.steps_taken + self._spent + 1

    def spend(self, steps: int) -> None:
        self._spent += steps

    def expected(self, id: str) -> Quantity:
        return self.moments[id].value if id in self.moments else None

    def before(self, site: str) -> list[tuple[str, Named, bool]]:
        return list(takewhile(lambda step: not step[0].startswith(site), self._results))

    def let(self, name: str, working: Expr, routes: Routes | None = None) -> Named:
        return self._as_known() if self.steps_taken < len(self._known) else super().let(name, working, routes)

    def decide(self, name: str, settled: T) -> T:
        return self._as_known().value if self.steps_taken < len(self._known) else super().decide(name, settled)

    def _as_known(self) -> Named:
        id, result, _ = step = self._known[self.steps_taken]
        self._results.append(step)
        self.seen[id] = result.value
        self._has_drifted |= result.drifted
        self.steps_taken += 1
        return result

    def wants(self, name: str) -> bool:
        return (id := self._id(name)) in self._offered and id not in self.seen

    def setting(self, name: str, value: Scalar) -> Named:
        """A setting may be asked for, but the work goes on with the true one."""
        result = Named(name, value, self.place)
        self.seen[result.id] = value
        if result.id in self._wanted_ids:
            self.moments[result.id] = Moment(name, self.place, value, result, self.seen, self._data, self._options)
        return result

    def _id(self, name: str) -> str:
        if self.place is not self._prefixed:
            self._prefixed, self._prefix = self.place, value_id(self.place, "")
        return self._prefix + name

    def _carried(self, result: Named, working: Expr | None, routes: Routes | None = None) -> Quantity:
        id = self._prefix + result.name if self.place is self._prefixed else self._id(result.name)
        value = result.value
        if self._options.round_steps is not None:
            value = super()._carried(result, working)
        is_wanted = id in self._wanted_ids
        rewrite = self._rewrite if self._site in (None, id, self._prefix) else None
        amend = self._amend if self._amended is None or id in self._amended else None
        if is_wanted or rewrite or amend:
            moment = Moment(result.name, self.place, value, working, self.seen, self._data, self._options)
            if routes and self._with_routes and (is_wanted or amend):
                moment = moment._replace(routes=_sound(routes))
            if rewrite and (value := rewrite(id, moment)) is not moment.value:
                moment = moment._replace(value=value)
            if is_wanted:
                self.moments[id] = moment
            if amend:
                value = amend(id, moment)
        self.seen[id] = value
        result.value = value
        self._results.append((id, result, working is not None))

        self.steps_taken += 1
        if self.steps_taken > self._steps_left or (not self._to_the_end and len(self.moments) == len(self._wanted_ids)):
            raise _Enough
        return value


def _sound(routes: Routes) -> list[Expr]:
    found = []
    with suppress(ArithmeticError):
        for route in routes():
            found.append(route)  # those before one that fails are kept
    return found


def _is_whole(value: Quantity) -> bool:
    return all(map(_is_whole, value)) if type(value) is tuple else type(value) is int
