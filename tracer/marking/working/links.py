"""Whether two sides of an equation are equal, allowing for rounding as the marker does."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from tracer.authoring.marking import Moment
from tracer.core.arrays import shape
from tracer.core.expr import NOWHERE, Expr
from tracer.core.numbers import Scalar
from tracer.kinds import Kind
from tracer.kinds.digits import NEAR, Rule, Typed
from tracer.marking.answers import MOST_STRAY, Answer
from tracer.marking.replay import WorkedStep
from tracer.marking.working.readings import Figure, figures, has_decimals, nodes, scalars
from tracer.marking.working.rounded import Reach, by_its_digits, reach, size_of

RULE = Rule()
FAR = 0.05


class Fit(IntEnum):
    """From the worst to the best."""

    FALSE = 0
    UNEVEN = 1  # only rounding that follows no one habit would give it
    CUT = 2  # a fraction was dropped, as the size of a layer is
    RUNNING = 3  # as in 5 × 9 = 45 + 45 = 90, the right side goes on from the left
    ROUGH = 4  # the result is rounded to so few digits that it is far off
    HOLDS = 5


class Compared(NamedTuple):
    fit: Fit
    left: Expr
    right: Expr
    entries_off: tuple[int, ...] = ()  # of a vector, counted from 1


class Arithmetic:
    """Compares a page's sides in turn, and remembers the digits behind each rounded result."""

    def __init__(self) -> None:
        self._behind: dict[float, list[float]] = defaultdict(list)  # by a figure's size
        self._keeps_fractions = False

    def compare(self, left: Expr, right: Expr) -> Compared | None:
        """None if they differ in shape, as a vector and its length do."""
        if shape(left.value) != shape(right.value):
            return None
        fits = [self._fit(*pair) for pair in zip(scalars(left), scalars(right))]
        if min(fits) == Fit.FALSE and not left.rank and self._runs_on(left, right):
            return Compared(Fit.RUNNING, left, right)
        self._keeps_fractions |= any(type(entry.value) is not int for entry in scalars(right))
        if self._keeps_fractions and Fit.HOLDS in fits:  # then no entry of an array was meant to be made whole
            fits = [Fit.FALSE if _is_made_whole(*each) else each[0] for each in zip(fits, scalars(right))]
        off = [i for i, fit in enumerate(fits, start=1) if fit == Fit.FALSE]
        return Compared(min(fits), left, right, tuple(off) if left.rank == 1 and len(off) < len(fits) else ())

    def remember(self, source: Expr, result: Expr) -> None:
        """A calculator may go on from the digits of the source, though the page shows those of the result."""
        pairs = zip(scalars(source), scalars(result)) if shape(source.value) == shape(result.value) else ()
        for true, written in pairs:
            for figure, parts in _standing_for(true, written):
                for part in parts:
                    self._remember(figure, part)

    def remember_unworked(self, result: Expr, is_rounded: bool) -> None:
        for typed in (figure.typed for figure in figures(result)):
            if typed.places == 1 and is_rounded:
                self._behind[size_of(typed)] += [size_of(typed) - 0.05, size_of(typed) + 0.05]
            elif typed.significant > 1 or is_rounded:
                self._behind[size_of(typed)] += by_its_digits(typed)

    def gives_exactly(self, side: Expr, result: Expr) -> bool:
        """Whether it gives the result from figures of which none was rounded. A rate such as 0.05 wasn't."""
        typed = (each.typed for each in figures(side))
        doubtful = (each for each in typed if each.is_rough or each.significant > 1 or size_of(each) in self._behind)
        if not all(math.isclose(size, size_of(each)) for each in doubtful for size in self._as_shown(each)):
            return False
        compared = self.compare(side, result)
        return compared is not None and compared.fit == Fit.HOLDS

    def _remember(self, figure: Typed, part: Expr) -> None:
        size, unit = size_of(figure), 10.0 ** -(figure.places or 0)
        if figure.places == 0 and part.value == size:  # a whole number comes up too often by chance
            return
        possible = reach(part, self._as_shown)
        if _is_about(figure, possible.nearest(size)):
            digits = Reach(size - unit / 2, size + (unit if figure.is_full else unit / 2))
            self._behind[size] += [*map(digits.nearest, possible), possible.nearest(size)]

    def _as_shown(self, typed: Typed) -> Sequence[float]:
        return self._behind.get(size_of(typed)) or by_its_digits(typed)

    def _at_most(self, typed: Typed) -> Sequence[float]:
        """The figure may have another's digits by chance, and a working of its own that isn't shown."""
        return [*self._behind.get(size_of(typed), ()), *by_its_digits(typed)]

    def _fit(self, left: Expr, right: Expr) -> Fit:
        if math.isclose(left.value, right.value, rel_tol=1e-9, abs_tol=1e-14):
            return Fit.HOLDS
        behind = self._at_most if math.isclose(left.value, right.value, rel_tol=0.9 * FAR) else self._as_shown
        own = reach(left, behind)
        if typed := _figure(right):
            return _result_fit(typed, left, own.nearest(float(right)))
        if (typed := _figure(left)) and _result_fit(typed, right, right.value) == Fit.HOLDS and typed.is_full:
            return Fit.HOLDS
        parts = {size_of(figure): self._rounded_to(figure, near) for figure, near in _standing_for(left, right)}
        other = reach(right, lambda typed: [*behind(typed), *parts.get(size_of(typed), ())])
        spare = 1e-9 * max(map(abs, own)) + (other.high - other.low) / 10  # the moves were added up one by one
        if other.low <= own.high + spare and own.low <= other.high + spare:
            return Fit.HOLDS
        is_near = math.isclose(left.value, right.value, rel_tol=NEAR / 2)
        return Fit.UNEVEN if has_decimals(right) and is_near else Fit.FALSE

    def _rounded_to(self, figure: Typed, parts: Sequence[Expr]) -> list[float]:
        """The values of those parts that may be written so."""
        if not figure.places:
            return list(map(float, parts))
        fits = (
            (part, _result_fit(figure, part, reach(part, self._at_most).nearest(size_of(figure)))) for part in parts
        )
        return [float(part) for part, fit in fits if fit not in (Fit.FALSE, Fit.CUT)]

    def _runs_on(self, left: Expr, right: Expr) -> bool:
        """Not if the sides go term for term, as in 3 × 1 + 0 × 2 = 3 + 2."""
        if right.op == "negate" or self._goes_term_for_term(left, right):
            return False
        start = right
        while start.args:
            start = start.args[0]
            if not start.rank and left.args and self._fit(left, start) == Fit.HOLDS and start.value:
                return True
        return False

    def _goes_term_for_term(self, left: Expr, right: Expr) -> bool:
        first, second = _terms(left), _terms(right)
        if len(first) == 1 and left.op == right.op:
            first, second = list(left.args[:1]), list(right.args[:1])
        pairs = zip(first, second) if len(first) == len(second) else ()
        return any(not (a.rank or b.rank) and self._fit(a, b) == Fit.HOLDS for a, b in pairs)


