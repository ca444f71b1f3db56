"""Which scale of the score a centroid handout uses, and its figure."""

from tracer.methods.shared.linear import view as linear
from tracer.render.page.view import Page, Plot


class View(linear.View):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.is_scaled = bool(page.v.get("normalised.w"))
        # Rounding could give the scaled score another sign than the one that decides.
        self.shown_score = "normalised_score" if self.is_scaled and page.options.round_steps is None else "score"

    def bisector_figure(self) -> Plot | None:
        if not (plot := self.page.scenes.plane(numbered=False)):
            return None
        v = self.page.v
        pos, neg, midpoint, w = v["centroid.pos"], v["centroid.neg"], v["midpoint"], v["w"]
        self.draw_boundary(plot, w, v["b"])
        if self.page.width == 2:
            plot.arrow(pos, neg, "dashed", step="direction")
            if plot.is_equal:
                plot.right_angle(midpoint, neg, [midpoint[0] + w[1], midpoint[1] - w[0]], step="b")
        for centroid in pos, neg:
            plot.point(centroid, "centroid", self.page.pen.lettered(centroid), step=centroid.id)
        plot.point(midpoint, "dot", legend="midpoint", step="midpoint")
        return plot
