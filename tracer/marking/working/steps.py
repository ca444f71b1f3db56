"""The steps of a run, and whether a student's calculation is one of them.

A value alone matches by chance far too often, so a line fits a step only if its operands do too.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from tracer.authoring.marking import Moment
from tracer.core.arrays import Quantity, entries, shape
from tracer.core.expr import Expr, Named, value_id
from tracer.marking.replay import Replay
from tracer.marking.working.readings import Figure, is_bare, nodes, scalars
from tracer.problem import Problem

MOST_ENTRIES = 64
CARRIED = 0.015  # how far rounding on earlier lines may have moved a decimal


class Written(NamedTuple):
    """A number that the student wrote or worked out, and how far it may be from the one that it stands for."""

    value: float
    slack: float

    @classmethod
    def of(cls, node: Expr) -> "Written":
        value = float(node)
        places = [leaf.typed.places for leaf in node.leaves() if isinstance(leaf, Figure) and leaf.typed.places]
        if not places:
            return cls(value, 1e-9 * abs(value))
        if not is_bare(node):
            return cls(value, CARRIED * abs(value))
        return cls(value, 0.0501 if places[0] == 1 else max(10.0 ** -places[0], CARRIED * abs(value)))

    def fits(self, number: float) -> bool:
        """But for its sign."""
        return abs(abs(self.value) - abs(number)) <= self.slack


@dataclass(frozen=True, eq=False)
class Calculation:
    """A chain that holds."""

    sides: Sequence[Expr]  # those that have something to work out
    result: Expr
    label: str
    is_exact: bool  # nothing in its first side has been rounded

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return shape(self.result.value)

    @cached_property
    def written(self) -> list[Written]:
        """Each entry of its result."""
        if self.is_exact:
            return [Written(float(x), 1e-9 * abs(float(x))) for x in entries(self.sides[0].value)]
        return [Written.of(entry) for entry in scalars(self.result)]


class Step:
    """One calculated value of a run or, with an `index`, a row or an entry of it."""

    def __init__(self, id: str, value: Quantity, working: Expr, run: "WorkedRun", index: int | None = None) -> None:
        self.id, self.value, self.working, self.run, self.place = id, value, working, run, (id, index)
        self.shape, self.floats = shape(value), [float(x) for x in entries(value)]

    @cached_property
    def pool(self) -> set[float]:
        """The sizes of all that goes into it, and into the steps that it takes them from."""
        return self.run.sizes(self.working, depth=2)

    def gives(self, calculation: Calculation, either_sign: bool = False) -> bool:
        if calculation.shape != self.shape or not all(map(Written.fits, calculation.written, self.floats)):
            return False
        agreement = {own.value * x > 0 for own, x in zip(calculation.written, self.floats) if own.value and x}
        return len(agreement) < 2 if either_sign else False not in agreement

    def has_the_signs_of(self, calculation: Calculation) -> bool:
        return all(own.value * x >= 0 for own, x in zip(calculation.written, self.floats))

    def gap(self, calculation: Calculation) -> float:
        """But for signs."""
        return max(abs(abs(own.value) - abs(x)) for own, x in zip(calculation.written, self.floats))

    @cached_property
    def parts(self) -> list["Step"]:
        """What comes up on the way to it, itself included."""
        arrays = (node for node in islice(nodes(self.working), MOST_ENTRIES) if node.rank and _is_small(node.value))
        return [Step(self.id, node.value, node, self.run) for node in (*_parts(self.working), *arrays)]

    def supplies(self, side: Expr, plain: int = 2) -> bool:
        """Whether the side uses nothing else, but for whole numbers up to `plain`."""

        def is_supplied(node: Expr) -> bool:
            own = Written.of(node)
            is_known = any(map(own.fits, self.pool)) or (type(node.value) is int and abs(own.value) <= plain)
            return is_known or (bool(node.args) and all(is_supplied(x) for arg in node.args for x in scalars(arg)))

        return all(is_supplied(operand) for operand in _operands(side))

    def is_used_by(self, side: Expr) -> bool:
        """Whether the side leaves none of the step's own operands out."""
        written = [Written.of(x) for operand in _operands(side) for x in _within(operand)]

        def is_used(node: Expr, depth: int) -> bool:
            size = abs(float(node))
            if size in (0, 1) or any(own.fits(size) for own in written):
                return True
            source = node if node.args else self.run.working_of(node) if depth else None
            parts = list(_operands(source)) if source is not None else []
            return bool(parts) and all(is_used(part, depth - (not node.args)) for part in parts)

        return all(is_used(operand, 2) for operand in _operands(self.working))

    def is_worked_in(self, calculation: Calculation) -> bool:
        sides = calculation.sides if self.working.args else ()
        return any(self.is_used_by(side) and self.supplies(side) for side in sides)


