"""One version of one question, with its answers and what the usual mistakes would give instead."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

from tracer.authoring.marking import Claim, Mistake, Moment
from tracer.core.arrays import Quantity, entries, shape
from tracer.core.numbers import Scalar, same
from tracer.marking.key import Key
from tracer.marking.replay import Replay
from tracer.marking.worksheet import Blank, blanks
from tracer.problem import Problem, work
from tracer.render.walkthrough import Worked

MOST_WAYS = 4  # of making one mistake


def by_hand(steps: int) -> int:
    """The most steps that a student would take, after a mistake, where the key takes so many."""
    return 3 * steps + 20


@dataclass(frozen=True)
class Slip:
    """A usual mistake, made throughout, and those of the asked values that it changes."""

    code: str
    answers: Mapping[str, Moment]


class Item:
    def __init__(self, problem: Problem, points: float, marks: Mapping[str, float]) -> None:
        """`marks` holds the asked ids, with their weights."""
        self.worked = Worked(problem, work(problem))
        self.key = Key(problem, self.worked.record)
        self.points = points
        shares = {id: points * mark / sum(marks.values()) for id, mark in marks.items()}
        self.blanks: list[Blank] = blanks(self.key, shares)
        self.answers: Mapping[str, Moment] = self.key.moments(marks)

    @property
    def slips(self) -> list[Slip]:
        return [slip for slip in self._all_slips if slip.answers]

    @property
    def hidden_mistakes(self) -> list[str]:
        """Those that change some of the working but none of the asked values, so that marking can't show them."""
        return list(dict.fromkeys(slip.code for slip in self._all_slips if not slip.answers))

    @cached_property
    def _all_slips(self) -> list[Slip]:
        right = self._replay().seen
        slips: dict[object, Slip] = {}
        for mistake in self.worked.problem.mistakes:
            for replay in self._making(mistake):
                changed = self._changed(replay)
                # One changed value that leads to no other is a side result, not a step on the way.
                if changed or sum(not _equal(value, right.get(id)) for id, value in replay.seen.items()) > 1:
                    if not changed and len(replay.moments) < len(self.answers):
                        continue  # it never comes to the asked values, which shows plainly enough
                    slips[mistake.code, *(m.value for m in changed.values())] = Slip(mistake.code, changed)
        return list(slips.values())

    def _making(self, mistake: Mistake) -> Iterator[Replay]:
        options = self.worked.problem.options
        for changes in mistake.options:
            if any(getattr(options, name) != value for name, value in changes.items()):
                yield self._replay(options=options.model_copy(update=changes))
        ways = {0}

        def make(way: int, _: str, moment: Moment) -> Quantity:
            alternatives = mistake.ways(moment)
            ways.update(range(len(alternatives)))
            return alternatives[way] if way < len(alternatives) else moment.value

        for way in range(MOST_WAYS if mistake.rewrite else 0):
            if way in ways:
                yield self._replay(rewrite=partial(make, way))

    def _replay(self, **changes: Quantity) -> Replay:
        most = self.key.most_steps
        if self.key.is_short:
            most = min(most, by_hand(len(self.key.run)))
        return Replay(self.worked.problem, self.answers, most_steps=most, **changes)

    def _changed(self, replay: Replay) -> dict[str, Moment]:
        """An answer that the marker would take as equally good, isn't changed."""
        right = dict(self.answers)
        for id in filter(replay.moments.__contains__, self.answers):
            made = replay.expected(id)
            if id in right and shape(made) == shape(right[id].value) and not _equal(made, right[id].value):
                claim = Claim(made, (0,) * len(list(entries(made))))
                if choice := self.key.equivalent(id, right[id], claim):
                    anchored = {id: made if choice.anchor is None else choice.anchor}
                    right = self._replay(rewrite=lambda name, moment, at=anchored: at.get(name, moment.value)).moments
        return {
            id: moment
            for id, moment in replay.moments.items()
            if id in right and not _equal(moment.value, right[id].value)
        }


def _equal(a: Quantity, b: Quantity) -> bool:
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(_equal, a, b))
    return same(a, b) if isinstance(a, Scalar) and isinstance(b, Scalar) else bool(a == b)
