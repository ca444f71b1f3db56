"""PDF, through WeasyPrint. It is imported only here and only now, so that all else works without Pango."""

import io
import logging
import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path

from tracer.core.errors import InputError, InputWarning, quoted
from tracer.core.resources import TEMPLATES

_NO_PANGO = """\
a PDF needs the Pango library, which isn't installed. Install it, or write .html, which works without it.
  Debian, Ubuntu:  sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  Fedora:          sudo dnf install pango
  macOS:           brew install pango
  Windows:         install MSYS2, then in its shell: pacman -S mingw-w64-x86_64-pango"""


def html_to_pdf(html: str, folder: Path | None = None) -> bytes:
    """`folder` is where a user's own template finds its pictures. Nothing is fetched from the network."""
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):  # it prints advice of its own
            import weasyprint
            from weasyprint.text.fonts import FontConfiguration
    except (ImportError, OSError):
        raise InputError(_NO_PANGO) from None
    fetcher = weasyprint.URLFetcher(allowed_protocols=("file", "data"))
    base_url = f"{(folder or TEMPLATES).resolve().as_uri()}/"
    document = weasyprint.HTML(string=html, base_url=base_url, url_fetcher=fetcher)
    with _warning_of_missing_fonts():
        pdf: bytes = document.write_pdf(font_config=FontConfiguration(), pdf_variant="pdf/ua-1")
    return pdf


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
