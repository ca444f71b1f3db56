"""Reads the small part of TeX in which templates and users write formulas."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from .conventions import role_of
from .nodes import Accent, Fenced, Frac, Grid, Ident, Node, Num, Op, Root, Row, Scripts, Space, Text, row
from .symbols import SYMBOLS, letter

_TOKEN = re.compile(
    r"""\\(?:text(?:bf|it|rm|tt|sf)?|mbox|operatorname\*?|begin|end) \s* \{ (?:\\.|[^{}\\])* \}  # a verbatim argument
      | \\\\ \[ -?[0-9.]+ (?:pt|em|ex|mm|cm) \]  # a line break, with the room to leave
      | \\[A-Za-z]+ | \\. | \#[0-9]+ | [0-9]+ (?:\{,\}[0-9]+)* (?:\.[0-9]+)? | \S""",
    re.VERBOSE,
)
_END = ""
_OPENERS = {"(": "(", "[": "[", r"\{": "{", r"\langle": "⟨"}
_CLOSERS = {")": ")", "]": "]", r"\}": "}", r"\rangle": "⟩"}
_BARS = {"|": "|", r"\|": "‖", "‖": "‖"}
_DELIMITERS = {**_OPENERS, **_CLOSERS, **_BARS, ".": ""}
_ACCENTS: dict[str, Literal["hat", "bar", "vec", "tilde"]] = {
    r"\hat": "hat",
    r"\bar": "bar",
    r"\vec": "vec",
    r"\tilde": "tilde",
}
_ENVIRONMENTS = {
    **{"cases": ("{", ""), "bmatrix": ("[", "]"), "pmatrix": ("(", ")"), "vmatrix": ("|", "|")},
    **dict.fromkeys(("matrix", "array", "aligned"), ("", "")),
}
_SAME_AS = {
    **dict.fromkeys((r"\dfrac", r"\tfrac"), r"\frac"),
    **dict.fromkeys((r"\lVert", r"\rVert", r"\Vert"), r"\|"),
    **dict.fromkeys((r"\lvert", r"\rvert", r"\vert"), "|"),
    **dict.fromkeys((r"\mathsf", r"\mathtt"), r"\mathrm"),
    **{r"\bm": r"\boldsymbol", r"\lbrace": r"\{", r"\rbrace": r"\}"},
    **{r"\overline": r"\bar", r"\widehat": r"\hat", r"\widetilde": r"\tilde"},
}
# Sizes and the places of limits are settled by the layout.
_IGNORED = re.compile(r"\\(?:[bB]igg?[lrm]?|(?:display|text)style|(?:no)?limits|middle|!)")
_ALPHABETS = {r"\mathbb": "DOUBLE-STRUCK", r"\mathcal": "SCRIPT"}


def parse_tex(source: str, holes: Sequence[Node] = ()) -> Node:
    """The formula in `source`, with `holes[0]` in place of `#0` and so on. Raises ValueError if it can't be read."""
    try:
        return _Parser(source, holes).sequence([_END]) if holes else _without_holes(source)
    except RecursionError:
        raise ValueError("Can't read the formula: it is nested too deeply") from None


@lru_cache(maxsize=1024)
def _without_holes(source: str) -> Node:
    return _Parser(source, ()).sequence([_END])


@lru_cache(maxsize=1024)
def _tokens(source: str) -> tuple[str, ...]:
    """Last first, so that the parser can pop them."""
    found = [_SAME_AS.get(token, token) for token in _TOKEN.findall(source) if not _IGNORED.fullmatch(token)]
    return (_END, *(r"\\" if token.startswith(r"\\[") else token for token in reversed(found)))


