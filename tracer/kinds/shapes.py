"""Reads a number, a vector or a matrix by its brackets and separators, with a `Typed` for each entry."""

import re
from functools import partial
from itertools import accumulate

from tracer.core.arrays import Quantity, entrywise
from tracer.core.errors import InputError, counted, quoted
from tracer.core.numbers import multiply
from tracer.kinds.digits import Typed
from tracer.kinds.spelling import read_number

_PAIRS = {"(": ")", "[": "]", "{": "}", "<": ">", "⟨": "⟩"}


def read_like(text: str, like: Quantity, any_length: bool) -> Quantity:
    """In the shape of `like`, which tells what a comma or a space means."""
    return _factored(text, like, any_length) or _shaped(text, like, any_length)


def read_grid(text: str) -> Quantity | None:
    """A matrix of the size that its rows show, if they agree on one."""
    inside = _inside(text)
    rows = _split(inside, ";" if ";" in inside else r"(?<=[)\]])[\s,]+")
    cells = [_split(_inside(row), "," if "," in row else r"\s") for row in rows]
    if len(set(map(len, cells))) != 1 or not cells[0]:
        return None
    return tuple(tuple(map(read_number, row)) for row in cells)


def _factored(text: str, like: Quantity, any_length: bool) -> Quantity | None:
    """(1/3)(8, 21), (8, 21)/3 or (1, 2)/sqrt(5), with the factor taken into each entry."""
    array, divisor = r"[(\[](?![^,;]*\)\s*[*×·⋅]?\s*[(\[]).*[,;].*?[)\]]", r"/[^,;()\]]*(?:\([^,;]*\))?"
    found = re.fullmatch(rf"([^,;\[\]]*?)[\s*×·⋅]*({array})\s*({divisor})?", text)
    if not (found and isinstance(like, tuple) and (found[1] or found[3]) and _is_wrapped(found[2])):
        return None
    if _depths(found[2])[-1]:  # the last entry is a fraction, and no divisor of the whole
        return None
    factor = read_number(f"({found[1] + '1' if found[1] in ('', '-') else found[1]}){found[3] or ''}")
    return entrywise(partial(_times, factor))(_shaped(found[2], like, any_length))


def _times(factor: Typed, entry: Typed) -> Typed:
    return Typed(multiply(factor.value, entry.value), is_rough=factor.is_rough or entry.is_rough or bool(entry.places))


def _shaped(text: str, like: Quantity, any_length: bool = False) -> Quantity:
    if not isinstance(like, tuple):
        is_list_of_one = text[:1] in ("[", "{") and _is_wrapped(text)
        is_tiny = isinstance(like, float) and 0 < abs(like) < 1e-80
        return read_number(text[1:-1] if is_list_of_one else _unwrapped_decimal(text), may_be_tiny=is_tiny)
    if len(like) == 1 and not any_length:
        inside = text[1:-1].strip()
        is_doubled = _is_wrapped(text) and (_is_wrapped(inside) or not isinstance(like[0], tuple))
        return (_shaped(inside if is_doubled else text, like[0]),)
    inside = _inside(text).strip()
    by_semicolon, by_spaced_comma, by_comma, by_space = (_split(inside, mark) for mark in (";", r",\s", ",", r"\s"))
    if any_length:
        return tuple(map(read_number, by_semicolon if len(by_semicolon) > 1 else by_comma))
    splits = [by_semicolon, by_spaced_comma, by_comma]
    commas_separate = len(by_comma) > 1 and ", " in inside and not isinstance(like[0], tuple)
    if not commas_separate:
        splits.append(by_space)
    for parts in splits:
        if len(parts) == len(like):
            return tuple(_shaped(part.rstrip(","), entry) for part, entry in zip(parts, like))
    what = counted(len(like), "row" if isinstance(like[0], tuple) else "number")
    mend = "Give them all, zeros included, in brackets and with a comma and a space between."
    raise InputError(f"{quoted(text)} isn't clearly {what}. {mend}")


def _unwrapped_decimal(text: str) -> str:
    """(−2.67) is still a rounded decimal, though brackets would make it a formula."""
    return text[1:-1] if re.fullmatch(r"\(\s*[-+]?[\d.]+\s*\)", text) else text


def _inside(text: str) -> str:
    return text[1:-1] if _is_wrapped(text) else text


def _is_wrapped(text: str) -> bool:
    """Whether the first bracket closes only at the very end."""
    return _PAIRS.get(text[:1]) == text[-1:] != "" and 0 not in _depths(text)[:-1]


def _depths(text: str) -> list[int]:
    return list(accumulate((character in _PAIRS) - (character in _PAIRS.values()) for character in text))


def _split(text: str, separator: str) -> list[str]:
    depths = _depths(text)
    cuts = [match.span() for match in re.finditer(separator, text) if not depths[match.start()]]
    parts = [text[start:end].strip() for (_, start), (end, _) in zip([(0, 0), *cuts], [*cuts, (len(text), 0)])]
    return [part for part in parts if part]
