"""Numbers that are rounded or cut off after every operation."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import product
from typing import NamedTuple


class Habit(NamedTuple):
    digits: int
    significant: bool
    cuts: bool
    by_rote: bool = False  # works out a factor first, takes pivots in their order, and scores through the multipliers

    def __call__(self, x):
        """The calculator has more digits than it shows, so that 1/3 × 3 is no less than 1 on its own."""
        x = Decimal(f"{x:.20e}")
        if not x:
            return Decimal(0)
        places = self.digits - 1 - x.adjusted() if self.significant else self.digits
        return x.quantize(Decimal(1).scaleb(-places), ROUND_DOWN if self.cuts else ROUND_HALF_UP) + 0


HABITS = [Habit(*each) for each in product((3, 4), *[(False, True)] * 3)]
CAREFUL = Habit(19, significant=True, cuts=False)


def _operation(function):
    def method(self, *others):
        operands = (other.x if isinstance(other, N) else Decimal(str(other)) for other in others)
        return N(self.habit(function(self.x, *operands)), self.habit)

    return method


class N:
    def __init__(self, x, habit):
        self.x, self.habit = Decimal(str(x)), habit

    __add__ = __radd__ = _operation(lambda a, b: a + b)
    __mul__ = __rmul__ = _operation(lambda a, b: a * b)
    __sub__, __rsub__ = _operation(lambda a, b: a - b), _operation(lambda a, b: b - a)
    __truediv__, __rtruediv__ = _operation(lambda a, b: a / b), _operation(lambda a, b: b / a)
    __neg__, __abs__ = _operation(lambda a: -a), _operation(abs)
    sqrt, exp, ln = _operation(Decimal.sqrt), _operation(Decimal.exp), _operation(Decimal.ln)

    def __float__(self):
        return float(self.x)


def total(terms):
    first, *others = terms
    return sum(others, first)


def dot(u, v):
    return total([a * b for a, b in zip(u, v, strict=True)])


def sigmoid(x):
    return 1 / (1 + (-x).exp())


def over(entries, divisor):
    """Some divide each entry, and some work out the factor first, as a book prints it."""
    return [1 / divisor * entry if divisor.habit.by_rote else entry / divisor for entry in entries]


def inverse(matrix):
    """Of a 2 × 2 matrix."""
    (a, b), (c, d) = matrix
    determinant = a * d - b * c
    return [over([d, -b], determinant), over([-c, a], determinant)]


def solve(matrix, sides):
    """By elimination, and then substitution. Dividing by what rounding left of a 0 isn't sound, so nobody does."""
    rows = [[*row, side] for row, side in zip(matrix, sides)]
    exact = [[Fraction(entry.x) for entry in row] for row in rows]
    for j in range(len(rows)):
        usable = [i for i in range(j, len(rows)) if rows[i][j].x and exact[i][j]]
        if not usable:
            raise ZeroDivisionError
        chosen = usable[0] if rows[j][j].habit.by_rote else max(usable, key=lambda i: abs(float(rows[i][j])))
        for system in (rows, exact):
            system.insert(j, system.pop(chosen))
            for i in range(j + 1, len(system)):
                factor = system[i][j] / system[j][j]
                system[i] = [entry - factor * above for entry, above in zip(system[i], system[j])]
    found = []
    for j in reversed(range(len(rows))):
        rest = rows[j][-1] - dot(rows[j][j + 1 : -1], found) if found else rows[j][-1]
        found.insert(0, rest / rows[j][j])
    return found
