"""A table's cells, where they are names rather than amounts."""

from tracer.core.errors import InputError
from tracer.core.numbers import Scalar, decimal_places
from tracer.core.parser import parse_number

_OPPOSITES = {"yes": "no", "y": "n", "true": "false", "1": "0", "positive": "negative", "pos": "neg", "+": "-"}


def as_text(cell: Scalar | str) -> str:
    """2.5 rather than 5/2."""
    if isinstance(cell, str):
        return cell
    return (f"{float(cell):.15g}" if decimal_places(cell) or isinstance(cell, float) else str(cell)).replace("-", "−")


def sense(cell: Scalar | str) -> Scalar | str:
    """Equal for all spellings of one name: Yes and yes, or 1, +1 and true. A single letter keeps its case."""
    if not isinstance(cell, str):
        return cell
    word = " ".join(cell.split()).replace("−", "-")
    if word.lstrip("+-").replace(".", "", 1).replace("/", "", 1).isdecimal():
        try:
            return parse_number(word)
        except InputError:  # such as 1/0
            return word
    word = word.casefold() if word[1:] else word
    return {"true": 1, "false": 0}.get(word, word)


def affirms(cell: Scalar | str) -> bool | None:
    """True for yes, 1 and their like, False for their opposites, and None for any other name."""
    word = as_text(sense(as_text(cell).casefold()))
    return True if word in _OPPOSITES else False if word in (*_OPPOSITES.values(), "−1") else None


def opposite(name: str) -> str | None:
    """No for yes, 0 for 1, and the other way round."""
    both_ways = _OPPOSITES | {no: yes for yes, no in _OPPOSITES.items()}
    other = both_ways.get(name.casefold())
    return other and (other.capitalize() if name[0].isupper() else other)


def as_class(label: str) -> str:
    """A label among other words, where a bare number would read as an amount."""
    return label if isinstance(sense(label), str) or label.isalpha() else f"class {label.replace('-', '−')}"
