"""The Python interface: run or load a problem, and read its values as sympy numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from tracer.api import output
from tracer.api.opening import open_problems
from tracer.api.tracefile import trace_writers
from tracer.core.arrays import Quantity, entrywise
from tracer.core.errors import InputError, counted, quoted, suggestion
from tracer.core.expr import Expr
from tracer.core.numbers import Irrational, Rational, to_sympy
from tracer.core.sheet import Event, Listeners
from tracer.problem import Problem, work
from tracer.problem.arguments import problem_table
from tracer.problem.reading import Reading, recorded
from tracer.problem.working import replayed
from tracer.render.output.notebook import framed
from tracer.render.page.handout import handout, worded_remarks
from tracer.render.page.walkthrough import Worked


class Note(NamedTuple):
    """Something that a teacher must know about a run, such as a tie."""

    code: str
    text: str


class Trace(Mapping[str, Any]):
    """A worked problem: a mapping from value ids to values, in the order of the working.

    Numbers are sympy numbers, vectors are tuples and matrices are tuples of rows. Counts and rows are plain integers.
    """

    def __init__(self, worked: Worked, reading: Reading | None = None) -> None:
        self._worked = worked
        self._reading = reading or Reading()

    @property
    def method(self) -> str:
        return self._worked.problem.method.name

    @property
    def reading(self) -> str:
        """A line that says how its table was read, or nothing if it had no data file."""
        return "".join(self._reading.accounts)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """What happened, in order. Each event has a `kind`, a place `at`, and fields of its own."""
        return tuple(map(_public_event, self._worked.record.events))

    @cached_property
    def notes(self) -> tuple[Note, ...]:
        return tuple(Note(remark.code, text) for remark, text in worded_remarks(self._worked))

    def save(
        self, path: str | PathLike[str], *, templates: str | PathLike[str] | None = None, force: bool = False
    ) -> None:
        """Write a handout or the JSON trace, as the file's ending says.

        `templates` overrides bundled templates. A file of another kind is replaced only by `force`.
        """
        writers = trace_writers([self._worked], templates=Path(templates) if templates else None)
        output.save(writers, [Path(path)], self._reading.files, force)

    def __getitem__(self, id: str) -> Any:
        """A value that a long run didn't keep is found by working the problem again."""
        record = self._worked.record
        step = record.steps.get(id) or (replayed(self._worked.problem, id) if record.abridged else None)
        if step is None:
            raise KeyError(f"there is no value {quoted(id)}. {suggestion(str(id), record.steps)}")
        return step.result.value if step.working is None else _public(step.result)

    def __iter__(self) -> Iterator[str]:
        return iter(self._worked.record.steps)

    def __len__(self) -> int:
        return len(self._worked.record.steps)

    def __str__(self) -> str:
        return handout([self._worked]).text()

    def _repr_html_(self) -> str:
        return framed(handout([self._worked]), f"Walkthrough of {self.method}")

    def __repr__(self) -> str:
        return f"<Trace of {self.method}: {counted(len(self), 'value')}>"


def run(
    method: str, X: Any = None, y: Any = None, *, on_event: Callable[[Event], object] | None = None, **settings: Any
) -> Trace:
    """Work a method on rows `X` with labels `y`, given as lists, numpy arrays or pandas objects.

    The keywords are the keys of a problem file, whichever table they stand in: `queries`, `positive`, `k`, `decimals`
    and so on. For `lambda`, write `lambda_`. `on_event` is called with each event as it happens.
    """
    problem = Problem.from_table(problem_table(method, X, y, settings)).noting_idle_keys()
    listeners = Listeners(on_event and (lambda event: on_event(_public_event(event))))
    return Trace(Worked(problem, work(problem, listeners)))


def load(path: str | PathLike[str]) -> Trace:
    """Work a problem file or a built-in example, or open a saved JSON trace."""
    first, *others = load_all(path)
    if others:
        raise InputError(f"this holds {len(others) + 1} traces. Open it with tracer.load_all.", str(path))
    return first


def load_all(path: str | PathLike[str]) -> list[Trace]:
    """Like `load`, for a JSON file that may hold several problems."""
    with recorded() as reading:
        found = list(open_problems(Path(path)))
    is_saved_whole = Path(path).suffix.lower() == ".json" and len(found) == 1  # so saving over it loses nothing
    return [Trace(worked, None if is_saved_whole else reading) for worked in found]


_sympy = entrywise(lambda entry: entry if isinstance(entry, str) else to_sympy(entry))


def _public(item: Any) -> Quantity:
    if isinstance(item, Expr):
        return _sympy(item.value)
    if isinstance(item, Rational | Irrational):
        return to_sympy(item)
    if isinstance(item, Mapping):
        return {key: _public(part) for key, part in item.items()}
    if isinstance(item, tuple) and hasattr(item, "_make"):  # a named tuple keeps its names
        return item._make(map(_public, item))
    return tuple(map(_public, item)) if isinstance(item, tuple | list) else item


def _public_event(event: Event) -> Event:
    return replace(event, **{field.name: _public(getattr(event, field.name)) for field in fields(event)})
