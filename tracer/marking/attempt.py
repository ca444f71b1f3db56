"""One student's answers to one problem, and the replays that carry them forward."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, Any

from tracer.authoring.marking import Equivalent, Moment
from tracer.core.arrays import Quantity, dot, entries, multiply, shape
from tracer.core.errors import InputError
from tracer.core.numbers import is_algebraic
from tracer.kinds.digits import Rule
from tracer.marking.answers import Answer, read
from tracer.marking.key import Key
from tracer.marking.replay import Amend, Replay, WorkedStep

if TYPE_CHECKING:
    from tracer.marking.rounding.witness import Witness

TINY = 0.00005  # no decimals by hand show so small a value, so its significant digits are what is asked for
MOST_STEPS = 1500  # nobody works further by hand
MOST_ROWS = 60  # or works on a longer table
NUMBERS_A_STEP = 5  # in the working of an ordinary one
MOST_NUMBERS = 300  # in one on a long table, for a calculator


class Attempt:
    def __init__(self, key: Key, typed: Mapping[str, str], rule: Rule, steered: Mapping[str, Quantity] = {}) -> None:
        """`steered` values stand in for the run's own, where the student's rounding may have led them another way."""
        self.key, self.typed, self.rule, self.steered = key, typed, rule, steered
        self._entered = {*typed, *steered}
        self.answers: dict[str, Answer] = {}
        self.unreadable: dict[str, str] = {}
        self._out_of_reach: set[str] = set()
        self._steps: list[WorkedStep] = []
        self.decisions: dict[str, Moment] = {}
        self.own = self._replay(self._noting, to_the_end=key.is_short, with_routes=True)
        if self.own.steps_taken > key.most_steps:  # it was cut off, and later replays needn't wait for the rest
            self._out_of_reach = set(typed) - set(self.own.moments)
        for id, moment in {**key.moments(typed), **self.own.moments}.items():
            self.read(id, moment)

    def replay(
        self,
        rewrite: Amend | None = None,
        *,
        until: Collection[str] | None = None,
        amend: Amend | None = None,
        **how: Any,
    ) -> Replay:
        """The work, going on from each of the student's values. `amend` stands in for `carried`."""
        return self._replay(
            amend or self.carried, until, rewrite=rewrite, amended=self._entered, earlier=self.own, **how
        )

    def _replay(self, amend: Amend, until: Collection[str] | None = None, **how: Quantity) -> Replay:
        wanted = set(until or self.typed) - self._out_of_reach
        return Replay(self.key.problem, wanted, amend, most_steps=self.key.most_steps, answered=self.typed, **how)

    def _noting(self, id: str, moment: Moment) -> Quantity:
        carried = self.carried(id, moment)
        if len(self._steps) < MOST_STEPS:
            if moment.working is None:
                self.decisions[id] = moment
            else:
                is_typed = id in self.answers and carried is not moment.value and id not in self.steered
                self._steps.append(WorkedStep(id, moment, carried, is_typed))
        return carried

    def carried(self, id: str, moment: Moment) -> Quantity:
        carried = self._typed_or_own(id, moment)
        return self.steered[id] if id in self.steered and shape(self.steered[id]) == shape(moment.value) else carried

    def _typed_or_own(self, id: str, moment: Moment) -> Quantity:
        """What the student goes on with: their answer, if they gave one that the work can go on from."""
        answer = self.read(id, moment) if id in self.typed else None
        if answer is None or not answer.is_possible:
            return moment.value
        if answer.is_set or answer.is_equation:
            if answer.agrees(moment.value, self.rule):
                return moment.value
            if answer.is_equation and dot(answer.value[1:], moment.value[1:]) < 0:  # an equation has no side of its own
                return multiply(-1, answer.value)
            return answer.value
        # An answer is read once, and in another replay its step may have another size.
        return answer.value if shape(answer.value) == shape(moment.value) else moment.value

    def read(self, id: str, moment: Moment) -> Answer | None:
        """An answer is read when its step comes up, as only then is its shape known."""
        if id not in self.answers and id not in self.unreadable:
            try:
                self.answers[id] = read(self.typed[id], self.key.declared(id), moment, self.key.problem.data, self.rule)
            except InputError as error:
                self.unreadable[id] = error.fault
        return self.answers.get(id)

    @property
    def is_by_hand(self) -> bool:
        return len(self.key.problem.data.rows) <= MOST_ROWS

    @cached_property
    def weight(self) -> int:
        """How many ordinary steps one of its own is worth. On a long table, one step may go through every row."""
        if self.is_by_hand or not self._steps:
            return 1
        return max(1, sum(map(_numbers_in, self._steps)) // (NUMBERS_A_STEP * len(self._steps)))

    @property
    def cost(self) -> int:
        """Of a replay, in ordinary steps. Searches budget by it."""
        return self.own.cost if self.is_by_hand else self.own.cost * self.weight + self.key.solving

    @property
    def unentered(self) -> Iterator[tuple[str, Moment]]:
        """The steps of the run that the student doesn't show."""
        calculated = ((step.id, step.moment) for step in self._steps)
        return ((id, moment) for id, moment in (*calculated, *self.decisions.items()) if id not in self.answers)

    def first_of(self, name: str) -> Moment | None:
        """The first calculated step that has this name."""
        return next((step.moment for step in self._steps if step.moment.name == name), None)

    def beside(self, moment: Moment) -> dict[str, Moment]:
        """The calculated steps at this one's place."""
        return {step.id: step.moment for step in self._steps if step.moment.at == moment.at}

    @cached_property
    def witness(self) -> "Witness":
        from tracer.marking.rounding.witness import Witness  # numpy is slow to import, and most answers need none

        steps = [step for step in self._steps if self.is_by_hand or _numbers_in(step) <= MOST_NUMBERS]
        return Witness(steps, self.answers, self.rule, self.key.asked_names)

    def matches(self, id: str, moment: Moment) -> bool:
        """Whether the answer is the moment's value, by any route, or is as good."""
        values = (value for value in _by_any_route(moment) if not self.zero_falls_short(id, value))
        agrees = any(self.answers[id].agrees(value, self.rule) for value in values)
        return agrees or bool(self.equivalent(id, moment))

    def zero_falls_short(self, id: str, value: Quantity) -> float:
        """By how much, if the answer is a bare 0. That shows no rounding, and many mistakes give it."""
        numbers = self.answers[id].numbers
        if value is None or not numbers or any(typed.value or typed.places for typed in numbers):
            return 0
        return max((abs(float(x)) for x in entries(value)), default=0)

    def equivalent(self, id: str, moment: Moment | None) -> Equivalent | None:
        """Whether the answer, though not the moment's value, is as good."""
        answer = self.answers[id]
        if moment is None or not answer.is_possible or answer.agrees(moment.value, self.rule):
            return None
        if not answer.is_set and shape(answer.value) != shape(moment.value):
            return None
        return self.key.equivalent(id, moment, answer.claim(self.rule))

    @cached_property
    def sound(self) -> set[str]:
        """The answers that come of the student's own earlier ones, with no slip."""
        return self.exact | self.rounded

    @property
    def unexplained(self) -> set[str]:
        """The others that can be read, or whose step the work never comes to."""
        return self.typed.keys() - self.unreadable.keys() - self.sound

    @cached_property
    def exact(self) -> set[str]:
        """Those that have the true value's own digits."""
        return {id for id, moment in self.own.moments.items() if id in self.answers and self.matches(id, moment)}

    @cached_property
    def rounded(self) -> set[str]:
        """The others that rounding on the way accounts for."""
        found: set[str] = set()
        has_slipped = False
        for id in self.own.moments:
            if id in self.answers and id not in self.exact:
                if self.may_be_rounded(id) and self._has_a_witness(id, has_slipped):
                    found.add(id)
                else:
                    has_slipped = True
        return found

    def may_be_rounded(self, id: str) -> bool:
        right = self.key.run.get(id, self.own.expected(id))
        is_calculated = bool(self.answers[id].numbers) and id in self.own.moments
        if is_calculated and 0 < self.zero_falls_short(id, self.own.expected(id)) < TINY:
            return False
        return is_calculated and not (self.rule.exact and all(map(is_algebraic, entries(right))))

    def _has_a_witness(self, id: str, has_slipped: bool) -> bool:
        values = _by_any_route(self.own.moments[id])
        if any(self.answers[id].is_near(value, self.rule) for value in values) and self.witness.can_move(id):
            return True
        return self.witness.by_a_habit(id) or (has_slipped and self.witness.by_unseen_digits(id))


def _by_any_route(moment: Moment) -> list[Quantity]:
    workings = [] if moment.working is None else [moment.working, *moment.routes]  # before any `round_steps`
    return [moment.value, *(working.value for working in workings)]


def _numbers_in(step: WorkedStep) -> int:
    workings = [] if step.moment.working is None else [step.moment.working, *step.moment.routes]
    return sum(prod(shape(leaf.value)) for working in workings for leaf in working.leaves())
