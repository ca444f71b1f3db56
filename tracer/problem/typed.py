"""Values as they are typed outside a problem file: in an argument, or in a field of the web page."""

import tomllib
from decimal import Decimal
from itertools import accumulate
from typing import Any


def parts_of(text: str) -> list[str]:
    """The items of "4,7", "(4, 7)" or "[4, 7]"."""
    text = text.strip()
    depths = accumulate((character in "([") - (character in ")]") for character in text[:-1])
    if text[:1] + text[-1:] in ("()", "[]") and all(depths):  # the first bracket closes only at the end
        text = text[1:-1]
    return [part.strip() for part in text.split(",")]


def value_of(text: str) -> Any:
    """What the text would be in a problem file or, as words are typed without their quotes, the text itself."""
    try:
        return tomllib.loads(f"value = {text}", parse_float=Decimal)["value"]
    except (ValueError, RecursionError):
        return text
