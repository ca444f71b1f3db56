"""The fonts that WeasyPrint has loaded."""

import os
import re
import threading
from functools import cache
from multiprocessing.util import Finalize
from typing import Any

from weasyprint.text.fonts import FontConfiguration

from tracer.render.typeset import font_css

_MAY_LOAD_FONTS = re.compile("@font-face|@import|<link[^>]*stylesheet", re.IGNORECASE)


def fonts_for(html: str) -> Any:
    """Loading fonts costs as much as laying out a page, so documents that use only the bundled ones share them."""
    has_its_own = _MAY_LOAD_FONTS.search(html.replace(font_css(embed=False), ""))
    return FontConfiguration() if has_its_own else _shared(os.getpid(), threading.get_ident())


@cache
def _shared(process: int, thread: int) -> Any:
    """Pango's font maps can be used by neither two threads nor a forked process."""
    fonts = FontConfiguration()
    Finalize(None, fonts.__del__, exitpriority=0)  # a worker ends without collecting it, and would leave its files
    return fonts
