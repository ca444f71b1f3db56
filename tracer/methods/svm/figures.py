"""An SVM's margin, among the rows."""

from collections.abc import Iterator, Sequence
from typing import cast

from tracer.authoring import Expr
from tracer.render.page.view import Page, Plot, Solid

MOST_PANELS = 6


class Figures:
    def __init__(self, page: Page, short_rows: Sequence[int]) -> None:
        self._page = page
        self.joined_rows = short_rows if page.v.get("w") and page.width <= 2 else ()  # to their side of the margin

    def margin(self) -> Plot | Solid | None:
        page, v, half = self._page, self._page.v, self._page.v.get("rho", 1)
        if "margin" not in v or not page.scenes.drawable(most=3 if "w" in v else 2):
            return None
        plot = page.scenes.scatter(size="medium" if page.brief else "normal")
        if "w" in v:
            plot.band(v["w"], v["b"], half, step="margin")
            plot.line(v["w"], v["b"], legend="boundary", step="b")
        else:
            self._draw_curves(cast(Plot, plot), page.record.formulas["score"], half, keyed=True)
        for row in (page.rows[number - 1] for number in self.joined_rows):
            offset = v["b"] - half if row.label == page.data.positive else v["b"] + half
            plot.segment(row.x, page.scenes.foot(row.x.value, v["w"], offset), "accent", legend="slack", step="slack")
        for number in v.get("support_vectors", ()):
            plot.ring(page.rows[number - 1].x, "support vector", step="alpha")
        return plot

    def for_each(self, prices: Sequence[Expr]) -> Iterator[Plot]:
        page, pen = self._page, self._page.pen
        for count, C in enumerate(prices[:MOST_PANELS] if page.scenes.drawable() else (), start=1):
            plot = cast(Plot, page.scenes.scatter(numbered=False, queries=False, size="small"))
            here, score = page.at(choice=count), page.record.formulas[f"choice{count}.score"]
            self._draw_curves(plot, score, half=int("margin" in here), keyed=False)
            for number in here["support_vectors"]:
                plot.ring(page.rows[number - 1].x, pen.label(pen.tex("@C = #0", C), bare=True))
            yield plot

    def _draw_curves(self, plot: Plot, score: Expr, half: Expr | int, keyed: bool) -> None:
        function = self._page.scenes.function(score)
        plot.contour(function, legend="boundary" if keyed else None, tint=True)
        for side in (half, -half) if half else ():
            plot.contour(function, side, "dashed", legend="margin" if keyed else None)
