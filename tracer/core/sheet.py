"""The sheet on which an algorithm is worked, and the record that it leaves."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, TypeAlias, TypeVar

from tracer.core.arrays import Quantity, differs, entries, entrywise, is_exact, within_budget
from tracer.core.errors import MethodError
from tracer.core.expr import NOWHERE, Expr, Named, Place, number, value_id
from tracer.core.numbers import Rational, Scalar, affordable, round_half_up
from tracer.core.precision import sharpened, shortened

T = TypeVar("T")
Carry: TypeAlias = Callable[[str, Quantity], Quantity]
Routes: TypeAlias = Callable[[], Iterable[Expr]]

_MOST_ORIGINS = 1000
_PLAIN = (bool, int, str)


@dataclass(frozen=True)
class Event:
    """Something that happened, at a place such as `{"epoch": 1, "row": 2}`. Its `kind` is its class's name."""

    kind: ClassVar[str]
    at: Place = field(default_factory=lambda: NOWHERE, kw_only=True)

    def __init_subclass__(cls) -> None:
        cls.kind = re.sub(r"(?<=.)([A-Z])", r"_\1", cls.__name__).lower()


@dataclass(frozen=True)
class Remark:
    """Something that a teacher must know about this run. A template words it from the facts."""

    code: str
    at: Place
    facts: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Step:
    """A named value and its working. A decision (a truth, a class, a count, some rows) has no working."""

    result: Named
    working: Expr | None


class Model(NamedTuple):
    """What a method has learned, for showing it beside others on the same data."""

    formula: Expr  # in the unknown point: a boundary's score, or a predicted number
    errors: int | None
    is_linear: bool


@dataclass
class Record:
    steps: dict[str, Step] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    formulas: dict[str, Expr] = field(default_factory=dict)  # functions of the unknown point, such as the score
    model: Model | None = None
    round: str | None = None  # the place that counts the rounds of an iterative method
    abridged: bool = False  # some values of a long run were let go
    wanted: Step | None = None  # the one step that was asked for by its id, kept or not

    def round_of(self, at: Place, default: int = 0) -> int:
        return at.get(self.round or "", default)

    @property
    def rounds(self) -> int:
        return max((self.round_of(step.result.at) for step in self.steps.values()), default=0)


class Listeners(NamedTuple):
    on_event: Callable[[Event], object] | None = None
    on_progress: Callable[[int, int], object] | None = None  # rounds done, and the most that there can be


