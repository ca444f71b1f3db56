"""Reads a number as people type it: 8/3, 2.67, 2,67, 2 2/3, (5+2+1)/3, √5, \\frac{8}{3}."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate

from tracer.core.errors import InputError, quoted
from tracer.core.numbers import Rational, divide
from tracer.core.parser import MOST_NESTING, parse_number
from tracer.kinds.digits import Typed
from tracer.kinds.on_paper import as_formula
from tracer.kinds.units import without_units

MOST_CHARACTERS = 20_000

_DECIMAL = re.compile(
    r"[-+]?(\d*)(?:\.(\d*))?(?:(?:\s*[eE]\s*(?=[-+\d])|\s*[×x*·⋅]\s*10\s*\^\s*\(?)([-+]?\d{1,3})\)?)?"
)
_LABEL = re.compile(r"[^\W\d_]+_?(\d+)\s*=\s*")
_CLAUSE = r"\s(?:because|since|as|where|with|for|when|using|if|or|and)\s.*"
_RUNS_ON = re.compile(rf"(?i)[-+(\[]*\d.*(?:{_CLAUSE}|[,;]\s*[^\W\d]\w*)")  # the "2, b" of "w = 2, b = 3"
_MEASURE = re.compile(r"[-+]?[\d.,]+\s*[^\W\d]{3,}")
_EMPTY = re.compile(r"(?i)none|empty(?: set| list)?|[∅ø]|\\emptyset|\\varnothing|[(\[{]\s*[)\]}]")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(ord("！"), ord("～") + 1)} | str.maketrans("\u3000、。", " ,.")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
FIGURES = re.compile(r"[-+0-9.,;/()\[\] ]*")  # as most answers are
_TEX_NOISE = re.compile(r"\$|\\left|\\right|\\[,;! ]|\\\(|\\\)|\\displaystyle")
_TEX_WORDS = {
    "cdot": "*",
    "times": "*",
    "approx": "≈",
    "ln": "ln",
    "log": "log",
    "pi": "π",
    "exp": "exp",
    "sigma": "sigmoid",
    "langle": "<",
    "rangle": ">",
}


def narrowed(text: str) -> str:
    """With the full-width forms of an East Asian keyboard as the usual ones."""
    return text.translate(_FULL_WIDTH)


def depths(text: str) -> list[int]:
    """How many brackets are open after each character."""
    return list(accumulate((character in "([{") - (character in ")]}") for character in text))


def refuse_outsized(text: str, most: int = MOST_CHARACTERS) -> None:
    """Reading takes more than linear time, so text that can be no answer isn't begun."""
    if max(depths(text), default=0) > MOST_NESTING:
        raise InputError(f"this is nested more than {MOST_NESTING} brackets deep. Simplify it.")
    if len(text) > min(most, MOST_CHARACTERS) or re.search(r"\w{500}|\s{500}", text):
        raise InputError("this is too long to be an answer.")


def says_empty(text: str) -> bool:
    return bool(_EMPTY.fullmatch(text.strip("$. ")))


def plain_signs(text: str) -> str:
    """The text without TeX, and in the signs of a formula."""
    refuse_outsized(text)
    if FIGURES.fullmatch(text):
        return text
    text = re.sub(r"[¼-¾⅐-⅞]", lambda m: " " + unicodedata.normalize("NFKC", m[0]), narrowed(text))
    text = text.translate(str.maketrans("−–—‐⁄\u00a0\u2009\u202f", "----/   "))
    text = re.sub(r"(?<=\\\\)\[\d+pt\]|\\(?:operatorname|mathrm)\s*\{(\w+)\}", lambda m: m[1] or "", text)
    text = re.sub(r"\\text\s*\{([^{}]*)\}", r"\1", re.sub(r"^\$?\\boxed\{(.*)\}\$?$", r"\1", text))
    text = re.sub(r"\\(begin|end)\{array\}(?:\{[lcr]+\})?", r"\\\1{matrix}", text)
    text = re.sub(r"\\left\s*[(\[]\s*(?=\\begin)|(?<=matrix\})\s*\\right\s*[)\]]", "", text)
    text = re.sub(r"\\(?:begin|end)\{[pb]?matrix\}", lambda m: "[" if "begin" in m[0] else "]", text)
    text = _TEX_NOISE.sub("", text.replace("\\\\", ";").replace("&", ","))
    text = re.sub(r"\\([a-z]+)", lambda m: _TEX_WORDS.get(m[1], m[0]), text).replace("{,}", ",").replace("σ", "sigmoid")
    text = re.sub(r"(?<=[Ll]og)\s*_\{?(2|10)\}?", r"\1 ", text)
    for _ in range(10):  # innermost braces first
        text = re.sub(r"\\sqrt\s*\{([^{}]*)\}", r"sqrt(\1)", text)
        text = re.sub(r"(?<![\w.])(\d+)\s*\\[dt]?frac\s*\{(\d+)\}\s*\{(\d+)\}", r"\1 \2/\3", text)
        text = re.sub(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}", r"((\1)/(\2))", text)
        text = re.sub(r"\^\{([^{}]*)\}", r"^(\1)", text)
    text = re.sub(r"\\sqrt\s*(\d)", r"sqrt(\1)", re.sub(r"\\[dt]?frac\s*(\d)(\d)", r"(\1/\2)", text))
    text = re.sub(r"(?:sqrt|root)\s*(\d+(?:\.\d+)?)", r"sqrt(\1)", text).replace("root(", "sqrt(")
    text = re.sub(r"[⁻⁺]?[⁰¹²³⁴-⁹]+", lambda m: f"^({m[0].translate(_RAISED)})", text)
    text = re.sub(r"([∛∜])(\d+|\([^()]*\))", lambda m: f"({m[2]}^(1/{'∛∜'.index(m[1]) + 3}))", text)
    return text.replace("\\{", "{").replace("\\}", "}")


