"""The ROC curve, a classifier's place beside it, and each class's precision and recall."""

from collections.abc import Sequence
from itertools import pairwise

from tracer.methods.metrics import ClassMeasured, CutMade
from tracer.render.figures import Plot
from tracer.render.page.grammar import signed
from tracer.render.page.view import Page

MOST_DOTS = 40


class Figures:
    def __init__(self, page: Page, cuts: Sequence[CutMade], measured: Sequence[ClassMeasured]) -> None:
        self._at, self._cuts, v = page.at, cuts, page.v
        self.point = (1 - v["specificity"], v["recall"]) if "recall" in v and "specificity" in v else None
        self.rated = [each for each in measured if "precision" in page.at(each) and "recall" in page.at(each)]

    def curve(self) -> Plot:
        points = [(self._at(cut)["fpr"], cut.tpr) for cut in self._cuts]
        plot = Plot(["false positive rate", "true positive rate"])
        plot.segment((0, 0), (1, 1), "faint")
        plot.polygon([*points, (1, 0)], 0, step="auc")
        if len(points) > MOST_DOTS:
            plot.curve(points, "bold", step=points[-1][0].id)
        else:
            plot.point(points[0], "dot", step=points[0][0].id)
            for last, (fpr, tpr) in pairwise(points):
                plot.segment(last, (fpr, tpr), "bold", step=fpr.id)
                plot.point((fpr, tpr), "dot", step=fpr.id)
        if self.point:
            plot.ring(self.point, step="specificity")
        return plot

    def roc_space(self) -> Plot:
        assert self.point
        plot = Plot(["1 − specificity", "recall"], size="small")
        plot.segment((0, 0), (1, 1), "faint")
        plot.segment((0, self.point[1]), self.point, "dashed", step="recall")
        plot.segment((self.point[0], 0), self.point, "dashed", step="specificity")
        plot.point(self.point, "dot", step="specificity")
        return plot

    def classes(self) -> Plot | None:
        plot = Plot(["recall", "precision"], size="medium")
        for style, each in enumerate(self.rated):
            point = recall, _ = self._at(each)["recall"], self._at(each)["precision"]
            plot.segment((min(point), min(point)), (1, 1), "faint")
            plot.point(point, style, legend=signed(each.label), step=recall.id)
        return plot if self.rated else None
