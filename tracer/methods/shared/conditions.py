"""Conditions on one feature, such as x₂ ≤ 2.5 or Wind = Weak, by which trees and stumps send a row on its way."""

import operator
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from tracer.authoring import Dataset, Expr, InputError, Moment, Options, Sheet, number, option
from tracer.core.errors import quoted
from tracer.core.expr import Place
from tracer.core.numbers import Scalar, decimal_places, round_half_up, same
from tracer.methods.shared.reading import check_features

Cell = Any  # a number or a word

_RELATIONS = {"≤": operator.le, "<": operator.lt, ">": operator.gt, "≥": operator.ge}


class WordOptions(Options):
    categorical: list[str] = Field([], description="Features whose numbers only name categories, and count as words.")


@dataclass(frozen=True)
class Condition:
    """A comparison with a threshold; or being (=) or not being (≠) one of some words."""

    feature: int  # from 1
    relation: str
    threshold: Expr | None = None
    words: tuple[str, ...] = ()

    def holds(self, cell: Cell) -> bool:
        if self.threshold is None:
            return (cell in self.words) == (self.relation == "=")
        return bool(_RELATIONS[self.relation](cell, self.threshold.value))

    @property
    def facts(self) -> dict[str, Any]:
        """As an event or a note holds it."""
        return dict(vars(self))


@dataclass(frozen=True)
class Column:
    """One feature, over all the rows."""

    number: int
    name: str
    cells: tuple[Cell, ...]
    words: tuple[str, ...] = ()  # in order of appearance; none for a feature of numbers

    def values(self, rows: Iterable[int]) -> list[Cell]:
        """The different values in these rows: words in their order, and numbers from the least."""
        present = {self.cells[row] for row in rows}
        return [word for word in self.words if word in present] if self.words else sorted(present)

    def read(self, cell: Cell) -> Cell:
        """A query's cell, spelled as the rows spell it."""
        if not self.words:
            return cell
        word = _as_word(cell)
        return word if word in self.words else next((w for w in self.words if w.casefold() == word.casefold()), word)


def columns_of(data: Dataset, options: WordOptions) -> list[Column]:
    """A feature with any word in it is one of words throughout, as in 0, 1 and "2 or more"."""
    check_features(options.categorical, data, "categorical")
    columns = []
    for j, (name, cells) in enumerate(zip(data.features, zip(*(x.value for x in data.rows))), start=1):
        if name in options.categorical or any(isinstance(cell, str) for cell in cells):
            words = tuple(map(_as_word, cells))
            columns.append(Column(j, name, words, tuple(dict.fromkeys(words))))
            continue
        for count, query in enumerate(data.queries, start=1):
            if isinstance(word := query.value[j - 1], str):
                fault = f"{quoted(word)} is a word, but the rows have numbers here."
                raise InputError(f"{fault} Write a number.", f"query {count}", name)
        columns.append(Column(j, name, cells))
    return columns


def feature_names(data: Dataset) -> Sequence[str]:
    """The features that a method sees have the table's names, unless they were made from them."""
    return [f"mapped feature {j}" for j in range(1, len(data.mapping) + 1)] or data.features


def feature_named(names: Iterable[str], at: Place) -> dict[str, str]:
    name = dict(enumerate(names, start=1)).get(at.get("feature", 0))
    return {"feature": name} if name else {}


def _as_word(cell: Cell) -> str:
    return f"{float(cell):.12g}" if not isinstance(cell, str) and decimal_places(cell) else str(cell)


def midpoint(low: Scalar, high: Scalar) -> Expr:
    return (number(low) + high) / 2


def let_threshold(sheet: Sheet, tied: Sequence[Condition], options: Options) -> Expr:
    """Name the first of these equally good midpoints. The others are its routes."""
    first, *rest = [condition.threshold for condition in tied if condition.threshold is not None]
    low, high = first.args[0].args
    if options.round_steps is not None and not low <= round_half_up(first.value, options.round_steps) < high:
        fault = f"rounding would move the threshold {float(first):g} past a row."
        raise InputError(f"{fault} Keep more decimals.", option("round_steps"))
    return sheet.let("threshold", first, routes=lambda: rest)


def best_of(scores: Collection[Scalar]) -> list[int]:
    """The positions of the greatest score, and of any that tie with it."""
    greatest = max(scores, key=float)
    return [position for position, score in enumerate(scores) if same(score, greatest)]


def others(equals: Callable[[Moment], Iterable[Any]]) -> Callable[[Moment], list[Any]]:
    """A decision's alternatives, from a function that lists all the best choices."""
    return lambda moment: [choice for choice in equals(moment) if choice != moment.value]
