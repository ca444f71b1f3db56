"""How a given boundary between two classes is written and drawn."""

from tracer.authoring import Expr
from tracer.methods.shared.linear import view as linear
from tracer.render.page.view import Plot, Written


class View(linear.View):
    @property
    def score(self) -> Written | Expr:
        pen, v = self.page.pen, self.page.v
        return pen.linear(v["w"], v["b"]) if "w" in v else pen.formula(self.page.record.formulas["score"])

    def curve_figure(self) -> Plot | None:
        plot = self.zeros_figure("x")
        if plot and not self.page.rows:
            plot.include([-5] * self.page.width)
            plot.include([5] * self.page.width)
        return plot

    def distances_figure(self) -> Plot | None:
        """Those of the first queries and, where there are no rows, of the origin."""
        page, w, b = self.page, self.page.v["w"], self.page.v["b"]
        if not (plot := page.scenes.plane()):
            return None
        self.draw_boundary(plot, w, b)
        measured = [(query.x.value, page.at(query.x)["distance"]) for query in page.queries[:4]]
        if not page.rows:
            plot.point(origin := [0] * page.width, "dot", "origin")
            measured.insert(0, (origin, page.v["origin_distance"]))
        for point, distance in measured:
            foot = page.scenes.foot(point, w, b)
            plot.segment(point, foot, "dashed", label=page.pen.label(distance), step=distance.id)
        return plot
