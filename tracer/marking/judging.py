"""Gives each answer its verdict."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, TypeAlias

from tracer.authoring.marking import Moment
from tracer.authoring.values import split_id
from tracer.core.arrays import Quantity
from tracer.core.errors import InputError
from tracer.core.expr import value_id
from tracer.kinds.digits import Rule
from tracer.kinds.spelling import says_empty
from tracer.marking.answers import says_none
from tracer.marking.attempt import Attempt
from tracer.marking.explanations.diagnosis import diagnose
from tracer.marking.explanations.exchanges import EXCHANGED
from tracer.marking.explanations.hidden_slip import spoiled_together
from tracer.marking.explanations.near_misses import doubt_of, has_too_few_digits, is_beyond_doubt, is_unchanged
from tracer.marking.follow_through import Withheld, resting_on, withheld
from tracer.marking.key import Key
from tracer.marking.replay import Replay
from tracer.marking.verdicts.close_calls import as_it_went
from tracer.marking.verdicts.free_choices import with_free_choices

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

    def credit(self, verdict: Verdict) -> float:
        """The share of its marks that an answer earns."""
        return {"correct": 1, "follows": self.follow_through}.get(verdict, 0)


@dataclass(frozen=True, slots=True)
class Marked:
    """One answer. `reason` says why it is unreadable, and `doubt` why a person should look at a refused one."""

    id: str
    typed: str
    verdict: Verdict
    mistakes: tuple[str, ...] = ()
    reason: str = ""
    doubt: str = ""


@dataclass(frozen=True, eq=False)
class Trail:
    """The way that a student went. Feedback works its steps again, as a whole class's would fill the memory."""

    key: Key
    typed: Mapping[str, str]
    rule: Rule
    steered: Mapping[str, Quantity]


@lru_cache(maxsize=8)
def _retraced(trail: Trail) -> tuple[dict[str, Moment], Attempt]:
    """The key's steps, and the student's."""
    attempt = Attempt(trail.key, trail.typed, trail.rule)
    return _anchored_key(attempt), Attempt(
        trail.key, trail.typed, trail.rule, trail.steered
    ) if trail.steered else attempt


@dataclass(frozen=True, slots=True)
class Judged:
    """An answer with what its feedback needs."""

    marked: Marked
    against: Key | None = None
    trail: Trail | None = None  # if the answer is a value that the work goes on from
    faults: list[int] = field(default_factory=list)  # the entries that are off
    withheld: Withheld | None = None  # why it earns nothing, though it follows from a slip
    same_slip_as: str | None = None  # the earlier answer in which its mistake was charged
    only_once: Collection[str] = ()  # its mistakes that give it only if they are made at a single earlier step
    taken_for: str | None = None  # another value than was asked

    @property
    def step(self) -> Moment | None:
        """The key's, for what was asked."""
        return self.against.moments([self.marked.id]).get(self.marked.id) if self.against else None

    @property
    def asked(self) -> Moment | None:
        """The same, only if the answer is taken for another value."""
        return self.step if self.taken_for else None

    @property
    def key(self) -> Moment | None:
        """The step that the answer is measured against, after the student's own choice of a scale or a solution."""
        return _retraced(self.trail)[0].get(self.taken_for or self.marked.id) if self.trail else self.step

    @property
    def own(self) -> Moment | None:
        """The step, from the student's earlier values."""
        if self.marked.verdict in ("missing", "unreadable"):
            return None
        return _retraced(self.trail)[1].own.moments.get(self.taken_for or self.marked.id) if self.trail else self.step

    @property
    def sources(self) -> Mapping[str, Moment]:
        """For a wrong answer, the student's steps at the same place, by id."""
        own = self.own if self.marked.verdict == "wrong" else None
        return _retraced(self.trail)[1].beside(own) if self.trail and own else {}

    @property
    def entries_off(self) -> list[int]:
        """Counted from 1, for a vector of which some entries are right."""
        is_vector = self.own is not None and self.own.working is not None and self.own.working.rank == 1
        return [i + 1 for i in self.faults] if self.own and is_vector and len(self.faults) < len(self.own.value) else []


