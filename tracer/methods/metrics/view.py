"""Which of a classifier's measures the handout works, and how it lays out the rows and the curve."""

from collections.abc import Iterator, Sequence
from typing import Any

from tracer.core.expr import Named
from tracer.methods.metrics import ClassMeasured, CutMade
from tracer.methods.metrics.figures import Figures
from tracer.methods.metrics.results import ResultsRead
from tracer.methods.shared.evaluation.confusion import Outcomes
from tracer.render.page.grammar import as_class, signed
from tracer.render.page.lookup import Point
from tracer.render.page.view import Page

MOST_CUTS_IN_A_KEY = 16


class View:
    def __init__(self, page: Page) -> None:
        self._page, options = page, page.options
        [read] = page.events(ResultsRead)
        self.read, self.cuts, self.measured = read, page.events(CutMade), page.events(ClassMeasured)
        if read.scores:
            page.notation.adopt("scores")
        self.positive = read.positive and as_class(read.positive)
        self.is_two = bool(read.positive) and len(read.classes) == 2
        self.by_class = bool(read.matrix) and not (self.is_two and {"macro_f1", "weighted_f1"}.isdisjoint(options.also))
        self.passing = [row for row, predicted in enumerate(read.predictions, start=1) if predicted == read.positive]
        self.sizes = [sum(line) for line in read.matrix or ()]
        self.has_absent_class = any("f1" not in page.at(each) for each in self.measured)
        self.runs_across = len(page.rows) <= 36 and max(map(len, read.classes)) <= 8  # as two columns would fill a page

        self.further = [name for name in dict.fromkeys(options.also) if name != "macro_f1"]
        self.further += ["f_beta"] if options.beta else []
        answers = ["accuracy", *(("precision", "recall", "specificity", "f1") if read.positive else ())]
        answers += [*(("macro_precision", "macro_recall", "macro_f1") if self.by_class else ()), *self.further]
        self.answers = [page.v[name] for name in answers if name in page.v]
        self.missing = [name for name in answers if name not in page.v]

        self.figures = Figures(page, self.cuts, self.measured)
        self.is_point = self.is_two and self.figures.point is not None
        shows_figures = page.look.figures and page.medium != "text"
        self.draws_point = self.is_point and shows_figures and not (page.brief or self.cuts)
        self.has_point_beside = self.draws_point and page.medium == "print" and sum(self.sizes) <= 10_000
        self.has_curve_beside = len(self.cuts) <= 24 and page.look.figures and page.medium == "print"

    def called(self, *names: str) -> list[str]:
        beta = self._page.pen.label(self._page.options.beta or 1)
        return [self._page.problem.values({}, name).meaning.replace("the given β", f"β = {beta}") for name in names]

    def outputs(self, rows: Sequence[Point]) -> list[Any]:
        return [row.input[0] if self.read.scores else signed(self.read.predictions[row.number - 1]) for row in rows]

    def class_lines(self, missing: str) -> Iterator[list[Any]]:
        shown = self._page.pen.decimal if sum(self.sizes) > 100 else lambda rate: rate
        for each in self.measured:
            own, names = self._page.at(each), ("tp", "fn", "fp", "precision", "recall", "f1")
            yield [signed(each.label), *(shown(own[name]) if name in own else missing for name in names)]

    def for_the_key(self, steps: Sequence[Named]) -> Iterator[tuple[list[Named], bool]]:
        """The steps of each line, and whether it has a formula. The counts of a class, or a cut's rates, share one."""
        lines: dict[object, list[Named]] = {}
        for step in steps:
            if step.id != "confusion" and step.at.get("cut", 0) <= MOST_CUTS_IN_A_KEY:
                is_shared = "cut" in step.at or step.name in Outcomes._fields
                lines.setdefault(tuple(step.at.items()) if is_shared else step.id, []).append(step)
        for line in lines.values():
            yield line, not line[0].at and line[0].name not in (*Outcomes._fields, "auc", "chance_agreement")