class _Parser:
    def __init__(self, source: str, holes: Sequence[Node]) -> None:
        self.source = source
        self.holes = holes
        self.tokens = list(_tokens(source))

    @property
    def ahead(self) -> str:
        return self.tokens[-1]

    def error(self, reason: str) -> ValueError:
        return ValueError(f"Can't read the formula “{self.source}”: {reason}")

    def take(self, wanted: str) -> str:
        if self.ahead == _END:
            raise self.error(f"{wanted} is missing at the end")
        return self.tokens.pop()

    def sequence(self, stops: Collection[str], wanted: str = "") -> Node:
        """Everything up to one of `stops`, which is left unread."""
        items: list[Node] = []
        open_bars: list[tuple[str, int]] = []
        while self.ahead not in stops:
            token = self.take(wanted)
            if bar := _BARS.get(token):
                if not (open_bars and open_bars[-1][0] == bar and _ends_in_operand(items)):
                    # Until its partner turns up, a bar is the relation in P(a | b).
                    open_bars.append((bar, len(items)))
                    items.append(Op(bar, "relation"))
                    continue
                _, start = open_bars.pop()
                atom: Node = Fenced(bar, row(*items[start + 1 :]), bar)
                del items[start:]
            else:
                atom = self.atom(token)
            if isinstance(atom, Op) and atom.text in ("+", "−", "±", "∓") and not _ends_in_operand(items):
                atom = Op(atom.text, "prefix")
            atom = self.scripts(atom)
            items.extend(atom.items if isinstance(atom, Row) else [atom])
        return row(*items)

    def enclosed(self, closer: str) -> Node:
        body = self.sequence([closer], f"“{closer}”")
        self.tokens.pop()
        return body

    def scripts(self, base: Node) -> Node:
        found: dict[str, Node] = {}
        while self.ahead in ("_", "^"):
            mark = self.tokens.pop()
            if mark in found:
                raise self.error(f"two “{mark}” follow one base; use braces")
            found[mark] = self.argument()
        if not found:
            return base
        sub, sup = found.get("_"), found.get("^")
        # Squaring a hole that holds x₁ should stack the scripts.
        if isinstance(base, Scripts) and base.sup is None and sub is None:
            return replace(base, sup=sup)
        return Scripts(base, sub, sup)

    def argument(self) -> Node:
        return self.atom(self.take("an argument"))

    def atom(self, token: str) -> Node:
        if token in SYMBOLS:
            return SYMBOLS[token]
        if token[0] in "0123456789":
            return Num(token.replace("{,}", ","))
        if token.isalpha():
            return letter(token)
        if token == "{":
            return self.enclosed("}")
        if token in _OPENERS:
            body = self.sequence(_CLOSERS, f"the partner of “{token}”")
            return Fenced(_OPENERS[token], body, _CLOSERS[self.tokens.pop()])
        if token[0] == "#" and token[1:]:
            if int(token[1:]) >= len(self.holes):
                raise self.error(f"there is no value for {token}")
            return self.holes[int(token[1:])]
        if token in _CLOSERS or token in _BARS or token in ("}", "&", "_", "^", "#", "$", "\\", r"\\", r"\right"):
            raise self.error(f"“{token}” is out of place")
        return self.command(token) if token[0] == "\\" else Ident(token, "upright")

    def command(self, token: str) -> Node:
        name, braced, rest = token.partition("{")
        verbatim = re.sub(r"\\(.)", r"\1", re.sub(r"\\[,:;]", " ", rest[:-1]))
        match name.strip():
            case r"\frac":
                if len(self.ahead) == 2 and self.ahead.isdigit():  # \frac12
                    self.tokens.extend(reversed(self.tokens.pop()))
                return Frac(self.argument(), self.argument())
            case r"\sqrt" if self.ahead == "[":
                self.tokens.pop()
                index = self.enclosed("]")
                return Root(self.argument(), index)
            case r"\sqrt":
                return Root(self.argument())
            case r"\left":
                return Fenced(self.delimiter(), self.enclosed(r"\right"), self.delimiter())
            case r"\mathbf" | r"\boldsymbol":
                return _restyled(self.argument(), "bold")
            case r"\mathrm":
                return _restyled(self.argument(), "upright")
            case r"\mathit":
                return _restyled(self.argument(), "italic")
            case r"\binom":
                return Fenced("(", Grid(((self.argument(),), (self.argument(),))), ")")
            case alphabet if alphabet in _ALPHABETS:
                return self.lettered(alphabet)
            case r"\text" | r"\operatorname" | r"\begin" if not braced:
                raise self.error(f"{name} needs plain words in braces")
            case r"\textbf" if braced:
                return Ident(verbatim, "bold")
            case r"\text" | r"\textit" | r"\textrm" | r"\texttt" | r"\textsf" | r"\mbox" if braced:
                return Text(verbatim)
            case r"\operatorname" | r"\operatorname*":
                return Ident(verbatim, "upright")
            case r"\begin":
                return self.environment(verbatim)
            case r"\end":
                raise self.error(f"“{token}” is out of place")
            case accent if accent in _ACCENTS:
                return Accent(self.argument(), _ACCENTS[accent])
        raise self.error(f"{token} is not a known command")

    def lettered(self, command: str) -> Node:
        """A capital or a digit of another alphabet, as in ℝ."""
        match self.argument():
            case Ident(text) | Num(text) if len(text) == 1:
                kind = unicodedata.name(text, "").removeprefix("LATIN ").replace(" LETTER", "")
                for prefix in ("MATHEMATICAL ", ""):
                    with suppress(KeyError):
                        return Ident(unicodedata.lookup(f"{prefix}{_ALPHABETS[command]} {kind}"), "upright")
        raise self.error(f"{command} takes one letter")

    def delimiter(self) -> str:
        token = self.take("a bracket")
        if token not in _DELIMITERS:
            raise self.error(f"“{token}” is not a bracket")
        return _DELIMITERS[token]

    def environment(self, name: str) -> Node:
        if name not in _ENVIRONMENTS:
            raise self.error(f"“{name}” is not one of {', '.join(_ENVIRONMENTS)}")
        end = rf"\end{{{name}}}"
        if name == "array":
            if self.ahead != "{":
                raise self.error("an array starts with its columns, such as {cc}")
            self.argument()
        rows: list[list[Node]] = [[]]
        while True:
            rows[-1].append(self.sequence(["&", r"\\", end], end))
            stop = self.tokens.pop()
            if stop == end:
                break
            if stop == r"\\":
                rows.append([])
        if rows[-1] == [row()]:  # a line break after the last row
            rows.pop()
        opener, closer = _ENVIRONMENTS[name]
        width = max(map(len, rows), default=0)
        cells = tuple((*cells, *[row()] * (width - len(cells))) for cells in rows)
        if not cells:
            raise self.error(f"the {name} is empty")
        if name == "aligned" and width == 2:
            return Grid(cells, "lines")
        return Fenced(opener, Grid(cells, "cases" if name == "cases" else "matrix"), closer)


def _ends_in_operand(items: Sequence[Node]) -> bool:
    for item in reversed(items):
        if isinstance(item, Text) and item.text.endswith(" "):  # "if −1 < x"
            return False
        if not isinstance(item, Space):
            return role_of(item) is None or (isinstance(item, Op) and item.text in ("!", "′", "%"))
        if item.em >= 1:
            return False
    return False


def _restyled(node: Node, style: Literal["italic", "upright", "bold"]) -> Node:
    match node:
        case Ident(text):
            return Ident(text, style)
        case Num(text) if style == "bold":
            return Ident(text, style)
        case Row(items) if items and all(isinstance(item, Ident) for item in items):
            return Ident("".join(item.text for item in items if isinstance(item, Ident)), style)
        case Row(items):
            return Row(tuple(_restyled(item, style) for item in items))
        case Scripts(base) | Accent(base):
            return replace(node, base=_restyled(base, style))
    return node
