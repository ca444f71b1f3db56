"""One student's answers to one problem, and the replays that carry them forward."""

from collections.abc import Collection, Mapping

from tracer.authoring.marking import Equivalent, Moment
from tracer.authoring.options import Options
from tracer.core.arrays import Quantity, shape
from tracer.core.errors import InputError
from tracer.marking.answers import Answer, read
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
            return instead[id] if id in instead and _is_like(instead[id], moment) else self.carried(id, moment)

        wanted, most = set(until or self.typed) - self._out_of_reach, self.key.most_steps
        return Replay(
            self.key.problem, wanted, amend, rewrite=rewrite, options=options, most_steps=most, to_the_end=to_the_end
        )

    def carried(self, id: str, moment: Moment) -> Quantity:
        """What the student goes on with: their answer, if they gave one that the work can go on from."""
        answer = self.read(id, moment) if id in self.typed else None
        if answer is None or not answer.is_possible:
            return moment.value
        if answer.is_set:
            return moment.value if answer.agrees(moment.value, None) else answer.value
        return answer.value if _is_like(answer.value, moment) else moment.value

    def read(self, id: str, moment: Moment) -> Answer | None:
        """An answer is read when its step comes up, as only then is its shape known."""
        if id not in self.answers and id not in self.unreadable:
            try:
                self.answers[id] = read(self.typed[id], self.key.declared(id), moment)
            except InputError as error:
                self.unreadable[id] = error.fault
        return self.answers.get(id)

    def equivalent(self, id: str, moment: Moment | None) -> Equivalent | None:
        """Whether the answer, though not the moment's value, is as good."""
        answer = self.answers[id]
        if moment is None or not answer.is_possible or answer.agrees(moment.value, self.digits):
            return None
        return self.key.equivalent(id, moment, answer.claim(self.digits))


def _is_like(value: Quantity, moment: Moment) -> bool:
    """An answer is read once, and in another replay its step may have another size."""
    return shape(value) == shape(moment.value)
