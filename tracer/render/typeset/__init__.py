"""Sets mathematics: from nodes, or a little TeX, to MathML for a browser, SVG for print, LaTeX, and plain text."""

from .blocks import to_block
from .breaking import break_lines
from .conventions import APPLY_FUNCTION, INVISIBLE_TIMES
from .fonts import font_css
from .latex import to_latex
from .layout import width
from .mathml import to_mathml
from .nodes import Accent, Fenced, Frac, Grid, Ident, Node, Num, Op, Root, Row, Scripts, Space, Text, row
from .plain import to_text
from .svg import to_svg
from .tex import parse_tex

__all__ = [
    "APPLY_FUNCTION",
    "INVISIBLE_TIMES",
    "Accent",
    "Fenced",
    "Frac",
    "Grid",
    "Ident",
    "Node",
    "Num",
    "Op",
    "Root",
    "Row",
    "Scripts",
    "Space",
    "Text",
    "break_lines",
    "font_css",
    "parse_tex",
    "row",
    "to_block",
    "to_latex",
    "to_mathml",
    "to_svg",
    "to_text",
    "width",
]
