"""The cost of weights that are given, and its gradient there."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tracer.authoring import Expr, Kind, Run, Sheet, Value, number, total
from tracer.methods.shared import linear

VALUES = [
    Value("gradient_w", Kind.VECTOR, "the gradient of the cost in the weights"),
    Value("gradient_b", Kind.NUMBER, "the gradient of the cost in the bias"),
]


def gradient(
    sheet: Sheet, errors: Iterable[tuple[Expr, Expr]], size: int, scaled: Callable[[Expr], Expr] = lambda terms: terms
) -> None:
    """Each row comes with its error, and adds −error × row to the gradient, before the cost's own factor."""
    pairs = list(errors)
    sheet.let("gradient_w", -scaled(total(error * x for error, x in pairs)) if pairs else number((0,) * size))
    sheet.let("gradient_b", -scaled(total(error for error, _ in pairs)) if pairs else number(0))


def asking(usual: Callable[[Any], Sequence[str]], *leading: str) -> Callable[[Run], list[str]]:
    """Where the weights are given, their cost and its gradient are asked in place of the training."""

    def asked(run: Run) -> list[str]:
        if "gradient_w" not in run:
            return linear.asking(usual)(run)
        of_queries = [
            id for id in linear.asking(usual)(run) if id.startswith(("query", "confusion", "accuracy", "test"))
        ]
        return [*leading, "gradient_w", *["gradient_b"] * run.options.bias, *of_queries]

    return asked
