"""Reads a teacher's text as CommonMark, except where that would lose or change something that was typed.

Formulas, placeholders and pictures are lifted out first, so that no bar, star or line break within one is taken for
markup.
"""

from __future__ import annotations

import re
from functools import cache
from textwrap import dedent
from typing import TYPE_CHECKING

from markupsafe import escape

from tracer.core.errors import InputError, quoted
from tracer.problem.pictures import PICTURE
from tracer.problem.reading import note
from tracer.problem.texts.tokens import CODE, VERBATIM
from tracer.render.page.pasted import Pasted, printed_as_typed
from tracer.render.page.pasted_commands import COMMANDS
from tracer.render.page.pieces import STAND_IN, Block, Formula, Html, Illustration, Lifted, Placeholder
from tracer.render.typeset.tex import ENVIRONMENTS

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.tree import SyntaxTreeNode

_WITHIN = r"(?:\\.|(?!\n\s*\n)[^\\])"  # a character of the same paragraph
_IN_DOLLARS = rf"(?>(?:\\(?:text[a-z]*|mbox)\{{[^{{}}$]*(?:\$[^$\n]+\$[^{{}}$]*)+\}}|(?!\$){_WITHIN})+)"
_STRICTLY = rf"(?<!\d) \$ (?![\s)]) {_IN_DOLLARS} (?<!\s) \$ (?!\d)"  # as in pandoc, "$5 to $9" is no formula
_LOOSELY = rf"(?!(?<=\d)\$\s) \$ (?!\)) {_IN_DOLLARS} (?!(?<=\s)\$\d) \$"
_PIECE, _PIECE_OF_LATEX = (
    re.compile(
        rf"""(?P<display> \$\$ {_WITHIN}+? \$\$ | \\\[ {_WITHIN}+? \\\] )
           | (?P<environment> \\begin\s*\{{ (?P<name> (?:{"|".join(ENVIRONMENTS)}) \*? ) \}}
               .*? \\end\s*\{{ (?P=name) \}} )
           | (?P<formula> \\\( {_WITHIN}+? \\\) | {between_dollars} )
           | (?P<placeholder> \{{\{{ (?!\s*[\\{{]) {_WITHIN}*? \}}\}} )
           | (?P<picture> {PICTURE.pattern} | \ufffc )
           | (?P<code> {CODE} ) | (?P<verbatim> {VERBATIM} )
           | (?P<comma> (?<=\d) \{{,\}} (?=\d) )
           | \\.""",
        re.VERBOSE | re.DOTALL,
    )
    for between_dollars in (_STRICTLY, _LOOSELY)
)
_SIGN_OF_LATEX = re.compile(
    r"""(?P<sure> \\[,;] | \\["'^] \{? [aeiouAEIOU] | \\\\ [ ]* \n (?=[ ]*\S) | \ufffc [^\\\ufffc]* \\\\ [ ]* (?:\n|$)
          | \w~\ufffc | \ufffc~\w | ``[^`]+''
          | (?<![\w:]) \\[A-Za-z]{2,} | \$ [ ] [^$\n]* [_^] [^$\n]* \$ )
      | (?P<command> \\[A-Za-z]{2,} ) | \\.""",
    re.VERBOSE | re.DOTALL,
)
_UNDER_A_HEAD = re.compile(r"^(?=.*\|)(?=.*--)[-|: ]+$", re.MULTILINE)
# What opens like a list, a quotation, a heading or a rule, and is a sign or a blank: "- 3", "> 5", "# of rows", "___".
_NO_MARKUP = re.compile(r"\s*(?:[-+*>]\s*(?:=|[-−]?\.?\d|$)|# of\b|_)|.*\n\s*[-=]\s*$", re.DOTALL)
_OPERAND = re.compile(r"[^\W\u2e80-\U0010ffff]|[)\]}'^|!\ufffc]")  # Chinese has no spaces round an emphasis
_DEEPEST = 4  # lists within lists, as in LaTeX


class Source:
    def __init__(self, text: str) -> None:
        self.lifted = Lifted()
        text = dedent(re.sub(r"\r\n?", "\n", text))
        _tell_of_colours(text)
        bare = _PIECE.sub(lambda piece: piece[0] if piece.lastgroup is None else "\ufffc", text)
        signs = (sign["sure"] or sign["command"] in COMMANDS for sign in _SIGN_OF_LATEX.finditer(bare))
        self._is_latex = any(signs) or any(piece["environment"] or piece["verbatim"] for piece in _PIECE.finditer(text))
        if self._is_latex:
            self._text = Pasted(self.lifted).as_commonmark(_PIECE_OF_LATEX.sub(self._lift, text))
        else:
            self._text = _PIECE.sub(self._lift, text)

    def _lift(self, piece: re.Match[str]) -> str:
        typed = piece[0]
        match piece.lastgroup:
            case "display" | "formula" | "environment":
                return self.lifted.add(Formula(typed, _inside(piece), is_display=piece.lastgroup != "formula"))
            case "placeholder":
                return self.lifted.add(Placeholder(typed))
            case "picture":
                return self.lifted.add(Illustration(typed))
            case "verbatim" if piece["lines"] is not None:
                return self.lifted.add(Block(as_code(dedent(piece["lines"])), typed=typed))
            case "verbatim":
                words = piece["quoted"] or re.sub(r"\\(\W)", r"\1", piece["address"] or "")
                return self.lifted.add(Html(f"<code>{escape(words)}</code>", typed))
            case "code" if self._is_latex and piece["fence"]:
                first, _, lines = typed.strip(piece["fence"][0]).partition("\n")
                return self.lifted.add(Block(as_code(lines, first), typed=typed))
            case "code" if self._is_latex:
                return self.lifted.add(Html(f"<code>{escape(typed.strip('`').strip())}</code>", typed))
            case "comma":
                return ","
        return printed_as_typed(typed) if typed == r"\(" else typed

    def as_typed(self, text: str) -> str:
        return self.lifted.as_typed(text)

    def inline(self, text: str | None = None) -> SyntaxTreeNode:
        """All of it, or this `text` of one of its pieces."""
        return _tree(self._text if text is None else text, is_inline=True)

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


def _tell_of_colours(text: str) -> None:
    colours = re.findall(r"(?<!\\)\\(?:text)?color\s*\{([^{}]*)\}", text)
    if "white" in colours:
        raise InputError("words that LaTeX hides in white would be printed. Remove them.")
    if colours:
        note("Words that LaTeX colours are printed in black.")


def _inside(formula: re.Match[str]) -> str:
    """What it holds between its delimiters."""
    edge = 0 if formula["environment"] else 1 if formula["formula"] and formula[0].startswith("$") else 2
    text = formula[0][edge : len(formula[0]) - edge]
    if formula.string[: formula.start()].rpartition("\n")[2].lstrip().startswith(">"):  # it runs on within a quotation
        text = re.sub(r"\n *>", "\n", text)
    return re.sub(r"(?<!\\)\s+$", "", text.lstrip())


def as_code(text: str, after_fence: str = "") -> str:
    """Its indents and gaps are kept, and a long line can still be broken."""
    text = text if after_fence.strip().isalpha() else f"{after_fence}\n{text}"  # one word names the language
    lines = re.sub(r"(?m)^ | (?= )|(?<= ) ", "\u00a0", text.rstrip().lstrip("\n").expandtabs(4)).split("\n")
    return f"<p>{'<br>'.join(f'<code>{escape(line)}</code>' for line in lines)}</p>"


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
