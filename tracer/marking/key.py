"""The right answers to a problem, shared by all who are marked on it."""

import os
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import groupby
from typing import Any
from weakref import WeakValueDictionary

from tracer.authoring.marking import Claim, Equivalent, Moment, Run
from tracer.authoring.values import Kind, Value, split_id
from tracer.core.errors import InputError, quoted, said_already, suggestion
from tracer.core.expr import value_id
from tracer.core.sheet import Record, decision
from tracer.marking.replay import Replay
from tracer.problem import Problem, features, work
from tracer.render.page.queries import with_queries
from tracer.render.page.view import Page
from tracer.render.page.walkthrough import Walkthrough, Worked
from tracer.solvers.memory import remembering

MOST_ROWS_ASKED = 8

_living: "WeakValueDictionary[bytes, Key]" = WeakValueDictionary()
_received: "deque[Key]" = deque(maxlen=200)  # keeps them alive between a worker's tasks


def tidy_id(typed: str) -> str:
    return "".join(typed.split()).lower()


class Key:
    def __init__(self, problem: Problem, record: Record) -> None:
        self.problem, self.record = problem, record
        values = {id: step.result.value for id, step in record.steps.items()}
        self.run = Run(values, {remark.code for remark in record.remarks}, problem.data, problem.options)
        self.is_short = not record.abridged
        self._moments: dict[str, Moment] = {}
        self._sought: set[str] = set()
        # A student's value may make the run longer than the key's, but not endless.
        per_round = sum(record.round_of(step.result.at) == 1 for step in record.steps.values())
        self.most_steps = 20_000 + 2 * len(values) + 2 * record.rounds * max(per_round, 10 * len(problem.data.rows))
        self._token = os.urandom(16)
        _living[self._token] = self

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process works the problem for itself, once. A key that comes back is the one that was sent."""
        return _arrived, (self._token, self.problem.to_table(), self.problem.source)

    @classmethod
    def of(cls, problem: Problem) -> "Key":
        """Works the problem. What that takes solving is kept for the replays."""
        with remembering(problem.memory):
            return cls(problem, work(problem))

    def moments(self, ids: Collection[str]) -> dict[str, Moment]:
        """The key's own steps for these ids, where it has them, in the order of the working."""
        if not self._sought.issuperset(ids):
            self._sought.update(ids)
            self._moments = Replay(self.problem, self._sought, with_routes=True).moments
        return {id: moment for id, moment in self._moments.items() if id in ids}

    def declared(self, id: str) -> Value:
        return self.problem.values(*split_id(id))

    def kind(self, id: str) -> Kind:
        return self.declared(id).kind

    def meaning(self, id: str) -> str:
        return self.problem.meaning(id)

    def naming_queries(self, words: str) -> str:
        """With "(4, 7)" for "query 1", as on an exam's paper."""
        return with_queries(words, self._page.queries, self._page.pen).striptags()

    @cached_property
    def _page(self) -> Page:
        return Walkthrough(Worked(self.problem, self.record), "text", is_marking=True).page

    def resolve(self, typed: str) -> str:
        """The id that is meant. One that the key lacks is allowed if other work could reach it, as in a later round."""
        at, name = split_id(tidy_id(typed))
        value, counts = self.problem.values.find(at, name), self._table_counts()
        is_before_the_start = value and 0 in at.values() and value_id(at, value.name) not in self.run
        if value is None or is_before_the_start or any(count > counts.get(place, count) for place, count in at.items()):
            raise InputError(f"there is no value {quoted(tidy_id(typed))}. {suggestion(tidy_id(typed), self.run)}")
        return value_id(at, value.name)

    def equivalent(self, id: str, moment: Moment, claim: Claim) -> Equivalent | None:
        """Whether the method takes an answer that isn't the moment's value to be as good."""
        accepts, alternatives = self.declared(id).accepts, self.declared(id).alternatives
        if alternatives and claim.value in map(decision, alternatives(moment)):
            return Equivalent(claim.value)
        found = accepts and accepts(moment, claim, self.run)
        if isinstance(found, Equivalent):
            return found
        return Equivalent(claim.value) if found else None

    def usually_asked(self) -> list[str]:
        """Only the first round is asked, since a blank for a later one would tell that there is one."""
        method, data = self.problem.method, self.problem.data
        most = self._table_counts() | {
            place: count(data, self.problem.options) for place, count in method.places.items()
        }
        if data.rows:
            most["row"] = min(most["row"], MOST_ROWS_ASKED)
        if self.record.round:
            most.setdefault(self.record.round, 1)
        prepared = list(_counted(features.asked(data), most))
        if method.ask:
            reached = (pair for step in self.record.steps.values() for pair in step.result.at.items())
            return [*prepared, *_counted(method.ask(self.run), dict(sorted(reached)) | most)]

        steps = {id: step.result for id, step in self.record.steps.items() if id not in prepared}
        early = [id for id, result in steps.items() if all(n <= most.get(place, n) for place, n in result.at.items())]
        return [*prepared, *([id for id in early if self.declared(id).ask] or early)]

    @property
    def solving(self) -> int:
        """The steps' worth of work that a run doesn't record."""
        return self.problem.method.solving(self.problem.data) if self.problem.method.solving else 0

    @cached_property
    def asked_names(self) -> set[str]:
        return {split_id(id)[1] for id in self.usually_asked()}

    def _table_counts(self) -> dict[str, int]:
        data = self.problem.data
        return {"row": len(data.rows), "query": len(data.queries)} if data.features else {}


def _arrived(token: bytes, table: Mapping[str, Any], source: str) -> Key:
    if not (key := _living.get(token)):
        with said_already():
            key = _living[token] = Key.of(Problem.from_table(table, source))
        key._token = token
        _received.append(key)
    return key


def _counted(patterns: Iterable[str], counts: Mapping[str, int]) -> Iterator[str]:
    """Neighbors that start with the same count are kept together: query 1's ids, then query 2's."""
    for place, run in groupby(patterns, _first_uncounted):
        group = list(run)
        if not place:
            yield from group
        for count in range(1, counts.get(place, 0) + 1):
            yield from _counted([re.sub(r"[A-Z](?=\.)", str(count), pattern, count=1) for pattern in group], counts)


def _first_uncounted(pattern: str) -> str:
    found = re.search(r"([a-z_]+)[A-Z]\.", pattern)
    return found[1] if found else ""
