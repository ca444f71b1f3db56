"""Answers that are written as a condition, such as "humidity <= 85". Any that parts the rows alike is right."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tracer.authoring import Claim, Equivalent, InputError, Moment, Run, number
from tracer.core.arrays import Quantity
from tracer.core.errors import quoted
from tracer.kinds import Asked
from tracer.kinds.digits import Typed
from tracer.kinds.features import feature_for
from tracer.kinds.quantities import Number
from tracer.kinds.spelling import read_number, tidy
from tracer.kinds.words import Word, read_word
from tracer.methods.shared.claims import rounds_to
from tracer.methods.shared.conditions import Cell, Column, Condition, midpoint

_RELATIONS = {"<=": "≤", "=<": "≤", "⩽": "≤", "≦": "≤", r"\leq": "≤", r"\le": "≤", "==": "=", "!=": "≠"}
_RELATIONS |= {">=": "≥", "⩾": "≥", "≧": "≥", r"\geq": "≥", r"\ge": "≥"} | {sign: sign for sign in "≤≥<>=≠"}
_CONDITION = re.compile(rf"([^<>=≤≥]*?)\s*({'|'.join(map(re.escape, _RELATIONS))})\s*([^<>=≤≥]+?)\??")


class BestSplits(NamedTuple):
    """Of one feature, at one step."""

    column: Column
    cells: Sequence[Cell]  # of the rows that are to be parted
    conditions: Iterable[Condition]  # a branch of any split that is as good as the one that is taken


class Split(Word):
    """A feature, alone or with the condition on it."""

    name = "WORD"

    def __init__(self, best: Callable[[Moment, str], BestSplits]) -> None:
        self._best = best

    def read(self, text: str, asked: Asked) -> Quantity:
        """A condition that parts the rows otherwise is none of the choices, and so is wrong."""
        found = _CONDITION.fullmatch(text.strip("$"))
        if not found or text.casefold() in map(str.casefold, asked.choices):
            return super().read(text, asked)
        feature = super().read(found[1], asked)
        column, cells, best = self._best(asked.moment, feature)
        typed = _condition(column, _RELATIONS[found[2]], found[3])
        inside = [typed.holds(cell) for cell in cells]
        sides = inside, [not each for each in inside]
        is_best = any([condition.holds(cell) for cell in cells] in sides for condition in best)
        return feature if is_best else text


class Threshold(Number):
    """A number, alone or in its condition. Alone, it is the t of "at most t"."""

    name = "NUMBER"

    def read(self, text: str, asked: Asked) -> Quantity:
        found = _CONDITION.fullmatch(text.strip("$"))
        if not found or (relation := _RELATIONS[found[2]]) in "=≠":
            return super().read(text, asked)
        moment, features = asked.moment, asked.moment.data.features
        j = moment.at["feature"] - 1 if "feature" in moment.at else features.index(moment.here("feature"))
        if found[1] and read_word(feature_for(found[1], moment.data), features) != features[j]:
            raise InputError(f"{quoted(text)} is about another feature. Give the threshold of {features[j]}.")
        typed: Typed = super().read(found[3], asked)
        values = sorted({row.value[j] for row in moment.data.rows})
        if relation in "<≥" and typed.value in values:  # then the rows at the threshold go with those above it
            below = max((value for value in values if value < typed.value), default=typed.value - 1)
            return Typed(midpoint(below, typed.value).value)
        return typed


def parts_alike(moment: Moment, claim: Claim, _: Run) -> Equivalent | None:
    """Whether a threshold lies between the same two rows as the step's own, or as one that ties with it."""
    for route in moment.routes:
        if rounds_to([route.value], claim):
            return Equivalent(route.value)
    gaps = (middle.args[0].args for middle in (moment.working, *moment.routes) if middle is not None)
    return Equivalent(claim.value) if any(low <= claim.value < high for low, high in gaps) else None


def _condition(column: Column, relation: str, operand: str) -> Condition:
    if bool(column.words) != (relation in "=≠"):
        mend = "Use =." if column.words else "Use <, <=, > or >=."
        raise InputError(f"{quoted(column.name)} holds {'words' if column.words else 'numbers'}. {mend}")
    if column.words:
        return Condition(column.number, relation, words=(read_word(operand, column.words),))
    return Condition(column.number, relation, number(read_number(tidy(operand)).value))
