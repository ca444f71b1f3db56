"""Drawings of a boundary among the data."""

from tracer.authoring import Expr
from tracer.render.figures import Plot, Solid
from tracer.render.figures.scenes import Space
from tracer.render.page.view import Page


def plane(page: Page, space: Space = "x", numbered: bool = True) -> Plot | None:
    """The rows and the queries, if they can be drawn in a plane or on a line."""
    plot = page.scenes.scatter(space, numbered=numbered) if page.scenes.drawable(space) else None
    return plot if isinstance(plot, Plot) else None


def draw_boundary(page: Page, plot: Plot | Solid, w: Expr, b: Expr) -> None:
    plot.side(w, b, step="b")
    plot.line(w, b, legend="boundary", step="b")
    plot.include_line(w, b)
    if not page.rows and isinstance(plot, Plot):
        plot.frame_line(w, b)


def boundary(page: Page) -> Plot | Solid | None:
    if not (page.scenes.drawable(most=3) and page.v.get("w")):
        return None
    plot = page.scenes.scatter()
    draw_boundary(page, plot, page.v["w"], page.v["b"])
    return plot


def zeros_of_score(page: Page, space: Space) -> Plot | None:
    """A boundary of any shape."""
    if plot := plane(page, space):
        plot.contour(page.scenes.function(page.record.formulas["score"], space), legend="boundary", tint=True)
    return plot
