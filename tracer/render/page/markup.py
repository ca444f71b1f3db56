"""Reads a teacher's text as CommonMark, except where that would lose or change something that was typed.

Formulas and placeholders are lifted out first, so that no bar, star or line break within one is taken for markup.
"""

from __future__ import annotations

import re
import warnings
from functools import cache
from textwrap import dedent
from typing import TYPE_CHECKING

from tracer.core.errors import InputError, InputWarning, quoted

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.tree import SyntaxTreeNode

STAND_IN = re.compile(r"\ufffc(\d+)\ufffc")
_WITHIN = r"(?:\\.|(?!\n\s*\n)[^\\])"  # a character of the same paragraph
_PIECE = re.compile(
    rf"""(?P<display> \$\$ {_WITHIN}+? \$\$ | \\\[ {_WITHIN}+? \\\] )
       | (?P<formula> \\\( {_WITHIN}+? \\\)
           | (?<!\d) \$ (?![\s)]) (?:(?!\$){_WITHIN})+ (?<!\s) \$ (?!\d) )  # as in pandoc, "$5 to $9" is none
       | (?P<placeholder> \{{\{{ {_WITHIN}*? \}}\}} )
       | (?P<picture> !\[ [^\]\\]* \]\( [^)\n]* \) | \\includegraphics\b | \ufffc )
       | (?P<environment> \\begin\{{ [\w*]+ \}} )
       | (?P<tex> \\[,;!"'^(] | (?<![\w:]) \\[A-Za-z]{{2,}} )
       | (?P<quotation> ``? [^`']+ ' (?=[^`]*\s``?\w) )  # one of two in the manner of TeX, with no code between
       | (?P<fence> ```+ ) .*? (?P=fence) | (?P<ticks> `+ ) (?!`) (?:(?!\n\s*\n).)+? (?<!`) (?P=ticks) (?!`)
       | \\.""",
    re.VERBOSE | re.DOTALL,
)
_LONE_DOUBLE_BAR = re.compile(r"(\([^()|]*)\\\|(?=[^()|]*\))")
_UNDER_A_HEAD = re.compile(r"^(?=.*\|)(?=.*--)[-|: ]+$", re.MULTILINE)
# What opens like a list, a quotation, a heading or a rule, and is a sign or a blank: "- 3", "> 5", "# of rows", "___".
_NO_MARKUP = re.compile(r"\s*(?:[-+*>]\s*(?:=|[-−]?\.?\d|$)|# of\b|_)|.*\n\s*[-=]\s*$", re.DOTALL)
_OPERAND = re.compile(r"[^\W\u2e80-\U0010ffff]|[)\]}'^|!\ufffc]")  # Chinese has no spaces round an emphasis
_DEEPEST = 4  # lists within lists, as in LaTeX


