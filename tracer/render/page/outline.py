"""A record in the shape that the plain template prints: single lines, and loops whose later turns become tables."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from pydantic import BaseModel

from tracer.authoring.options import Options, read_number
from tracer.authoring.values import Value
from tracer.core.arrays import shape
from tracer.core.expr import Named, Place, given
from tracer.core.sheet import Record
from tracer.problem import Problem, features
from tracer.render.lines.cues import Restated

MOST_IN_THE_ANSWER = 6


class Line(NamedTuple):
    result: Named
    declared: Value
    is_first: bool  # of its declaration, so that its reason is still to be given
    is_kept: bool  # it only names an earlier value again

    @property
    def meaning(self) -> str:
        return self.declared.meaning_at(self.result.at)


class Table(NamedTuple):
    places: tuple[str, ...]
    columns: list[Line]  # a line of each name, for its heading
    rows: list[tuple[Place, dict[str, Line]]]


@dataclass(frozen=True)
class Loop:
    place: str
    worked: list[tuple[int, list["Line | Loop"]]]  # the turns that are written out, by their counts
    tables: list[Table]  # all turns, if there are more

    @property
    def noun(self) -> str:
        return self.place.replace("_", " ")


class Given(NamedTuple):
    """An option, as a quantity, as words, or as a table with a line for each of its keys."""

    name: str
    about: str
    content: "Named | str | dict[str, Any]"
    is_list: bool  # the keys only count its items

    @property
    def columns(self) -> list[str]:
        """Of a table whose every line is a table too, their keys."""
        lines = self.content.values() if isinstance(self.content, dict) else ()
        is_nested = all(isinstance(line, dict) for line in lines)
        return list(dict.fromkeys(key for line in lines for key in line)) if is_nested else []

    @property
    def head(self) -> list[str]:
        title = self.name.replace("_", " ").capitalize()
        if self.is_list:
            return ["No.", *(self.columns or [title])]
        return ["", *self.columns] if self.columns else ["For", "Value"]


class Outline:
    def __init__(self, problem: Problem, record: Record, worked: int, only: Iterable[str] | None = None) -> None:
        """With `only`, it holds just the steps of those ids."""
        self._problem, self._record, self._worked = problem, record, worked
        self._lines, met = [], set()
        for step in record.steps.values() if only is None else map(record.steps.__getitem__, only):
            declared = problem.values(step.result.at, step.result.name)
            if declared not in features.VALUES or only is not None:  # a handout's frame shows those
                is_kept = isinstance(step.working, Named) and step.working.name == step.result.name
                self._lines.append(Line(step.result, declared, declared.id not in met, is_kept))
                met.add(declared.id)

    def restate(self, change: Callable[[Sequence[Line]], list[Line]]) -> None:
        self._lines = change(self._lines)

    @property
    def parts(self) -> list[Line | Loop]:
        return list(self._parts(self._lines, 0, self._worked))

    @property
    def answers(self) -> list[Line]:
        """The asked values that stand outside the repeated work or, failing those, the last value."""
        outside = [line for line in self._lines if set(line.result.at) <= {"query"}]
        asked = [line for line in outside if self._is_asked(line.declared)]
        return (asked or outside[-1:] or self._lines[-1:])[-MOST_IN_THE_ANSWER - len(self._problem.data.queries) :]

    @property
    def operands(self) -> set[str]:
        """The names that formulas use."""
        workings = (step.working for step in self._record.steps.values() if step.working is not None)
        return {leaf.name for working in workings for leaf in working.leaves() if isinstance(leaf, Named)}

    @property
    def wanted(self) -> list[str]:
        """What the question asks for. It mustn't depend on how the work goes."""
        final = [value for value in self._problem.values if not value.places and value not in features.VALUES]
        queried = [line.meaning for line in self.answers if "query" in line.result.at]
        return (
            [value.meaning for value in final if self._is_asked(value)] + queried
            or [value.meaning for value in final[-1:]]
            or ["each value"]
        )

    def _is_asked(self, value: Value) -> bool:
        """If the method doesn't say which are, all are."""
        own = (other for other in self._problem.values if other not in features.VALUES)
        return value.ask or not (self._problem.method.ask or any(other.ask for other in own))

    def is_entrywise(self, line: Line) -> bool:
        """A vector that is built from its entries, or divided by a number, is clearest entry by entry."""
        result = line.result
        working = result.working if isinstance(result, Restated) else self._record.steps[result.id].working
        return result.rank == 1 and working is not None and working.op in ("divide", "stack")

    @property
    def givens(self) -> list[Given]:
        options = self._problem.options
        fields = {name: field for name, field in type(options).model_fields.items() if name not in Options.model_fields}
        return [
            Given(
                name,
                (field.description or name.replace("_", " ")).rstrip("."),
                _content(name, value),
                isinstance(value, list | tuple),
            )
            for name, field in fields.items()
            if (value := getattr(options, name)) is not None
        ]

    def _parts(self, lines: Sequence[Line], depth: int, most: int) -> Iterator[Line | Loop]:
        """At most so many turns of a loop are written out, and those of an inner loop only once."""
        for place, run in groupby(lines, lambda line: [*line.result.at, None][min(depth, len(line.result.at))]):
            group = list(run)
            if place is None:
                yield from group
                continue
            turns = [(count, list(turn)) for count, turn in groupby(group, partial(_count_of, place))]
            shown = turns if len(turns) <= most + 1 else turns[:most]
            worked = [(n, list(self._parts(turn, depth + 1, 0 if i else most))) for i, (n, turn) in enumerate(shown)]
            yield Loop(place, worked, _tables(group, depth) if shown is not turns else [])


def _count_of(place: str, line: Line) -> int:
    return line.result.at[place]


def _tables(lines: Sequence[Line], depth: int) -> list[Table]:
    """One for each nesting of places, the innermost first."""
    found: dict[tuple[str, ...], dict[tuple[int, ...], dict[str, Line]]] = {}
    for line in lines:
        at = line.result.at
        found.setdefault(tuple(at)[depth:], {}).setdefault(tuple(at.values())[depth:], {})[line.result.name] = line
    return [
        Table(
            places,
            list({name: line for row in rows.values() for name, line in row.items()}.values()),
            [(dict(zip(places, counts)), row) for counts, row in rows.items()],
        )
        for places, rows in sorted(found.items(), key=lambda item: -len(item[0]))
    ]


def _content(name: str, value: Any) -> Named | str | dict[str, Any]:
    if isinstance(value, BaseModel):
        value = dict(value)
    if isinstance(value, Mapping):
        return {str(key): _content(name, item) for key, item in value.items() if item is not None}
    if isinstance(value, bool | str):
        return value if isinstance(value, str) else "yes" if value else "no"
    if not isinstance(value, list | tuple):
        return given(name, read_number(value) if isinstance(value, float) else value)
    parts = [_content(name, item) for item in value]
    if not any(isinstance(item, list | tuple) for item in value) and all(isinstance(part, str) for part in parts):
        return ", ".join(map(str, parts)) or "none"
    numbers = [part for part in parts if isinstance(part, Named) and part.rank < 2]
    if len(numbers) == len(parts) and len({shape(part.value) for part in numbers}) == 1:
        return given(name, [part.value for part in numbers])
    return {str(count): part for count, part in enumerate(parts, start=1)}
