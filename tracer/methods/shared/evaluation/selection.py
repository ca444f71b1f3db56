"""Choosing among the listed values of an option, by cross-validation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field

from tracer.authoring import Count, Event, Expr, InputError, Kind, Options, Sheet, Value, number, option, stack
from tracer.core.errors import counted
from tracer.core.expr import Named
from tracer.core.numbers import Scalar

T = TypeVar("T")
S = TypeVar("S", bound=Scalar)

MOST_CHOICES = 30
MOST_ROWS = 500

OneOrMore = Annotated[
    list[T],
    Field(min_length=1, max_length=MOST_CHOICES),
    BeforeValidator(lambda given: given if isinstance(given, list) else [given]),
]


class FoldOptions(Options):
    folds: Annotated[Count, Field(ge=2)] | None = Field(
        None,
        description="For a list of values: how many consecutive blocks are held out in turn. Single rows if unset.",
    )

    def _idle_folds(self, name: str, choices: Sequence[object] | None) -> dict[str, str]:
        return {} if choices and choices[1:] else {"folds": f"unless `{name}` lists several values to choose from"}


@dataclass(frozen=True)
class CrossValidated(Event):
    choices: tuple[Named, ...]
    folds: tuple[tuple[int, ...], ...]
    errors: Expr
    best: int  # its place in the list


def values(name: str, error: str) -> list[Value]:
    return [
        Value(
            "choiceN.fold_errors", Kind.VECTOR, f"for the Nth listed {name}, the total {error} on each held-out block"
        ),
        Value("cv_errors", Kind.VECTOR, f"for each listed {name}, the mean {error} over all held-out rows"),
    ]


def blocks(rows: int, folds: int | None) -> list[range]:
    """Consecutive blocks of row indices. Where they can't be of one size, the first ones are a row longer."""
    count = folds or rows
    if not 2 <= count <= rows:
        fault = f"{counted(rows, 'row')} can't be split into {max(count, 2)} blocks for cross-validation."
        raise InputError(f"{fault} Add rows, use fewer folds, or give one value in place of a list.", option("folds"))
    size, longer = divmod(rows, count)
    edges = [fold * size + min(fold, longer) for fold in range(count + 1)]
    return [range(start, end) for start, end in pairwise(edges)]


def choose(
    sheet: Sheet, name: str, choices: Sequence[S], rows: int, folds: int | None, error: Callable[[S, range], Any]
) -> S:
    """The choice with the least mean error, the first of equals. `error` trains without a block, and tests on it."""
    if len(choices) == 1:
        return choices[0]
    if rows > MOST_ROWS:
        raise InputError(f"cross-validation takes up to {MOST_ROWS} rows. Give one value, or fewer rows.", option(name))
    held_out = blocks(rows, folds)
    totals = []
    for count, choice in enumerate(choices, start=1):
        fold_errors = []
        for fold, block in enumerate(held_out, start=1):
            fold_errors.append(error(choice, block))
            sheet.progress((count - 1) * len(held_out) + fold, len(choices) * len(held_out))
        with sheet.at(choice=count):
            totals.append(sheet.let("fold_errors", number(tuple(fold_errors))).sum())
    errors = sheet.let("cv_errors", stack(each / rows for each in totals))
    best: int = errors.value.index(min(errors.value))
    numbered = tuple(tuple(i + 1 for i in block) for block in held_out)
    sheet.emit(CrossValidated(tuple(Named(name, choice) for choice in choices), numbered, errors, best + 1))
    return choices[best]