class Source:
    def __init__(self, text: str) -> None:
        self.lifted: list[re.Match[str]] = []  # by the number in each one's stand-in
        self._text = _PIECE.sub(self._lift, dedent(re.sub(r"\r\n?", "\n", text)))

    def _lift(self, piece: re.Match[str]) -> str:
        match piece.lastgroup:
            case "display" | "formula" | "placeholder":
                self.lifted.append(piece)
                return f"\ufffc{len(self.lifted) - 1}\ufffc"
            case "picture":
                mend = "Leave it out, and hand it out separately or add it to the .tex or .md file."
                raise InputError(f"{quoted(piece[0])} is a picture, which a text can't hold. {mend}")
            case "environment":
                mend = r"Put mathematics between two $$, as in $$\begin{aligned} … \end{aligned}$$"
                raise InputError(f"{quoted(piece[0])} stands outside a formula. {mend}, and the rest in CommonMark.")
            case "tex":
                fault = f"{quoted(piece[0])} stands outside a formula, so it is printed as it is."
                _warn(f"{fault} Put TeX between two $, with no space just inside them.")
                return "\\" + piece[0]
            case "quotation":
                return _PIECE.sub(self._lift, piece[0].replace("`", r"\`"))
        return piece[0]

    def as_typed(self, text: str) -> str:
        return STAND_IN.sub(lambda found: self.lifted[int(found[1])][0], text)

    def inline(self) -> SyntaxTreeNode:
        return _tree(self._text, is_inline=True)

    def blocks(self) -> SyntaxTreeNode:
        root = _tree(self._text, is_inline=False)
        for node in root.walk(include_self=False):
            if node.type in ("list_item", "blockquote") and node.level >= 2 * _DEEPEST:
                raise InputError(f"lists or quotations are nested more than {_DEEPEST} deep. Use fewer levels.")
            if node.type == "inline" and (line := _UNDER_A_HEAD.search(node.content)):
                fault = f"{quoted(line[0])} doesn't fit the line above it, so there is no table."
                raise InputError(f"{fault} Give both as many cells.")
            if node.type == "code_block" and STAND_IN.search(node.content):
                fault = f"{quoted(self.as_typed(node.content))} is indented, which makes it code, and holds a formula"
                raise InputError(f"{fault} or a placeholder. Remove the indent or, if it is code, put it between ```.")
            if node.type == "tbody":
                for row in node.children:
                    self._check_row(row)
        return root

    def _lines(self, node: SyntaxTreeNode) -> str:
        return "\n".join(self._text.split("\n")[slice(*node.map or (0, 0))])

    def _check_row(self, row: SyntaxTreeNode) -> None:
        """CommonMark drops the cells that the head has no column for."""
        line = self._lines(row).lstrip("> \t").rstrip()
        count = len(re.findall(r"(?<!\\)\|(?!$)", line.removeprefix("|"))) + 1
        may_hide_cells = self.as_typed(line).count("|") > line.count("|")  # as in | $5 | US$ |
        if count > len(row.children) or (count < len(row.children) and may_hide_cells):
            fault = f"the table has {len(row.children)} columns, and its row {quoted(self.as_typed(line))} has {count}."
            raise InputError(rf"{fault} Make them agree. In words, write a bar as \| and a dollar as \$.")

    def mistaken_for_markup(self, block: SyntaxTreeNode) -> SyntaxTreeNode | None:
        """The block's lines as one run of text, if its marker is more likely a sign or a blank to fill in."""
        is_single = sum(node.type in ("inline", "list_item") for node in block.walk()) <= 1 + ("list" in block.type)
        if block.type in ("bullet_list", "blockquote", "heading", "hr") and not block.level and is_single:
            return _tree(lines.strip(), is_inline=True) if _NO_MARKUP.match(lines := self._lines(block)) else None
        return None


def inside(piece: re.Match[str], is_in_cell: bool) -> str:
    """What a formula or a placeholder holds between its delimiters."""
    edge = 1 if piece.lastgroup == "formula" and piece[0].startswith("$") else 2
    text = piece[0][edge:-edge]
    if piece.string[: piece.start()].rpartition("\n")[2].lstrip().startswith(">"):  # it runs on within a quotation
        text = re.sub(r"\n *>", "\n", text)
    if is_in_cell and _LONE_DOUBLE_BAR.search(text):  # other Markdown needs a bar in a cell to be written so
        _warn(rf"In a table, the \| of {quoted(text)} is printed as one bar. Write | for one, or \Vert for two.")
        text = _LONE_DOUBLE_BAR.sub(r"\1|", text)
    return text.strip()


def _warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=1)


def _tree(text: str, is_inline: bool) -> SyntaxTreeNode:
    from markdown_it.tree import SyntaxTreeNode

    return SyntaxTreeNode(_parser().parseInline(text) if is_inline else _parser().parse(text))


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt  # only a file that has such text pays for this

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            """Anything else in that shape, such as w[1](3), is text."""
            return url.lower().startswith(("http://", "https://", "mailto:"))

        def normalizeLink(self, url: str) -> str:
            return url

        normalizeLinkText = normalizeLink  # type: ignore[assignment]

    # "[1]: Bishop" would define a link, and print nothing.
    parser = Parser("commonmark", {"html": False}).enable("table").disable(["image", "reference", "text_join"])
    parser.inline.ruler.at("emphasis", _emphasis)
    return parser


def _emphasis(state: StateInline, silent: bool) -> bool:
    """As CommonMark's, but the signs of 3*4*5, (w^*, b^*), (*) and (___, ___) are text."""
    from markdown_it.rules_inline import emphasis

    start, known = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    follows_operand = bool(start and _OPERAND.match(state.src[start - 1]))
    after = state.src[state.pos : state.pos + 1]
    for delimiter in state.delimiters[known:]:
        delimiter.open &= not follows_operand and after not in ")],;:=/"
        delimiter.close &= not after.isdigit()
    return True
