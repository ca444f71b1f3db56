"""Places each calculation of a page among a problem's landmarks: as a step, another convention, or a usual mistake."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence, Set
from functools import cache, cached_property, partial
from typing import NamedTuple

from tracer.core.expr import Expr
from tracer.marking.conventions.choices import Settings
from tracer.marking.working.landmarks import Landmarks, Mistaken
from tracer.marking.working.readings import figures, has_decimals, is_result
from tracer.marking.working.steps import Calculation, Step, WorkedRun

DRIFT = 0.2  # how far rounding on earlier lines may have moved a result, on a page that keeps only two digits
TINY = 0.005
LARGEST_COUNT = 10  # that a mistake may divide by
LARGEST_PLAIN = 20  # whole numbers up to this come up everywhere
FEWEST_LINES = 2  # that tell for a convention, or against it


class Found(NamedTuple):
    ids: Sequence[str] = ()
    codes: tuple[str, ...] = ()  # of the mistakes that give the line
    carried: Collection[str] = ()  # those further up, from which it goes on
    convention: Settings | None = None


class _Support(NamedTuple):
    """The lines that fit another run and not the problem's own, and how many do the reverse."""

    gained: list[Calculation]
    lost: int

    @property
    def lead(self) -> int:
        return len(self.gained) - self.lost


class _Suspects(NamedTuple):
    mistakes: list[Mistaken]
    may_come_of: Callable[[WorkedRun], bool]  # whether a sound run would explain the line as well


class Survey:
    def __init__(self, landmarks: Landmarks, page: Sequence[Calculation]) -> None:
        self._own, self._page = landmarks, page
        self._agreed = {calculation: landmarks.run.fitted_by(calculation) for calculation in page}
        self._support = cache(self._support_for)
        leading = [other for other in landmarks.others if self._support(other.run).lead > 0]
        self._followed = sorted(leading, key=lambda other: -self._support(other.run).lead)[:1]

    def places(self) -> Iterator[Found]:
        """Of each calculation in turn."""
        named: set[str] = set()
        for calculation in self._page:
            yield (found := self._mistakes_in(calculation, named) or self._as_sound(calculation))
            named.update(found.codes)

    def _as_sound(self, calculation: Calculation) -> Found:
        for other in self._followed:
            if (support := self._support(other.run)).lead >= FEWEST_LINES and calculation in support.gained:
                return Found(convention=other.setting)
        return Found(self._agreed[calculation])

    def _support_for(self, run: WorkedRun) -> _Support:
        gained = [each for each, ids in self._agreed.items() if not ids and run.fitted_by(each)]
        reached = [each for each, ids in self._agreed.items() if run.moments.keys() & ids]
        return _Support(gained, sum(not run.fitted_by(each) for each in reached))

    @cached_property
    def _mistaken(self) -> list[Mistaken]:
        """A mistake may be made under the convention that the page follows."""
        bases = (self._own, *self._followed)
        tested = (each for base in bases for calculation in self._page for each in base.going_on_from(calculation))
        return [*(each for base in bases for each in base.mistaken), *tested]

    @cached_property
    def _conventions(self) -> list[Landmarks]:
        """Those that the rest of the page doesn't rule out."""
        supports = ((other, self._support(other.run)) for other in self._own.others)
        possible = [other for other, support in supports if support.lost < FEWEST_LINES or support.lead >= 0]
        return possible + [further for other in self._followed for further in other.others]

    def _mistakes_in(self, calculation: Calculation, named: Set[str]) -> Found | None:
        """Those that give the line, unless it may be sound working. Some have been `named` further up."""
        giving = [each for each in self._mistaken if each.gives(calculation)] if is_result(calculation.result) else []
        if any(each.is_made and each.mistake.only_as_an_answer for each in giving):
            return None
        telling = [each for each in giving if _is_far_off(each, calculation) and self._is_borne_out(each)]
        found, may_come_of = self._by_name(telling, calculation) or self._by_operands(telling, calculation)
        if not found or may_come_of(self._own.run) or all(self._is_put_right(each, calculation) for each in found):
            return None
        ids, codes = dict.fromkeys(each.step.id for each in found), dict.fromkeys(each.mistake.code for each in found)
        if carried := named & {each.mistake.code for each in giving if not each.is_made and each.step.id in ids}:
            return Found(carried=carried)
        if other := next((other for other in self._conventions if may_come_of(other.run)), None):
            return Found(convention=other.setting)
        return Found(list(ids), tuple(codes))

    def _by_name(self, giving: Sequence[Mistaken], calculation: Calculation) -> _Suspects | None:
        """Under the step's own name, a value is wrong even if it is sound to work out on the way."""
        found = [each for each in giving if _is_claimed(each.step, calculation)]
        if not found or any(_is_called(id, calculation) for id in self._agreed[calculation]):
            return None
        return _Suspects(found, partial(_has, _name(found[0].step.id), calculation))

    def _by_operands(self, giving: Sequence[Mistaken], calculation: Calculation) -> _Suspects:
        found = [] if self._agreed[calculation] else [each for each in giving if _is_shown(each, calculation)]
        gap = _as_near(min((each.step.gap(calculation) for each in found), default=0), calculation)
        found = [each for each in found if each.step.gap(calculation) <= gap]
        return _Suspects([each for each in found if each.is_made] or found, partial(_may_come_of, calculation, gap))

    def _is_borne_out(self, mistaken: Mistaken) -> bool:
        """One line may fit a mistake's later work by chance, so the rest of the page must not tell against it."""
        return mistaken.is_made or not (support := self._support(mistaken.step.run)).lost or support.lead > 0

    def _is_put_right(self, mistaken: Mistaken, calculation: Calculation) -> bool:
        """If the page has the right value too, this was on the way to it, or a first try, or something further."""
        sound = mistaken.sound
        start = 0 if mistaken.mistake.only_as_an_answer else self._page.index(calculation) + 1
        return sound is not None and any(
            sound.gives(other, either_sign=True) and (sound.id in self._agreed[other] or _goes_on(calculation, other))
            for other in self._page[start:]
        )


