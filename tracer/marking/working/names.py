"""The names that a page has defined so far, and how far each can be relied on."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from tracer.core import expr
from tracer.core.expr import Expr
from tracer.marking.working.chains import Side
from tracer.marking.working.readings import has_decimals, is_bare, rough

_RENEWED = r"(?:[ _]?new|'+|\^?\(\w+\)|\^\d)$"  # as in w_new, w' and w(2)
_COUNTED = r"(?:[ _]?new|'+|\^?\(\d+\))$"


class Names:
    def __init__(self, labels: Iterable[str]) -> None:
        """`labels` are those of the whole page."""
        self.values: dict[str, Expr] = {}
        self._anywhere, self._so_far = Counter(labels), Counter[str]()
        self._doubted: set[str] = set()  # until a line that uses them holds
        self._outdated: set[str] = set()  # until they are defined again
        self._history: list[str] = []  # the labels of the chains so far, with w(2) and w_new as w
        self._places: dict[str, int] = {}  # in the history, of each name's latest definition
        self._formulas: dict[str, int] = {}  # those in names, and where in the history each was last worked

    def define(self, label: str, side: Side, is_clear: bool) -> None:
        """A name takes the value that the student ended on, right or not. Later lines may call "slope m" just m."""
        last_word = label.rpartition(" ")[2]
        for name in (name for name in {label, last_word} if name[:1].isalpha()):
            if not side.readings or not side.is_certain:
                self.values.pop(name, None)
            elif name == label or name not in self.values or name in self._outdated:
                self.values[name], self._places[name] = _kept(side.readings[0].expr), len(self._history)
                self._doubted.discard(name) if is_clear else self._doubted.add(name)
                self._outdated.discard(name) if name == label else self._outdated.add(name)
            else:
                self._outdated.add(name)

    def close(self, label: str) -> None:
        """A line such as "w_new = …" or "w(2) = …" may well have given w itself a new value."""
        self._so_far[label] += 1
        self._history.append(re.sub(_COUNTED, "", label))
        self._outdated |= {re.sub(_RENEWED, "", label)} - {label}

    def use(self, formula: str, names: Collection[str], holds: bool) -> None:
        """If a formula fails, some name in it may have another value by now."""
        self._formulas[formula] = len(self._history)
        (self._doubted.difference_update if holds else self._doubted.update)(names)

    def are_sure(self, formula: str, names: Collection[str], label: str) -> bool:
        """Whether the names must still have the values that the page gave them."""
        if (self._doubted | self._outdated).intersection(names):
            return False
        older = [name for name in names if not (label and self._is_of_this_round(name, label, formula))]
        if formula in self._formulas:  # something must have changed since, and only a rate or the like may stay
            are_constant = all(self._anywhere[name] == 1 and not self.values[name].rank for name in older)
            return are_constant and len(older) < len(names)
        # Outside a definition, the line may be an equation that later lines solve.
        return all((self._so_far if label else self._anywhere)[name] == 1 for name in older)

    def _is_of_this_round(self, name: str, label: str, formula: str) -> bool:
        """Work goes on to the next row or round, perhaps with values that it doesn't show, when a label comes again."""
        since = [*filter(None, self._history[self._places[name] + 1 :]), re.sub(_COUNTED, "", label)]
        return len(set(since)) == len(since) and self._places[name] >= self._formulas.get(formula, 0)


def _kept(value: Expr) -> Expr:
    """Without its working, so that names defined by names never pile up."""
    if is_bare(value):
        return value
    if value.rank:
        return expr.stack(map(_kept, value))
    return rough(value.value) if has_decimals(value) else expr.leaf(value.value)
