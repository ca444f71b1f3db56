"""PDF, through WeasyPrint. It is imported only here and only now, so that all else works without Pango."""

import io
import logging
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from tracer.core.errors import InputError, InputWarning, quoted
from tracer.core.resources import TEMPLATES

_NO_PANGO = """\
a PDF needs the Pango library, which isn't installed. Install it, or write .html, which works without it.
  Debian, Ubuntu:  sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  Fedora:          sudo dnf install pango
  macOS:           brew install pango
  Windows:         install MSYS2, then in its shell: pacman -S mingw-w64-x86_64-pango"""

LEAST_FILLED = 0.3
_MOST_TIGHTENED = 10  # pages; in a longer handout, each need only run a line or two short


def html_to_pdf(html: str, folder: Path | None = None, fills_last_page: bool = False) -> bytes:
    """`folder` is where a user's own template finds its pictures. Nothing is fetched from the network."""
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):  # it prints advice of its own
            import weasyprint
            from weasyprint.text.fonts import FontConfiguration
    except (ImportError, OSError):
        raise InputError(_NO_PANGO) from None
    fetcher = weasyprint.URLFetcher(allowed_protocols=("file", "data"))
    base_url = f"{(folder or TEMPLATES).resolve().as_uri()}/"
    options: dict[str, Any] = {"pdf_variant": "pdf/ua-1", "pdf_tags": True}
    fonts = FontConfiguration()  # for every trial layout

    def lay_out(style: str) -> Any:
        styled = html.replace("</head>", f"<style>{style}</style></head>", 1)
        source = weasyprint.HTML(string=styled, base_url=base_url, url_fetcher=fetcher)
        return source.render(font_config=fonts, **options)

    with _warning_of_missing_fonts():
        pdf: bytes = (_with_a_full_last_page(lay_out) if fills_last_page else lay_out("")).write_pdf(**options)
    return pdf


def _with_a_full_last_page(lay_out: Callable[[str], Any]) -> Any:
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


@contextmanager
def _warning_of_missing_fonts() -> Iterator[None]:
    """WeasyPrint draws a box for a character that no font has, and only logs it."""
    missing: dict[str, None] = {}

    def notice(record: logging.LogRecord) -> bool:
        if found := re.match(r"\.notdef glyph.*U\+([0-9A-F]+)", record.getMessage(), re.DOTALL):
            missing[chr(int(found[1], 16))] = None
        return not found

    logger = logging.getLogger("weasyprint")
    logger.addFilter(notice)
    try:
        yield
    finally:
        logger.removeFilter(notice)
    if missing:
        fonts = ", ".join(dict.fromkeys(map(_font_for, missing)))
        message = f"No installed font has {quoted(' '.join(missing))}, so the PDF shows boxes there. Install {fonts}."
        warnings.warn(message, InputWarning, stacklevel=1)


def _font_for(character: str) -> str:
    script = unicodedata.name(character, "?").split()[0]
    if unicodedata.east_asian_width(character) in "WF":
        return "Noto Serif CJK" if character.isalpha() or ord(character) < 0x1F000 else "Noto Color Emoji"
    is_of_script = character.isalpha() or unicodedata.category(character)[0] == "M"
    return f"Noto Sans {script.title()}" if is_of_script else "Noto Sans Symbols"