def _goes_on(calculation: Calculation, later: Calculation) -> bool:
    used = {abs(figure.value) for side in later.sides for figure in figures(side)}
    is_renewed = bool(later.label) and later.label == calculation.label and not later.sides
    return is_renewed or (not later.result.rank and not calculation.shape and abs(calculation.result.value) in used)


def _name(id: str) -> str:
    return id.rpartition(".")[2]


def _has(name: str, calculation: Calculation, run: WorkedRun) -> bool:
    return any(_name(step.id) == name and step.gives(calculation) for step in run.steps)


def _is_coarse(calculation: Calculation) -> bool:
    """Whether its result is rounded to decimals with fewer than three significant digits."""
    decimals = [figure.typed for figure in figures(calculation.result) if figure.typed.places]
    return not calculation.is_exact and bool(decimals) and all(typed.significant < 3 for typed in decimals)


def _is_far_off(mistaken: Mistaken, calculation: Calculation) -> bool:
    """Whether the sound value is further off than rounding on the earlier lines could have moved the result."""
    sound = mistaken.sound
    if sound is None or sound.shape != calculation.shape or not sound.has_the_signs_of(calculation):
        return True
    if not any(own.value for own in calculation.written):  # which is also how a tiny number is written
        return sound.gap(calculation) > TINY
    if _is_coarse(calculation):
        return sound.gap(calculation) > DRIFT * max(map(abs, sound.floats))
    return sound.gap(calculation) > _as_near(mistaken.step.gap(calculation), calculation)


def _is_called(id: str, calculation: Calculation) -> bool:
    """Whether the student calls the result by the value's own name, as in "distance to B" and F_1, and no other."""
    label = re.split(r"\(| (?:to|of|for|from|at) ", calculation.label.lower())[0]
    name = re.escape(_name(id).replace("_", "").removesuffix("s"))
    return len(name) > 1 and bool(re.fullmatch(rf"{name}s?(?:\d+|score)?", re.sub(r"[_ ]", "", label)))


def _is_claimed(step: Step, calculation: Calculation) -> bool:
    return _is_called(step.id, calculation) and (_is_supplied(step, calculation) or _is_telling(calculation))


def _is_supplied(step: Step, calculation: Calculation) -> bool:
    return any(step.supplies(side, plain=LARGEST_COUNT) for side in calculation.sides)


def _is_shown(mistaken: Mistaken, calculation: Calculation) -> bool:
    """A mistake's own working isn't recorded, so where it is made, a telling value or label will do for operands."""
    step, sides = mistaken.step, calculation.sides
    if step.is_worked_in(calculation) and any(map(_has_telling_operands, sides)):
        return True
    is_telling = _is_telling(calculation) or calculation.label == _name(step.id)
    return mistaken.is_made and is_telling and _is_supplied(step, calculation)


def _has_telling_operands(side: Expr) -> bool:
    is_a_ratio_of_counts = side.op == "divide" and not has_decimals(side)
    return len({abs(leaf.value) for leaf in side.leaves() if not leaf.rank} - {0, 1}) > 1 + is_a_ratio_of_counts


def _is_telling(calculation: Calculation) -> bool:
    """Whether the value would seldom come up by chance."""
    values = [own.value for own in calculation.written if own.value]
    is_odd = any(abs(x) > LARGEST_PLAIN or not (2 * x).is_integer() for x in values)
    return len(values) > 1 or (is_odd and not _is_coarse(calculation))


def _as_near(gap: float, calculation: Calculation) -> float:
    """The greatest gap that the result's digits can't tell from this one."""
    return gap + 0.2 * max(own.slack for own in calculation.written)


def _may_come_of(calculation: Calculation, gap: float, run: WorkedRun) -> bool:
    """Whether the line may be a step of the run, or part of one, with either sign. A mistake comes within `gap`."""
    for step in run.steps:
        if step.gives(calculation) and step.gap(calculation) <= gap and _is_telling(calculation):
            return True  # by a route of its own
        for part in (part for part in step.parts if part.gives(calculation, either_sign=True)):
            if part.is_worked_in(calculation) or (part.gap(calculation) <= gap and _is_supplied(step, calculation)):
                return True
    return False
