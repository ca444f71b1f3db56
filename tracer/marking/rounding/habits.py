"""The ways in which people round as they work. All are followed at once, each in one lane of a numpy array."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Literal, NamedTuple, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from tracer.kinds.digits import USUAL, Rule, Typed

Lanes: TypeAlias = NDArray[np.float64]  # a number, a vector or a matrix, with one more axis at the end for the lanes
Mask: TypeAlias = NDArray[np.bool_]
Counts: TypeAlias = NDArray[np.int64]
# What is rounded: every result; each that has a name; those of divisions and functions; or only the answers.
Where: TypeAlias = Literal["operations", "steps", "quotients", "answers"]

CHANGING = 48  # lanes that take up another habit at every operation
UNSEEN = 16  # lanes that round nothing, and guess at the digits behind a slip
MOST_METHODS = 96  # combinations of routes that each steady habit is tried with

_POWERS = 10.0 ** np.r_[0:250, -250:0]  # of ten, by their exponent: to look one up is twenty times as quick
_ADDED = np.array([0.5, 0]) + 1e-6  # before the floor, to round or to cut. A float's noise decides no tie.


class Habit(NamedTuple):
    digits: int
    significant: bool = False  # or else decimals
    cuts: bool = False
    where: Where = "steps"
    copies: bool = True  # it goes on from an answer as written, and not from the digits behind it


EXACT = Habit(15, significant=True, copies=False)
TOO_COARSE = (Habit(0), Habit(1), Habit(2), Habit(1, significant=True), Habit(2, significant=True))


def allowed(rule: Rule, numbers: Sequence[Typed]) -> list[Habit]:
    """The habits that a student may have had who wrote these numbers."""
    finest = max((typed.significant for typed in numbers), default=0)
    fewest = max(rule.digits, USUAL)
    counts = range(fewest, max(fewest + 1, min(finest, 6)) + 1)
    sizes = [*product(counts, (True, False) if rule.is_usual else (True,), (False,) if rule.strict else (False, True))]
    sizes += [(2, False, False)] if rule.is_usual and all((typed.places or 0) <= 2 for typed in numbers) else []
    return [
        EXACT,
        *(Habit(*size, where, copies) for size in sizes for where in get_args(Where) for copies in (True, False)),
    ]


class Habits:
    """The lanes: each allowed habit by each choice of routes; the too coarse; the unseen; the changing."""

    def __init__(self, steady: Sequence[Habit], routes: Mapping[str, int]) -> None:
        """`routes` says in how many ways each thing can be worked."""
        self._chance = np.random.RandomState(0)  # whose draws numpy promises never to change
        if math.prod(routes.values()) <= MOST_METHODS:
            methods = np.array(list(product(*map(range, routes.values()))))
        else:
            methods = self._chance.randint(list(routes.values()), size=(MOST_METHODS, len(routes)))
            methods[:3] = np.minimum([[0], [1], [2]], np.array(list(routes.values())) - 1)
        others = self._chance.randint(list(routes.values()), size=(CHANGING, len(routes)))
        chosen = np.vstack([np.tile(methods, (len(steady), 1)), methods[[0] * (len(TOO_COARSE) + UNSEEN)], others])
        self._routes = dict(zip(routes, chosen.T))

        fewest = min(habit.digits for habit in steady if habit.digits >= USUAL)
        self._mixed = np.array([habit[:3] for habit in steady if habit.digits <= fewest + 1]).T
        habits = [
            *steady,
            *TOO_COARSE,
            EXACT,
            *(Habit(0, where="operations", copies=copies) for copies in (True, False)),
        ]
        lanes = [len(methods)] * len(steady) + [1] * len(TOO_COARSE) + [UNSEEN] + [CHANGING // 2] * 2
        self.digits, self.significant, cuts, where, self.copies = (np.repeat(x, lanes) for x in zip(*habits))
        self.count = sum(lanes)
        self._manner, self._unchanged = np.array([self.digits, self.significant, cuts]), 0
        self.steady = slice(0, len(steady) * len(methods))
        self.coarse = slice(self.steady.stop, -CHANGING - UNSEEN)
        self.unseen = slice(self.coarse.stop, -CHANGING)
        self.changing = slice(-CHANGING, None)
        self.at_operations = where == "operations"
        self.at_steps = np.isin(where, ("operations", "steps"))
        self.at_quotients = np.isin(where, ("operations", "quotients"))
        self.at_answers = self.copies | (where == "answers")

    def takes(self, name: str) -> Counts:
        """Each lane's route for this thing, counted from 0."""
        return np.asarray(self._routes[name if name in self._routes else ""])

    def guesses(self, count: int) -> Lanes:
        """For so many numbers: −1 or 1 in the lanes that guess at unseen digits or change, and 0 in the others."""
        self._change()
        found = np.zeros((count, self.count))
        found[:, self.unseen.start :] = self._chance.choice([-1, 1], (count, UNSEEN + CHANGING))
        return found

    def kept(self, x: Lanes, is_quotient: bool) -> Lanes:
        """The result of one operation, as it goes into the next."""
        if (x.astype(np.int8) == x).all():  # half of them are small whole numbers, which no such habit changes
            self._unchanged += 1
            return x
        return self.written(x, self.at_quotients if is_quotient else self.at_operations)

    def _change(self) -> None:
        """Draws the changing lanes' habits for every operation since the last time. Only the latest has any effect."""
        if self._unchanged:
            drawn = self._chance.randint(self._mixed.shape[1], size=self._unchanged * CHANGING)
            self._manner[:, self.changing], self._unchanged = self._mixed.take(drawn[self.changing], 1), 0

    def written_in(self, some: slice, x: Lanes) -> Lanes:
        """Just these lanes, rounded or cut off."""
        self._unchanged += 1
        if some is self.changing:
            self._change()
        return _written(x[..., some], *self._manner[:, some])

    def written(self, x: Lanes, where: Mask) -> Lanes:
        """Rounded or cut off in these lanes, and as it is in the others."""
        self._unchanged += 1
        self._change()
        lanes, found = where.nonzero()[0], x.astype(float)  # most steps are rounded in only a quarter of them
        found.T[lanes] = _written(x.take(lanes, -1), *self._manner.take(lanes, 1)).T
        return found


def _written(x: Lanes, digits: Counts, significant: Counts, cuts: Counts) -> Lanes:
    size = np.abs(x)
    exponent = np.log10(size, out=np.zeros(size.shape), where=(significant > 0) & (size > 1e-200) & (size < 1e200))
    scale = _POWERS.take(digits - significant - np.floor(exponent + 1e-12).astype(int))
    return np.asarray(np.copysign(np.floor(size * scale + _ADDED.take(cuts)) / scale, x))