def judge(key: Key, typed: Mapping[str, str], policy: Policy) -> list[Judged]:
    """In the order of the working. A blank answer is missing."""
    rule = Rule(policy.digits or 2, policy.exact, policy.strict_rounding, key.problem.spec.display.decimals)
    # "None" is right for what doesn't exist, though an empty list of rows does, and a word may be "none".
    existing = key.moments(typed)
    denied = {id for id, text in typed.items() if says_none(text) and not _may_be_none(key, id, text)}
    attempt = Attempt(key, {id: text for id, text in typed.items() if text.strip() and id not in denied}, rule)
    if empty := {id: typed[id] for id in existing if id in denied and _may_follow_as_none(attempt, id, typed[id])}:
        attempt, denied = Attempt(key, {**attempt.typed, **empty}, rule), denied - empty.keys()
    attempt, taken_for = _with_stand_ins(attempt, typed)
    marking = _Marking(with_free_choices(attempt))

    def judged(id: str) -> Judged:
        if id in denied:
            verdict: Verdict = "wrong" if id in existing and not marking.does_without(id) else "correct"
            return Judged(Marked(id, typed[id], verdict), key)
        if not typed[id].strip():
            return Judged(Marked(id, "", "missing"), key)
        found = marking.judged(taken_for.get(id, id))
        return (
            replace(found, marked=replace(found.marked, id=id), taken_for=taken_for[id]) if id in taken_for else found
        )

    typed_as = {stand_in: id for id, stand_in in taken_for.items()}
    worked = [typed_as.get(id, id) for id in marking.attempt.own.moments if id in attempt.typed]
    return list(map(judged, _merged(worked, [*existing, *typed])))


class _Marking:
    """Sorts an attempt's answers: those that match the key, those that follow from a slip, and the slips."""

    def __init__(self, attempt: Attempt) -> None:
        self.right = _anchored_key(attempt)
        matching = {id for id in attempt.answers if id in self.right and attempt.matches(id, self.right[id])}
        self.attempt = attempt = as_it_went(attempt, matching)
        self.trail = Trail(attempt.key, attempt.typed, attempt.rule, attempt.steered)
        order = _merged(list(attempt.own.moments), [*self.right, *attempt.typed])
        refused = [id for id in order if id in attempt.answers and id not in matching | attempt.sound]
        by_the_key = {id for id in refused[1:] if _is_rounded_from_the_key(attempt, id)}
        refused = [id for id in refused if id not in by_the_key]

        # Rounding is no excuse for digits that a mistake gives too.
        witnessed = attempt.rounded - matching | by_the_key
        rounded = [id for id in order if id in witnessed and not is_beyond_doubt(attempt, id)]
        self.diagnosis = diagnose(attempt, refused, rounded)
        codes = self.diagnosis.codes
        caught = [id for id in rounded if codes[id] or is_unchanged(attempt, id)]
        self.wrong = [id for id in order if id in refused or id in caught]
        self.short = {id for id in refused if has_too_few_digits(attempt, id)}
        self.doubts = {id: doubt_of(attempt, id, codes[id], id in caught) for id in self.wrong}
        self.repeats = _repeats(attempt, self.wrong, [ids for _, ids in self.diagnosis.together])
        slips = [id for id in self.wrong if id not in self.repeats]

        matching |= by_the_key.difference(caught)
        self.follows = resting_on(attempt, self.wrong, attempt.sound.difference(matching, caught))
        usual = {mistake.code for mistake in attempt.key.problem.mistakes if not mistake.test} | {EXCHANGED}
        named = [id for id in self.wrong if id in self.short or id in self.repeats or usual & set(codes[id])]
        self.withheld = withheld(attempt, slips, self.follows | self.repeats.keys(), matching, named)

    def does_without(self, id: str) -> bool:
        """Whether sound work went another way than the key's, as at a tie, and has no such value."""
        own = self.attempt.own
        return not self.wrong and own.finished and id in self.attempt.key.run and id not in own.seen

    def judged(self, id: str) -> Judged:
        attempt, text = self.attempt, self.attempt.typed[id]
        if id in attempt.unreadable:
            return Judged(Marked(id, text, "unreadable", reason=attempt.unreadable[id]), attempt.key, self.trail)
        verdict: Verdict = "correct"
        if (id in self.repeats or id in self.follows) and id not in self.withheld:
            verdict = "follows"
        elif id in self.wrong or id in self.withheld or id not in attempt.answers:
            verdict = "wrong"
        same_slip_as = self.repeats.get(id) if verdict == "follows" else None
        codes = [code for code in self._told(id) if not same_slip_as or code in self._told(same_slip_as)]
        own = attempt.own.moments.get(id)
        is_off = id in self.wrong and not attempt.answers[id].is_equation
        faults = attempt.answers[id].faults(own.value, attempt.rule) if own and is_off else []
        marked = Marked(id, text, verdict, tuple(codes), doubt=self.doubts.get(id, "") if verdict == "wrong" else "")
        only_once = [code for code in codes if (id, code) in self.diagnosis.only_once]
        return Judged(marked, attempt.key, self.trail, faults, self.withheld.get(id), same_slip_as, only_once)

    def _told(self, id: str) -> list[str]:
        """The mistakes that feedback names. Gradebooks and rulings go by these alone."""
        tested = {mistake.code for mistake in self.attempt.key.problem.mistakes if mistake.test}
        return [*self.diagnosis.likeliest(id, tested), *["rounded-early"] * (id in self.short)]


