"""A teacher's own text: CommonMark with formulas and placeholders."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from tracer.core.errors import InputError, InputWarning, located, quoted
from tracer.render.lines.math_writer import MathWriter, Written

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

LookUp = Callable[[str], Written | str]

PLACEHOLDER = re.compile(r"\{\{\s*([^\W\d][\w.-]*)\s*\}\}")
_FORMULA = re.compile(r"\$\$.*?\$\$|\$[^\s$](?:[^$]*[^\s$])?\$(?!\d)", re.DOTALL)
_SCRIPT = re.compile(r"[_^]\s*(?:\{[^{}]*\}|\w)")
_LIST_NUMBER = re.compile(r"^\s*\d+[.)]\s", re.MULTILINE)
_MARKUP = re.compile(r"[\\`*_\[<&${\n]")  # a line without any needs no parser
# A teacher's heading or quotation takes the look that the page has for such things.
_TAGS = {
    "heading_open": '<p class="label">',
    "heading_close": "</p>",
    "blockquote_open": "<aside>",
    "blockquote_close": "</aside>",
    "table_open": '<div class="table short"><table>',
    "table_close": "</table></div>",
    "softbreak": " ",
    "hardbreak": "<br>",
    "hr": "",
}


class Writer:
    """Nothing in a text is run or fetched. A placeholder is a look-up, and what it gives is never read as markup."""

    def __init__(
        self, pen: MathWriter, look_up: LookUp, place: Sequence[str] = (), as_commonmark: Callable[[str], str] = str
    ) -> None:
        self._pen, self._look_up, self._place, self._as_commonmark = pen, look_up, place, as_commonmark

    def paragraphs(self, text: str, *place: str) -> Markup:
        if not text:
            return Markup()
        with located(*self._place, *place):
            html = "".join(self._html(_parser().parse(self._as_commonmark(text)), may_display=True))
        return Markup(re.sub(r"<p>\s*</p>", "", html))

    def line(self, text: str, *place: str) -> Markup:
        """A title, a label or a choice."""
        if not _MARKUP.search(text):
            return escape(text)
        with located(*self._place, *place):
            return Markup("".join(self._html(_parser().parseInline(self._as_commonmark(text)), may_display=False)))

    def _html(self, tokens: Sequence[Token], may_display: bool) -> Iterator[str]:
        for before, token in zip([None, *tokens], tokens):
            match token.type:
                case "inline":
                    in_paragraph = before is not None and before.type == "paragraph_open"
                    yield from self._html(token.children or [], may_display and in_paragraph)
                case "placeholder":
                    yield self._pen.within_text(self._look_up(token.content))
                case "math_block":
                    yield self._pen.together(self._formula(token.content))
                case "math_inline_double" if may_display and not token.level:
                    yield f"</p>{self._pen.together(self._formula(token.content))}<p>"
                case "math_inline" | "math_inline_double":
                    yield self._pen.value(self._formula(token.content))
                case "code_inline":
                    yield f"<code>{escape(token.content)}</code>"
                case "fence" | "code_block":
                    lines = token.content.rstrip().replace(" ", "\u00a0").split("\n")
                    yield f"<p>{'<br>'.join(f'<code>{escape(line)}</code>' for line in lines)}</p>"
                case name if name in _TAGS:
                    yield _TAGS[name]
                case "text":
                    _warn_of_stray_tex(token.content)
                    yield escape(token.content)
                case _:
                    yield _tag(token) if token.nesting else escape(token.content)

    def _formula(self, source: str) -> Written:
        if re.search(r"(?<!\\)#", source):
            raise InputError(rf'the formula {quoted(source)} has a "#". Write it as \#.')
        holes: list[Written] = []

        def hole(found: re.Match[str]) -> str:
            value = self._look_up(found[1])
            holes.append(self._pen.tex("#0", value))
            needs_brackets = _needs_brackets(self._pen.label(holes[-1], bare=True), found)
            return ("(#{})" if needs_brackets else "#{} ").format(len(holes) - 1)

        numbered = PLACEHOLDER.sub(hole, source)
        numbered = re.sub(r"\\text\{[^{}]*\}", lambda words: re.sub(r"(#\d+) ?", r"}\1\\text{", words[0]), numbered)
        try:
            return self._pen.literal(numbered, holes)
        except ValueError as error:
            reason = str(error).rpartition("”: ")[2]
            raise InputError(f"the formula {quoted(source)} can't be read: {reason}. Correct or reword it.") from None


def _needs_brackets(shown: str, hole: re.Match[str]) -> bool:
    """As in 4 − (−2), 3(2), and (1/2)²."""
    before, after = hole.string[: hole.start()].rstrip(), hole.string[hole.end() :].lstrip()
    is_negative = shown.startswith("−")
    follows_number = bool(re.search(r"(\d|\}\})$", before)) and not after.startswith("}") and shown[:1] != "("
    follows_sign = bool(re.search(r"([-+−*]|\\cdot|\\times|(?<![\\a-zA-Z])[a-zA-Z])$", before))
    is_raised = after.startswith("^") and shown[:1] != "(" and (is_negative or "/" in shown)
    return is_raised or (is_negative and follows_sign) or (follows_number and r"\frac" not in before[-30:])


def _tag(token: Token) -> str:
    kept = "".join(f' {name}="{escape(value)}"' for name, value in token.attrs.items() if name in ("href", "start"))
    return f"<{token.tag}{kept}>" if token.nesting > 0 else f"</{token.tag}>"


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt  # only a file that has such text pays for these
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    parser.disable("text_join")  # so that an escaped backslash isn't taken for stray TeX
    # As in pandoc, "$5 to $9" is no formula.
    strictly = dict.fromkeys(("allow_labels", "allow_space", "allow_digits", "allow_blank_lines"), False)
    parser.use(dollarmath_plugin, double_inline=True, **strictly)
    parser.inline.ruler.before("escape", "placeholder", _placeholder)
    return parser


def _placeholder(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith("{{", state.pos) or "}}" not in state.src[state.pos :]:
        return False
    inside = state.src[state.pos + 2 :].partition("}}")[0]
    if not silent:
        state.push("placeholder", "", 0).content = inside.strip()
    state.pos += len(inside) + 4
    return True


def _warn_of_stray_tex(words: str) -> None:
    if found := re.search(r"(?<![\w:])\\[A-Za-z]{2,}", words):
        fault = f"{quoted(found[0])} stands outside a formula, so it is printed as it is."
        warnings.warn(f"{fault} Put TeX between two $, with no space just inside them.", InputWarning, stacklevel=1)


def holds_numbers(text: str) -> bool:
    """Whether fresh data might make a text false. The digits of names, subscripts and powers can't."""
    text = _LIST_NUMBER.sub("", PLACEHOLDER.sub("", text))
    text = _FORMULA.sub(lambda formula: _SCRIPT.sub("", formula[0]), text)
    return bool(re.search(r"\d", text))
