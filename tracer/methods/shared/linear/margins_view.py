"""The two classes' convex hulls, and the points where they come closest."""

from tracer.methods.shared.linear.margins import ClosestPointsFound, HullFound
from tracer.render.page.view import Page, Plot, Solid


class View:
    def __init__(self, page: Page) -> None:
        self._page, self._x = page, {row.number: row.x for row in page.rows}
        self.closest = page.event(ClosestPointsFound)

    def with_hulls(self, plot: Plot | Solid) -> Plot | Solid:
        for style, hull in enumerate(self._page.events(HullFound)):
            for corners in hull.sides if self._page.width == 3 else [hull.corners]:
                plot.polygon([self._x[row] for row in corners], style)
            if len(hull.corners) == 2:
                plot.segment(self._x[hull.corners[0]], self._x[hull.corners[1]], "faint")
        return plot

    def meeting_figure(self) -> Plot | Solid | None:
        if not (self.closest and self._page.scenes.drawable(most=3)):
            return None
        plot, shared_point = self.with_hulls(self._page.scenes.scatter(queries=False)), self.closest.pos
        for row in self.closest.pos_rows + self.closest.neg_rows:
            plot.segment(shared_point, self._x[row], "dotted")
        plot.ring(shared_point, "in both hulls")
        plot.point(shared_point, "dot")
        return plot