def _terms(node: Expr) -> list[Expr]:
    return [*_terms(node.args[0]), node.args[1]] if node.op in ("add", "subtract") else [node]


def _is_made_whole(fit: Fit, entry: Expr) -> bool:
    return fit in (Fit.ROUGH, Fit.CUT) and type(entry.value) is int and bool(entry)


def _figure(node: Expr) -> Typed | None:
    """If it is one number, perhaps with a minus sign."""
    if node.op == "negate" and isinstance(inner := node.args[0], Figure):
        return replace(inner.typed, value=node.value)
    return node.typed if isinstance(node, Figure) else None


def _is_about(typed: Typed, true: Scalar) -> bool:
    """Not of a lone digit, which comes up too often by chance."""
    return typed.is_near(true, RULE) or (_rounds_to(typed, true) and bool(typed.places or typed.significant > 1))


def _rounds_to(typed: Typed, true: Scalar) -> bool:
    """Working isn't an answer, so any number of digits will do."""
    return typed.places is not None and math.fabs(float(true) - float(typed.value)) <= 0.5000001 * 10.0**-typed.places


def _result_fit(typed: Typed, working: Expr, nearest: Scalar) -> Fit:
    """`nearest` is as near as the working comes to the result, by the digits behind its own figures."""
    if typed.agrees(nearest, RULE) or (typed.is_rough and typed.is_near(nearest, RULE)):
        return Fit.HOLDS
    if _rounds_to(typed, nearest) and (typed.value or typed.places or math.fabs(nearest) < FAR):
        return Fit.HOLDS if math.isclose(typed.value, nearest, rel_tol=FAR) else Fit.ROUGH
    if typed.places is not None and math.isclose(typed.value, nearest, rel_tol=MOST_STRAY, abs_tol=0.02):
        from tracer.marking.rounding.witness import Witness  # numpy is slow to import, and most lines need none

        moment = Moment("side", NOWHERE, working.value, working, {}, None, None)  # type: ignore[arg-type]
        answer = Answer(Kind.NUMBER, typed.value, (typed,))
        witness = Witness([WorkedStep("side", moment, working.value, False)], {"side": answer}, RULE, {"side"})
        if (typed.is_near(nearest, RULE) and witness.can_move("side")) or witness.by_a_habit("side"):
            return Fit.HOLDS
        is_close = typed.significant < 2 or abs(float(typed.value) - float(working)) < FAR * abs(float(working))
        if is_close and typed.is_long(RULE) and witness.within_the_spread("side"):
            return Fit.UNEVEN
    return Fit.CUT if typed.places == 0 and typed.value == math.floor(working.value) > 0 else Fit.FALSE


def _standing_for(left: Expr, right: Expr) -> Iterator[tuple[Typed, list[Expr]]]:
    """Each figure of the right side, with the parts of the left side that are near it. Signs are left off."""
    if _figure(right):
        parts, copied = [left], set()
    else:
        parts = [entry for node in nodes(left) for entry in scalars(node) if entry.args]
        copied = {size_of(figure.typed) for figure in figures(left)}
    sized = [part if part.value >= 0 else -part for part in parts]
    for typed in (figure.typed for figure in figures(right) if figure.typed.places is not None):
        size, unit = size_of(typed), 10.0 ** -(typed.places or 0)
        # A whole number, or one that was there before, stands only for what is very near it.
        gap = max(MOST_STRAY * size, 2 * unit) if typed.places and size not in copied else min(0.9 * FAR * size, unit)
        yield (
            replace(typed, value=-typed.value if typed.value < 0 else typed.value),
            [part for part in sized if abs(float(part) - size) < gap],
        )
