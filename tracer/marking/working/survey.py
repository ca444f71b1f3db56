"""Places each calculation of a page among a problem's landmarks: as a step, another convention, or a usual mistake."""

import re
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from tracer.core.expr import Expr
from tracer.marking.conventions.choices import Settings
from tracer.marking.working.landmarks import Landmarks, Mistaken
from tracer.marking.working.readings import figures, is_result
from tracer.marking.working.steps import Calculation, Step, WorkedRun

DRIFT = 0.2  # how far rounding on earlier lines may have moved a result, on a page that keeps only two digits
LARGEST_COUNT = 10  # that a mistake may divide by
LARGEST_PLAIN = 20  # whole numbers up to this come up everywhere
FEWEST_LINES = 2  # that tell for a convention, or against it


class Found(NamedTuple):
    ids: Sequence[str] = ()
    codes: tuple[str, ...] = ()  # of the mistakes that give the line
    carried: Collection[str] = ()  # those that give its result if they were made further up
    convention: Settings | None = None


class _Support(NamedTuple):
    """The lines that fit another run and not the problem's own, and how many do the reverse."""

    gained: list[Calculation]
    lost: int

    @property
    def lead(self) -> int:
        return len(self.gained) - self.lost


class Survey:
    def __init__(self, landmarks: Landmarks, page: Sequence[Calculation]) -> None:
        self._own, self._page = landmarks, page
        self._agreed = {calculation: landmarks.run.fitted_by(calculation) for calculation in page}
        self._support = cache(self._support_for)
        leading = [other for other in landmarks.others if self._support(other.run).lead > 0]
        self._followed = sorted(leading, key=lambda other: -self._support(other.run).lead)[:1]

    def place(self, calculation: Calculation) -> Found:
        if found := self._mistakes_in(calculation):
            return found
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

    def _mistakes_in(self, calculation: Calculation) -> Found | None:
        """Those that give the line, unless it may be sound working."""
        giving = [each for each in self._mistaken if each.gives(calculation)] if is_result(calculation.result) else []
        if any(each.is_made and each.mistake.only_as_an_answer for each in giving):
            return None
        agreed, carried = self._agreed[calculation], {each.mistake.code for each in giving if not each.is_made}
        giving = [each for each in giving if _is_far_off(each, calculation) and self._is_borne_out(each)]
        found = [each for each in giving if _is_claimed(each.step, calculation)]
        if found and not any(_is_called(id, calculation) for id in agreed):
            name = _name(found[0].step.id)
            if _has(self._own.run, name, calculation):
                return None
            sound = (other for other in self._conventions if _has(other.run, name, calculation))
        else:
            found = [each for each in giving if (_is_made_in if each.is_made else _follows_in)(each.step, calculation)]
            gap = min((each.step.gap(calculation) for each in found), default=0)
            if not found or agreed or _may_come_of(self._own.run, calculation, gap):
                return None
            found = [each for each in found if each.step.gap(calculation) <= _as_near(gap, calculation)]
            found = [each for each in found if each.is_made] or found
            sound = (other for other in self._conventions if _may_come_of(other.run, calculation, gap))
        if all(self._is_put_right(each, calculation) for each in found):
            return None
        if other := next(sound, None):
            return Found(convention=other.setting)
        ids, codes = dict.fromkeys(each.step.id for each in found), dict.fromkeys(each.mistake.code for each in found)
        return Found(list(ids), tuple(codes), carried)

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


def _has(run: WorkedRun, name: str, calculation: Calculation) -> bool:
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
    if _is_coarse(calculation):
        return sound.gap(calculation) > DRIFT * max(map(abs, sound.floats))
    return sound.gap(calculation) > _as_near(mistaken.step.gap(calculation), calculation)


def _is_called(id: str, calculation: Calculation) -> bool:
    """Whether the student calls the result by the value's own name, as in "distance to B" and F_1, and no other."""
    label = re.split(r"\(| (?:to|of|for|from|at) ", calculation.label.lower())[0]
    name = re.escape(_name(id).replace("_", "").removesuffix("s"))
    return len(name) > 1 and bool(re.fullmatch(rf"{name}s?(?:\d+|score)?", re.sub(r"[_ ]", "", label)))


def _is_claimed(step: Step, calculation: Calculation) -> bool:
    """Then it matters not whether the value is sound to work out under another name."""
    return _is_called(step.id, calculation) and (_is_supplied(step, calculation) or _is_telling(calculation))


def _is_supplied(step: Step, calculation: Calculation) -> bool:
    return any(step.supplies(side, plain=LARGEST_COUNT) for side in calculation.sides)


def _is_made_in(step: Step, calculation: Calculation) -> bool:
    """A mistake's own working isn't recorded. So the line must have the sound step's operands, or a telling value."""
    if _is_supplied(step, calculation) and (_is_telling(calculation) or calculation.label == _name(step.id)):
        return True
    return any(
        _has_telling_operands(side) and step.supplies(side) and step.is_used_by(side) for side in calculation.sides
    )


def _follows_in(step: Step, calculation: Calculation) -> bool:
    return step.is_worked_in(calculation) and any(map(_has_telling_operands, calculation.sides))


def _has_telling_operands(side: Expr) -> bool:
    return len({abs(leaf.value) for leaf in side.leaves() if not leaf.rank} - {0, 1}) > 1 + (side.op == "divide")


def _is_telling(calculation: Calculation) -> bool:
    """Whether the value would seldom come up by chance."""
    values = [own.value for own in calculation.written if own.value]
    is_odd = any(abs(x) > LARGEST_PLAIN or not (2 * x).is_integer() for x in values)
    return len(values) > 1 or (is_odd and not _is_coarse(calculation))


def _as_near(gap: float, calculation: Calculation) -> float:
    """The greatest gap that the result's digits can't tell from this one."""
    return gap + 0.2 * max(own.slack for own in calculation.written)


def _may_come_of(run: WorkedRun, calculation: Calculation, gap: float) -> bool:
    """Whether the line may be a step of the run, or part of one, with either sign. A mistake comes within `gap`."""
    for step in run.steps:
        for part in (part for part in step.parts if part.gives(calculation, either_sign=True)):
            is_near = part.gap(calculation) <= _as_near(gap, calculation)
            if part.is_worked_in(calculation) or (is_near and _is_supplied(step, calculation)):
                return True
    return False
