"""Turns a calculation as it is written on paper, such as "−9/14 log₂ 9/14", into a formula that the parser reads."""

import re

from tracer.core.errors import InputError, quoted

_NUMBER = r"\d+(?:\.\d+)?"
_FRACTION = rf"{_NUMBER}\s*/\s*{_NUMBER}"
_LOGARITHM = r"(?:ln|log(?:2|10)(?![\d.]))"
_TIMES = r"[\s*×·⋅]*"
_ZERO = r"\(*0(?:\)?/\(?\d+)?\)*"


def as_formula(text: str) -> str:
    formula = text.translate(str.maketrans("[]{}", "()()"))
    formula = re.sub(r"(?i)(?<=[\d)])\s*x\s*(?=[-\d(√]|l[no]|sqrt)", " * ", formula)
    formula = _with_logarithms(formula, text) if re.search(r"l[nd]|log", formula, re.IGNORECASE) else formula
    return re.sub(r"(?<![^\W\d])e(?![\w]|[-+]\d)", "exp(1)", formula)


def _with_logarithms(formula: str, typed: str) -> str:
    formula = formula.lower().replace("₂", "2 ").replace("₁₀", "10 ")
    formula = re.sub(r"log_?\(?[eₑ]\)?(?=[\s(])", "ln", re.sub(r"(?<![a-z])ld(?![a-z])", "log2 ", formula))
    # In p log p, the second fraction can only be the whole argument.
    for factor in (rf"(?<![\w.^/])({_FRACTION})", rf"\(({_FRACTION})\)"):
        formula = re.sub(rf"{factor}{_TIMES}({_LOGARITHM})\s*(?:\1(?![\d.])|\(\1\))", r"(\1)\2(\1)", formula)
    if re.search(rf"{_LOGARITHM}\s*{_NUMBER}\s*[/^]", formula):
        raise InputError(f"in {quoted(typed)}, it isn't clear what the logarithm is taken of. Put that in brackets.")
    formula = re.sub(rf"({_LOGARITHM})\s*({_NUMBER})", r"\1(\2)", formula)
    formula = re.sub(rf"(?<![\w.^/])({_FRACTION})\s+(?={_LOGARITHM})", r"(\1)", formula)
    return re.sub(rf"(?<![\w.^/]){_ZERO}{_TIMES}{_LOGARITHM}\s*\({_ZERO}", _as_zero, formula)


def _as_zero(term: re.Match[str]) -> str:
    """0 log 0 is 0. The brackets of other terms that it begins or ends stay."""
    opened = term[0].count("(") - term[0].count(")")
    return "(" * opened + "0" + ")" * -opened