def tidy(text: str, is_unknown: Callable[[str], bool] = lambda _: False, has_units: bool = True) -> str:
    """The last member of a chain such as "8/3 ≈ 2.67". `is_unknown` tells a side of an equation, which has no value."""
    text = _unprinted(plain_signs(text))
    labels = [int(index[:9]) for index in _LABEL.findall(text)]
    if len(labels) > 1 and labels == list(range(1, len(labels) + 1)):  # a1 = 2, a2 = 0, …
        text = _LABEL.sub("", text)
    if re.fullmatch(
        r"[(\[]?\s*x\s*=[^=]+(?:[,;]| and)\s*y\s*=[^=]+(?:[,;]\s*z\s*=[^=]+)?", text
    ):  # a point, by its axes
        text = re.sub(r"\b[xyz]\s*=\s*", "", text)
    *earlier, last = members(re.sub(r"(?i)\b(?:about|approx(?:imately|\.)?|roughly)\s*(?=[-+\d(\[.])", "", text))
    if any(map(is_unknown, earlier)):
        raise InputError(f"{quoted(text)} is an equation, not a value. Write only the value that is asked for.")
    is_converted = _MEASURE.fullmatch(last) and any(map(_MEASURE.fullmatch, earlier))  # as bits into nats
    if is_converted or any(map(_RUNS_ON.fullmatch, earlier)):
        raise InputError(f"{quoted(text)} holds more than one value. Write only the one that is asked for.")
    text = _without_its_sign(without_units(last) if has_units and not is_unknown(last) else last)
    text = re.sub(r"(?<=[\d)\]])[.;]$", "", text)
    return re.sub(r"(?<=[)\]])\s*(?:\^\(?(?:T|\\top)\)?|[ᵀ⊤T'])$", "", text)


def _unprinted(text: str) -> str:
    """Without what R and numpy put round their numbers."""
    text = re.sub(r"(?i)\b(?:\w+\.)?(?:array|tensor|matrix)\((\[.*\])\)", r"\1", text, flags=re.DOTALL)
    text = re.sub(r"\bnp\.(?:float|int)64\(([^()]*)\)", r"\1", text)
    return re.sub(r"\bc(?=\()|^\[1\] +(?=[-\d])", "", text)


def _without_its_sign(text: str) -> str:
    """A score may be compared with 0, as the handout does. A false comparison stays, and can't be read."""
    found = re.fullmatch(r"([^<>]+?)\s*([>≥]|[<≤])\s*0", text)
    with suppress(InputError):
        if found and (value := read_number(found[1]).value) and (value > 0) == (found[2] in ">≥"):
            return found[1]
    return text


def members(chain: str) -> list[str]:
    """A sign within brackets belongs to one entry of a vector."""
    found = [""]
    for character, depth in zip(chain, depths(chain)):
        if character in "=≈~←" and not depth:
            found.append("")
        else:
            found[-1] += character
    return [member.strip() for member in found]


@lru_cache(maxsize=4096)  # a class writes the same numbers again and again
def read_number(text: str, may_be_tiny: bool = False, comma_is_decimal: bool = False) -> Typed:
    """A product of many probabilities `may_be_tiny`: smaller than any number of a problem."""
    text = re.sub(r"^([-+])\s+", r"\1", members(text)[-1])
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(?:(?:[ ']\d{3})+(?:[.,]\d+)?|(?:,\d{3})+\.\d+|(?:,\d{3}){2,})", text):
        text = re.sub(r"[ ']" if re.search(r"[ ']", text) else ",", "", text)  # thousands
        text = text.replace(",", ".")
    if cut := re.fullmatch(r"([-+]?\d*)[.,](\d+)\s*(?:\.{2,}|…)", text):  # cut short: 2.66… is from 2.66 to 2.67
        middle = read_number(f"{cut[1]}.{cut[2]}5")
        span = Rational(10) ** -len(cut[2]) / 2 if middle.significant > 2 or cut[2][2:] else None
        return Typed(middle.value, len(cut[2]), middle.significant - 1, span=span)
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text) and not comma_is_decimal:
        raise InputError(
            f"{quoted(text)} could mean {text.replace(',', '.')} or {text.replace(',', '')}. Write one of those."
        )
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    if text.endswith("%"):
        share = read_number(text[:-1].replace("%", "?"))
        return Typed(divide(share.value, 100), None if share.places is None else share.places + 2, share.significant)
    if mixed := re.fullmatch(r"([-+]?)(\d+)\s+(\d+\s*/\s*\d+)", text):
        return Typed(parse_number(f"{mixed[1]}({mixed[2]} + {mixed[3]})"))
    if (decimal := _DECIMAL.fullmatch(text)) and (digits := decimal[1] + (decimal[2] or "")):
        exponent = int(decimal[3] or 0)
        shift = max(-exponent, 0) if may_be_tiny and len(digits) - exponent < 300 else 0  # within a float's reach
        value = parse_number(f"{'-' * text.startswith('-')}{decimal[1] or 0}.{decimal[2] or 0}e{exponent + shift}")
        value = divide(value, 10**shift)
        return Typed(value, len(decimal[2] or "") - exponent, len(digits.lstrip("0")))
    value = parse_number(as_formula(text))
    return Typed(value, is_rough=bool(re.search(r"\.\d", text)))
