"""The figures of PCA. Their arithmetic only places marks."""

import math
from collections.abc import Sequence

from tracer.core.expr import Expr, Named
from tracer.render.figures import Plot
from tracer.render.page.view import Page


class Figures:
    def __init__(self, page: Page, components: Sequence[Named]) -> None:
        self._page, self._components = page, components
        self._is_numbered = len(page.rows) <= 20
        self.dropped = page.rows + page.queries if len(page.rows + page.queries) <= 30 else []

    def axes(self, centre: Expr) -> Plot:
        """The components of two features, through the mean."""
        page, origin = self._page, centre * 1.0
        plot = page.scenes.scatter(numbered=self._is_numbered) if page.rows + page.queries else Plot(page.scenes.axes())
        assert isinstance(plot, Plot)
        spreads = [math.sqrt(max(float(eigenvalue), 0)) for eigenvalue in page.v["eigenvalues"]]
        for unit, spread in zip(self._components, spreads):
            normal = [unit[1] * 1.0, unit[0] * -1.0]
            level = -(normal[0] * origin[0] + normal[1] * origin[1])
            plot.line(normal, level, "faint", step=unit.id)
            if spread:
                plot.arrow(origin, origin + spread * unit, "bold", label=page.pen.lettered(unit), step=unit.id)
            for point in self.dropped if unit is self._components[0] else ():
                foot = page.scenes.foot(point.x.value, normal, level)
                plot.segment(point.x, foot, "dotted", step=page.at(point.x)["projection"].id)
        for sign in () if page.rows else (1, -1):
            plot.include(origin + sign * 1.2 * spreads[0])
        plot.point(origin, "centroid", legend="mean", step="centre" if page.rows else None)
        return plot

    def projected(self) -> Plot:
        """The points, along the first component or two."""
        page, scenes, (first, second, *_) = self._page, self._page.scenes, self._page.v["eigenvalues"]
        plot = Plot(["component 1", "component 2"][: len(self._components)], equal=first < 100 * second)
        for row in page.rows:
            y, number = page.at(row.x)["projection"], row.number if self._is_numbered else None
            plot.point(y.value[:2], scenes.style_of(row.label), number, scenes.class_of(row.label), step=y.id)
        for query in page.queries:
            y = page.at(query.x)["projection"]
            plot.point(y.value[:2], "query", legend="query", step=y.id)
        return plot

    def scree(self) -> Plot:
        plot = Plot(["component", "share of the variance"], equal=False, size="medium")
        plot.include([1, 0])
        for style, (name, legend) in enumerate([("explained", "its own"), ("cumulative", "running total")]):
            plot.curve(enumerate(self._page.v[name], start=1), style, legend=legend, dots=True, step=name)
        if share := self._page.options.share:
            plot.line([0, 1], -float(share), "dashed")
        return plot
