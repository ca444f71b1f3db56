"""PDF, through WeasyPrint. It is imported only here and only now, so that all else works without Pango."""

import io
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from tracer.errors import InputError
from tracer.resources import TEMPLATES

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
    document = weasyprint.HTML(
        string=html, base_url=f"{(folder or TEMPLATES).resolve().as_uri()}/", url_fetcher=fetcher
    )
    pdf: bytes = document.write_pdf(font_config=FontConfiguration())
    return pdf
