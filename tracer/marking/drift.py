"""How far sound work can drift from a replay of it, when the student rounds.

Of a rounded value, a student may carry the rounded form or the full one. So each typed entry stands for a small
interval. One replay for each such entry shows how it moves the later values, and adding up those moves bounds every
mixture of the two habits at once, where trying them all would take 2ⁿ replays.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count
from random import Random
from typing import NamedTuple

from tracer.authoring.marking import Moment
from tracer.core.arrays import Quantity, entries, entrywise
from tracer.core.numbers import Rational, Scalar, add, magnitude, round_half_up
from tracer.marking.replay import Replay
from tracer.marking.script import Script

MOST_LOOSE_ENTRIES = 300
MOST_CLOSE_CALLS = 12
MIXTURES = 32
_NUDGE = Rational(1, 50)  # of half a digit: small, so that it seldom changes a decision
_SECOND_ORDER = 1.1  # room for the products of errors, which adding them up leaves out


class _Loose(NamedTuple):
    """A typed entry whose carried value may have been up to `half` away. If it is sound, its working narrows that."""

    id: str
    entry: int
    half: Rational
    is_sound: bool


class Drift:
    """Answers must be given to `settle` in the order of the working."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self._loose: list[_Loose] = []
        self._before: dict[str, int] = {}  # how many loose entries come before each answer
        self._reach, self._moved = cache(self._find_reach), cache(self._replay_moved)
        self._mixed = cache(self._replay_mixed)
        self._rounded, self._unrounded = cache(self._replay_rounded), cache(self._replay_unrounded)

    def explains(self, id: str) -> bool:
        script, answer = self._script, self._script.answers[id]
        is_told_to_round = script.key.problem.options.round_steps is not None
        if is_told_to_round and answer.agrees(self._unrounded().expected(id), script.digits):
            return True
        if script.digits is None or script.own.is_whole:
            return False
        if not answer.numbers and any(answer.agrees(value, None) for value in self._close_calls(id)):
            return True
        if id in script.own.moments and answer.numbers and self._is_within_reach(id):
            return True
        mixtures = range(MIXTURES) if self._loose else ()
        return any(answer.agrees(self._mixed(mixture).expected(id), script.digits) for mixture in mixtures)

    def _is_within_reach(self, id: str) -> bool:
        script, answer = self._script, self._script.answers[id]
        if self._loose and len(reach := self._reach(id)) == len(answer.numbers):
            gaps = (max(low - float(t.value), float(t.value) - high) for t, (low, high) in zip(answer.numbers, reach))
            if all(gap <= typed.slack(script.digits) + 1e-12 for gap, typed in zip(gaps, answer.numbers)):
                return True
        return any(answer.agrees(value, script.digits) for value in self._after_rounding(id, enough=True))

    def rounded_early(self, id: str) -> bool:
        """Whether the answer is the right one with too few digits, or comes of carrying too few."""
        answer = self._script.answers[id]
        if not answer.numbers or answer.agrees(self._script.own.expected(id), 0):
            return bool(answer.numbers)
        return any(answer.agrees(value, 1) for value in self._after_rounding(id, enough=False))

    def settle(self, id: str, is_sound: bool) -> None:
        """Note what the student may have carried on from this answer."""
        script = self._script
        before = self._before[id] = len(self._loose)
        for entry, (typed, own) in enumerate(zip(script.answers[id].numbers, entries(script.own.expected(id)))):
            could_be_rounded = (before or typed.value != own) if is_sound else typed.places
            if could_be_rounded and (half := typed.slack(script.digits)):
                self._loose.append(_Loose(id, entry, half, is_sound))

    def _close_calls(self, id: str) -> Iterator[Quantity]:
        """How else a decision may have gone, where rounding tips it."""
        yield from self._after_rounding(id, enough=True)
        for loose in self._loose[-MOST_CLOSE_CALLS:]:
            for end in filter(None, self._room(loose)):
                yield self._moved(loose, Rational(f"{end:.3g}")).expected(id)

    def _find_reach(self, id: str) -> list[tuple[float, float]]:
        """For each entry, the least and the greatest value that the earlier answers allow."""
        own = [float(entry) for entry in entries(self._script.own.expected(id))]
        lows, highs = own.copy(), own.copy()
        for loose in self._loose[: self._before.get(id)][-MOST_LOOSE_ENTRIES:]:
            room = self._room(loose)
            moved = list(entries(self._moved(loose, _NUDGE * loose.half).expected(id))) if any(room) else []
            if len(moved) != len(own) or None in moved:
                continue
            for i in range(len(own)):
                slope = _SECOND_ORDER * (float(moved[i]) - own[i]) / float(_NUDGE * loose.half)
                lows[i] += min(slope * end for end in room)
                highs[i] += max(slope * end for end in room)
        return list(zip(lows, highs))

    def _room(self, loose: _Loose) -> tuple[float, float]:
        """How far below and above the typed value the carried one may have been."""
        half = float(loose.half)
        if not loose.is_sound:
            return -half, half
        typed = float(self._script.answers[loose.id].numbers[loose.entry].value)
        low, high = self._reach(loose.id)[loose.entry]
        return max(min(low - typed, 0), -half), min(max(high - typed, 0), half)

    def _replay_moved(self, loose: _Loose, nudge: Rational) -> Replay:
        places = count()
        moved = entrywise(lambda x: add(x, nudge) if next(places) == loose.entry else x)
        return self._script.replay(instead={loose.id: moved(self._script.answers[loose.id].value)})

    def _replay_mixed(self, mixture: int) -> Replay:
        """One way of carrying some values rounded and others in full; the first carries all in full.

        Rounding can make or break a tie, and so change which steps there are. Adding up small moves can't see that.
        """
        script, chance, full = self._script, Random(mixture).random, {}

        def note(id: str, moment: Moment) -> Quantity:
            answer = script.answers.get(id)
            if answer and answer.agrees(moment.value, script.digits) and (not mixture or chance() < 0.5):
                full[id] = moment.value
            return moment.value

        return script.replay(note, instead=full)

    def _replay_unrounded(self) -> Replay:
        """A student who keeps more digits than `round_steps` asks for isn't wrong."""
        return self._script.replay(options=self._script.key.problem.options.model_copy(update={"round_steps": None}))

    def _after_rounding(self, id: str, enough: bool) -> Iterator[Quantity]:
        """What the value comes to if every value that wasn't typed is rounded too, with enough digits or too few."""
        if self._script.own.is_whole:
            return
        required = self._script.digits
        habits: list[tuple[int, int | None]] = [(digits, None) for digits in range(7)]
        habits += [(0, digits) for digits in range(1, 7)]
        if enough:  # so many decimals, but more for a small number
            habits += [(digits, required) for digits in range(1, 5)]
        for decimals, significant in habits:
            replay, kept = self._rounded(decimals, significant)
            if id in kept and (kept[id] >= (required or 99)) == enough:
                yield replay.expected(id)

    def _replay_rounded(self, decimals: int, significant: int | None) -> tuple[Replay, dict[str, int]]:
        """The replay and, for each answer, the fewest significant digits that any value before it was rounded to."""
        fewest, kept = 99, {}

        def rounded(x: Scalar) -> Scalar:
            nonlocal fewest
            leading = magnitude(x) + 1
            places = max(decimals, significant - leading) if significant else decimals
            if (result := round_half_up(x, places)) != x:
                fewest = min(fewest, leading + places)
            return result

        def amend(id: str, moment: Moment) -> Quantity:
            if id in self._script.typed:
                kept[id] = fewest
                return moment.value
            return moment.value if moment.working is None else entrywise(rounded)(moment.value)

        return self._script.replay(amend), kept
