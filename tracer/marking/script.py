"""One student's answers to one problem, and the replays that carry them forward."""

from collections.abc import Collection, Mapping

from tracer.authoring.marking import Equivalent, Moment
from tracer.authoring.options import Options
from tracer.core.arrays import Quantity
from tracer.core.errors import InputError
from tracer.marking.answers import Answer, read_decision, read_quantity
from tracer.marking.key import Key
from tracer.marking.replay import Amend, Replay


class Script:
    def __init__(self, key: Key, typed: Mapping[str, str], digits: int | None) -> None:
        self.key, self.typed, self.digits = key, typed, digits
        self.answers: dict[str, Answer] = {}
        self.unreadable: dict[str, str] = {}
        self._out_of_reach: set[str] = set()
        self.own = self.replay(to_the_end=key.is_short)  # the run that the student's values lead to
        if self.own.steps_taken > key.most_steps:  # it was cut off, and later replays needn't wait for the rest
            self._out_of_reach = set(typed) - set(self.own.moments)
        for id, moment in {**key.moments(typed), **self.own.moments}.items():
            self.read(id, moment)

    def replay(
        self,
        rewrite: Amend | None = None,
        *,
        options: Options | None = None,
        instead: Mapping[str, Quantity] = {},
        until: Collection[str] | None = None,
        to_the_end: bool = False,
    ) -> Replay:
        """The work, going on from each of the student's values, or from what is given `instead` of some."""

        def amend(id: str, moment: Moment) -> Quantity:
            answer = self.read(id, moment) if id in self.typed else None
            if answer is None or (answer.is_set and answer.agrees(moment.value, None)):
                return moment.value
            return instead.get(id, answer.value)

        wanted, most = set(until or self.typed) - self._out_of_reach, self.key.most_steps
        return Replay(
            self.key.problem, wanted, amend, rewrite=rewrite, options=options, most_steps=most, to_the_end=to_the_end
        )

    def read(self, id: str, moment: Moment) -> Answer | None:
        """An answer is read when its step comes up, as only then is its shape known."""
        if id not in self.answers and id not in self.unreadable:
            marking = self.key.problem.method.marking
            try:
                if moment.working is None:
                    answer = read_decision(self.typed[id], moment.value, moment.data, moment.name in marking.positional)
                else:
                    answer = read_quantity(self.typed[id], moment.value, moment.name in marking.any_length)
                self.answers[id] = answer
            except InputError as error:
                self.unreadable[id] = error.fault
        return self.answers.get(id)

    def equivalent(self, id: str, moment: Moment | None) -> Equivalent | None:
        """Whether the answer, though not the moment's value, is as good."""
        freedom = self.key.problem.method.marking.freedoms.get(id)
        if freedom is None or moment is None or self.answers[id].agrees(moment.value, self.digits):
            return None
        return freedom(moment, self.answers[id].claim(self.digits), self.key.values)
