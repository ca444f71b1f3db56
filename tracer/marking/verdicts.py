"""Gives each answer its verdict."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from tracer.authoring.marking import Moment
from tracer.core.arrays import Quantity
from tracer.core.errors import InputError
from tracer.marking.answers import says_none
from tracer.marking.diagnosis import diagnose
from tracer.marking.drift import Drift
from tracer.marking.key import Key
from tracer.marking.replay import Replay
from tracer.marking.script import Script

Verdict: TypeAlias = Literal["correct", "follows", "wrong", "unreadable", "missing"]


@dataclass(frozen=True)
class Policy:
    digits: int | None = None  # the fewest significant digits of a rounded answer
    exact: bool = False  # no rounded answers, where an exact one exists
    follow_through: float = 1  # the share of its marks that an answer earns if it follows from a slip
    strict_rounding: bool = False

    def __post_init__(self) -> None:
        if self.digits is not None and not 1 <= self.digits <= 12:
            raise InputError(f"{self.digits} is out of range. Use from 1 to 12.", "digits")
        if not 0 <= self.follow_through <= 1:
            raise InputError(f"{self.follow_through} is out of range. Use a share from 0 to 1.", "follow-through")


@dataclass(frozen=True)
class Marked:
    """One answer. `reason` says why it is unreadable."""

    id: str
    typed: str
    verdict: Verdict
    mistakes: tuple[str, ...] = ()
    reason: str = ""


@dataclass(frozen=True)
class Judged:
    """An answer with what its feedback needs."""

    marked: Marked
    key: Moment | None = None
    own: Moment | None = None  # the step, from the student's earlier values
    faults: list[int] = field(default_factory=list)  # the entries that are off
    is_trivial: bool = False  # it would follow, had the slip not made the problem trivial


def judge(key: Key, typed: Mapping[str, str], policy: Policy) -> list[Judged]:
    """In the order of the working. A blank answer is missing."""
    digits = None if policy.exact else policy.digits or 2
    # "None" is right for what doesn't exist, though an empty list of rows does, and a word may be "none".
    existing = key.moments(typed)
    denied = {id for id, text in typed.items() if says_none(text) and not _may_be_none(existing.get(id), text)}
    script = Script(key, {id: text for id, text in typed.items() if text.strip() and id not in denied}, digits)
    right = _anchored_key(script)
    order = _merged(list(script.own.moments), [*key.moments(typed), *typed])
    read = [id for id in order if id in script.answers]

    drift, sound, early = Drift(script), set(), set()
    matching = {id for id in read if id in right and _matches(script, id, right[id])}
    for id in read:
        own = script.own.moments.get(id)
        if (own and _matches(script, id, own)) or (id not in matching and drift.explains(id)):
            sound.add(id)
        elif own and id not in matching and drift.rounded_early(id):
            early.add(id)
        if own:
            drift.settle(id, id in sound)

    slips = [id for id in read if id not in matching | sound]
    follows = _resting_on_slips(script, sound - matching, slips)
    trivial = follows if _is_trivial(script, [*slips, *follows]) else set()
    mistakes = diagnose(script, slips)
    first = slips[0] if slips else None
    if first in existing and not mistakes[first] and not script.own.is_whole and len(read) > 1:
        # The student may have shown rounded values, but made the mistake on the full ones.
        alone = Script(key, {first: typed[first]}, digits)
        mistakes |= diagnose(alone, [first])

    def judged(id: str) -> Judged:
        if id in denied:
            verdict: Verdict = "correct" if id not in existing else "wrong"
            return Judged(Marked(id, typed[id], verdict), existing.get(id), existing.get(id))
        if id not in script.typed:
            return Judged(Marked(id, "", "missing"), key.moments([id]).get(id))
        if id in script.unreadable:
            return Judged(Marked(id, typed[id], "unreadable", reason=script.unreadable[id]), right.get(id))
        if id in slips or id in trivial or id not in script.answers:
            verdict = "wrong"
        else:
            verdict = "follows" if id in follows else "correct"
        codes = tuple(mistakes.get(id, ()))
        if id in early:
            codes += ("rounded-early",)
        marked = Marked(id, typed[id], verdict, codes)
        own = script.own.moments.get(id)
        faults = script.answers[id].faults(own.value, script.digits) if own and id in slips else []
        return Judged(marked, right.get(id), own, faults, id in trivial)

    return list(map(judged, order))


def _may_be_none(moment: Moment | None, text: str) -> bool:
    return moment is not None and (moment.value == () or str(moment.value).casefold() == text.strip().casefold())


def _matches(script: Script, id: str, moment: Moment) -> bool:
    unrounded = moment.value if moment.working is None else moment.working.value  # they differ under round_steps
    answer = script.answers[id]
    agrees = any(answer.agrees(value, script.digits) for value in (moment.value, unrounded))
    return agrees or bool(script.equivalent(id, moment))


def _anchored_key(script: Script) -> dict[str, Moment]:
    """The key's steps, after the student's own choice of a scale or a solution, where that is as good."""
    moments = script.key.moments(script.typed)
    choices = {id: script.equivalent(id, moment) for id, moment in moments.items() if id in script.answers}
    anchors = {id: choice.anchor for id, choice in choices.items() if choice and choice.anchor is not None}
    if not anchors:
        return moments
    return Replay(script.key.problem, script.typed, lambda id, moment: anchors.get(id, moment.value)).moments


def _resting_on_slips(script: Script, sound: set[str], slips: list[str]) -> set[str]:
    """Those of the sound answers that would have come out otherwise without the slips."""
    if not slips or not sound:
        return set()
    untouched = set()

    def amend(id: str, moment: Moment) -> Quantity:
        if id in sound and moment.value == script.own.expected(id):
            untouched.add(id)
        is_kept = id in script.answers and id not in slips and (id not in sound or id in untouched)
        return script.carried(id, moment) if is_kept and not script.answers[id].is_set else moment.value

    Replay(script.key.problem, script.typed, amend, most_steps=script.key.most_steps)
    return sound - untouched


def _is_trivial(script: Script, off: list[str]) -> bool:
    """Whether the student's slips leave nothing to work out, or all that they offer is zeros."""
    numbers = [typed.value for id in off for typed in script.answers[id].numbers]
    trivial = script.key.problem.method.trivial
    return bool(trivial and trivial(script.own.run, script.key.run)) or (len(numbers) > 1 and not any(numbers))


def _merged(first: list[str], rest: list[str]) -> list[str]:
    """The ids of `first` in their order, with each other id after the one that it follows in `rest`."""
    merged, position = list(first), 0
    for id in dict.fromkeys(rest):
        if id not in merged:
            merged.insert(position, id)
        position = max(position, merged.index(id) + 1)
    return merged
