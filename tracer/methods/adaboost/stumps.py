"""Stumps: those that a problem gives, and the best one for some weights."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any

from tracer.authoring import Dataset, Event, Expr, InputError, Sheet, number, option, stack, total
from tracer.core.arrays import Vector
from tracer.core.errors import located, quoted, suggestion
from tracer.core.numbers import Scalar, add
from tracer.core.parser import parse_number
from tracer.methods.adaboost.options import BoostOptions
from tracer.methods.shared.conditions import Cell, Column, Condition, columns_of, let_threshold, midpoint

_SPELLINGS = {"<=": "≤", ">=": "≥", "!=": "≠", "==": "="}
_STUMP = re.compile(r"(.+?)(<=|>=|!=|==|[≤≥≠<>=])(.+)", re.DOTALL)


@dataclass(frozen=True)
class StumpsGiven(Event):
    conditions: tuple[Mapping[str, Any], ...]


@dataclass(frozen=True)
class StumpsTried(Event):
    """Of one feature, or the given ones. Each has the side that makes its error the less."""

    conditions: tuple[Mapping[str, Any], ...]
    signs: tuple[int, ...]
    errors: Expr


@dataclass(frozen=True)
class Stump:
    column: Column
    condition: Condition
    sign: int = 1  # what it says where the condition holds

    def says(self, cell: Cell) -> int:
        return self.sign if self.condition.holds(cell) else -self.sign

    def misses(self, y: Sequence[int]) -> tuple[int, ...]:
        """The rows that it misclassifies, from 1."""
        return tuple(row for row, (cell, true) in enumerate(zip(self.column.cells, y), 1) if self.says(cell) != true)

    def error(self, y: Sequence[int], weights: Expr) -> Expr:
        return total(weights[row - 1] for row in self.misses(y))


class Learner:
    """The weak learner, which gives a stump for each round."""

    def __init__(self, sheet: Sheet, data: Dataset, options: BoostOptions) -> None:
        self._sheet, self._data, self._options = sheet, data, options
        self.y = [sample.y.value for sample in data.samples()]
        columns = columns_of(data, options)
        self.given = [_read(text, columns) for text in options.stumps or ()]
        self._conditions = {} if self.given else {c.number: found for c in columns if (found := conditions_on(c))}
        self._columns = [column for column in columns if column.number in self._conditions]
        if self.given:
            sheet.emit(StumpsGiven(tuple(stump.condition.facts for stump in self.given)))
        elif not self._columns:
            raise InputError("every row has the same features, so no stump can part them. Add other rows.", "[data]")
        elif constant := [column.number for column in columns if column.number not in self._conditions]:
            sheet.note("constant-feature", features=constant)

    def stump(self, round: int, weights: Expr) -> Stump:
        if self._options.is_in_order:
            return self.given[round - 1]
        return self._best_given(weights) if self.given else self._fitted(weights)

    def _best_given(self, weights: Expr) -> Stump:
        sheet = self._sheet
        errors = self._tried(self.given, stack(stump.error(self.y, weights) for stump in self.given))
        tied = least(errors)
        self._note_tie([self.given[i] for i in tied])
        return self.given[sheet.decide("stump", tied[0] + 1) - 1]

    def _fitted(self, weights: Expr) -> Stump:
        sheet, best, lows = self._sheet, {}, []
        for column in self._columns:
            with sheet.at(feature=column.number):
                stumps, sums = zip(*self._candidates(column, weights.value))
                one_by_one = (stump.error(self.y, weights) for stump in stumps)  # slow, but it shows what was rounded
                errors = self._tried(stumps, stack(one_by_one) if sheet.wants("candidates") else number(sums))
            best[column.name] = {i: stumps[i] for i in least(errors)}
            lows.append(min(errors, key=float))
        tied = [self._columns[i].name for i in least(lows)]
        self._note_tie([stump for name in tied for stump in best[name].values()])

        name = sheet.decide("feature", tied[0])
        return self._settled(best.get(name, best[tied[0]]), weights)

    def _settled(self, tied: Mapping[int, Stump], weights: Expr) -> Stump:
        """The first of one feature's best stumps, once its threshold or word, and its class, are on the sheet."""
        sheet, first = self._sheet, min(tied)
        stump = tied.get(sheet.decide("best", first + 1) - 1, tied[first])
        column, condition = stump.column, stump.condition
        if not column.words:
            equals = [condition, *(other.condition for other in tied.values() if other is not stump)]
            condition = replace(condition, threshold=let_threshold(sheet, equals, self._options))
        elif column.words[2:]:
            condition = replace(condition, words=(sheet.decide("word", condition.words[0]),))
        sign = min((1, -1), key=lambda sign: Stump(column, condition, sign).error(self.y, weights))
        label = sheet.decide("class", self._data.class_of(sign > 0))
        return Stump(column, condition, 1 if label == self._data.positive else -1)

    def _candidates(self, column: Column, weights: Vector) -> list[tuple[Stump, Scalar]]:
        """Each with the side that errs less, and its error. Running sums find them all in one pass."""
        mass: dict[tuple[Cell, int], Scalar] = defaultdict(int)
        for cell, y, weight in zip(column.cells, self.y, weights):
            mass[cell, y] = add(mass[cell, y], weight)
        values = column.values(range(len(weights)))
        pos, neg = (_sides([mass[value, y] for value in values], bool(column.words)) for y in (1, -1))
        found = []
        for condition, (pos_in, pos_out), (neg_in, neg_out) in zip(self._conditions[column.number], pos, neg):
            errors = {1: add(neg_in, pos_out), -1: add(pos_in, neg_out)}
            sign = 1 if errors[1] <= errors[-1] else -1
            found.append((Stump(column, condition, sign), errors[sign]))
        return found

    def _tried(self, stumps: Sequence[Stump], errors: Expr) -> Vector:
        listed = self._sheet.let("candidates", errors)
        self._sheet.emit(StumpsTried(tuple(s.condition.facts for s in stumps), tuple(s.sign for s in stumps), listed))
        return tuple(listed.value)

    def _note_tie(self, tied: Sequence[Stump]) -> None:
        if tied[1:]:
            self._sheet.note("stump-tie", conditions=[stump.condition.facts for stump in tied])


