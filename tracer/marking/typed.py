"""Reads a number as people type it: 8/3, 2.67, 2,67, 2 2/3, (5+2+1)/3, √5, \\frac{8}{3}."""

import re
import unicodedata
from dataclasses import dataclass

from tracer.core.errors import InputError, quoted
from tracer.core.numbers import Rational, Scalar, as_rational, divide, is_algebraic, same
from tracer.core.parser import parse_number

_DECIMAL = re.compile(r"[-+]?(\d*)(?:\.(\d*))?(?:(?:[eE]|\s*[×x*·]\s*10\s*\^\s*\(?)([-+]?\d{1,3})\)?)?")
_LABEL = re.compile(r"[^\W\d_]+_?(\d+)\s*=\s*")
_TEX_NOISE = re.compile(r"\$|\\left|\\right|\\[,;! ]|\\\(|\\\)|\\displaystyle")
_TEX_WORDS = {
    "cdot": "*",
    "times": "*",
    "approx": "≈",
    "ln": "ln",
    "exp": "exp",
    "sigma": "sigmoid",
    "langle": "<",
    "rangle": ">",
}


@dataclass(frozen=True)
class Typed:
    value: Scalar
    places: int | None = None  # of a plain decimal; None for a fraction or a formula, which claims to be exact
    significant: int = 0

    @property
    def half_digit(self) -> Rational:
        return Rational(0) if self.places is None else Rational(10) ** -self.places / 2

    def slack(self, digits: int | None) -> Rational:
        """How far the true value may be. `digits` is how many are required, or None if only exact answers are."""
        return self.half_digit if digits is not None and self.significant >= digits else Rational(0)

    def agrees(self, true: Scalar, digits: int | None) -> bool:
        if not is_algebraic(true):  # nobody is asked for the exact form of a logarithm or an approximate value
            true, digits = float(true), digits or 2
        slack = self.slack(digits)
        return same(self.value, true) or bool(slack and abs(as_rational(self.value) - as_rational(true)) <= slack)


def tidy(text: str) -> str:
    """The text in plain signs, without TeX, and with only the last member of a chain such as "8/3 ≈ 2.67"."""
    if len(text) > 20_000:
        raise InputError("this is too long to be an answer.")
    text = re.sub(r"[¼-¾⅐-⅞]", lambda m: " " + unicodedata.normalize("NFKC", m[0]), text)
    text = re.sub(r"[！-～]", lambda m: unicodedata.normalize("NFKC", m[0]), text)  # full-width forms
    text = text.translate(str.maketrans("−–—‐⁄\u00a0\u2009\u202f", "----/   "))
    text = re.sub(r"\\(?:begin|end)\{[pb]?matrix\}", lambda m: "[" if "begin" in m[0] else "]", text)
    text = _TEX_NOISE.sub("", text.replace("\\\\", ";").replace("&", ","))
    text = re.sub(r"\\([a-z]+)", lambda m: _TEX_WORDS.get(m[1], m[0]), text).replace("{,}", ",").replace("σ", "sigmoid")
    for _ in range(10):  # innermost braces first
        text = re.sub(r"\\sqrt\s*\{([^{}]*)\}", r"sqrt(\1)", text)
        text = re.sub(r"(?<![\d.])(\d+)\s*\\[dt]?frac\s*\{(\d+)\}\s*\{(\d+)\}", r"\1 \2/\3", text)
        text = re.sub(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}", r"((\1)/(\2))", text)
        text = re.sub(r"\^\{([^{}]*)\}", r"^(\1)", text)
    text = re.sub(r"\\sqrt\s*(\d)", r"sqrt(\1)", re.sub(r"\\[dt]?frac\s*(\d)(\d)", r"(\1/\2)", text))
    text = re.sub(r"(?:sqrt|root)\s*(\d+(?:\.\d+)?)", r"sqrt(\1)", text).replace("root(", "sqrt(")
    labels = [int(index[:9]) for index in _LABEL.findall(text)]
    if len(labels) > 1 and labels == list(range(1, len(labels) + 1)):  # a1 = 2, a2 = 0, …
        text = _LABEL.sub("", text)
    text = _last_member(text.replace("\\{", "{").replace("\\}", "}"))
    text = re.sub(r"(?<=[\d)\]])[.;]$", "", text)
    return re.sub(r"(?<=[)\]])\s*(?:\^\(?(?:T|\\top)\)?|[ᵀ⊤T'])$", "", text)


def _last_member(chain: str) -> str:
    """A sign within brackets belongs to one entry of a vector."""
    start = depth = 0
    for end, character in enumerate(chain, start=1):
        depth += (character in "([{") - (character in ")]}")
        if character in "=≈~" and not depth:
            start = end
    return chain[start:].strip()


def read_number(text: str) -> Typed:
    text = re.sub(r"^([-+])\s+", r"\1", _last_member(text))
    if cut := re.fullmatch(r"([-+]?\d*)[.,](\d+)\s*(?:\.{2,}|…)", text):  # cut short: 2.66… is from 2.66 to 2.67
        middle = read_number(f"{cut[1]}.{cut[2]}5")
        return Typed(middle.value, len(cut[2]), middle.significant - 1)
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        raise InputError(
            f"{quoted(text)} could mean {text.replace(',', '.')} or {text.replace(',', '')}. Write one of those."
        )
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    if text.endswith("%"):
        share = read_number(text[:-1].replace("%", "?"))
        return Typed(
            divide(share.value, 100),
            None if share.places is None else share.places + 2,
            share.significant,
        )
    if mixed := re.fullmatch(r"([-+]?)(\d+)\s+(\d+\s*/\s*\d+)", text):
        return Typed(parse_number(f"{mixed[1]}({mixed[2]} + {mixed[3]})"))
    if (decimal := _DECIMAL.fullmatch(text)) and (digits := decimal[1] + (decimal[2] or "")):
        exponent = int(decimal[3] or 0)
        value = parse_number(f"{'-' * text.startswith('-')}{decimal[1] or 0}.{decimal[2] or 0}e{exponent}")
        return Typed(value, len(decimal[2] or "") - exponent, len(digits.lstrip("0")))
    return Typed(parse_number(re.sub(r"\be\s*\^", "exp(1)^", text)))
