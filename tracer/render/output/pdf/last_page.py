"""Keeps a handout from ending on a nearly empty page."""

from collections.abc import Callable
from typing import Any

from tracer.core.resources import TEMPLATES

LEAST_FILLED = 0.3
_MOST_TIGHTENED = 10  # pages; in a longer handout, each need only run a line or two short


def with_a_full_last_page(lay_out: Callable[[str], Any]) -> Any:
    """As a typesetter would: set it tighter to lose a nearly empty last page, or else run the other pages short."""
    usual = lay_out("")
    others, filled = len(usual.pages) - 1, _filled(usual)
    if not others or filled >= LEAST_FILLED:
        return usual
    if others <= _MOST_TIGHTENED:
        tight = lay_out((TEMPLATES / "tight.css").read_text(encoding="utf-8"))
        if len(tight.pages) <= others and (len(tight.pages) == 1 or _filled(tight) >= LEAST_FILLED):
            return tight
    for aim in (0.1, 0.25):
        short_by = (LEAST_FILLED + aim - filled) / others * usual.pages[0].height
        loose = lay_out(f"@page {{ padding-bottom: {min(short_by, 0.3 * usual.pages[0].height):.0f}px; }}")
        if _filled(loose) >= LEAST_FILLED:
            return loose
    return usual


def _filled(document: Any) -> float:
    """The share of the last page's height, its top margin included, at which the text ends."""
    page = document.pages[-1]
    return float(page.anchors["end"][1] / page.height) if "end" in page.anchors else 1
