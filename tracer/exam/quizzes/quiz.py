"""What the quiz formats share: HTML that needs nothing of ours, such as a style sheet, to be read."""

import re
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from itertools import count, groupby
from typing import Any

from markupsafe import Markup

from tracer.core.arrays import Quantity
from tracer.exam.papers.desk import Desk, Style
from tracer.exam.papers.views import PartView, QuestionView
from tracer.exam.quizzes.gaps import Gap, Gaps, decimals_for
from tracer.exam.versions.posed import Posed
from tracer.kinds.gaps import Choice, Numeral
from tracer.marking.worksheet import Blank
from tracer.render.output.document import Chapter, Document
from tracer.render.page.environment import environment

_DRAWING = re.compile(r'<svg [^>]*aria-label="([^"]*)".*?</svg>', re.DOTALL)
_FORMULA_OR_TAG = re.compile(r'(<span class="tex">.*?</span>|<[^>]*>)', re.DOTALL)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_IN_SPANS = str.maketrans({sign: f"<span>{sign}</span>" for sign in "\\$"})

_WHITE_GROUND = '<rect width="100%" height="100%" fill="#fff"/>'  # a platform's own may be tinted, or dark
_RESTYLED = {
    r"</?(?:article|section)\b[^>]*>": "",
    r"<h1>(.*?)</h1>": r"<h3>\1</h3>",
    r"<h2>(.*?)</h2>": r"<h4>\1</h4>",
    r'<p class="label">(.*?)</p>': r"<p><strong>\1</strong></p>",
    r"<table\b[^>]*>": '<table border="1" cellpadding="5" style="border-collapse: collapse; text-align: center">',
    r'<td><span class="tex">\\\(([\d.]+)\\\)</span>': r"<td>\1",
    r'<td><span class="tex">\\\(-([\d.]+)\\\)</span>': r"<td>−\1",
    r'<tr class="marked[^>]*>': '<tr style="background-color: #ececec">',
    r"<aside\b[^>]*>(.*?)</aside>": r"<blockquote>\1</blockquote>",
    r"<(/?)fig(?:ure|caption)\b[^>]*>": r"<\1div>",
    r"\s*\n\s*": "\n",
}


class Page:
    """A question or its worked solution, with its figures taken out as files."""

    def __init__(self, html: str, folder: str) -> None:
        """`folder` is how the platform's links to attached files begin."""
        self.images: dict[str, bytes] = {}
        html = _DRAWING.sub(lambda drawing: self._attach(drawing, folder), _NOT_IN_XML.sub("", str(html)))
        for pattern, replacement in _RESTYLED.items():
            html = re.sub(pattern, replacement, html, flags=re.DOTALL)
        self.html = inert(html.strip())

    def fill(self, boxes: Iterable[str]) -> None:
        """Puts the platform's own answer boxes where the template left gaps."""
        following = iter(boxes)
        self.html = re.sub("<gap>", lambda _: next(following), self.html)

    def _attach(self, drawing: re.Match[str], folder: str) -> str:
        svg = re.sub(r"\s*\n\s*", "\n", drawing[0]).replace(">", f">{_WHITE_GROUND}", 1).encode()
        name = f"figure-{digest(svg)}.svg"
        self.images[name] = svg
        description = re.sub(r"\\[][()]", "", drawing[1]).replace("$", "&#36;")  # no delimiters of mathematics
        return f'<img src="{folder}/{name}" alt="{description}" style="max-width: 100%">'


