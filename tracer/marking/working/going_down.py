"""Goes down a page, and compares each side of a chain with the one before it."""

import operator
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from tracer.core.expr import Expr
from tracer.marking.working.chains import Chain, Line, Side, chains_in
from tracer.marking.working.links import Arithmetic, Compared, Fit
from tracer.marking.working.names import Names
from tracer.marking.working.readings import (
    FUNCTION_WORDS,
    Liberty,
    Reading,
    is_bare,
    is_fraction,
    is_result,
    may_hold_an_unknown,
    nodes,
    scalars,
)
from tracer.marking.working.steps import Calculation

_ORDERS = {"<": operator.lt, ">": operator.gt, "≤": operator.le, "≥": operator.ge}
_IS_TESTED = re.compile(r"(?i)\b(?:no|not|false|fail|violat|if|is|need|want|must|should|whether|check|wrong|mis)|[?✗✘]")


class Link(NamedTuple):
    """Two sides that were compared, as they were written."""

    left: str
    relation: str
    right: str
    compared: Compared
    is_certain: bool  # that they were read as they were meant
    names: frozenset[str] = frozenset()  # that it takes from earlier lines
    liberties: frozenset[Liberty] = frozenset()  # that were taken in reading it

    @property
    def is_left_bare(self) -> bool:
        return is_bare(self.compared.left) and not self.names

    @property
    def is_right_a_result(self) -> bool:
        return is_result(self.compared.right)


class Findings(NamedTuple):
    """Of one line."""

    links: list[Link]
    unread: list[str]  # sides that look like arithmetic, and can't be worked out
    calculations: list[Calculation]  # its chains that hold


def going_down(lines: Sequence[Line]) -> Iterator[tuple[Line, Findings]]:
    reader = _Reader(Names(chain.label for line in lines for chain in chains_in(line.text, {})))
    return ((line, reader.read(line)) for line in lines)


