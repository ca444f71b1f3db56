"""The fonts that WeasyPrint has loaded, and those that it lacks."""

import logging
import os
import re
import threading
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from multiprocessing.util import Finalize
from typing import Any

from tracer.core.errors import InputWarning, quoted


def font_configuration(shared: bool) -> Any:
    """Loading fonts costs as much as laying out a page, so documents that use only the bundled ones share them."""
    from weasyprint.text.fonts import FontConfiguration

    return _shared(os.getpid(), threading.get_ident()) if shared else FontConfiguration()


@cache
def _shared(process: int, thread: int) -> Any:
    """Pango's font maps can be used by neither two threads nor a forked process."""
    fonts = font_configuration(shared=False)
    Finalize(None, fonts.__del__, exitpriority=0)  # a worker ends without collecting it, and would leave its files
    return fonts


@contextmanager
def warning_of_missing_fonts() -> Iterator[None]:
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
