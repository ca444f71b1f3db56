"""Every way of making the usual mistakes in one run, for marking and for drawing exams alike."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeAlias

from tracer.authoring.marking import Mistake, Moment
from tracer.authoring.options import Options
from tracer.core.arrays import Quantity
from tracer.core.expr import value_id

Making: TypeAlias = tuple[Mistake, dict[str, Any]]  # with what a replay must change to make it
Shows: TypeAlias = Callable[[Quantity], bool]


class Openings:
    """Where each mistake would change a value, and in which of its ways. A replay shows it the steps, by `look`."""

    def __init__(self, mistakes: Sequence[Mistake], options: Options) -> None:
        self._options = options
        self._found: list[tuple[Mistake, dict[tuple[str, int], bool]]] = [(mistake, {}) for mistake in mistakes]

    def look(self, id: str, moment: Moment, is_asked: bool = True, shows: Shows = lambda _: True) -> Quantity:
        """`shows` tells whether another value of this step could show in any answer."""
        for mistake, sites in self._found:
            if mistake.habitual or moment.is_calculated or is_asked:
                for way, value in enumerate(mistake.ways(moment)):
                    if value != moment.value:
                        opening = _site(id, moment, mistake), way
                        sites[opening] = sites.get(opening) or shows(value)
        return moment.value

    def throughout(self, most_ways: float = math.inf) -> Iterator[Making]:
        return (making for _, making in self.by_way(most_ways))

    def by_way(self, most_ways: float) -> Iterator[tuple[str, Making]]:
        """Each way has a name, which it keeps under other options."""
        for mistake, sites in self._found:
            for changes in mistake.options:
                if any(getattr(self._options, name) != value for name, value in changes.items()):
                    named = repr({name: value for name, value in changes.items() if value is not None})
                    yield named, (mistake, {"options": self._options.model_copy(update=changes)})
            for way in sorted({way for _, way in sites if way < most_ways}):
                yield str(way), (mistake, {"rewrite": partial(_make, mistake, way)})

    def once(self, most: int) -> Iterator[Making]:
        """At each of so many latest steps, where it could show."""
        for mistake, sites in self._found:
            for site, way in filter(sites.get, list(sites)[-most:]):
                yield mistake, {"rewrite": partial(_make, mistake, way), "site": site}


def _site(id: str, moment: Moment, mistake: Mistake) -> str:
    """A slip of habit, made once, takes in all that is worked at its place."""
    return value_id(moment.at, "") if mistake.habitual and moment.at else id


def _make(mistake: Mistake, way: int, id: str, moment: Moment) -> Quantity:
    ways = mistake.ways(moment)
    return ways[way] if way < len(ways) else moment.value
