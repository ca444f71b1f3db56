"""Numbers on a student's calculator, and the arithmetic that several methods share."""

from decimal import Decimal
from fractions import Fraction

NOISE = Decimal("1e-20")


def _sum(a, b):
    """As a calculator does, it takes what is left of its own last digits for 0."""
    return a + b if abs(a + b) > NOISE * abs(a) else Decimal(0)


def _logarithm(x):
    if not x:
        raise ZeroDivisionError
    return x.ln()


def _operation(function, rounded_at=("operations",)):
    def method(self, *others):
        result = function(self.x, *(other.x if isinstance(other, N) else Decimal(str(other)) for other in others))
        habit = self.paper.habit.for_operation()
        return N(habit.shortened(result) if habit.at in rounded_at else result, self.paper)

    return method


def _function(function):
    return _operation(function, ("operations", "divisions"))


class N:
    """A number that is rounded by the habit of the paper that it is on."""

    def __init__(self, x, paper):
        self.x, self.paper = x if isinstance(x, Decimal) else Decimal(str(x)), paper

    __add__ = __radd__ = _operation(_sum)
    __mul__ = __rmul__ = _operation(lambda a, b: a * b)
    __sub__, __rsub__ = _operation(lambda a, b: _sum(a, -b)), _operation(lambda a, b: _sum(b, -a))
    __neg__, __abs__ = _operation(lambda a: -a, ()), _operation(abs, ())
    __truediv__, __rtruediv__ = _function(lambda a, b: a / b), _function(lambda a, b: b / a)
    sqrt, exp, ln = _function(Decimal.sqrt), _function(Decimal.exp), _function(_logarithm)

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
    """Some divide each entry, and some work out the factor first, as a book prints it, unless it rounds to 0."""
    is_factored = divisor.paper.by_rote and (factor := 1 / divisor).x
    return [factor * entry if is_factored else entry / divisor for entry in entries]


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
        chosen = usable[0] if rows[j][j].paper.by_rote else max(usable, key=lambda i: abs(float(rows[i][j])))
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
