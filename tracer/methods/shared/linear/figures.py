"""Drawings that a classifier's figures start from."""

from tracer.render.figures import Plot
from tracer.render.figures.scenes import Space
from tracer.render.page.view import Page


def plane(page: Page, space: Space = "x", numbered: bool = True) -> Plot | None:
    """The rows and the queries, if they can be drawn in a plane or on a line."""
    plot = page.scenes.scatter(space, numbered=numbered) if page.scenes.drawable(space) else None
    return plot if isinstance(plot, Plot) else None


def zeros_of_score(page: Page, space: Space) -> Plot | None:
    """A boundary of any shape."""
    if plot := plane(page, space) if "score" in page.record.formulas else None:
        plot.contour(page.scenes.function(page.record.formulas["score"], space), legend="boundary", tint=True)
    return plot
