"""The size of text, estimated without a font: users' labels may fall back to any face on the reader's machine."""

import unicodedata

FONT_SIZE = 8.5
LINE_HEIGHT = 9.5

# Advance widths of a Times-like face in ems, rounded up.
_EMS = {
    character: ems
    for characters, ems in {
        " .,:;'|ijl": 0.28,
        "()[]/-!frtI": 0.36,
        "₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹ᵢⱼ": 0.4,
        "acesz": 0.45,
        "0123456789": 0.5,
        "bdghknopquvxy": 0.53,
        "+−=×<>≤≥≈w": 0.73,
        "m%√⊕⊖⊗": 0.85,
        "MW…—@": 1.0,
    }.items()
    for character in characters
}


def text_width(text: str) -> float:
    return FONT_SIZE * sum(map(_ems, text))


def shorten(text: str, limit: float) -> str:
    """The text, cut short with an ellipsis if it is wider than the limit."""
    if text_width(text) <= limit:
        return text
    room = limit - text_width("…")
    for end, character in enumerate(text):
        room -= text_width(character)
        if room < 0:
            return text[:end].rstrip() + "…"
    return text


def _ems(character: str) -> float:
    if character in _EMS:
        return _EMS[character]
    if unicodedata.category(character) in {"Mn", "Me", "Cf"}:
        return 0
    if unicodedata.east_asian_width(character) in {"W", "F"}:
        return 1.05
    return 0.6 if character.islower() else 0.75
