"""Tells a unit, as in "0.94 bits", from a word that changes the number, as in "5 thousand", "3 x" or "3 or more"."""

import re

HEDGE = re.compile(
    r"(?i)\b(?:or|either|maybe|perhaps|possibly|else|otherwise|alternatively|unless|if|also|as well|could|might"
    r"|at (?:least|most)|oder|ou)\b|(?<=\w)\s*\?|或"
)

_NUMERALS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_SCALES = """dozen hundred thousand million billion trillion lakh crore grand mil mille mio tausend millionen
    half halve third quarter fourth fifth sixth seventh eighth ninth tenth hundredth thousandth permille"""
_OPERATIONS = """plus minus negative over divided squared cubed doubled halved factorial power point recurring repeating
    root sqrt exp ln log sin cos tanh sigmoid max min maximum minimum more less fewer not
    pi tau alpha beta gamma delta epsilon eta theta lambda mu rho sigma"""
ARITHMETIC = {*_NUMERALS, *_SCALES.split(), *(f"{word}s" for word in _SCALES.split()), *_OPERATIONS.split()}

# Any other word so short may be a variable, or a prefix such as the k of 5k.
_SHORT = re.compile(r"[mgs]|[cmk]m|[km]g|ml|ms|px|Sh|dp|sf|st|nd|rd|th|in|of|to|at|on|is")
_UNIT = re.compile(
    r"(?<=[\d)\]%])\s*(?:([^\W\d_]+(?:[ /-][^\W\d_]+){0,5})(?:\^\(-?\d\))?|°[CF]?|[€£¥])\.?\s*(?=[,;)\]]|$)"
)


def without_units(text: str) -> str:
    """Of the whole, or of each entry. What might not be a unit stays, and so can't be read."""
    text = re.sub(r"(?i)^[a-z]+\b", lambda word: _numeral(word[0]), text)
    text = re.sub(r"(?i)\s*\bper ?cent\b", "%", text)
    return _UNIT.sub(lambda unit: "" if _is_unit(unit[0], unit[1] or "") else unit[0], text)


def _numeral(word: str) -> str:
    return str(_NUMERALS.index(word.lower())) if word.lower() in _NUMERALS else word


def _is_unit(whole: str, name: str) -> bool:
    words = re.findall(r"\w+", name)
    is_glued_letter = len(name) == 1 and not whole[0].isspace()  # 5m may be millions
    are_plain = all(_SHORT.fullmatch(word) or (len(word) > 2 and word.casefold() not in ARITHMETIC) for word in words)
    return are_plain and not is_glued_letter and not HEDGE.search(name)
