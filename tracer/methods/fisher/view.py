"""What is shown of the rows' projections, and of the thresholds among them."""

from tracer.methods.shared.evaluation.roc import BestThresholdFound, ThresholdTried
from tracer.methods.shared.linear import view as linear
from tracer.render.page.view import Page, Plot


class View(linear.View):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.traces_curve = not page.brief or page.options.threshold == "roc"
        self.cuts = page.events(ThresholdTried)
        self.projections = [page.at(row.x).get("projection") for row in page.rows]

    @property
    def best_cut(self) -> ThresholdTried:
        [best] = self.page.events(BestThresholdFound)
        return self.cuts[best.cut - 1]

    def direction_figure(self) -> Plot | None:
        page, w = self.page, self.page.v["w"]
        if not (page.width == 2 and w and (plot := page.scenes.plane())):
            return None
        self.draw_boundary(plot, w, page.v["b"])
        across = [w[1], -w[0]]
        offset = -page.scenes.centre(across)
        plot.line(across, offset, "accent", legend="direction", step="w")
        if len(page.rows) <= 30:
            for row, projection in zip(page.rows, self.projections):
                plot.segment(row.x, page.scenes.foot(row.x.value, across, offset), "dotted", step=projection.id)
        return plot

    def projections_figure(self) -> Plot:
        page, plot = self.page, Plot(["projection"])
        for row, projection in zip(page.rows, self.projections):
            plot.point([projection], page.scenes.style_of(row.label), row.number if len(page.rows) <= 16 else None)
        plot.line([1], page.v["b"], legend="threshold")
        plot.include_line([1], page.v["b"])
        return plot

    def roc_figure(self) -> Plot:
        plot = Plot(["FPR", "TPR"], size="small")
        plot.segment((0, 0), (1, 1), "faint")
        plot.curve([(cut.fpr, cut.tpr) for cut in self.cuts], dots=len(self.cuts) <= 30)
        plot.ring((self.best_cut.fpr, self.best_cut.tpr))
        return plot
