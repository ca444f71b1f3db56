"""Cells that could be read as arithmetic, but that people mean otherwise: the age 31-40 is not −9."""

import re
from functools import lru_cache

from tracer.core.parser import is_number

_NUMBER = r"\d+(?:\.\d+)?"
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_GROUPED = r"[-+−]?\d{1,3}(?:(?:[\s,.'’]\d{3})+[.,]\d+|(?:[\s'’]\d{3})+)"
_LOOKALIKES = {
    r"\d+([-/.])\d+\1\d+(?:[ T]\d+:.*)?": "looks like a date. Write a number, or leave the column out of `features`.",
    _GROUPED: "has its digits grouped. Run them together.",
    r"(?i)[-+−]?(?:inf|infinity|∞)": "is not a number that can be worked with. Write a finite one, or remove the row.",
    rf"\d+-{_MONTH}|{_MONTH}-\d+": "looks like a fraction that a spreadsheet made a date. Type it again, as text.",
    rf"{_NUMBER} ?[-–] ?{_NUMBER}": "looks like a range. Write one number, or rank the ranges with `scale`.",
    rf"\({_NUMBER}\)": "may be a negative number. Write it without brackets, and with a minus sign if it is one.",
}


def doubt_about(text: str) -> str | None:
    """What else the text may mean and how to mend it, to follow the text in a message."""
    return next((doubt for pattern, doubt in _LOOKALIKES.items() if re.fullmatch(pattern, text)), None)


@lru_cache(maxsize=4096)  # a column of words asks about the same few, for every version that is tried
def is_plainly_number(text: str) -> bool:
    return not doubt_about(text) and is_number(text)
