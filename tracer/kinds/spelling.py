"""Reads a number as people type it: 8/3, 2.67, 2,67, 2 2/3, (5+2+1)/3, √5, \\frac{8}{3}."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress

from tracer.core.errors import InputError, quoted
from tracer.core.numbers import Rational, divide
from tracer.core.parser import parse_number
from tracer.kinds.digits import Typed

_DECIMAL = re.compile(
    r"[-+]?(\d*)(?:\.(\d*))?(?:(?:\s*[eE]\s*(?=[-+\d])|\s*[×x*·⋅]\s*10\s*\^\s*\(?)([-+]?\d{1,3})\)?)?"
)
_LABEL = re.compile(r"[^\W\d_]+_?(\d+)\s*=\s*")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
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


def plain_signs(text: str) -> str:
    """The text without TeX, and in the signs of a formula."""
    if len(text) > 20_000:
        raise InputError("this is too long to be an answer.")
    text = re.sub(r"[¼-¾⅐-⅞]", lambda m: " " + unicodedata.normalize("NFKC", m[0]), text)
    text = re.sub(r"[！-～]", lambda m: unicodedata.normalize("NFKC", m[0]), text)  # full-width forms
    text = text.translate(str.maketrans("−–—‐⁄\u00a0\u2009\u202f", "----/   "))
    text = re.sub(r"(?<=\\\\)\[\d+pt\]|\\(?:operatorname|mathrm)\s*\{(\w+)\}", lambda m: m[1] or "", text)
    text = re.sub(r"\\(begin|end)\{array\}(?:\{[lcr]+\})?", r"\\\1{matrix}", text)
    text = re.sub(r"\\left\s*[(\[]\s*(?=\\begin)|(?<=matrix\})\s*\\right\s*[)\]]", "", text)
    text = re.sub(r"\\(?:begin|end)\{[pb]?matrix\}", lambda m: "[" if "begin" in m[0] else "]", text)
    text = _TEX_NOISE.sub("", text.replace("\\\\", ";").replace("&", ","))
    text = re.sub(r"\\([a-z]+)", lambda m: _TEX_WORDS.get(m[1], m[0]), text).replace("{,}", ",").replace("σ", "sigmoid")
    for _ in range(10):  # innermost braces first
        text = re.sub(r"\\sqrt\s*\{([^{}]*)\}", r"sqrt(\1)", text)
        text = re.sub(r"(?<![\d.])(\d+)\s*\\[dt]?frac\s*\{(\d+)\}\s*\{(\d+)\}", r"\1 \2/\3", text)
        text = re.sub(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}", r"((\1)/(\2))", text)
        text = re.sub(r"(?<=log)\s*_\{?(2|10)\}?", r"\1", text)
        text = re.sub(r"\^\{([^{}]*)\}", r"^(\1)", text)
    text = re.sub(r"\\sqrt\s*(\d)", r"sqrt(\1)", re.sub(r"\\[dt]?frac\s*(\d)(\d)", r"(\1/\2)", text))
    text = re.sub(r"(?:sqrt|root)\s*(\d+(?:\.\d+)?)", r"sqrt(\1)", text).replace("root(", "sqrt(")
    text = re.sub(r"[⁻⁺]?[⁰¹²³⁴-⁹]+", lambda m: f"^({m[0].translate(_RAISED)})", text)
    text = re.sub(r"([∛∜])(\d+|\([^()]*\))", lambda m: f"({m[2]}^(1/{'∛∜'.index(m[1]) + 3}))", text)
    return text.replace("\\{", "{").replace("\\}", "}")


def tidy(text: str, is_unknown: Callable[[str], bool] = lambda _: False) -> str:
    """The last member of a chain such as "8/3 ≈ 2.67". `is_unknown` tells a side of an equation, which has no value."""
    text = plain_signs(text)
    labels = [int(index[:9]) for index in _LABEL.findall(text)]
    if len(labels) > 1 and labels == list(range(1, len(labels) + 1)):  # a1 = 2, a2 = 0, …
        text = _LABEL.sub("", text)
    if re.fullmatch(r"[(\[]?\s*x\s*=[^=]+[,;]\s*y\s*=[^=]+(?:[,;]\s*z\s*=[^=]+)?", text):  # a point, by its axes
        text = re.sub(r"\b[xyz]\s*=\s*", "", text)
    *earlier, last = members(re.sub(r"(?i)\b(?:about|approx(?:imately|\.)?|roughly)\s*(?=[-+\d(\[.])", "", text))
    if any(map(is_unknown, earlier)):
        raise InputError(f"{quoted(text)} is an equation, not a value. Write only the value that is asked for.")
    text = _without_its_sign(last)
    text = re.sub(r"(?<=[\d)\]])[.;]$", "", text)
    return re.sub(r"(?<=[)\]])\s*(?:\^\(?(?:T|\\top)\)?|[ᵀ⊤T'])$", "", text)


def _without_its_sign(text: str) -> str:
    """A score may be compared with 0, as the handout does. A false comparison stays, and can't be read."""
    found = re.fullmatch(r"([^<>]+?)\s*([>≥]|[<≤])\s*0", text)
    with suppress(InputError):
        if found and (value := read_number(found[1]).value) and (value > 0) == (found[2] in ">≥"):
            return found[1]
    return text


def members(chain: str) -> list[str]:
    """A sign within brackets belongs to one entry of a vector."""
    found, depth = [""], 0
    for character in chain:
        depth += (character in "([{") - (character in ")]}")
        if character in "=≈~←" and not depth:
            found.append("")
        else:
            found[-1] += character
    return [member.strip() for member in found]


def read_number(text: str, may_be_tiny: bool = False) -> Typed:
    """A product of many probabilities `may_be_tiny`: smaller than any number of a problem."""
    text = re.sub(r"^([-+])\s+", r"\1", members(text)[-1])
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(?:(?:[ ']\d{3})+(?:[.,]\d+)?|(?:,\d{3})+\.\d+|(?:,\d{3}){2,})", text):
        text = re.sub(r"[ ']" if re.search(r"[ ']", text) else ",", "", text)  # thousands
        text = text.replace(",", ".")
    if cut := re.fullmatch(r"([-+]?\d*)[.,](\d+)\s*(?:\.{2,}|…)", text):  # cut short: 2.66… is from 2.66 to 2.67
        middle = read_number(f"{cut[1]}.{cut[2]}5")
        span = Rational(10) ** -len(cut[2]) / 2 if middle.significant > 2 or cut[2][2:] else None
        return Typed(middle.value, len(cut[2]), middle.significant - 1, span=span)
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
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
    value = parse_number(re.sub(r"(?<![^\W\d])e(?![\w]|[-+]\d)", "exp(1)", text))
    return Typed(value, is_rough=bool(re.search(r"\.\d", text)))
