"""Works an expression as a person with a calculator would, in every habit at once."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce

import numpy as np

from tracer.core.arrays import entries, quantity, shape
from tracer.core.asides import Aside, Conditional, Stated, unstated
from tracer.core.expr import COMPARISONS, Expr
from tracer.core.numbers import Rational
from tracer.marking.rounding.habits import Habits, Lanes

MOST_ENTRIES = 150  # nobody works on more by hand
MOST_OUTCOMES = 8  # of one formula's conditions, among the habits

_FUNCTIONS: dict[str, Callable[..., Lanes]] = {
    "divide": np.divide,
    "power": np.power,
    "root": lambda x, index: np.power(x, 1 / index),
    "sqrt": lambda x: np.sqrt(np.maximum(x, 0)),
    "exp": np.exp,
    "ln": np.log,
    "tanh": np.tanh,
    "sin": np.sin,
    "cos": np.cos,
}


def _comparison(relation: Callable[[Lanes, int], Lanes]) -> Callable[[Lanes, Lanes], Lanes]:
    return lambda a, b: relation(np.where(np.isclose(a, b, rtol=1e-12, atol=0), 0, a - b), 0) * 1.0


_PICKS: dict[str, Callable[..., Lanes]] = {
    "negate": np.negative,
    "abs": np.abs,
    "max": lambda *terms: reduce(np.maximum, terms),
    "min": lambda *terms: reduce(np.minimum, terms),
    "step": lambda x, threshold: (x > threshold) * 1.0,
    "where": lambda x, present: np.where(present, x, 0),
    "sgn": np.sign,
    "count": lambda *terms: np.count_nonzero(terms, axis=0) * 1.0,
    "argmax": lambda *terms: np.argmax(terms, axis=0) + 1.0,
    "argmin": lambda *terms: np.argmin(terms, axis=0) + 1.0,
    **{sign: _comparison(relation) for sign, relation in COMPARISONS.items()},
}
_QUOTIENTS = {*_FUNCTIONS, "log", "sigmoid", "norm"}


class TooLargeError(ValueError):
    pass


class Calculator:
    def __init__(self, habits: Habits, operand: Callable[[Expr], Lanes]) -> None:
        self._habits, self._operand = habits, operand
        self._known: dict[int, tuple[Expr, Lanes]] = {}

    def written(self, expr: Expr) -> Lanes:
        """As it goes into the next operation. A part that is used twice is rounded once."""
        if id(expr) not in self._known:
            result = self.result(expr)
            is_new = expr.args and expr.op not in ("stack", "transpose", *_PICKS)
            self._known[id(expr)] = expr, self._kept(result, self.is_quotient(expr)) if is_new else result
        return self._known[id(expr)][1]

    def result(self, expr: Expr) -> Lanes:
        """Before it is itself rounded."""
        if isinstance(expr, Aside):
            return np.asarray(self.written(expr.working)[expr.index])
        if isinstance(expr, Stated):
            for aside in expr.asides:  # in their order, as a long chain of them would be too deep to follow back
                self.written(aside.working)
            result = self.result(expr.plain)
            return self._as_chosen(expr, result) if isinstance(expr, Conditional) and expr.conditions else result
        if not expr.args:
            return self._operand(expr)
        if expr.op in ("floor", "ceil"):  # nobody rounds a number before they take its whole part
            whole = np.floor if expr.op == "floor" else np.ceil
            return whole(np.round(self.result(expr.args[0]), 9))
        operands = [self.written(arg) for arg in expr.args]
        match expr.op, operands:
            case "stack", parts:
                return np.stack(parts)
            case "transpose", [matrix]:
                return matrix.swapaxes(0, 1)
            case "sum", [terms]:
                return self._total(terms)
            case "norm", [vector]:
                return np.sqrt(self._kept(self._total(self._kept(vector * vector))))
            case "outer", [left, right]:
                return left[:, None] * right
            case "matmul", [left, right]:
                return self._total(self._kept(_products(left, right)))
        return self._entrywise(expr, _aligned(operands))

    def _as_chosen(self, expr: Conditional, result: Lanes) -> Lanes:
        """A habit whose rounding tips a condition goes on with the other side."""
        holding = [self.written(condition) != 0 for condition in expr.conditions]
        outcomes = np.vstack([each.reshape(-1, self._habits.count) for each in holding])
        true = [[bool(x)] for condition in expr.conditions for x in entries(condition.value)]
        waiting = (outcomes != true).any(axis=0)
        for _ in range(MOST_OUTCOMES):
            if not waiting.any():
                break
            lane = waiting.argmax()
            alike = (outcomes == outcomes[:, [lane]]).all(axis=0)
            other = expr.otherwise([quantity(each[..., lane].astype(int).tolist()) for each in holding])
            if other is not None and shape(other.value) == shape(expr.value):
                result = np.where(alike, self.result(other), result)
            waiting &= ~alike
        return result

    @staticmethod
    def is_quotient(expr: Expr) -> bool:
        """Whether it takes a calculator even for one who adds and multiplies in full."""
        expr = unstated(expr)
        return expr.op in _QUOTIENTS and not (expr.op == "power" and type(expr.args[1].value) is int)

    def _entrywise(self, expr: Expr, operands: list[Lanes]) -> Lanes:
        match expr.op, operands:
            case "total", terms if _has_subtotals(expr):
                parts = [part for arg in expr.args for part in (arg.args if arg.op == "total" else [arg])]
                running = self._total(_aligned([*map(self.written, parts)]))
                return np.where(self._habits.takes("regrouping"), running, self._total(terms))
            case "add" | "total", terms:
                return self._total(terms)
            case "subtract", [a, b]:
                return self._total([a, -b])
            case "multiply", [a, b] if expr.args[0].op == "multiply":
                first, second, last = _aligned([*map(self.written, (*expr.args[0].args, expr.args[1]))])
                return np.where(self._habits.takes("regrouping"), first * self._kept(second * last), a * b)
            case "multiply", [a, b]:
                return a * b
            case "product", factors:
                return reduce(lambda so_far, factor: self._kept(so_far * factor), factors)
            case "log", [x, base]:
                spelled_out = self._kept(np.log(x), True) / self._kept(np.log(base), True)
                return np.where(self._habits.takes("one key"), np.log(x) / np.log(base), spelled_out)
            case "sigmoid", [x]:
                spelled_out = 1 / self._kept(1 + self._kept(np.exp(-x), True))
                return np.where(self._habits.takes("one key"), 1 / (1 + np.exp(-x)), spelled_out)
        return (_FUNCTIONS.get(expr.op) or _PICKS[expr.op])(*operands)

    def _total(self, terms: Iterable[Lanes]) -> Lanes:
        first, *others = terms
        for count, term in enumerate(others):
            exact = (self._kept(first) if count else first) + term
            first = np.where(np.abs(exact) < 1e-12 * np.abs(term), 0, exact)  # what floats leave of a 0
        return first

    def _kept(self, x: Lanes, is_quotient: bool = False) -> Lanes:
        return self._habits.kept(x, is_quotient)


def choices_in(expr: Expr) -> Iterator[str]:
    """What people do in either of two ways, besides a method's own routes."""
    if expr.op in ("log", "sigmoid"):
        yield "one key"  # or the function is spelled out
    elif (expr.op == "multiply" and expr.args[0].op == "multiply") or _has_subtotals(expr):
        yield "regrouping"  # in ηex, either product may come first, and a sum of sums may be one running total
    elif not expr.args and any(type(x) is Rational and 100 % x.denominator for x in entries(expr.value)):
        yield "rounding the givens"
    for part in (*expr.args, *(aside.working for aside in (expr.asides if isinstance(expr, Stated) else ()))):
        yield from choices_in(part)


def _has_subtotals(expr: Expr) -> bool:
    return expr.op == "total" and any(arg.op == "total" for arg in expr.args)


def _aligned(operands: list[Lanes]) -> list[Lanes]:
    """The smaller operands are repeated along each row of the largest."""
    most = max(x.ndim for x in operands)
    return [x.reshape(*x.shape[:-1], *[1] * (most - x.ndim), -1) for x in operands]


def _products(left: Lanes, right: Lanes) -> Lanes:
    """The terms of a matrix product, which are to be added along the first axis."""
    if left[..., 0].size * right[0, ..., 0].size > 8 * MOST_ENTRIES:
        raise TooLargeError
    columns = left.swapaxes(0, -2)
    if left.ndim == right.ndim == 3:
        return columns[:, :, None] * right[:, None]
    return np.multiply(*_aligned([columns, right]))
