"""Finds the conventions under which a problem gives some printed figures, preferring the fewest changes."""

import math
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from typing import Any

from tracer.authoring.marking import Moment
from tracer.authoring.values import split_id
from tracer.core.arrays import Quantity
from tracer.core.errors import InputError
from tracer.kinds.digits import Rule
from tracer.marking.answers import MOST_STRAY, Answer, read
from tracer.marking.attempt import Attempt
from tracer.marking.conventions.choices import Choice, Settings, choices, other_conventions, under
from tracer.marking.key import Key
from tracer.marking.replay import Replay
from tracer.problem import Problem

SECONDS = 9  # by the wall clock, with one in hand
FEWEST_SECONDS = 2  # of searching, however busy the machine is
SHORT_RUN = 300  # steps
COST_OF_A_CHANGE = 0.05  # beside a figure's distance, so that the nearest miss isn't a pile of chance changes


@dataclass(frozen=True)
class Trial:
    """The figures, under some changes to the problem."""

    changes: Settings
    problem: Problem
    values: dict[str, Any]  # by the figures' ids; None for one that doesn't exist
    differing: list[str]  # in the order of the working
    is_exact: bool  # every figure has the true value's digits, with no rounding on the way and no other free choice
    distances: Mapping[str, float]  # of the figures that were read, up to 1
    unreadable: Mapping[str, str]  # why, by id
    may_be_rounding: bool  # rounding on the way may explain those that differ, and hasn't been tried

    @property
    def fits(self) -> bool:
        return not self.differing

    @property
    def distance(self) -> float:
        """Of the first figure that differs."""
        return self.distances.get(self.differing[0], 1) if self.differing else 0


@dataclass(frozen=True)
class Matching:
    printed: Mapping[str, str]
    choices: Mapping[str, Choice]
    best: Trial  # the fit with the fewest changes, or else the nearest miss
    fitting: Sequence[Trial]
    tried: int
    stopped_at: int | None  # the number of changes at once that time ran out on
    untried: list[str] = field(default_factory=list)  # settings of which not even each value alone was tried

    def fitting_values(self, name: str) -> list[Any]:
        return list(dict.fromkeys(trial.changes.get(name, self.choices[name].own) for trial in self.fitting))

    @property
    def relevant(self) -> list[str]:
        """Without the settings that can have no effect in the best fit, such as a metric for given distances."""
        idle = self.best.problem.options.idle_keys()
        return [name for name in self.choices if name not in idle]

    @property
    def determined(self) -> dict[str, Any]:
        """Each setting that all the fits share."""
        shared = {name: self.fitting_values(name) for name in self.relevant if name not in self.untried}
        return {name: values[0] for name, values in shared.items() if len(values) == 1}

    @property
    def open(self) -> list[str]:
        return [name for name in self.relevant if name not in self.determined]


class _OutOfTime(BaseException):
    """No method may catch it."""


class _Clock:
    """Ends a search in time for the caller's own work, which a busy machine slows as much as it slows the search."""

    def __init__(self, seconds: float, other_work: float) -> None:
        self._seconds, self._other_work = seconds, other_work
        self._start, self._work_start = time.monotonic(), time.process_time()
        self._latest = self._longest = 0.0

    def watch(self) -> None:
        """The longest stretch between two looks may come again, and once more in writing the report."""
        spent = time.monotonic() - self._start
        self._latest, self._longest = spent, max(self._longest, spent - self._latest)
        slowness = spent / max(time.process_time() - self._work_start, 0.1)
        needed = self._other_work * slowness + 2 * self._longest
        if spent + needed > self._seconds and spent > min(self._seconds, FEWEST_SECONDS):
            raise _OutOfTime


def match_conventions(
    key: Key, printed: Mapping[str, str], seconds: float = SECONDS, other_work: float = 0.2
) -> Matching:
    """A blank figure is left out. The `seconds` take in the caller's `other_work`, which is in processor time."""
    printed = {id: text for id, text in printed.items() if text.strip()}
    if not printed:
        raise InputError("there are no figures. Give some of the book's, each with its id.")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # notes on problems that nobody asked for
        return _Search(key, printed, _Clock(seconds, other_work).watch).run()