def _operands(node: Expr) -> Iterator[Expr]:
    """Numbers, from under any brackets and signs. The 2 of a square is none."""
    for entry in scalars(node):
        for arg in entry.args[:1] if _is_a_power(entry) else entry.args or (entry,):
            yield from _operands(arg) if entry.op == "negate" else scalars(arg)


def _is_a_power(node: Expr) -> bool:
    return node.op == "power" and node.args[1].value in (2, 3) and not node.args[1].args


def _within(node: Expr) -> Iterator[Expr]:
    """The number, and all that it is worked from."""
    yield node
    for operand in _operands(node) if node.args else ():
        yield from _within(operand)
    if node.op == "negate":
        yield from _within(node.args[0])


class _FullReplay(Replay):
    """With the values that are worked only on request, since a page doesn't say which it has."""

    def wants(self, name: str) -> bool:
        return len(self._data.rows) <= MOST_ENTRIES and value_id(self.place, name) not in self.seen


class WorkedRun:
    def __init__(self, problem: Problem, most_steps: int, **changes: Any) -> None:
        self.moments: dict[str, Moment] = {}
        self._sizes: dict[tuple[str, tuple[int, ...], int], set[float]] = {}
        _FullReplay(problem, (), self._note, most_steps=most_steps, to_the_end=True, with_routes=not changes, **changes)

    def _note(self, id: str, moment: Moment) -> Quantity:
        self.moments[id] = moment
        return moment.value

    @cached_property
    def steps(self) -> list[Step]:
        return [step for id, moment in self.moments.items() for step in self.steps_at(id, moment, moment.value)]

    def fitted_by(self, calculation: Calculation) -> list[str]:
        """The ids of the steps that it fits. Several may have the same numbers."""
        fitting = (step for step in self.steps if step.gives(calculation) and step.is_worked_in(calculation))
        return list(dict.fromkeys(step.id for step in fitting))

    def steps_at(self, id: str, moment: Moment, value: Quantity) -> Iterator[Step]:
        for working in (moment.working, *moment.routes) if moment.working is not None and _is_small(value) else ():
            if shape(working.value) == shape(value):
                yield Step(id, value, working, self)
                rows = zip(value, working) if working.rank == 2 else ()
                parts = (*rows, *zip(entries(value), scalars(working))) if working.rank else ()
                yield from (Step(id, part, own, self, i) for i, (part, own) in enumerate(parts))

    def working_of(self, leaf: Expr) -> Expr | None:
        """That of the earlier step whose value this is."""
        moment = self.moments.get(leaf.id) if isinstance(leaf, Named) else None
        if not isinstance(leaf, Named) or moment is None or moment.working is None or not _is_small(moment.value):
            return None
        working = moment.working
        for i in leaf.index if shape(working.value) == shape(moment.value) else ():
            working = working[i]
        return working

    def sizes(self, working: Expr, depth: int) -> set[float]:
        found = set()
        for node in _parts(working):
            found.add(abs(float(node)))
            if depth and isinstance(node, Named):
                found |= self._behind(node, depth - 1)
        return found

    def _behind(self, leaf: Named, depth: int) -> set[float]:
        """Every later step of a training run rests on the same few earlier ones."""
        if (known := (leaf.id, leaf.index, depth)) not in self._sizes:
            source = self.working_of(leaf)
            self._sizes[known] = set() if source is None else self.sizes(source, depth)
        return self._sizes[known]


def _parts(working: Expr) -> Iterator[Expr]:
    """Every number on the way, with the products that a dot product is made of."""
    for node in islice(nodes(working), 4 * MOST_ENTRIES):
        if _is_small(node.value):
            yield from scalars(node)
            if node.op == "matmul" and not node.rank:
                yield from scalars(node.args[0] * node.args[1])
            elif node.op == "norm":
                yield from (*scalars(node.args[0] ** 2), node**2)


def _is_small(value: Quantity) -> bool:
    listed = list(islice(entries(value), MOST_ENTRIES + 1))
    return 0 < len(listed) <= MOST_ENTRIES and not any(isinstance(x, str) or not abs(x) < 1e100 for x in listed)
