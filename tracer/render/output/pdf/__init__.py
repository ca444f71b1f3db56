"""PDF, through WeasyPrint. It is imported only here and only now, so that all else works without Pango."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any

from tracer.core.errors import InputError
from tracer.core.memory import collecting_seldom
from tracer.core.resources import TEMPLATES
from tracer.render.output.pdf.fonts import font_configuration, warning_of_missing_fonts
from tracer.render.output.pdf.last_page import with_a_full_last_page
from tracer.render.output.pdf.source import last_style, parsed

_NO_PANGO = """\
a PDF needs WeasyPrint and the Pango library, and loading them failed: {error}
Install Pango, or write .html, which works without it.
  Debian, Ubuntu:  sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  Fedora:          sudo dnf install pango
  macOS:           brew install pango
  Windows:         install MSYS2, then in its shell: pacman -S mingw-w64-x86_64-pango
If it is installed, say where it is, and run tracer again in the same terminal.
  Apple silicon:   export DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib:$DYLD_FALLBACK_LIBRARY_PATH
  Windows:         set WEASYPRINT_DLL_DIRECTORIES to the folder of its DLLs"""

_OPTIONS = {"pdf_variant": "pdf/ua-1", "pdf_tags": True}


def html_to_pdf(html: str, folder: Path | None = None, fills_last_page: bool = False) -> bytes:
    """`folder` is where a user's own template finds its pictures and fonts. Nothing is fetched from the network."""
    if not sys.modules.get("weasyprint"):
        _import_weasyprint()
    with collecting_seldom(), warning_of_missing_fonts():
        source, fonts = parsed(html, folder or TEMPLATES), font_configuration(shared=folder is None)
        adjustment = last_style(source)

        def lay_out(style: str) -> Any:
            adjustment.text = style
            return source.render(font_config=fonts, **_OPTIONS)

        pdf: bytes = (with_a_full_last_page(lay_out) if fills_last_page else lay_out("")).write_pdf(**_OPTIONS)
    return pdf


def _import_weasyprint() -> None:
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):  # it prints advice of its own
            import_module("weasyprint")
    except (ImportError, OSError) as error:
        raise InputError(_NO_PANGO.format(error=error)) from None
