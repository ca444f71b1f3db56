"""Goes through the steps of a student's run again, in every habit."""

from collections.abc import Collection, Mapping, Sequence
from functools import reduce
from itertools import islice
from operator import getitem

import numpy as np

from tracer.core.arrays import Quantity, entries, entrywise, shape
from tracer.core.expr import Expr, Named
from tracer.core.numbers import Scalar, decimal_places
from tracer.kinds.digits import Rule, Typed
from tracer.marking.answers import Answer
from tracer.marking.replay import WorkedStep
from tracer.marking.rounding.calculator import MOST_ENTRIES, Calculator, TooLargeError, choices_in
from tracer.marking.rounding.habits import Habits, Lanes, Mask, allowed

MOST_ROUTES = 8
ANY_LENGTH = Rule(digits=1)

_floats = entrywise(float)


class Reworking:
    """Steps are worked only as far as they are asked for."""

    def __init__(
        self, steps: Sequence[WorkedStep], answers: Mapping[str, Answer], rule: Rule, asked: Collection[str]
    ) -> None:
        """`asked` are the names of the values that a worksheet has blanks for."""
        self._steps, self._answers, self._rule, self._asked = steps, answers, rule, asked
        self._position = {step.id: i for i, step in enumerate(steps)}
        last = max((self._position.get(id, 0) for id in answers), default=0)
        numbers = [typed for answer in answers.values() for typed in answer.numbers]
        self.habits = Habits(allowed(rule, numbers), _routes(steps[: last + 1]))
        self._calculator = Calculator(self.habits, self._operand)
        self._results: dict[str, list[Lanes]] = {}
        self._carried: dict[str, tuple[Quantity, Lanes]] = {}
        self._by_entry: dict[int, Lanes] = {}  # by identity, for what a method renames or rearranges
        self._done = 0

    def results(self, id: str) -> list[Lanes]:
        """What a step gives by each route, with an entry in each row, before any rounding of the result itself."""
        self._work_to(self._position.get(id, -1))
        return [lanes.reshape(-1, self.habits.count) for lanes in self._results.get(id, [])]

    def carried(self) -> dict[str, Lanes]:
        """What the work goes on with after each step."""
        self._work_to(len(self._steps) - 1)
        return {id: lanes for id, (_, lanes) in self._carried.items()}

    def _work_to(self, position: int) -> None:
        with np.errstate(all="ignore"):  # a lane that divides by a rounded 0 has no value from there on
            for step in islice(self._steps, self._done, position + 1):
                self._done += 1
                try:
                    self._work(step)
                except (ValueError, OverflowError):  # it isn't for a calculator, and later steps take it as given
                    continue

    def _work(self, step: WorkedStep) -> None:
        moment, habits = step.moment, self.habits
        assert moment.working is not None, "a decision is no step here"
        workings = [each for each in (moment.working, *moment.routes) if shape(each.value) == shape(moment.value)]
        if not workings or shape(step.carried) != shape(moment.value):
            return
        results = self._results[step.id] = [_finite(self._calculator.result(each)) for each in workings]
        route = np.minimum(habits.takes(moment.name), len(results) - 1)
        own = results[0]
        for number, result in enumerate(results[1:MOST_ROUTES], start=1):
            own = np.where(route == number, result, own)
        is_quotient = np.array(list(map(self._calculator.is_quotient, workings)))[route]
        is_answer = habits.at_answers & (moment.name in self._asked)
        carried = habits.written(own, habits.at_steps | is_answer | is_quotient & habits.at_quotients)
        if moment.value != moment.working.value:  # the problem itself has it rounded
            results.append(carried := np.where(habits.copies, self._same(moment.value), carried))
        if step.is_typed:
            carried = self._after(self._answers[step.id], step.carried, own, carried)
        self._carried[step.id] = step.carried, carried
        for entry, lanes in zip(entries(step.carried), carried.reshape(-1, habits.count)):
            if type(entry) is not int:
                self._by_entry.setdefault(id(entry), lanes)

    def _after(self, answer: Answer, value: Quantity, own: Lanes, carried: Lanes) -> Lanes:
        """An answer goes on as it was typed or, where it is that lane's own value, with the digits behind it."""
        if answer.is_equation:
            return self._same(value)
        typed = self._same(value).reshape(-1, self.habits.count)
        is_own = written_as(answer.numbers, own.reshape(-1, self.habits.count), ANY_LENGTH)
        unseen = np.array([[float(slack)] for slack in answer.claim(self._rule).slack])  # a slip has further digits too
        behind = np.where(is_own, carried.reshape(is_own.shape), typed + unseen * self.habits.guesses(len(is_own)))
        return np.where(self.habits.copies, typed, behind).reshape(own.shape)

    def _operand(self, leaf: Expr) -> Lanes:
        if isinstance(leaf, Named) and leaf.id in self._carried:
            value, lanes = self._carried[leaf.id]
            if _entry(value, leaf.index) == leaf.value:
                return np.asarray(lanes[leaf.index])
        listed = list(islice(entries(leaf.value), MOST_ENTRIES + 1))
        if len(listed) > MOST_ENTRIES:
            raise TooLargeError
        return np.stack([self._keyed_in(x) for x in listed]).reshape(*shape(leaf.value), -1)

    def _keyed_in(self, x: Scalar) -> Lanes:
        """Most people copy the problem's own decimals in full. A third or a root is worked out, as any quotient is."""
        if type(x) is int:
            return self._same(x)
        if id(x) not in self._by_entry:
            is_rounded = decimal_places(x) is None or self.habits.takes("rounding the givens") > 0
            self._by_entry[id(x)] = self.habits.written(self._same(x), self.habits.at_quotients & is_rounded)
        return self._by_entry[id(x)]

    def _same(self, value: Quantity) -> Lanes:
        return np.repeat(np.array(_floats(value))[..., None], self.habits.count, axis=-1)


def _routes(steps: Sequence[WorkedStep]) -> dict[str, int]:
    """In how many ways each thing on the way to the last step can be worked. Steps of one name are worked alike."""
    routes = {"": 1}
    for step in steps[:-1]:
        ways = min(1 + len(step.moment.routes), MOST_ROUTES)
        routes[step.moment.name] = max(ways, routes.get(step.moment.name, 0))
    workings = (each for step in steps[:100] for each in (step.moment.working, *step.moment.routes) if each is not None)
    return routes | {choice: 2 for working in workings for choice in choices_in(working)}


def written_as(numbers: Sequence[Typed], lanes: Lanes, rule: Rule) -> Mask:
    """For each entry and lane, whether its value may be written as the typed number."""
    ends = [typed.stands_for(rule) for typed in numbers]
    low, high = np.array([[float(end) for end in pair] for pair in ends]).T[:, :, None]
    noise = np.where(low < high, 1e-10 * (high - low), 1e-10 * np.abs(low))
    return np.asarray((low - noise <= lanes) & (lanes <= high + noise))


def _finite(lanes: Lanes) -> Lanes:
    return np.where(np.abs(lanes) < 1e200, lanes, np.nan)


def _entry(value: Quantity, index: Sequence[int]) -> Quantity:
    try:
        return reduce(getitem, index, value)
    except (IndexError, TypeError):
        return None
