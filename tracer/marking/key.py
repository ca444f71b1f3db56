"""The right answers to a problem, shared by all who are marked on it."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from tracer.authoring.marking import Moment
from tracer.core.arrays import Quantity
from tracer.core.errors import InputError, quoted, suggestion
from tracer.core.sheet import Record
from tracer.marking.replay import Replay
from tracer.problem import Problem, features

MOST_ROWS_ASKED = 8


class Key:
    def __init__(self, problem: Problem, record: Record) -> None:
        self.problem, self.record = problem, record
        self.values: dict[str, Quantity] = {id: step.result.value for id, step in record.steps.items()}
        self.values["notes"] = {remark.code for remark in record.remarks}
        self.is_short = not record.abridged
        self._meanings = {**features.VALUES, **problem.method.values}
        self._moments: dict[str, Moment] = {}
        self._sought: set[str] = set()
        # A student's value may make the run longer than the key's, but not endless.
        epochs = max((step.result.at.get("epoch", 0) for step in record.steps.values()), default=0)
        per_epoch = sum(step.result.at.get("epoch") == 1 for step in record.steps.values())
        self.most_steps = 20_000 + 2 * len(record.steps) + 2 * epochs * max(per_epoch, 10 * len(problem.data.rows))

    def moments(self, ids: Collection[str]) -> dict[str, Moment]:
        """The key's own steps for these ids, where it has them, in the order of the working."""
        if not self._sought.issuperset(ids):
            self._sought.update(ids)
            self._moments = Replay(self.problem, self._sought).moments
        return {id: moment for id, moment in self._moments.items() if id in ids}

    def meaning(self, id: str) -> str:
        """What an id stands for, in words."""
        for pattern, meaning in self._meanings.items():
            with_counts = re.sub(r"(?<=[a-z])([A-Z])", r"(?P<\1>[1-9][0-9]{0,6})", re.escape(pattern))
            if found := re.fullmatch(with_counts, id):
                for letter, count in found.groupdict().items():
                    meaning = re.sub(rf"\b{letter}\b", count, meaning.replace(f"{letter}th", _ordinal(int(count))))
                return meaning
        return ""

    def check_id(self, id: str) -> None:
        """An id that the key lacks is allowed if other work could reach it, as in a later epoch."""
        sizes = {"row": len(self.problem.data.rows), "query": len(self.problem.data.queries)}
        in_range = all(int(count[:9]) <= sizes[name] for name, count in re.findall(r"(row|query)(\d+)", id))
        if not (self.meaning(id) and in_range):
            raise InputError(f"there is no value {quoted(id)}. {suggestion(id, self.record.steps)}")

    def usually_asked(self) -> list[str]:
        """They depend on the problem alone, so that the list gives nothing away."""
        data, options = self.problem.data, self.problem.options
        counts = {
            "Q": len(data.queries),
            "I": min(len(data.rows), MOST_ROWS_ASKED),
            "L": len(getattr(options, "layers", ())),
        }
        prepared = ["rowI.mapped"] if data.mapping or data.standardise else []
        tested = ["confusion", "accuracy"] if data.query_labels and "confusion" in self.values else []
        patterns = [*prepared, *self.problem.method.marking.asked(options), *tested]
        has_classes = any(id.endswith(".class") for id in self.values) or data.targets is None
        if not has_classes:
            patterns = [pattern for pattern in patterns if not pattern.endswith(("class", "errors"))]
        if not data.rows:
            patterns = [pattern for pattern in patterns if not pattern.startswith(("epoch", "errors"))]
        return list(_counted(patterns, counts))


def _counted(patterns: Iterable[str], counts: dict[str, int]) -> Iterator[str]:
    """Neighbors that start with the same count are kept together: query 1's ids, then query 2's."""
    for letter, run in groupby(patterns, _first_count):
        group = list(run)
        if not letter:
            yield from group
        for count in range(1, counts.get(letter, 0) + 1):
            yield from _counted([pattern.replace(letter, str(count), 1) for pattern in group], counts)


def _first_count(pattern: str) -> str:
    found = re.search(r"(?<=[a-z])[QIL]", pattern)
    return found[0] if found else ""


def _ordinal(count: int) -> str:
    suffix = "th" if 10 < count % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(count % 10, "th")
    return f"{count}{suffix}"
