"""Fresh cells for a table whose columns are of different sorts: words, codes such as 0 and 1, and measurements."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from tracer.authoring.data import Data
from tracer.authoring.dice import Dice
from tracer.exam.schema.vary import Vary
from tracer.problem import Problem

Point = list[Any]  # its cells, as a problem file holds them

LEAST_SPAN = 4
SETTLED_AT_ONCE = 0.4  # the share of a rule's first outcomes that need no second question
TRIES_A_ROW = 40


def is_cramped(problem: Problem) -> bool:
    """Whether its categories allow so few different points that versions must be free to repeat some."""
    size, kinds = len(problem.data.rows), [len(set(cells)) for cells in zip(*(x.value for x in problem.data.rows))]
    return (
        Data.CATEGORICAL in problem.data_kind and 2 * max(kinds, default=size) <= size and math.prod(kinds) < 2 * size
    )


class Sorts:
    """Each column keeps its own sort and its own span, so that an age isn't drawn like an income."""

    def __init__(self, problem: Problem, vary: Vary, dice: Dice) -> None:
        data, self._dice = problem.data, dice
        typed = problem.to_table()["data"].get("rows") or problem.to_table().get("queries", [])
        self._categories: dict[int, list[Any]] = {}
        self._spans: dict[int, tuple[int, int]] = {}
        self._queries = problem.to_table().get("queries", [])
        for j, (cells, as_typed) in enumerate(zip(zip(*(x.value for x in data.rows or data.queries)), zip(*typed))):
            are_codes = not vary.range and len(set(cells)) <= max(len(cells) // 3, 2) < len(cells) - 1
            has_words = data.features[j] in problem.spec.data.scale or any(isinstance(cell, str) for cell in cells)
            if are_codes or has_words:
                self._categories[j] = list(dict.fromkeys(as_typed))
            else:
                low, room = math.floor(min(map(float, cells))), math.ceil((2 * len(cells)) ** (1 / len(data.features)))
                high = max(math.ceil(max(map(float, cells))), low + max(room, LEAST_SPAN))
                self._spans[j] = (vary.range[0], vary.range[1]) if vary.range else (low, high)
        # Labels such as 1, 2 and 3 that keep coming back name classes, though they are numbers.
        self.has_classes = 2 * len(data.classes) <= len(data.rows)

    def cell(self, j: int) -> Any:
        if j in self._spans:
            return self._dice.between(*self._spans[j])
        return self._dice.pick(list(dict.fromkeys([*self._categories[j], *(query[j] for query in self._queries)])))

    def complete(self, points: Sequence[Point]) -> None:
        """Puts back any category that chance has left out, as a query or a count of the categories may rest on it."""
        for j, categories in self._categories.items():
            for category in categories:
                counts = Counter(point[j] for point in points)
                if category not in counts and (spare := [point for point in points if counts[point[j]] > 1]):
                    self._dice.pick(spare)[j] = category

    def by_a_rule(self, draw: Callable[[], Point], labels: Sequence[str], may_repeat: bool) -> list[Point]:
        """A point for each label, where two questions about a point tell its class. Chance alone seldom gives that."""
        class_of = self._rule(list(dict.fromkeys(labels)))
        points: list[Point] = []
        for label in labels:
            draws = (draw() for _ in range(TRIES_A_ROW))
            fitting = (each for each in draws if class_of(each) == label and (may_repeat or each not in points))
            points.append(next(fitting, draw()))
        return points

    def _rule(self, classes: Sequence[str]) -> Callable[[Point], str]:
        """Each part of it is drawn when a point first comes to that part."""
        features = [*self._categories, *self._spans]
        first = self._question(asked := self._dice.pick(features))
        others = [j for j in features if j != asked or j in self._spans] or features
        seconds: dict[Hashable, Callable[[Point], Hashable] | None] = {}
        ends: dict[tuple[Hashable, Hashable], str] = {}

        def class_of(point: Point) -> str:
            if (outcome := first(point)) not in seconds:
                is_settled = self._dice.chance() < SETTLED_AT_ONCE
                seconds[outcome] = None if is_settled else self._question(self._dice.pick(others))
            second = seconds[outcome]
            if (end := (outcome, second(point) if second else None)) not in ends:
                taken = [label for (earlier, _), label in ends.items() if earlier == outcome]
                ends[end] = self._dice.pick([label for label in classes if label not in taken] or classes)
            return ends[end]

        return class_of

    def _question(self, j: int) -> Callable[[Point], Hashable]:
        if j in self._categories:
            return lambda point: point[j]
        low, high = self._spans[j]
        cut = self._dice.between(low + (high - low) // 4, high - 1 - (high - low) // 4)
        return lambda point: point[j] > cut
