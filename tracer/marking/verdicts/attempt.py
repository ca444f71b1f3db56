"""One student's answers to one problem, and the replays that carry them forward."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

from tracer.authoring.marking import Equivalent, Moment
from tracer.authoring.options import Options
from tracer.core.arrays import Quantity, dot, entries, multiply, shape
from tracer.core.errors import InputError
from tracer.core.numbers import is_algebraic
from tracer.kinds.digits import EXACT, Rule, usual_precision
from tracer.kinds.equations import is_multiple
from tracer.marking.answers import Answer, read
from tracer.marking.key import Key
from tracer.marking.replay import Amend, Replay
from tracer.marking.rounding.propagation import Worked
from tracer.marking.rounding.rounding import MOST_STEPS, Rounding


class Script:
    def __init__(self, key: Key, typed: Mapping[str, str], rule: Rule, steered: Mapping[str, Quantity] = {}) -> None:
        """`steered` values stand in for the run's own, where the student's rounding may have led them another way."""
        self.key, self.typed, self.rule, self.steered = key, typed, rule, steered
        self.answers: dict[str, Answer] = {}
        self.unreadable: dict[str, str] = {}
        self._out_of_reach: set[str] = set()
        self._steps: list[Worked] = []
        self.decisions: dict[str, Moment] = {}
        self.own = self._replay(self._noting, to_the_end=key.is_short, with_routes=True)
        if self.own.steps_taken > key.most_steps:  # it was cut off, and later replays needn't wait for the rest
            self._out_of_reach = set(typed) - set(self.own.moments)
        for id, moment in {**key.moments(typed), **self.own.moments}.items():
            self.read(id, moment)

    def replay(
        self, rewrite: Amend | None = None, *, options: Options | None = None, until: Collection[str] | None = None
    ) -> Replay:
        """The work, going on from each of the student's values."""
        return self._replay(self.carried, until, rewrite=rewrite, options=options)

    def _replay(self, amend: Amend, until: Collection[str] | None = None, **how: Quantity) -> Replay:
        wanted = set(until or self.typed) - self._out_of_reach
        return Replay(self.key.problem, wanted, amend, most_steps=self.key.most_steps, answered=self.typed, **how)

    def _noting(self, id: str, moment: Moment) -> Quantity:
        carried = self._typed_or_own(id, moment)
        if len(self._steps) < MOST_STEPS:
            if moment.working is None:
                self.decisions[id] = moment
            else:
                self._steps.append(Worked(id, moment, carried, [moment.working, *moment.routes]))
        return self._steer(id, moment, carried)

    def carried(self, id: str, moment: Moment) -> Quantity:
        return self._steer(id, moment, self._typed_or_own(id, moment))

    def _steer(self, id: str, moment: Moment, carried: Quantity) -> Quantity:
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
    def unentered(self) -> Iterator[tuple[str, Moment]]:
        """The steps of the run that the student doesn't show."""
        calculated = ((step.id, step.moment) for step in self._steps)
        return ((id, moment) for id, moment in (*calculated, *self.decisions.items()) if id not in self.answers)

    def beside(self, moment: Moment) -> dict[str, Moment]:
        """The calculated steps at this one's place."""
        return {step.id: step.moment for step in self._steps if step.moment.at == moment.at}

    @cached_property
    def rounding(self) -> Rounding:
        return Rounding(self._steps, self.answers, self.rule)

    def matches(self, id: str, moment: Moment) -> bool:
        """Whether the answer is the moment's value, by any route, or is as good."""
        workings = [] if moment.working is None else [moment.working, *moment.routes]  # before any `round_steps`
        values = (moment.value, *(working.value for working in workings))
        return any(self.answers[id].agrees(value, self.rule) for value in values) or bool(self.equivalent(id, moment))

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
        return {id for id, moment in self.own.moments.items() if id in self.answers and self._is_sound(id, moment)}

    def _is_sound(self, id: str, moment: Moment) -> bool:
        answer, right = self.answers[id], self.key.run.get(id, moment.value)
        if self.matches(id, moment):
            return True
        if not answer.numbers or (self.rule.exact and all(map(is_algebraic, entries(right)))):
            return False
        if answer.is_equation:
            precision = usual_precision(self.rule) if answer.numbers[0].is_rough else EXACT
            return bool(ranges := self.rounding.ranges(id, precision)) and is_multiple(answer.numbers, ranges)
        return self.rounding.explains(id) or self.rounding.explains_otherwise(id)

    def takes_another_route(self, id: str) -> bool:
        """Whether a sound answer is one that the handout's own route wouldn't give from the student's values."""
        answer, moment = self.answers[id], self.own.moments.get(id)
        if moment is None or not answer.numbers or answer.is_equation or self.equivalent(id, moment):
            return False
        return not answer.agrees(moment.value, self.rule) and not self.rounding.explains(id)
