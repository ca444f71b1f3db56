"""What the page on how the exam went says, and its plots."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import count
from statistics import fmean, median

from tracer.marking.classes.notices import class_cautions, notices_of
from tracer.marking.classes.papers import Award, Line, Paper
from tracer.marking.classes.review import Group, review_groups
from tracer.marking.classes.statistics import FEWEST, PartRecord, chance_correlation, statistics
from tracer.marking.classes.summary import summarise
from tracer.render.figures import Plot
from tracer.render.page.grammar import signed

SMALL_CLASS = 30
FEWEST_PLOTTED = 5
MOST_WRONG = 12  # answers that are listed
HARD = 0.3  # a facility


class ClassView:
    def __init__(self, papers: Sequence[Paper]) -> None:
        self.papers, self.summary, self.statistics = papers, summarise(papers), statistics(papers)
        self.scores, self.parts = self.statistics.scores, self.statistics.parts
        self.absent = [paper for paper in papers if paper.is_absent]
        self.doubts = [(paper, line) for paper in papers for line in paper.doubts]
        self.median = median(self.scores) if self.scores else 0
        self.is_exam = any(paper.version for paper in papers)
        self.awaits_points = any(paper.not_marked for paper in papers)
        self.has_ids = any(paper.student_id for paper in papers)
        self.is_small = len(self.scores) < SMALL_CLASS
        self.has_discrimination = any(part.discrimination is not None for part in self.parts.values())
        self.chance_correlation = chance_correlation(len(self.scores))
        self.hard_below = HARD
        self.hard = [part for part in self.parts.values() if part.facility < HARD]
        self.backwards = [part for part in self.parts.values() if part.is_backwards]
        self.version_means = {version: fmean(scores) for version, scores in self.statistics.versions.items()}
        self.outlier, self.fewest_compared = self.statistics.outlier(), FEWEST
        self.gap = round(100 * abs(self.outlier.gap)) if self.outlier else 0  # in percentage points
        self.chance = round(100 * self.outlier.chance) if self.outlier else 0  # in 100
        self.has_longer_parts = any(part.lines[1:] for part in self.parts.values())

    @cached_property
    def notices(self) -> dict[str, list[str]]:
        """Each once, with the students whom it concerns."""
        found: dict[str, list[str]] = {caution: [] for caution in class_cautions(self.papers)}
        for notice in notices_of(self.papers):
            if notice.student:
                found.setdefault(notice.text, []).append(notice.student)
        return found

    @property
    def commonest_first_slip(self) -> Line | None:
        """None if two are as common."""
        slips = (paper.first_slip for paper in self.papers if [paper.first_error] == self.summary.worst)
        return next(slips, None)

    def hundredths(self, number: float) -> str:
        return signed(f"{round(number, 2) + 0:.2f}")

    def students_in(self, group: Group) -> int:
        return len({id(paper) for paper, _ in group.members})

    def verdicts(self, part: PartRecord) -> Counter[str]:
        return sum((self.summary.verdicts[line.id] for line in part.lines), Counter())

    def first_slips(self, part: PartRecord) -> int:
        return sum(self.summary.first_slips[line.id] for line in part.lines)

    @cached_property
    def commonest(self) -> list[Group]:
        """The wrong answers that several students share, whether or not they have been ruled on."""
        return [group for group in review_groups(self.papers) if group.mistake or group.members[1:]][:MOST_WRONG]

    @cached_property
    def awards(self) -> list[tuple[Award, Line, int]]:
        """Each decision, with one of its answers and the number of scripts that it decided."""
        by_script = list(map(_awards, self.papers))
        scripts = Counter(award for each in by_script for award in each)
        lines = {award: line for each in by_script for award, line in each.items()}
        in_order = sorted(scripts, key=lambda award: lines[award].place_on_paper)
        return [(award, lines[award], scripts[award]) for award in in_order]

    def histogram(self) -> Plot | None:
        if len(self.scores) < FEWEST_PLOTTED:
            return None
        plot = Plot(["score (%)", "students"], equal=False, size="medium")
        heights = Counter(min(int(round(10 * score, 6)), 9) for score in self.scores)
        for tenth, height in heights.items():
            left, right = 10 * tenth, 10 * tenth + 10
            bar = [(left, 0), (left, height), (right, height), (right, 0)]
            plot.polygon(bar, 0)
            plot.curve(bar, "solid")
        plot.include((0, 0))
        plot.include((100, 0))
        return plot

    def parts_plot(self) -> Plot | None:
        if len(self.scores) < FEWEST_PLOTTED or not (self.has_discrimination and self.is_exam):
            return None
        plot = Plot(["facility (%)", "discrimination"], equal=False, size="wide")
        for name, part in self.parts.items():
            if part.discrimination is not None:
                plot.point((100 * part.facility, part.discrimination), "dot", name.removeprefix("q"))
        for side in (1, -1):
            plot.segment((0, side * self.chance_correlation), (100, side * self.chance_correlation), "dashed")
        return plot

    def versions_plot(self) -> Plot | None:
        if not self.outlier:
            return None
        plot = Plot(["version", "score (%)"], equal=False, size="wide")
        for version, scores in self.statistics.versions.items():
            mean = 100 * self.version_means[version]
            plot.segment((version - 0.35, mean), (version + 0.35, mean), "bold")
            for offset, score in zip(count(-0.25, 0.5 / max(len(scores) - 1, 1)), scores):  # so equal scores show
                plot.point((version + offset, 100 * score), "dot")
            plot.point((version, mean), 0)  # which also keeps the ticks at whole numbers
        return plot


def _awards(paper: Paper) -> dict[Award, Line]:
    """Points for a part that is only ever marked by hand overrule nothing."""
    ruled = ((line.ruling, line) for line in paper.lines if line.ruling)
    return {award: line for award, line in ruled if not (line.is_by_hand and award.by == "points")}
