"""A document as LaTeX. The commands that it uses are defined in `editable/preamble.tex.jinja`."""

from tracer.render.output.html_tree import BLOCKS, Element, parse_html, squeezed

from .alphabets import declarations
from .characters import escaped, for_pdflatex
from .columns import cells_of, formula_width, measure, picture_width, share
from .picture_files import file_name, picture_files

_SPANS = {
    **{"strong": "textbf", "b": "textbf", "em": "emph", "i": "emph"},
    **{"code": "texttt", "sub": "textsubscript", "sup": "textsuperscript", "u": "underline"},
}
_PARAGRAPHS = {
    **{"course": "course", "title": "maintitle", "label": "labelled", "footnote": "remark", "fill": "tofill"},
    **{"pictures": "pictured", "caption": "captioned"},
}
_HEADINGS = {"h1": "section", "h2": "subsection", "h3": "subsubsection"}
_LISTS = {"ul": "itemize", "ol": "enumerate"}

_WIDE_FORMULA = 9  # em; a wider one might not fit its line or its cell
_TABLE_WIDTH, _TABLE_POINTS, _CELL_PADDING = 48, 9.5, 1  # em of the table's type, its size, and em
_SHORT_TABLE = 13  # rows that stay on one page


def html_to_latex(html: str, preamble: str) -> str:
    root = parse_html(html)
    body = for_pdflatex(_blocks(root))
    return (
        "\n\n".join([preamble.strip(), *declarations(body), *picture_files(root), _environment("document", body)])
        + "\n"
    )


def _environment(name: str, body: str, arguments: str = "") -> str:
    return f"\\begin{{{name}}}{arguments}\n{body}\n\\end{{{name}}}"


def _blocks(parent: Element, boxed: bool = False) -> str:
    """Within a box, nothing can run on to the next page."""
    blocks, parts = list(parent.blocks()), []
    for before, block in zip([None, *blocks], blocks):
        if before and _starts_page(before, block):
            parts.append(r"\clearpage")
        parts.append(_block(block, boxed))
    return "\n\n".join(filter(None, parts))


def _starts_page(before: Element, block: Element) -> bool:
    if block.tag != "article" or ("comparison" in before.classes and "comparison" in block.classes):
        return False
    return before.tag in ("article", "nav")


def _block(element: Element, boxed: bool) -> str:
    match element.tag:
        case "p":
            command = next((_PARAGRAPHS[name] for name in element.classes if name in _PARAGRAPHS), None)
            return rf"\{command}{{{_line(element)}}}" if command else _line(element)
        case tag if tag in _HEADINGS:
            return rf"\{_HEADINGS[tag]}{{{_line(element)}}}"
        case tag if tag in _LISTS:
            items = "\n".join(rf"\item {_blocks(item, boxed)}" for item in element.find("li"))
            return items and _environment(_LISTS[tag], items)
        case "nav":
            return r"\tableofcontents"
        case "table":
            return _table(element, boxed)
        case "figure":
            return _figure(element)
        case "aside":
            return _environment("note", _blocks(element, boxed=True))
        case _ if "answer" in element.classes:
            return _environment("answer", _blocks(element, boxed=True))
        case _ if "space" in element.classes:
            return rf"\vspace*{{{1.5 * int(element.attributes['data-lines'])}em}}"
        case _ if "part" in element.classes and any(inner.classes == ["space"] for inner in element.blocks()):
            return _environment("together", _blocks(element, boxed=True))
        case _ if "room" in element.classes:
            return _environment("room", _blocks(element, boxed=True))
        case _ if "display" in element.classes:
            return rf"\display{{{element.raw.strip()}}}"
    return _blocks(element, boxed)


def _line(element: Element) -> str:
    return "".join(map(_inline, element.children)).strip()


def _inline(part: Element | str) -> str:
    if isinstance(part, str):
        return escaped(squeezed(part))
    if part.tag == "samp":
        return rf"\fit{{${part.raw}$}}" if formula_width(part) > _WIDE_FORMULA else part.raw and f"${part.raw}$"
    if part.tag == "img" and "picture" in part.classes:
        return rf"\fit{{\includegraphics[width={picture_width(part):.0f}bp]{{{file_name(part)}}}}}"
    if part.tag == "br":
        return "\\leavevmode\\newline\n"
    if "rule" in part.classes:
        return r"\answerline{}" if "short" in part.classes else r"\nameline{}"
    if part.tag not in _SPANS and part.tag in BLOCKS:  # within a table's cell
        return _line(part) + r"\par "
    text = "".join(map(_inline, part.children))
    if part.tag == "code" and text.startswith("\u00a0"):
        text = rf"\mbox{{}}{text}"  # or a line's indent is dropped
    return rf"\{_SPANS[part.tag]}{{{text}}}" if part.tag in _SPANS else text


def _figure(figure: Element) -> str:
    drawings = (filter(str.strip, drawing.raw.splitlines()) for drawing in figure.find("pre"))
    pictures = "\\quad\n".join([*("\n".join(lines) for lines in drawings), *map(_inline, figure.find("img"))])
    captions = [rf"\legend{{{_line(caption)}}}" for caption in figure.find("figcaption")]
    return _environment("illustration", "\n".join([f"\\fit{{%\n{pictures}}}", *captions]))


def _table(table: Element, boxed: bool) -> str:
    """Its columns wrap to fit the page and, if that isn't enough, its type gets smaller."""
    rows, columns = list(table.find("tr")), measure(table)
    if not columns:
        return ""
    padding = _CELL_PADDING * len(columns)
    widths = share(columns, _TABLE_WIDTH - padding)
    points = _TABLE_POINTS * min(1, _TABLE_WIDTH / (sum(widths) + padding))
    is_form = "ruled" in table.classes or any("blank" in cell.classes for cell in table.find("td"))
    letter = "L" if is_form or "verdicts" in table.classes else "C"
    bar = "|" * ("ruled" in table.classes)
    layout = bar + "".join(f"{letter}{{{width * points:.1f}pt}}{bar}" for width in widths)

    is_long = len(rows) > _SHORT_TABLE and not boxed
    headed = len(list(rows[0].find("th"))) > 0
    head = [r"\hline", *(_row(row) + r" \hline" for row in rows[:headed]), *[r"\endhead"] * is_long]
    lines = [*head, *(_row(row) + r" \hline" * is_form for row in rows[headed:]), *[r"\hline"] * (not is_form)]
    return _environment("longsheet" if is_long else "sheet", "\n".join(lines), f"{{{points:.1f}}}{{{layout}}}")


def _row(row: Element) -> str:
    opening = r"\hline " * ("new-group" in row.classes) + r"\shaded " * ("marked" in row.classes)
    return opening + " & ".join(map(_cell, cells_of(row))) + r" \\"


def _cell(cell: Element) -> str:
    text = _line(cell)
    if "colspan" in cell.attributes:
        style = "textbf" if cell.tag == "th" else "emph"
        return rf"\multicolumn{{{cell.attributes['colspan']}}}{{c}}{{\{style}{{{text}}}}}"
    if "blank" in cell.classes:
        return rf"\blank{{}}{text}"
    return rf"\textbf{{{text}}}" if cell.tag == "th" else text
