"""What sound work can give for each step of a student's run, if any of its results may have been rounded or cut off."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, reduce
from operator import getitem
from random import Random

from tracer.authoring.marking import Moment
from tracer.core.arrays import Quantity, entries, entrywise, pairwise, shape
from tracer.core.expr import Expr, Named
from tracer.core.numbers import Scalar, decimal_places, same
from tracer.marking.answers import Answer
from tracer.marking.bounds import Bound
from tracer.marking.calculator import Bounds, Calculator
from tracer.marking.precision import Precision, Rule, Typed

MOST_STEPS = 1500  # nobody works further by hand, so later values have no errors but those handed on to them
MOST_DRIFT = 0.02  # of a short answer, such as 3 or 0.5, in a script that shows no sign of a calculator

Range = tuple[float, float]


@dataclass
class Worked:
    """One step of the run."""

    id: str
    moment: Moment
    carried: Quantity
    workings: list[Expr] = field(default_factory=list)  # its own, and then those of any other routes


class Rounding:
    def __init__(self, steps: Sequence[Worked], answers: Mapping[str, Answer], rule: Rule) -> None:
        self._steps, self._answers, self._rule = steps, answers, rule
        self._position = {step.id: i for i, step in enumerate(steps)}
        self._at = cache(lambda precision: _Pass(steps, precision, self._typed))
        self._typed_bounds: dict[str, Bounds] = {}
        self.shows_calculator = any(typed.is_full for answer in answers.values() for typed in answer.numbers)

    def explains(self, id: str) -> bool:
        """Whether, by some route, every entry of the answer is what a number within its bounds may be written as."""
        numbers = self._answers[id].numbers
        if id not in self._position or not numbers:
            return False
        routes = range(len(self._steps[self._position[id]].workings))
        return any(self._meets(numbers, self.ranges(id, route)) for route in routes)

    def ranges(self, id: str, route: int = 0, precision: Precision | None = None) -> list[Range]:
        """For each entry, at this precision or else at that of its own answer."""
        if id not in self._position:
            return []
        position = self._position[id]
        size = len(list(entries(self._steps[position].moment.value)))
        precisions = [precision] * size if precision else [t.precision(self._rule) for t in self._answers[id].numbers]
        if len(precisions) != size:
            return []
        found = {each: list(entries(self._at(each).results(position)[route])) for each in set(precisions)}
        return [(found[each][i].low, found[each][i].high) for i, each in enumerate(precisions)]

    def _meets(self, numbers: Sequence[Typed], ranges: Sequence[Range]) -> bool:
        return bool(ranges) and all(map(self._may_be, numbers, ranges))

    def _may_be(self, typed: Typed, bound: Range) -> bool:
        (least, greatest), (low, high) = map(float, typed.stands_for(self._rule)), bound
        if not self.shows_calculator and typed.significant < 3 and high - low > 2 * MOST_DRIFT * abs(high + low) / 2:
            middle = (low + high) / 2
            low, high = middle - MOST_DRIFT * abs(middle), middle + MOST_DRIFT * abs(middle)
        noise = 1e-11 * max(abs(low), abs(high))
        return high > low and least <= high + noise and low - noise <= greatest

    def _typed(self, step: Worked) -> Bounds | None:
        """An answer goes on as it was typed, or with the further digits that the student had before writing it."""
        answer = self._answers.get(step.id)
        if answer is None or answer.value is not step.carried:
            return None
        if step.id not in self._typed_bounds:
            ranges = self.ranges(step.id)
            found = iter([self._as_carried(*pair) for pair in zip(answer.numbers, ranges)])
            self._typed_bounds[step.id] = entrywise(lambda _: next(found))(answer.value)
        return self._typed_bounds[step.id]

    def _as_carried(self, typed: Typed, bound: Range) -> Bound:
        value, (least, greatest) = float(typed.value), map(float, typed.stands_for(self._rule))
        low, high = max(least, bound[0]), min(greatest, bound[1])
        if low > high:  # a slip, or another route: a decimal may have had any further digits
            low, high = (least, greatest) if typed.places else (value, value)
        is_exact = max(value - low, high - value) <= 1e-13 * abs(value)
        return Bound.between(value, value) if is_exact else Bound.between(min(low, value), max(high, value))

    def extremes(self, precision: Precision, trial: int) -> dict[str, Quantity]:
        """Each uncertain value at one end of its bounds. Equal ones go the same way, as they would on a calculator."""

        def end(x: Scalar, bound: Bound) -> Scalar:
            if not bound.radius or not math.isfinite(bound.radius):
                return x
            chance = trial if trial < 2 else Random(f"{trial} {bound.low:.9g} {bound.high:.9g}").random()
            return bound.low if chance < 0.5 else bound.high

        carried = self._at(precision).carried_bounds()
        moved = {step.id: pairwise(end)(step.carried, bounds) for step, bounds in zip(self._steps, carried)}
        return {step.id: moved[step.id] for step in self._steps if moved[step.id] != step.carried}


class _Pass:
    """The bounds of every step at one precision, worked as far as they are asked for."""

    def __init__(self, steps: Sequence[Worked], precision: Precision, typed: Callable[[Worked], Bounds | None]) -> None:
        self._steps, self._typed = steps, typed
        self._calculator = Calculator(precision, self._operand)
        self._results: list[list[Bounds]] = []
        self._carried: list[Bounds] = []
        self._by_id: dict[str, tuple[Quantity, Bounds]] = {}
        self._by_entry: dict[int, Bound] = {}  # by identity, for a value that a method has renamed or rearranged

    def results(self, position: int) -> list[Bounds]:
        """By each route, and before any rounding of the result itself."""
        while len(self._results) <= position:
            self._carry_on(len(self._results))
            step = self._steps[len(self._results)]
            self._results.append([self._worked(working) for working in step.workings])
        return self._results[position]

    def carried_bounds(self) -> list[Bounds]:
        if self._steps:
            self.results(len(self._steps) - 1)
            self._carry_on(len(self._steps))
        return self._carried

    def _worked(self, working: Expr) -> Bounds:
        try:
            return self._calculator(working)
        except (ArithmeticError, ValueError):  # the bounds have left what floats can hold
            return _points(working.value)

    def _carry_on(self, until: int) -> None:
        while len(self._carried) < until:
            step = self._steps[len(self._carried)]
            bounds = self._typed(step) or self._unentered(step, self._results[len(self._carried)])
            self._carried.append(bounds)
            self._by_id[step.id] = step.carried, bounds
            pairs = zip(entries(step.carried), entries(bounds))
            self._by_entry |= {id(entry): bound for entry, bound in pairs if type(entry) is not int}

    def _unentered(self, step: Worked, results: list[Bounds]) -> Bounds:
        """It may have come by any route that gives this value, and the problem may have had it rounded too."""
        own, *others = map(self._calculator.written, results)
        for other, working in zip(others, step.workings[1:]):
            if all(map(same, entries(working.value), entries(step.workings[0].value))):
                own = pairwise(lambda a, b: a.reaching(b.low, b.high))(own, other)
        if step.carried == step.workings[0].value:
            return own
        return pairwise(lambda bound, x: bound.reaching(float(x), float(x)))(own, step.carried)

    def _operand(self, leaf: Expr) -> Bounds:
        if isinstance(leaf, Named) and leaf.id in self._by_id:
            value, bounds = self._by_id[leaf.id]
            if len(leaf.index) <= len(shape(value)) and _entry(value, leaf.index) == leaf.value:
                return _entry(bounds, leaf.index)
        return entrywise(lambda x: self._by_entry.get(id(x)) or _given(x, isinstance(leaf, Named)))(leaf.value)


def _entry(value: Quantity, index: Sequence[int]) -> Quantity:
    try:
        return reduce(getitem, index, value)
    except IndexError:
        return None


def _given(x: Scalar, is_data: bool) -> Bound:
    """The problem's own decimals are copied in full. Any other number is keyed in to the working precision."""
    return Bound(float(x), is_written=type(x) is int or (is_data and decimal_places(x) is not None))


_points = entrywise(lambda x: Bound(float(x)))