class Sheet:
    """Names values, records their working, and passes events on as they happen.

    Every value goes through `carry(id, value)`, and the work goes on with whatever that returns: a student's own,
    say. Without one, it is rounded to any `places`. A long run is kept in bounded memory: all of its first
    `visits_kept` row visits, then only the summaries of sampled rounds and of the last one.
    What is kept never changes a number.
    """

    def __init__(
        self,
        *,
        carry: Carry | None = None,
        places: int | None = None,
        listeners: Listeners | None = None,
        visits_kept: int = 0,
        wanted: str | None = None,
    ) -> None:
        self.record = Record()
        self.place: Place = {}
        self.keeps_digits = False  # each approximate value is worked in hundreds of digits, which is slower
        self._carry = carry or (None if places is None else rounding(places))
        self._on_event, self._on_progress = listeners or Listeners()
        self._visits_left = visits_kept
        self._wanted = wanted
        self._is_watched = bool(carry or wanted or self._on_event)  # by something besides the record
        self._period = 0
        self._recording = True
        self._exact = True
        self._origins_left = _MOST_ORIGINS
        self._has_drifted = False
        self._outer: list[tuple[Place, bool]] = []

    def at(self, **place: int) -> Sheet:
        """Open a place, for a `with` block: inside `at(epoch=1, row=2)`, "w" has the id `epoch1.row2.w`."""
        self._outer.append((self.place, self._recording))
        self.place = {**self.place, **place}
        if "row" in place and self.record.round in self.place:
            self._visits_left -= 1
            if self._visits_left < 0:
                self._recording = False
                self.record.abridged = True
        return self

    def unrecorded(self, condition: bool) -> Sheet:
        """For a `with` block whose steps, on this condition, are too many to keep, and which no handout shows."""
        self._outer.append((self.place, self._recording))
        self._recording &= not condition
        self.record.abridged |= condition
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure is None:  # after a failure, `place` still says where it happened
            self.place, self._recording = self._outer.pop()

    def let(self, name: str, working: Expr, routes: Routes | None = None) -> Named:
        """Name a quantity, and give it back as a symbol for later formulas.

        `routes` gives other sound workings of it. It is called only if a student's answer needs them.
        """
        if not isinstance(working, Expr):
            working = number(working)
        value = shortened(sharpened(working)) if self.keeps_digits else working.value
        result = Named(name, within_budget(value), self.place)
        if self._exact and type(result.value) is not int and not is_exact(result.value):
            self._exact = False
            self.note("approximate", outgrown=all(isinstance(x, int | Rational) for x in entries(working.value)))
        if self._carry:
            own, result.value = result.value, self._carried(result, working, routes)
            result.drifted = result.value is not own and differs(result.value, own)
            self._has_drifted |= result.drifted
            if self._has_drifted and not result.drifted:
                result.drifted = working.has_drifted()
        if self._origins_left and not (self._exact or result.drifted):
            self._origins_left -= 1
            result.origin = working
        if self._recording or self._wanted:
            self._write(Step(result, working))
        return result

    def wants(self, name: str) -> bool:
        """Whether this value is asked for here. One that only restates others needn't be worked otherwise."""
        return self._wanted is not None and self._wanted == value_id(self.place, name)

    def spend(self, steps: int) -> None:
        """Say that some work took as long as so many ordinary steps, so that marking replays it less often."""

    def keep(self, **unchanged: Expr) -> list[Named]:
        """Name values again here, as they are, so that every row has its ids whether or not it changed them."""
        if self._recording or self._is_watched:
            return [self.let(name, value) for name, value in unchanged.items()]
        # Nothing will look for the new ids.
        return [value if type(value) is Named else self.let(name, value) for name, value in unchanged.items()]

    def decide(self, name: str, settled: T) -> T:
        """Name what is settled rather than calculated: a truth, a word, a count or some rows. Go on with the result."""
        result = Named(name, settled if type(settled) in _PLAIN else decision(settled), self.place)
        if self._carry:
            result.value = self._carried(result, None)
        if self._recording or self._wanted:
            self._write(Step(result, None))
        carried: T = result.value
        return carried

    def _carried(self, result: Named, working: Expr | None, routes: Routes | None = None) -> Quantity:
        return self._carry(result.id, result.value) if self._carry else result.value

    def setting(self, name: str, value: Scalar) -> Named:
        """Name a value that the problem itself supplies. It has an id, but is never rounded or replaced."""
        result = Named(name, value, self.place)
        self._write(Step(result, number(value)))
        return result

    def _write(self, step: Step) -> None:
        id = step.result.id
        if self._recording:
            self.record.steps[id] = step
        if id == self._wanted:
            self.record.wanted = step

    def define(self, name: str, formula: Expr) -> None:
        """Record a function of the unknown point, to be printed or drawn."""
        self.record.formulas[value_id(self.place, name)] = formula

    def conclude(self, formula: Expr, errors: int | None = None, is_linear: bool = False) -> None:
        self.record.model = Model(formula, errors, is_linear)

    @property
    def is_heard(self) -> bool:
        """Whether an event would reach the record or a listener. Most of a long run's needn't even be made."""
        return self._recording or self._on_event is not None

    def may_abridge(self) -> bool:
        """Whether steps that change nothing may be left out. The record then says that some are missing."""
        self.record.abridged |= not self._is_watched
        return not self._is_watched

    def may_skip_visits(self) -> bool:
        """Whether no further visit to a row would be recorded or watched, so that only their outcome matters."""
        return self._visits_left <= 0 and self.may_abridge()

    def emit(self, event: Event) -> None:
        if self._recording or self._on_event:
            if event.at is not NOWHERE:  # it has happened before
                event = copy(event)
            object.__setattr__(event, "at", self.place)
            if self._recording:
                self.record.events.append(event)
            if self._on_event:
                self._on_event(event)

    def note(self, code: str, **facts: Any) -> None:
        self.record.remarks.append(Remark(code, self.place, facts))

    def keep_visits(self, most: int) -> None:
        """Keep fewer row visits than usual, where each is large."""
        self._visits_left = min(self._visits_left, most)

    def rounds(self, most: int, place: str = "round") -> Iterator[int]:
        """Count from 1, reporting progress, and letting go of each late round that is neither sampled nor last.

        `place` is the one that the caller opens for each round.
        """
        self.record.round = place
        steps, events = self.record.steps, self.record.events
        count = 0
        while count < most:
            count += 1 + self._needless_rounds(count, most)
            visits_left, steps_before, events_before = self._visits_left, len(steps), len(events)
            yield count
            if self._visits_left == visits_left:  # a round that visits no row singly still uses up memory
                self._visits_left -= 1
            if visits_left <= 0 and count < most and not _is_sampled(count):
                self.record.abridged = True
                del events[events_before:]
                while len(steps) > steps_before:
                    steps.popitem()
            self.progress(count, most)

    def cycles(self, period: int) -> None:
        """Say that from now on the rounds repeat with this period, so that `rounds` may skip whole periods."""
        self._period = period

    def _needless_rounds(self, done: int, most: int) -> int:
        if not self._period or self._is_watched or self._visits_left > 0:
            return 0
        next_kept = next(count for count in range(done + 1, most + 1) if count == most or _is_sampled(count))
        skipped = (next_kept - done - 1) // self._period * self._period
        self.record.abridged |= skipped > 0
        return skipped

    def progress(self, done: int, total: int) -> None:
        if self._on_progress:
            self._on_progress(done, total)


def _is_sampled(count: int) -> bool:
    """1, 2, …, 30, 35, …, 100, 110, …, 300, 350, …: evenly enough spread for a logarithmic axis."""
    unit: int = 10 ** max(len(str(count)) - 2, 0)
    return count % (unit if count <= 30 * unit else 5 * unit) == 0


def decision(settled: Any) -> Quantity:
    """A decision in plain values and tuples, whether it was made in lists or by numpy."""
    if hasattr(settled, "tolist"):
        settled = settled.tolist()
    if isinstance(settled, list | tuple | range):
        return tuple([each if type(each) in _PLAIN else decision(each) for each in settled])
    if not isinstance(settled, _PLAIN):
        raise MethodError(f"{settled!r} is no truth, word or whole number. Name a calculated value with `sheet.let`.")
    return settled


def rounding(places: int) -> Carry:
    """The carry of a book that rounds each value as it goes. Decisions and whole numbers pass unchanged."""
    scale = 10**places

    @entrywise
    def rounded(x: Any) -> Any:
        if isinstance(x, (int, str)) or (type(x) is Rational and x.denominator > 1 and not scale % x.denominator):
            return x
        return affordable(round_half_up(x, places))

    return lambda _, value: rounded(value)
