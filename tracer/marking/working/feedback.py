"""A checked page as documents: the student's own lines, with a mark beside each."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markupsafe import Markup

from tracer.core.arrays import Quantity, entries
from tracer.core.expr import Expr
from tracer.core.numbers import Rational
from tracer.marking.working.checking import CheckedLine
from tracer.marking.working.going_down import Link
from tracer.marking.working.links import Fit
from tracer.marking.working.readings import has_decimals, is_fraction
from tracer.marking.working.typesetting import pieces
from tracer.problem import Problem
from tracer.problem.spec import Display
from tracer.render.lines.math_writer import MathWriter, Written
from tracer.render.lines.numerals import NumberStyle
from tracer.render.output.document import Chapter, Document, Writers
from tracer.render.page.environment import environment
from tracer.render.page.vocabulary import mistake_words
from tracer.render.page.walkthrough import bare_context
from tracer.render.typeset import to_text

FORMAT = 1
LINE_WIDTH = 28  # em, beside the line's number and its mark


@dataclass(frozen=True)
class CheckedPage:
    """With `hint`, it says where a line is wrong, but not what is right."""

    lines: Sequence[CheckedLine]
    problem: Problem | None = None
    hint: bool = False

    @property
    def first_wrong(self) -> CheckedLine | None:
        return next((line for line in self.lines if line.is_wrong), None)

    @property
    def tally(self) -> Counter[str]:
        return Counter(line.verdict for line in self.lines)

    @property
    def untold(self) -> list[int]:
        """The lines that have arithmetic, which couldn't be settled."""
        return [line.line for line in self.lines if line.verdict == "unchecked" and (line.doubted or line.unread)]

    def step(self, line: CheckedLine) -> str | None:
        """Its step's id. Of several that have the same numbers, one whose meaning shares most words with the line."""
        return next(iter(self._likeliest(line)), None) if line.verdict in ("agrees", "mistake") else None

    def meaning(self, line: CheckedLine) -> str:
        """Of its step, if the line leaves no doubt which that is."""
        ids = self._likeliest(line)
        return self._meaning(ids[0]) if len(ids) == 1 else ""

    def _likeliest(self, line: CheckedLine) -> list[str]:
        shared = {id: len(_words(line.text) & _words(self._meaning(id))) for id in line.ids}
        return [id for id, count in shared.items() if count == max(shared.values())]

    def _meaning(self, id: str) -> str:
        assert self.problem, "only a problem has steps"
        return self.problem.meaning(id)

    @staticmethod
    def why(link: Link) -> str:
        """Of a link that is doubted."""
        causes = {Fit.UNEVEN: "uneven", Fit.CUT: "dropped", Fit.ROUGH: "rough"}
        return causes.get(link.compared.fit, "names" if link.names else "prose")

    @staticmethod
    def comes_to(side: Expr, link: Link) -> str:
        """In fractions if the link is written in them and they are short, and else in decimals."""
        is_short = all(isinstance(x, int | Rational) and x.denominator < 1000 for x in entries(side.value))
        in_fractions = is_short and not any(map(has_decimals, (link.compared.left, link.compared.right)))
        in_fractions &= not is_fraction(side)  # which would only be repeated
        style = NumberStyle("fractions" if in_fractions else "decimals", extra=1)
        is_exact = all(style.write(x).exact for x in entries(side.value))
        return "about " * (not is_exact) + _bracketed(side.value, style)

    def to_json(self) -> str:
        first = self.first_wrong
        lines = list(map(self._as_json, self.lines))
        page = {"format": FORMAT, "first_wrong_line": first and first.line, "lines": lines}
        return json.dumps(page, ensure_ascii=False) + "\n"

    def _as_json(self, line: CheckedLine) -> dict[str, Any]:
        found: dict[str, Any] = {"line": line.line, "verdict": line.verdict, "text": line.text}
        if id := self.step(line):
            found["id"] = id
        if line.verdict == "mistake" and not self.hint:
            found["mistakes"] = line.mistakes
        if link := line.false_link:
            found |= {"left": link.left, "right": link.right}
            found |= {} if self.hint else {"comes_to": self.comes_to(link.compared.left, link)}
        return found

    @staticmethod
    def quoted(side: str) -> str:
        """The reader puts brackets round a raised number, which nobody types."""
        return re.sub(r"\^\((\d+)\)(?![\w.(])", r"^\1", side)

    def body(self, medium: str, templates: Path | None = None) -> Markup:
        context = bare_context(self._look, medium, templates, {})
        pen: MathWriter = context["pen"]

        def typeset(text: str) -> Markup:
            with pen.within(LINE_WIDTH):
                parts = (each if isinstance(each, str) else pen.value(Written(each)) for each in pieces(text))
                return Markup.escape(text.strip()) if medium == "text" else Markup().join(parts).strip()

        words = mistake_words(self.problem, templates) if self.problem else {}
        template = environment(templates).get_template("marking/working.html.jinja")
        return Markup(template.render(context, page=self, hint=self.hint, typeset=typeset, mistake_words=words))

    @property
    def _look(self) -> Display:
        return self.problem.spec.display if self.problem else Display.model_validate({})

    def document(self, templates: Path | None = None) -> Document:
        def chapters(medium: str) -> list[Chapter]:
            return [Chapter("working", self.body(medium, templates))]

        return Document(chapters, self._look, templates=templates, contents=False, styles=["marking/working.css"])

    def writers(self, templates: Path | None = None) -> Writers:
        return {**self.document(templates).writers(), ".json": self.to_json}


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{3,}", text.casefold())) - {"the", "and", "for"}


def _bracketed(value: Quantity, style: NumberStyle) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(_bracketed(part, style) for part in value)})"
    return to_text(style.write(value).node)
