"""What a handout on the hull method shows: which edges are tested in full, and its figures."""

from typing import NamedTuple

from tracer.authoring import Expr, given
from tracer.methods.hull_svm.edges import HullEdgeKept, HullEdgeRejected, WidestEdgeChosen
from tracer.methods.shared.linear import margins_view
from tracer.methods.shared.linear import view as linear
from tracer.methods.shared.linear.margins import ClosestPointsFound, HullFound
from tracer.render.page.view import Page, Plot, Solid, Written

Tested = HullEdgeKept | HullEdgeRejected


class Foot(NamedTuple):
    """Of the perpendicular from the row `lone` to the segment from `start` to `end`."""

    lone: int
    start: int
    end: int
    along: Expr
    across: Expr
    share: Expr  # the weight of `end`


class View(linear.View):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._x = {row.number: row.x for row in page.rows}
        self._with_hulls = page.view(margins_view.View).with_hulls
        self.hulls, self.widest = page.events(HullFound), page.event(WidestEdgeChosen)
        self.kept, rejected = page.events(HullEdgeKept), page.events(HullEdgeRejected)
        self.edges: list[Tested] = sorted([*self.kept, *rejected], key=lambda e: e.at["edge"])
        one_of_each = [e for e in self.edges if e in (*self.kept[:1], *rejected[:1])]
        self.worked = one_of_each if page.look.detail == "normal" else self.edges[: page.detail.worked]
        self.measured = self.kept[: 3 * page.detail.worked]
        [closest] = page.events(ClosestPointsFound)
        self._fewer, self._more = sorted([closest.pos_rows, closest.neg_rows], key=len)
        self.mixes_rows = len(self._more) > 1

    def directions(self, edge: Tested) -> list[Expr]:
        return [self._way(edge.rows[0], row) for row in edge.rows[1 : self.page.width]]

    def margins(self) -> list[Written]:
        pen = self.page.pen
        names = (pen.tex(f"{{@margin}}_{{{','.join(map(str, edge.rows))}}}") for edge in self.measured)
        return [pen.chain(edge.margin, name, formula=False, between=0) for edge, name in zip(self.measured, names)]

    @property
    def foot(self) -> Foot | None:
        if (len(self._fewer), len(self._more)) != (1, 2):
            return None
        (lone,), (start, end) = self._fewer, self._more
        along, across = self._way(start, end), self._way(start, lone)
        return Foot(lone, start, end, along, across, across @ along / (along @ along))

    def _way(self, start: int, end: int) -> Expr:
        return given("way", (self._x[end] - self._x[start]).value)

    def edges_figure(self) -> Plot | Solid:
        plot = self._with_hulls(self.page.scenes.scatter(queries=False))
        for edge in self.edges:
            style, legend = ("accent", "candidate") if edge.clearance > 0 else ("faint", "rejected")
            start, end = (self._x[row] for row in edge.rows[:2])
            plot.segment(start, end, style, legend=legend, step=edge.clearance.id)
        return plot

    def margin_figures(self) -> tuple[Plot | Solid, Plot | Solid]:
        """That of the hulls and that of the margin, which are one unless there are three features."""
        scenes, pen, v, is_solid = self.page.scenes, self.page.pen, self.page.v, self.page.width == 3
        plot = scenes.scatter()
        hulls = self._with_hulls(scenes.scatter(queries=False) if is_solid else plot)
        plot.band(v["w"], v["b"], 1, step="margin")
        plot.line(v["w"], v["b"], legend="boundary", step="b")
        label = None if is_solid else pen.label(pen.tex("@margin = #0", v["margin"]), bare=True)
        hulls.segment(v["closest.pos"], v["closest.neg"], "dotted", label=label, step="margin")
        for row in v["on_margin"]:
            plot.ring(self._x[row], "support vector", step="on_margin")
        return hulls, plot
