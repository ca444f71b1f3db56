"""Figures as data: describe one with `Plot` or `Network`, then `draw()` it for `figures/drawing.svg.jinja`."""

from tracer.render.figures.drawing import Drawing
from tracer.render.figures.network import Network
from tracer.render.figures.plot import Plot

__all__ = ["Drawing", "Network", "Plot"]
