"""The figures of k-means."""

import math

from tracer.methods.k_means import BY_HAND, CentresPlaced, RoundEnded
from tracer.render.figures import Plot, Solid
from tracer.render.figures.sketch import Size
from tracer.render.page.view import Page


class Figures:
    def __init__(self, page: Page, start: CentresPlaced) -> None:
        self._page, self._start = page, start
        self._power = {"manhattan": 1, "chebyshev": math.inf}.get(page.options.metric, 2)
        self.has_rounds = page.look.figures and page.medium != "text" and page.scenes.drawable()
        self.has_scenes = self.has_rounds and page.stepped and len(page.rows) <= BY_HAND

    def round(self, e: RoundEnded, builds: bool = False) -> Plot:
        """The old centres' regions, and where the centres go. If it `builds`, a row is a dot until it is measured."""
        page, plot = self._page, self._plane("normal" if builds else "medium")
        for centre in self._start.centres:
            plot.include(centre)
        plot.regions(page.scenes.nearest(e.before, self._power))
        for cluster, members in enumerate(e.members):
            for row in members:
                x, joins = page.rows[row - 1].x, page.at(e, row=row).get("distances", e.after).id
                if builds:
                    plot.point(x, "dot", step=f"/{joins}")
                plot.point(x, cluster, row if len(page.rows) <= 20 else None, step=joins)
        for old, new in zip(e.before, e.after):
            if new != old:
                if builds:
                    plot.point(old, "centroid", step=f"/{e.after.id}")
                plot.point(old, "centroid", faded=True)
                plot.arrow(old, new, "thin", step=e.after.id)
            plot.point(new, "centroid", step=e.after.id if new != old else None)
        return plot

    def outcome(self, last: RoundEnded) -> Plot | Solid | None:
        page = self._page
        if not page.scenes.drawable(most=3):
            return None
        plot = page.scenes.scatter(numbered=False) if page.width == 3 else self._plane("normal")
        if isinstance(plot, Plot) and last.is_settled:
            plot.regions(page.scenes.nearest(page.v["centres"], self._power))
        for cluster, members in enumerate(last.members):
            for row in members:
                number = row if len(page.rows) <= 30 else None
                plot.point(page.rows[row - 1].x, cluster, number, f"cluster {cluster + 1}")
        for centre in page.v["centres"]:
            plot.point(centre, "centroid", page.pen.lettered(centre))
        for query in page.queries:
            plot.point(query.x, "query", legend="query")
        return plot

    def _plane(self, size: Size) -> Plot:
        """An empty plot, with equal scales if the data's own plot has them."""
        data = self._page.scenes.scatter()
        return Plot(self._page.scenes.axes(), size=size, equal=isinstance(data, Plot) and data.is_equal)
