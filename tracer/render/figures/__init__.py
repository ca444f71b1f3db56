"""Figures as data: describe one with a class of these, and `draw()` it for SVG or TikZ."""

from tracer.render.figures.branching import Tree
from tracer.render.figures.cells import Cells
from tracer.render.figures.drawing import Drawing
from tracer.render.figures.network import Network
from tracer.render.figures.plot import Plot
from tracer.render.figures.solid import Solid

__all__ = ["Cells", "Drawing", "Network", "Plot", "Solid", "Tree"]
