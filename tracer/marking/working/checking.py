"""Gives each line of a page of working its verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from tracer.core.errors import InputError
from tracer.marking.conventions.choices import Settings
from tracer.marking.working.chains import lines_of
from tracer.marking.working.going_down import Link, going_down
from tracer.marking.working.landmarks import Landmarks
from tracer.marking.working.links import Fit
from tracer.marking.working.readings import Liberty
from tracer.marking.working.steps import Calculation
from tracer.marking.working.survey import Survey

MOST_LINES = 400

Verdict: TypeAlias = Literal["false", "mistake", "agrees", "true", "unchecked"]


@dataclass
class CheckedLine:
    line: int  # counted from 1
    text: str
    links: list[Link] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # sides that look like arithmetic, and can't be worked out
    ids: Sequence[str] = ()  # of the problem's steps that it fits, or is a mistake for
    convention: Settings | None = None  # another than the problem's, which it fits
    mistakes: tuple[str, ...] = ()
    carries: int | None = None  # the earlier line whose usual mistake it goes on from

    @property
    def false_link(self) -> Link | None:
        return next((link for link in self.links if link.compared.fit == Fit.FALSE and link.is_certain), None)

    @property
    def doubted(self) -> list[Link]:
        """Those that don't hold as they were read, but may as they were meant."""
        return [link for link in self.links if link.compared.fit not in (Fit.RUNNING, Fit.HOLDS)]

    @property
    def liberties(self) -> set[Liberty]:
        """Those without which it wouldn't hold."""
        return {liberty for link in self.links if link.compared.fit >= Fit.RUNNING for liberty in link.liberties}

    @property
    def runs_on(self) -> bool:
        """Whether an = in it leads to the next step, as in 5 × 9 = 45 + 45 = 90."""
        return any(link.compared.fit == Fit.RUNNING for link in self.links)

    @property
    def verdict(self) -> Verdict:
        if self.false_link:
            return "false"
        if self.mistakes:
            return "mistake"
        if self.doubted or self.unread or not self.links:
            return "unchecked"
        return "agrees" if self.ids else "true"

    @property
    def is_wrong(self) -> bool:
        return self.verdict in ("false", "mistake")


def check_page(text: str, landmarks: Landmarks | None = None) -> list[CheckedLine]:
    """Every line that isn't blank. `landmarks` are those of the problem that the page works, if that is known."""
    page = text.splitlines()
    if len(page) > MOST_LINES:
        raise InputError(f"this has {len(page):,} lines, and the most is {MOST_LINES}. Check a part at a time.")
    checked = {number: CheckedLine(number, line.rstrip()) for number, line in enumerate(page, start=1)}
    worked: list[tuple[CheckedLine, Calculation]] = []
    for line, found in going_down([line for line in lines_of(page) if line.text]):
        own = checked[line.number]
        own.links, own.unread = found.links, found.unread
        worked += [(own, calculation) for calculation in found.calculations if not own.is_wrong]
    if landmarks:
        _lay_beside(landmarks, worked)
    return [line for line in checked.values() if line.text]


def _lay_beside(landmarks: Landmarks, worked: Sequence[tuple[CheckedLine, Calculation]]) -> None:
    survey = Survey(landmarks, [calculation for _, calculation in worked])
    first_seen: dict[str, int] = {}  # the line of each mistake, from which the later work goes on
    for (line, _), found in zip(worked, survey.places()):
        first_seen = dict.fromkeys(found.codes, line.line) | first_seen
        if line.mistakes:
            continue
        if found.carried:
            line.carries = min(first_seen[code] for code in found.carried)
        elif found.codes:
            line.ids, line.mistakes = found.ids, found.codes
        else:
            line.ids, line.convention = line.ids or found.ids, line.convention or found.convention