class _Search:
    def __init__(self, key: Key, printed: Mapping[str, str], watch: Callable[[], None]) -> None:
        self._problem, self._printed, self._watch = key.problem, printed, watch
        self._choices = choices(key.problem)
        self._given = _with_rounding(_trial({}, key.problem, printed), printed)
        self._trials: dict[frozenset[tuple[str, Any]], Trial | None] = {frozenset(): self._given}
        self._size = 1

    def run(self) -> Matching:
        stopped_at = None
        try:
            self._widen()
        except _OutOfTime:
            stopped_at = self._size
        trials, fitting = list(filter(None, self._trials.values())), self._fitting()
        for id, reason in self._given.unreadable.items():
            if all(id in trial.unreadable or trial.values[id] is None for trial in trials):
                raise InputError(reason, id)
        best = min(fitting or trials, key=_remoteness)
        untried = [name for name in self._choices if stopped_at and not self._has_varied(name, best)]
        return Matching(self._printed, self._choices, best, fitting, len(trials), stopped_at, untried)

    def _widen(self) -> None:
        """Most settings don't touch the figures, so those that do are combined first."""
        everything = list(self._choices)
        singles = [self._try(changes) for changes in self._changes(everything, 1)]
        moving = (trial for trial in singles if trial and trial.values != self._given.values)
        telling = list(dict.fromkeys(name for trial in moving for name in trial.changes))
        for names in (telling, everything):
            for self._size in range(2, len(names) + 1):
                fewest = self._vary_the_best()
                if self._size > fewest + (names is telling):  # one more, which may fit as well or better
                    break
                for changes in self._changes(names, self._size):
                    self._try(changes)
        self._vary_the_best()

    def _vary_the_best(self) -> float:
        """Finds whether each setting matters beside those of the best fit, and gives how many changes that has."""
        self._allow_for_rounding()
        best = min(self._fitting(), key=_remoteness, default=None)
        if best is None:
            return math.inf
        for changes in self._changes(list(self._choices), 1):
            self._try({**best.changes, **changes})
        self._allow_for_rounding()
        return len(best.changes)

    def _allow_for_rounding(self) -> None:
        """This takes most of the time, and is of no use once some settings give the very digits."""
        trials = list(filter(None, self._trials.values()))
        if not any(trial.is_exact for trial in trials):
            for trial in sorted(trials, key=_remoteness):
                self._watch()
                with suppress(InputError):
                    self._trials[frozenset(trial.changes.items())] = _with_rounding(trial, self._printed)

    def _changes(self, names: Sequence[str], size: int) -> Iterator[Settings]:
        for some in combinations(names, size):
            yield from (dict(zip(some, values)) for values in product(*(self._choices[name].others for name in some)))

    def _try(self, changes: Settings) -> Trial | None:
        """None if the changes don't go together."""
        if (known := frozenset(changes.items())) not in self._trials:
            self._watch()
            found = None
            with suppress(InputError):
                found = _trial(changes, under(self._problem, changes), self._printed, self._watch)
            self._trials[known] = found
        return self._trials[known]

    def _fitting(self) -> list[Trial]:
        """Those that give the very digits, if any do."""
        fitting = [trial for trial in self._trials.values() if trial and trial.fits]
        return [trial for trial in fitting if trial.is_exact] or fitting

    def _has_varied(self, name: str, best: Trial) -> bool:
        beside = best.changes if best.fits else {}
        return all(frozenset({**beside, name: value}.items()) in self._trials for value in self._choices[name].others)


def _trial(
    changes: Settings, problem: Problem, printed: Mapping[str, str], watch: Callable[[], None] = lambda: None
) -> Trial:
    def watched(_: str, moment: Moment) -> Quantity:
        watch()
        return moment.value

    replay = Replay(problem, printed, watched)
    moments, rule = replay.moments, Rule()
    answers: dict[str, Answer] = {}
    unreadable = {}
    for id, moment in moments.items():
        try:
            answers[id] = read(printed[id], problem.values(*split_id(id)), moment, problem.data, rule)
        except InputError as error:
            unreadable[id] = error.fault
    in_order = [*moments, *(id for id in printed if id not in moments)]
    off = [id for id in in_order if id not in answers or not answers[id].agrees(moments[id].value, rule)]
    distances = {id: min(answer.distance(moments[id].value), 1) for id, answer in answers.items()}
    is_near = replay.steps_taken < SHORT_RUN or all(distances.get(id, 1) < MOST_STRAY for id in off)
    values = {id: replay.expected(id) for id in printed}
    return Trial(changes, problem, values, off, not off, distances, unreadable, bool(off) and is_near)


def _with_rounding(trial: Trial, printed: Mapping[str, str]) -> Trial:
    """With the figures let pass that the marker would allow."""
    if not trial.may_be_rounding:
        return trial
    existing = {id: text for id, text in printed.items() if id in trial.distances or id in trial.unreadable}
    attempt = Attempt(Key.of(trial.problem), existing, Rule())
    places = trial.changes.get("round_steps", math.inf)  # a book that rounds so can't print more
    sound = [id for id in attempt.sound if all((each.places or 0) <= places for each in attempt.answers[id].numbers)]
    return replace(trial, differing=[id for id in trial.differing if id not in sound], may_be_rounding=False)


def _remoteness(trial: Trial) -> tuple[int, float]:
    return len(trial.differing), trial.distance + COST_OF_A_CHANGE * len(trial.changes)


def convention_behind(key: Key, typed: Mapping[str, str]) -> Settings:
    """A single change, to a setting that the problem leaves open, under which every answer is right."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for changes, problem in other_conventions(key.problem) if key.is_short else ():
            with suppress(InputError):
                if _with_rounding(_trial(changes, problem, typed), typed).fits:
                    return changes
    return {}


def resolver(key: Key) -> Callable[[str], str]:
    """A book may print a value that exists only under its own conventions."""

    def resolve(typed: str) -> str:
        try:
            return key.resolve(typed)
        except InputError:
            for _, problem in other_conventions(key.problem):
                with suppress(InputError):
                    return Key(problem, key.record).resolve(typed)
            raise

    return resolve