class _Reader:
    """It keeps the latest chain, which the next line may continue."""

    def __init__(self, names: Names) -> None:
        self._names, self._arithmetic = names, Arithmetic()
        self._label = ""
        self._sides: list[Side] = []  # with the readings that held
        self._is_sound = True
        self._x_is_times = False  # as a line such as 3x4 = 12 has shown
        self._subject = ""  # the first side of the latest chain

    def read(self, line: Line) -> Findings:
        found, is_first = Findings([], [], []), True
        for chain in chains_in(line.text, self._names.values):
            steps, before = self._steps(chain, is_first), len(found.links)
            is_first = False
            for relation, side in steps:
                if relation not in "=≈":
                    found.links.extend(self._ordered(relation, side, line, is_alone=not found.links))
                    break
                self._equate(relation, side, found)
            last = self._sides[-1]
            if self._is_sound and last.readings and (found.links[before:] or (self._label and last.is_bare)):
                worked = [side.readings[0].expr for side in self._sides if side.readings and not side.is_bare]
                is_exact = bool(worked) and self._arithmetic.gives_exactly(worked[0], last.readings[0].expr)
                found.calculations.append(Calculation(worked, last.readings[0].expr, self._label, is_exact))
        if is_first:
            self._sides = []
        return found

    def _steps(self, chain: Chain, starts_its_line: bool) -> list[tuple[str, Side]]:
        """Each sign with the side after it. Unless the chain goes on from the one above, it becomes the latest."""
        first, *others = chain.sides
        steps = list(zip(chain.relations, others))
        if starts_its_line and self._sides:
            if not (first.text or chain.label):
                return steps
            is_restated = first.text == self._subject if first.readings else chain.label == self._label
            if is_restated and steps and self._is_unfinished(steps[0][1]):
                return steps
            if not (steps or chain.label) and self._is_unfinished(first):
                return [("=", first._replace(is_certain=not any(each.names for each in self._sides[-1].readings)))]
        self._names.close(self._label)
        # A bare number before a sign is more often a row's number or a class than a claim.
        self._label, self._subject, self._is_sound = chain.label, first.text, True
        self._sides = [first._replace(is_certain=first.is_certain and not first.is_bare)]
        return steps

    def _is_unfinished(self, next_side: Side) -> bool:
        """Whether the latest chain stopped short of a result, which this side comes nearer to."""
        last = self._sides[-1]
        if last.is_bare or last.after or not next_side.readings or next_side.readings[0].names:
            return False
        if not last.readings or last.readings[0].names:  # a formula, whose numbers come next
            return bool(self._label) and self._sides[1:] != []
        before, after = last.readings[0].expr, next_side.readings[0].expr
        is_a_root = before.op == "sqrt" and is_bare(before.args[0])  # which may be left so, as one distance of several
        return not is_a_root and _size(after) < _size(before)

    def _equate(self, relation: str, right: Side, found: Findings) -> None:
        left = self._sides[-1]
        if not right.readings and _looks_like_arithmetic(right.text):
            found.unread.append(right.text)
        if link := self._link(left, relation, right):
            compared = link.compared
            # A general formula may come before the numbers of another row.
            if compared.fit > Fit.FALSE or not link.names or _ends(right):
                found.links.append(link)
                self._is_sound &= compared.fit >= Fit.RUNNING
            self._sides[-1] = left._replace(readings=[each for each in left.readings if each.expr is compared.left])
            right = right._replace(readings=sorted(right.readings, key=lambda each: each.expr is not compared.right))
            if compared.fit == Fit.RUNNING:
                self._sides = []
        for source, result in product(self._earlier(), right.readings[:1]):
            self._arithmetic.remember(source.expr, result.expr)
        if right.is_bare and not link:
            self._arithmetic.remember_unworked(right.readings[0].expr, is_rounded=relation == "≈")
        self._sides.append(right)
        self._names.define(self._label, right, bool(link) or len({each.expr for each in right.readings}) == 1)

    def _earlier(self) -> list[Reading]:
        return [side.readings[0] for side in self._sides if side.readings]

    def _link(self, left: Side, relation: str, right: Side) -> Link | None:
        """By the readings that fit best or, where none does, that come nearest."""
        tried = []
        for first, second in product(left.readings, right.readings):
            has_one_base = len({first.log_base, second.log_base} - {None}) < 2
            if has_one_base and (compared := self._arithmetic.compare(first.expr, second.expr)):
                tried.append((compared, first, second))
                if compared.fit >= Fit.ROUGH:
                    break
        if not tried:
            return None
        compared, first, second = max(tried, key=lambda each: _nearness(each[0]))
        if compared.fit < Fit.ROUGH and self._is_sound and self._follows_from_further_up(first, second):
            compared = compared._replace(fit=Fit.HOLDS)
        names = first.names | second.names
        is_certain = left.is_certain and right.is_certain and not (first.is_guess or second.is_guess)
        if compared.fit == Fit.HOLDS:
            self._x_is_times |= bool(re.search(r"[\d)]x[\d(]", f"{left.text} {right.text}"))
        elif not (self._x_is_times and self._label):
            is_certain &= not (may_hold_an_unknown(left.text) or may_hold_an_unknown(right.text))
        if compared.fit == Fit.ROUGH and relation == "=" and is_fraction(first.expr) and second.expr.value == 1:
            compared = compared._replace(fit=Fit.FALSE if first.expr < 1 else Fit.ROUGH)  # nobody rounds a share so
        if names:
            is_certain &= _ends(right) and self._names.are_sure(left.text, names, self._label)
            if compared.fit >= Fit.RUNNING or not is_certain:
                self._names.use(left.text, names, holds=compared.fit >= Fit.RUNNING)
        return Link(left.text, relation, right.text, compared, is_certain, names, first.liberties | second.liberties)

    def _follows_from_further_up(self, first: Reading, second: Reading) -> bool:
        """The side between may show fewer digits than the calculator went on with."""
        if not is_bare(second.expr) or is_bare(first.expr):
            return False
        earlier = (self._arithmetic.compare(each.expr, second.expr) for each in self._earlier()[:-1])
        return any(compared and compared.fit == Fit.HOLDS for compared in earlier)

    def _ordered(self, relation: str, right: Side, line: Line, is_alone: bool) -> Iterator[Link]:
        """One that fails may be a test, as in "is −2 > 0?"."""
        left = self._sides[-1]
        pairs = [(a.expr, b.expr) for a, b in product(left.readings, right.readings) if not a.expr.rank + b.expr.rank]
        if relation not in _ORDERS or not pairs or any(each.names for each in (*left.readings, *right.readings)):
            return
        if any(_ORDERS[relation](a, b) or (a == b and left.is_bare) for a, b in pairs):
            if is_alone and not self._label:
                yield Link(left.text, relation, right.text, Compared(Fit.HOLDS, *pairs[0]), True)
        elif not _IS_TESTED.search(line.text):
            is_certain = (left.is_certain or len(self._sides) == 1) and right.is_certain
            yield Link(left.text, relation, right.text, Compared(Fit.FALSE, *pairs[0]), is_certain)


def _ends(side: Side) -> bool:
    return any(is_result(reading.expr) and not reading.names for reading in side.readings)


def _size(side: Expr) -> int:
    return sum(node.op != "negate" for node in nodes(side))


def _nearness(compared: Compared) -> tuple[Fit, float]:
    gaps = (abs(float(a) - float(b)) for a, b in zip(scalars(compared.left), scalars(compared.right)))
    return compared.fit, -sum(gaps)


def _looks_like_arithmetic(text: str) -> bool:
    """Unlike a formula in symbols, or a word."""
    words = {word.lower() for word in re.findall(r"[^\W\d]\w*", text)}
    return bool(re.search(r"\d.*[-+*/×·^(].*\d", text)) and words <= FUNCTION_WORDS
