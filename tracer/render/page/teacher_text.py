"""A teacher's own text as HTML: CommonMark with formulas and placeholders."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from tracer.core.errors import InputError, located, quoted
from tracer.render.lines.math_writer import MathWriter, Written
from tracer.render.page.markup import STAND_IN, Source, inside

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

LookUp = Callable[[str], Written | str]

PLACEHOLDER = re.compile(r"\{\{\s*([^\W\d][\w.-]*)\s*\}\}")
_FORMULA = re.compile(r"\$\$.*?\$\$|\$[^\s$](?:[^$]*[^\s$])?\$(?!\d)|(?<!\\)\\[([].*?\\[)\]]", re.DOTALL)
_SCRIPT = re.compile(r"[_^]\s*(?:\{[^{}]*\}|\w)")
_LIST_NUMBER = re.compile(r"^\s*\d+[.)]\s", re.MULTILINE)
_MARKUP = re.compile(r"[\\`*_\[<&${\n\ufffc]")  # a line without any needs no parser
_WORDS = re.compile(r"(\\(?:text[a-z]*|mbox|operatorname\*?))\s*\{(?:\\.|[^{}\\])*\}")  # within a formula
_COMMENT = re.compile(r"(?<!\\)%(?:\s*[^\W_]|\s*\n)|(?:^|[^\d}\s\\])\s*%")  # any % but that of "5%"
# A teacher's heading or quotation takes the look that the page has for such things.
_FRAMES = {
    "root": "{}",
    "inline": "{}",
    "heading": '<p class="label">{}</p>',
    "blockquote": "<aside>{}</aside>",
    "table": '<div class="table short"><table>{}</table></div>',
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
            source = Source(self._as_commonmark(text))
            return Markup(re.sub(r"<p>\s*</p>", "", self._html(source.blocks(), source)))

    def line(self, text: str, *place: str) -> Markup:
        """A title, a label or a choice."""
        if not _MARKUP.search(text):
            return escape(text)
        with located(*self._place, *place):
            source = Source(self._as_commonmark(text))
            return Markup(self._html(source.inline(), source))

    def _html(self, node: SyntaxTreeNode, source: Source) -> str:
        if words := source.mistaken_for_markup(node):
            return f"<p>{self._html(words, source)}</p>"
        parts = [self._html(child, source) for child in node.children]
        match node.type:
            case "text":
                pieces = enumerate(STAND_IN.split(node.content))
                return "".join(self._lifted(source.lifted[int(x)], node) if i % 2 else escape(x) for i, x in pieces)
            case "text_special":  # an escaped sign, or an entity, which may name no character
                is_seen = node.content.isprintable() or node.markup[1:2].isalpha() or node.content == "\u00a0"
                return escape(node.content if is_seen and node.content != "\ufffd" else node.markup)
            case "code_inline":
                return f"<code>{escape(source.as_typed(node.content))}</code>"
            case "fence" | "code_block":
                first = "" if node.info.strip().isalpha() else node.info  # one word names the language
                return _code(source.as_typed(f"{first}\n{node.content}"))
            case "link":
                return _link(node, "".join(parts), source)
            case "ordered_list" if not _is_counted(node):
                return "".join(map(_after_its_number, node.children, parts))
            case name if name in _FRAMES:
                return _FRAMES[name].format("".join(parts))
        return f"<{node.tag}>{''.join(parts)}</{node.tag}>"

    def _lifted(self, piece: re.Match[str], text: SyntaxTreeNode) -> str:
        around, node = [], text.parent
        while node:
            around.append(node.type)
            node = node.parent
        content = inside(piece, is_in_cell="tr" in around)
        if piece.lastgroup == "placeholder":
            return self._pen.within_text(self._look_up(content))
        if piece.lastgroup == "display" and around[:2] == ["inline", "paragraph"]:
            return f"</p>{self._pen.together(self._formula(content))}<p>"
        return self._pen.value(self._formula(content))

    def _formula(self, source: str) -> Written:
        _refuse_misreading(source)
        holes: list[Written] = []

        def hole(found: re.Match[str]) -> str:
            value = self._look_up(found[1])
            holes.append(self._pen.tex("#0", value))
            needs_brackets = _needs_brackets(self._pen.label(holes[-1], bare=True), found)
            return ("(#{})" if needs_brackets else "#{} ").format(len(holes) - 1)

        numbered = PLACEHOLDER.sub(hole, source)
        numbered = _WORDS.sub(lambda words: re.sub(r"(#\d+) ?", rf"}}\1\{words[1]}{{", words[0]), numbered)
        try:
            return self._pen.literal(numbered, holes)
        except ValueError as error:
            reason = str(error).rpartition("”: ")[2]
            raise InputError(f"the formula {quoted(source)} can't be read: {reason}. Correct or reword it.") from None


def _refuse_misreading(formula: str) -> None:
    """What TeX would read otherwise than we do."""
    bare = PLACEHOLDER.sub("0", formula)
    if re.search(r"(?<!\\)#", bare):
        raise InputError(rf'the formula {quoted(formula)} has a "#". Write it as \#.')
    if _COMMENT.search(_WORDS.sub("0", bare)):
        raise InputError(rf'the formula {quoted(formula)} has a "%". Remove a comment, or write the sign as \%.')
    for words in _WORDS.finditer(bare):
        if found := re.search(r"""\\(?:[A-Za-z]+|[^#$%&_{},;: ])|(?<!\\)\$.*[^\\]\$""", words[0].partition("{")[2]):
            raise InputError(
                f"in the formula {quoted(formula)}, {words[1]} takes plain words. Move {found[0]} out of it."
            )


def _needs_brackets(shown: str, hole: re.Match[str]) -> bool:
    """As in 4 − (−2), 3(2), and (1/2)²."""
    before, after = hole.string[: hole.start()].rstrip(), hole.string[hole.end() :].lstrip()
    is_negative = shown.startswith("−")
    follows_number = bool(re.search(r"(\d|\}\})$", before)) and not after.startswith("}") and shown[:1] != "("
    follows_sign = bool(re.search(r"([-+−*]|\\cdot|\\times|(?<![\\a-zA-Z])[a-zA-Z])$", before))
    is_raised = after.startswith("^") and shown[:1] != "(" and (is_negative or "/" in shown)
    return is_raised or (is_negative and follows_sign) or (follows_number and r"\frac" not in before[-30:])


def _code(text: str) -> str:
    """Its indents and gaps are kept, and a long line can still be broken."""
    lines = re.sub(r"(?m)^ | (?= )|(?<= ) ", "\u00a0", text.rstrip().lstrip("\n").expandtabs(4)).split("\n")
    return f"<p>{'<br>'.join(f'<code>{escape(line)}</code>' for line in lines)}</p>"


def _link(link: SyntaxTreeNode, words: str, source: Source) -> str:
    """Paper can't be clicked, so the address follows the words."""
    address, title = (escape(source.as_typed(str(link.attrs.get(name, "")))) for name in ("href", "title"))
    if link.markup == "autolink":
        return f'<a href="{address}">{address.removeprefix("mailto:")}</a>'
    return f'<a href="{address}">{words}</a> ({f"{address} {title}".strip()})'


def _is_counted(items: SyntaxTreeNode) -> bool:
    """Whether a page would number it as it was typed, or it leaves the counting to the page with 1, 1, 1."""
    numbers = [item.info for item in items.children]
    return len(numbers) > 1 and (set(numbers) == {"1"} or numbers == [str(i + 1) for i in range(len(numbers))])


def _after_its_number(item: SyntaxTreeNode, html: str) -> str:
    number, body = item.info + item.markup, html.removeprefix("<li>").removesuffix("</li>")
    return f"<p>{number} {body[3:]}" if body.startswith("<p>") else f"<p>{number}</p>{body}"


def holds_numbers(text: str) -> bool:
    """Whether fresh data might make a text false. The digits of names, subscripts and powers can't."""
    text = _LIST_NUMBER.sub("", PLACEHOLDER.sub("", text))
    text = _FORMULA.sub(lambda formula: _SCRIPT.sub("", formula[0]), text)
    return bool(re.search(r"\d", text))
