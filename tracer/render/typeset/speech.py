"""Formulas as a lecturer would say them, for screen readers."""

import re
import unicodedata
from typing import assert_never

from . import nodes
from .conventions import APPLY_FUNCTION, INVISIBLE_TIMES, role_of
from .nodes import Node, items_of

_WORDS = {
    **dict(zip("+−×⋅/!′%", ["plus", "minus", "times", "dot", "over", "factorial", "prime", "percent"], strict=True)),
    **dict(zip("=≈≠<>", ["equals", "is about", "is not", "is less than", "is greater than"], strict=True)),
    **dict(zip("≤≥←⇒→∈", ["is at most", "is at least", "becomes", "which gives", "to", "is in"], strict=True)),
    **dict(zip("∑∏∂∇∞", ["the sum", "the product", "partial", "the gradient", "infinity"], strict=True)),
    **dict(zip("⊕⊖⊙±", ["positive", "negative", "entry by entry times", "plus or minus"], strict=True)),
    **dict.fromkeys("…⋯⋮⋱", "and so on"),
    "⊤": "transposed",
    "ln": "the natural log of",
    INVISIBLE_TIMES: "times",
    APPLY_FUNCTION: "",
}
_POWERS = {"2": "squared", "3": "cubed", "transposed": "transposed", "minus 1": "to the minus 1", "prime": "prime"}
_BARS = {"|": "the size of", "‖": "the length of"}


def to_speech(node: Node) -> str:
    return re.sub(r"(?: ?,)+", ",", " ".join(_say(node).split())).strip(",")


def _say(node: Node) -> str:
    match node:
        case nodes.Num(text) | nodes.Text(text):
            return text
        case nodes.Ident(text) | nodes.Op(text):
            return _WORDS.get(text, _letter(text))
        case nodes.Space():
            return ""
        case nodes.Row(items):
            return " ".join(map(_say, items))
        case nodes.Frac(above, below) if _is_short(above) and _is_short(below):
            return f"{_say(above)} over {_say(below)}"
        case nodes.Frac(above, below):
            return f"the fraction {_say(above)}, over {_say(below)}, end of fraction,"
        case nodes.Root(body, index):
            kind = "the square root" if index is None else f"root {_say(index)}"
            return f"{kind} of {_closed(body, 'root')}"
        case nodes.Scripts(base, sub, sup):
            return f"{_say(base)} {_scripts(role_of(base) == 'large', sub, sup)}"
        case nodes.Accent(base, mark):
            return f"{_say(base)} {'arrow' if mark == 'vec' else mark}"
        case nodes.Fenced(opener, body, closer):
            if isinstance(body, nodes.Grid):
                return _say(body)
            if opener in _BARS:
                return f"{_BARS[opener]} {_closed(body, 'bars')}"
            return f"{'open bracket,' if opener else ''} {_say(body)} {', close bracket,' if closer else ''}"
        case nodes.Grid(rows, "matrix"):
            lines = (f"row {i}: {', '.join(map(_say, cells))}" for i, cells in enumerate(rows, start=1))
            return f"the {len(rows)} by {len(rows[0])} matrix, {'; '.join(lines)}; end of matrix,"
        case nodes.Grid(rows, _):
            return " ".join(_say(cell) for cells in rows for cell in cells)
    assert_never(node)


def _scripts(are_limits: bool, sub: Node | None, sup: Node | None) -> str:
    if are_limits:
        return f"{f'over {_say(sub)}' if sub else ''} {f'to {_say(sup)}' if sup else ''} of"
    below = f"sub {_closed(sub, 'subscript')}" if sub else ""
    if sup is None:
        return below
    if isinstance(sup, nodes.Fenced) and _is_short(sup.body):  # a row's or a layer's number, not a power
        return f"{below} number {_say(sup.body)}"
    return f"{below} {_POWERS.get(to_speech(sup)) or 'to the power ' + _closed(sup, 'power')}"


def _is_short(node: Node) -> bool:
    return len(items_of(node)) == 1 and isinstance(items_of(node)[0], nodes.Num | nodes.Ident | nodes.Text)


def _closed(node: Node, what: str) -> str:
    """A listener can't see where a long part ends, so that is said."""
    return _say(node) if _is_short(node) else f"{_say(node)}, end of {what},"


def _letter(text: str) -> str:
    name = unicodedata.name(text, "") if len(text) == 1 else ""
    is_greek = name.startswith("GREEK") and "LETTER" in name
    return name.split()[-1].lower().replace("lamda", "lambda") if is_greek else text
