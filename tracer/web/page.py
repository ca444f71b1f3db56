"""The one page, and the styles that it shares with the handouts."""

from flask import render_template

from tracer.core.resources import TEMPLATES
from tracer.render.typeset import font_css
from tracer.web import USUAL_ADDRESS
from tracer.web.catalogue import catalogue


def render_page(most_bytes: int, most_archive_bytes: int) -> str:
    limits = {"most_bytes": most_bytes, "most_archive_bytes": most_archive_bytes}
    return render_template("page.html.jinja", catalogue={**catalogue(), **limits, "usual_address": USUAL_ADDRESS})


def handout_styles() -> str:
    """For the pieces of handouts that the page shows outside a frame."""
    return font_css(embed=True) + (TEMPLATES / "handout.css").read_text(encoding="utf-8")