class Quiz:
    """One version of one question, on its way into a quiz."""

    def __init__(self, posed: Posed, style: Style, folder: str) -> None:
        self._folder, self._style = folder, style
        self._wordings: dict[Desk, Any] = {}
        self._found: dict[str, list[Gap]] = {}
        self.view = QuestionView(posed, style, "quiz", count(1).__next__)
        self.parts = self.view.parts
        self.stem = self.view.render("stem")
        self.words = self.view.desk().context["fixed"]
        self._decimals = decimals_for(
            answer.moment for part in self.parts if self.has_boxes(part) for answer in part.answers
        )

    def name(self, part: PartView | None) -> str:
        return f"{self.words['question']} {self.view.number}" + (f" ({part.letter})" if part else "")

    def versioned(self, name: str, version: int) -> str:
        return f"{name}, {self.words['version']} {version}"

    def is_essay(self, part: PartView) -> bool:
        """An equation has too many right forms for a box."""
        if part.kind != "values":
            return part.kind != "pick"
        key = self.view.posed.item(part.part.set).key
        return any(key.kind(id).is_equation for id in part.part.marks)

    def has_boxes(self, part: PartView) -> bool:
        return part.kind == "values" and not self.is_essay(part)

    def gaps(self, part: PartView) -> list[Gap]:
        if part.kind == "pick":
            choice = Choice(tuple(part.choices), (part.right_letter,))
            return [Gap(Blank(part.letter, ""), (), part.points, choice)]
        if part.letter not in self._found:
            self._found[part.letter] = list(self._gaps(part)) if self.has_boxes(part) else []
        return self._found[part.letter]

    def slips(self, part: PartView, gap: Gap) -> dict[Quantity, list[str]]:
        if part.kind == "pick":
            return {str(wrong.stated): [wrong.code] for wrong in part.wrong}
        return self._gaps(part).slips(gap)

    def _gaps(self, part: PartView) -> Gaps:
        item = self.view.posed.item(part.part.set)
        return Gaps(item, [blank for blank in item.blanks if blank.id in part.part.marks], self._decimals)

    def form(self, parts: Sequence[PartView], template: str) -> Markup:
        asked = [(part, self.gaps(part)) for part in parts]
        has_numbers = any(isinstance(gap.answer, Numeral) and gap.answer.tolerance for _, gaps in asked for gap in gaps)
        context = {**self.view.desk().context, "asked": asked, "decimals": has_numbers and self._decimals}
        # A template may be written for `blanks` alone: each asked value, with a box for each of its gaps.
        by_value = groupby((gap for _, gaps in asked for gap in gaps), lambda gap: gap.blank)
        context["blanks"] = [(blank, [(gap, Markup("<gap>")) for gap in gaps]) for blank, gaps in by_value]
        return Markup(environment(self._style.templates).get_template(template).render(context))

    def solution(self, parts: Sequence[PartView], is_worked: bool = True) -> Page:
        """It stands alone, since a student may have met the other parts with other data."""
        self.view.start_again()
        return Page(self.view.render("solution", some=parts, is_worked=is_worked), self._folder)

    def stem_as_document(self) -> str:
        def chapters(medium: str) -> list[Chapter]:
            view = QuestionView(self.view.posed, self._style, medium, count(1).__next__)
            return [Chapter("question", Markup("<h1>{}</h1>{}").format(self.name(None), view.render("question")))]

        return Document(chapters, self._style.look, language=self._style.front.language).html()

    def wording(self, part: PartView) -> Any:
        """The macros that word a gap's options and feedback."""
        if part.desk not in self._wordings:
            template = environment(self._style.templates).get_template("quiz/wording.html.jinja")
            words = part.desk.context.get("mistake_words", {})
            self._wordings[part.desk] = template.make_module({"mistake_words": words})
        return self._wordings[part.desk]


def inert(html: str) -> str:
    """Outside our formulas, no delimiter can start mathematics: MathJax doesn't read one across elements."""
    parts = _FORMULA_OR_TAG.split(html)
    parts[::2] = [text.translate(_IN_SPANS) for text in parts[::2]]
    return "".join(parts)


def xml(template: str, variables: Mapping[str, Any]) -> bytes:
    text = environment().get_template(f"quiz/{template}.xml.jinja").render(variables)
    return _NOT_IN_XML.sub("", text).strip().encode()


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]
