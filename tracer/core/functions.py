"""The functions and constants that a typed formula may use."""

from collections.abc import Callable
from typing import NamedTuple

from tracer.core import expr
from tracer.core.expr import Expr
from tracer.core.on_demand import OnDemand


class Function(NamedTuple):
    apply: Callable[..., Expr]
    fits: Callable[[list[int]], bool] = lambda ranks: len(ranks) == 1  # a rank is 0 for a number, and 1 for a list
    takes: str = "one value, with a point in any decimal"
    example: str = "2.5"


def _of_a_list(apply: Callable[[Expr], Expr]) -> Function:
    return Function(apply, lambda ranks: ranks == [1], "one list", "x")


def _of_several(apply: Callable[..., Expr]) -> Function:
    return Function(apply, lambda ranks: ranks != [0], "a list, or two or more values", "0, x")


FUNCTIONS = {
    **{name: Function(getattr(expr, name)) for name in ("sqrt", "exp", "ln", "sigmoid", "floor", "ceil", "sin", "cos")},
    "log2": Function(lambda x: expr.log(x, 2)),
    "log10": Function(lambda x: expr.log(x, 10)),
    "abs": Function(abs),
    "min": _of_several(expr.minimum),
    "max": _of_several(expr.maximum),
    "sum": _of_a_list(Expr.sum),
    "mean": _of_a_list(lambda x: x.sum() / len(x)),
    "dot": Function(Expr.__matmul__, lambda ranks: ranks == [1, 1], "two lists", "x, y"),
}
CONSTANTS = OnDemand(["pi", "π"], lambda _: expr.pi())