def _with_stand_ins(attempt: Attempt, typed: Collection[str]) -> tuple[Attempt, dict[str, str]]:
    """An answer that doesn't fit its own value is taken for the one that the method names, if it fits that."""
    key = attempt.key
    others = {id: value_id(split_id(id)[0], name) for id in attempt.unreadable if (name := key.declared(id).or_else)}
    others = {id: other for id, other in others.items() if other not in typed}
    while others:
        renamed = Attempt(key, {others.get(id, id): text for id, text in attempt.typed.items()}, attempt.rule)
        if others == (fitting := {id: other for id, other in others.items() if other in renamed.answers}):
            return renamed, others
        others = fitting
    return attempt, {}


def _is_rounded_from_the_key(attempt: Attempt, id: str) -> bool:
    """An earlier answer may have been miscopied, and the work gone on from the right value."""
    right = attempt.key.run.get(id)
    if not attempt.may_be_rounded(id) or right == attempt.own.expected(id):
        return False
    is_close = attempt.answers[id].resembles(right)
    return is_close and id in Attempt(attempt.key, {id: attempt.typed[id]}, attempt.rule).rounded


def _repeats(attempt: Attempt, wrong: list[str], together: list[list[str]]) -> dict[str, str]:
    """Each wrong answer that has the same cause as an earlier one, with the first of those, which alone is charged."""
    found: dict[str, str] = {}

    def charge_once(group: Collection[str]) -> None:
        first, *later = [id for id in wrong if id in group and id not in found] or [""]
        found.update({id: first for id in later if id not in found.values()})

    for group in sorted(together, key=len, reverse=True):
        charge_once(group)
    charge_once(spoiled_together(attempt, [id for id in wrong if id not in found]))
    return found


def _may_be_none(key: Key, id: str, text: str) -> bool:
    moment = key.moments([id]).get(id)
    return moment is not None and key.kind(id).takes_none(moment.value, text)


def _may_follow_as_none(attempt: Attempt, id: str, text: str) -> bool:
    """Whether the student's own work comes to the step, and "none" can be its value there."""
    kind, own = attempt.key.kind(id), attempt.own.seen
    return id in own and says_empty(text) and (kind.is_any_length or kind.takes_none(own[id], text))


def _anchored_key(attempt: Attempt) -> dict[str, Moment]:
    """The key's steps, after the student's own choice of a scale or a solution, where that is as good."""
    moments = attempt.key.moments(attempt.typed)
    choices = {id: attempt.equivalent(id, moment) for id, moment in moments.items() if id in attempt.answers}
    anchors = {id: choice.anchor for id, choice in choices.items() if choice and choice.anchor is not None}
    if not anchors:
        return moments
    return Replay(
        attempt.key.problem, attempt.typed, lambda id, now: anchors.get(id, now.value), with_routes=True
    ).moments


def _merged(first: list[str], rest: list[str]) -> list[str]:
    """The ids of `first` in their order, with each other id after the one that it follows in `rest`."""
    merged, position = list(first), 0
    for id in dict.fromkeys(rest):
        if id not in merged:
            merged.insert(position, id)
        position = max(position, merged.index(id) + 1)
    return merged
