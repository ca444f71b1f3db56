"""What sound work can give for each step of a student's run, if any of its results may have been rounded or cut off."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain
from random import Random

from tracer.core.arrays import Quantity, entries, entrywise, pairwise, shape
from tracer.core.numbers import Scalar
from tracer.kinds.digits import EXACT, Precision, Rule, Typed
from tracer.marking.answers import Answer
from tracer.marking.rounding.bounds import Bound
from tracer.marking.rounding.calculator import Bounds
from tracer.marking.rounding.propagation import Pass, Worked

MOST_STEPS = 1500  # nobody works further by hand, so later values have no errors but those handed on to them
MOST_ROUTES = 6
MOST_EVER = 1 / 3  # of a value above 3: bounds that are wider than this would let anything pass
MOST_BY_HUNDREDTHS = 0.1  # of a value, or of 0.2 if that is more: work to two decimals that strays further is too rough
MOST_DRIFT = 0.02  # of a short answer, such as 3 or 0.5, in a script that shows no sign of a calculator

Range = tuple[float, float]


class Rounding:
    def __init__(self, steps: Sequence[Worked], answers: Mapping[str, Answer], rule: Rule) -> None:
        self._steps, self._answers, self._rule = steps, answers, rule
        self._position = {step.id: i for i, step in enumerate(steps)}
        self._at = cache(lambda precision, route: Pass(steps, precision, route, self._typed))
        self._typed_bounds: dict[str, Bounds] = {}
        self.shows_calculator = any(typed.is_full for answer in answers.values() for typed in answer.numbers)

    def explains(self, id: str) -> bool:
        """Whether, by the handout's own route, every entry is what a number within its bounds may be written as."""
        return not self._claims_to_be_exact(id) and self._meets(id, self.ranges(id))

    def explains_otherwise(self, id: str) -> bool:
        routes = () if self._claims_to_be_exact(id) else self._by_other_routes(id)
        return any(self._meets(id, ranges) for ranges in routes)

    def _expected(self, id: str) -> Quantity:
        return self._steps[self._position[id]].moment.value

    def _claims_to_be_exact(self, id: str) -> bool:
        """With no sign of a calculator, a whole number that is off from a whole number is a slip."""
        if self.shows_calculator or id not in self._position:
            return False
        pairs = zip(self._answers[id].numbers, entries(self._expected(id)))
        return any(typed.places == 0 and type(x) is int and not typed.agrees(x, self._rule) for typed, x in pairs)

    def ranges(self, id: str, precision: Precision | None = None, route: int = 0, earlier: int = 0) -> list[Range]:
        """For each entry, at this precision or else at that of the answer.

        `route` is that of this step, and `earlier` that of each step before it which the student doesn't show.
        """
        if id not in self._position:
            return []
        position = self._position[id]
        if precision is None and shape(self._answers[id].value) != shape(self._expected(id)):
            return []
        precision = precision or self._precision(id)

        def at(precision: Precision) -> list[Range]:
            return [(bound.low, bound.high) for bound in entries(self._at(precision, earlier).result(position, route))]

        if not precision.hundredths:
            return at(precision)
        # Work to two decimals is rounded throughout, and work that is cut off keeps three digits throughout.
        return list(map(_within_reason, at(precision._replace(is_cut=False)), at(precision._replace(hundredths=False))))

    def _precision(self, id: str) -> Precision:
        """That of the finest entry. One that is exactly right may have been copied, and tells nothing."""
        numbers, expected = self._answers[id].numbers, entries(self._expected(id))
        telling = [typed for typed, x in zip(numbers, expected) if typed.value != x] or numbers
        shown = [each for typed in telling if (each := typed.precision(self._rule)) != EXACT]
        if not shown:
            return EXACT
        decimals, significant, is_cut, _ = zip(*shown)
        places = max(typed.places or 0 for typed in telling)
        hundredths = places == 2 and any(each.hundredths for each in shown) and not self._keeps_thousandths
        return Precision(max(decimals), max(significant), all(is_cut), hundredths)

    @cached_property
    def _keeps_thousandths(self) -> bool:
        """Whether the script has a rounded number from 0.1 up with three decimals, and so isn't worked to two."""
        answered = (step for step in self._steps if step.id in self._answers)
        pairs = (pair for step in answered for pair in zip(self._answers[step.id].numbers, entries(step.moment.value)))
        return any(
            (typed.places or 0) > 2 and abs(float(typed.value)) >= 0.1 and typed.value != x for typed, x in pairs
        )

    def _by_other_routes(self, id: str) -> Iterator[list[Range]]:
        if id in self._position:
            position = self._position[id]
            for earlier in range(self._routes_before(position)):
                if earlier and self.ranges(id, earlier=earlier) == self.ranges(id):
                    continue  # the student's answers since then show how that step came out
                routes = range(not earlier, len(self._steps[position].workings))
                yield from (self.ranges(id, route=route, earlier=earlier) for route in routes)

    def _routes_before(self, position: int) -> int:
        unentered = (step for step in self._steps[:position] if step.id not in self._answers)
        return min(max((len(step.workings) for step in unentered), default=1), MOST_ROUTES)

    def _meets(self, id: str, ranges: Sequence[Range]) -> bool:
        expected = map(float, entries(self._expected(id))) if ranges else ()
        return bool(ranges) and all(map(self._may_be, self._answers[id].numbers, ranges, expected))

    def _may_be(self, typed: Typed, bound: Range, expected: float) -> bool:
        (least, greatest), (low, high) = map(float, typed.stands_for(self._rule)), bound
        start = expected if low <= expected <= high else (low + high) / 2  # another route may lead elsewhere
        is_short = not self.shows_calculator and typed.significant < 3
        most = MOST_DRIFT * abs(start) if is_short else max(MOST_EVER * abs(start), 1)
        low, high = max(low, start - most), min(high, start + most)
        noise = 1e-13 * max(abs(low), abs(high))
        if typed.places is None:
            return least <= high + 100 * noise and low - 100 * noise <= greatest
        # The end that is further from 0 is another number's.
        above, below = noise if typed.value > 0 else -noise, noise if typed.value >= 0 else -noise
        return least < high + above and low + below < greatest

    def _typed(self, step: Worked) -> Bounds | None:
        """An answer goes on as it was typed, or with the further digits that the student had before writing it."""
        answer = self._answers.get(step.id)
        if answer is None or answer.value is not step.carried:
            return None
        if step.id not in self._typed_bounds:
            routes = chain([self.ranges(step.id)], self._by_other_routes(step.id))
            ranges = next((each for each in routes if self._meets(step.id, each)), self.ranges(step.id))
            found = iter([self._as_carried(*pair) for pair in zip(answer.numbers, ranges)])
            self._typed_bounds[step.id] = entrywise(lambda _: next(found))(answer.value)
        return self._typed_bounds[step.id]

    def _as_carried(self, typed: Typed, bound: Range) -> Bound:
        value, (least, greatest) = float(typed.value), map(float, typed.stands_for(self._rule))
        low, high = max(least, bound[0]), min(greatest, bound[1])
        if low > high:  # a slip, or another route: a decimal may have had any further digits
            low, high = (least, greatest) if typed.places else (value, value)
        is_exact = max(value - low, high - value) <= 1e-13 * abs(value)
        carried = Bound.between(value, value) if is_exact else Bound.between(min(low, value), max(high, value))
        carried.grid = 0 if typed.places is None else 10.0**-typed.places
        return carried

    def extremes(self, precision: Precision, trial: int) -> dict[str, Quantity]:
        """Each uncertain value at one end of its bounds. Equal ones go the same way, as they would on a calculator."""

        def end(x: Scalar, bound: Bound) -> Scalar:
            if not bound.radius or not math.isfinite(bound.radius):
                return x
            chance = trial % 2 if trial < 8 else Random(f"{trial} {bound.low:.9g} {bound.high:.9g}").random()
            return bound.low if chance < 0.5 else bound.high

        carried = self._at(precision, trial // 2 % self._routes_before(len(self._steps))).carried_bounds()
        moved = {step.id: pairwise(end)(step.carried, bounds) for step, bounds in zip(self._steps, carried)}
        return {step.id: moved[step.id] for step in self._steps if moved[step.id] != step.carried}


def _within_reason(by_hundredths: Range, finer: Range) -> Range:
    middle = sum(finer) / 2
    most = MOST_BY_HUNDREDTHS * max(abs(middle), 0.2)
    return min(finer[0], max(by_hundredths[0], middle - most)), max(finer[1], min(by_hundredths[1], middle + most))
