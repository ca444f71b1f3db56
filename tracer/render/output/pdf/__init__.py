"""PDF, through WeasyPrint. It is imported only here and only now, so that all else works without Pango."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path

from tracer.core.errors import InputError
from tracer.core.memory import collecting_seldom
from tracer.core.resources import TEMPLATES
from tracer.problem.pictures import Picture
from tracer.render.output.pdf.last_page import with_a_full_last_page
from tracer.render.output.pdf.omissions import telling_of_omissions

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


def html_to_pdf(html: str, folder: Path | None = None, fills_last_page: bool = False) -> bytes:
    """`folder` is where a user's own template finds its pictures and fonts. Nothing is fetched from the network."""
    _import_weasyprint()
    from tracer.render.output.pdf.source import Source

    with collecting_seldom(), telling_of_omissions():
        source = Source(html, folder)
        return source.pdf(with_a_full_last_page(source.lay_out) if fills_last_page else source.lay_out())


def picture_to_pdf(picture: Picture) -> bytes:
    """A page that holds the picture and no more."""
    _import_weasyprint()
    from tracer.render.output.pdf.source import parsed

    width, height = (f"{side / max(picture.size) * 15:.3f}cm" for side in picture.size)
    style = f"@page {{ size: {width} {height}; margin: 0 }} img {{ position: fixed; inset: 0; width: {width} }}"
    with telling_of_omissions():
        pdf: bytes = parsed(f'<style>{style}</style><img src="{picture.address}">', TEMPLATES).write_pdf()
    return pdf


def _import_weasyprint() -> None:
    if sys.modules.get("weasyprint"):
        return
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):  # it prints advice of its own
            import_module("weasyprint")
    except (ImportError, OSError) as error:
        raise InputError(_NO_PANGO.format(error=error)) from None