def least(errors: Sequence[Scalar]) -> list[int]:
    """The positions of the least error. Weights can be tiny, so only the ratio of two errors tells if they tie."""
    lowest = min(errors, key=float)
    return [i for i, error in enumerate(errors) if math.isclose(error, lowest, rel_tol=1e-9)]


def _sides(masses: Sequence[Scalar], are_words: bool) -> list[tuple[Scalar, Scalar]]:
    """The weight within each condition, and outside it. Nothing is subtracted, as that would lose tiny weights."""
    up_to = [0, *accumulate(masses, add)]
    beyond = [*reversed([*accumulate(reversed(masses), add)]), 0]
    if are_words:
        return [(mass, add(up_to[i], beyond[i + 1])) for i, mass in enumerate(masses)]
    return list(zip(up_to[1:], beyond[1:]))


def conditions_on(column: Column) -> list[Condition]:
    """Of two words, the second would only part the rows as the first does."""
    values = column.values(range(len(column.cells)))
    if column.words:
        return [Condition(column.number, "=", words=(word,)) for word in (values if values[2:] else values[:-1])]
    return [Condition(column.number, "≤", midpoint(low, high)) for low, high in pairwise(values)]


def _read(text: str, columns: Sequence[Column]) -> Stump:
    with located(option("stumps"), quoted(text)):
        if not (found := _STUMP.fullmatch(text.strip())):
            raise InputError('this is no condition. Write one such as "x1 <= 2.5" or "Wind = Weak".')
        name, relation, operand = (part.strip() for part in found.groups())
        column, relation = _column(name, columns), _SPELLINGS.get(relation, relation)
        if bool(column.words) != (relation in "=≠"):
            mend = "Use = or !=." if column.words else "Use <, <=, > or >=, or list it in `categorical`."
            raise InputError(f"{quoted(column.name)} holds {'words' if column.words else 'numbers'}. {mend}")
        if not column.words:
            return Stump(column, Condition(column.number, relation, number(parse_number(operand))))
        if (word := column.read(operand)) not in column.words:
            raise InputError(f"no row has {quoted(operand)} there. {suggestion(operand, column.words)}")
        return Stump(column, Condition(column.number, relation, words=(word,)))


def _column(name: str, columns: Sequence[Column]) -> Column:
    """By its name, or by its symbol."""
    known = {f"{letter}{column.number}": column for column in columns for letter in ("x", "v", "z", "x_")}
    known |= {"x": columns[0]} if len(columns) == 1 else {}
    known |= {column.name.casefold(): column for column in columns} | {column.name: column for column in columns}
    if column := known.get(name) or known.get(name.casefold()):
        return column
    raise InputError(f"there is no feature {quoted(name)}. {suggestion(name, (column.name for column in columns))}")
