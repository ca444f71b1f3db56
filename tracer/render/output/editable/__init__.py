"""A document as source to edit: LaTeX, or Markdown for Word. Both are read off its HTML, where a formula is a <samp>
of LaTeX and a drawing is a <pre> of TikZ or SVG."""

from .latex import html_to_latex
from .markdown import html_to_markdown

__all__ = ["html_to_latex", "html_to_markdown"]
