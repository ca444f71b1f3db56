"""What one student's feedback says of a question, in the words of their paper."""

import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from markupsafe import Markup

from tracer.core.errors import InputError
from tracer.core.numbers import Scalar
from tracer.marking.classes.papers import Line, Paper
from tracer.marking.conventions.search import convention_behind
from tracer.marking.key import Key
from tracer.problem.keys import to_toml
from tracer.render.page.grammar import sentence
from tracer.render.page.queries import with_queries
from tracer.render.page.teacher_text import Writer
from tracer.render.page.walkthrough import Walkthrough, Worked


class MarkedQuestion:
    """The answers that share one working."""

    def __init__(self, key: Key, lines: Sequence[Line], medium: str, templates: Path | None) -> None:
        self.lines = lines
        decimals = re.findall(r"\.(\d+)", " ".join(line.marked.typed for line in lines))
        worked, typed_decimals = Worked(key.problem, key.record), max(map(len, decimals), default=0)
        self._walkthrough = Walkthrough(worked, medium, templates, typed_decimals, is_marking=True)
        self._key = key
        self.number = next((line.column.question for line in lines if line.column), None)
        self._walkthrough.blocks()  # which settles the method's notation, as on the paper
        own = lines[0].question.title
        self.title = (self._walkthrough.context["problem"].title or "") if own is None else self._written(own)

    def label(self, line: Line) -> str:
        """The teacher's own, or else the value's meaning."""
        own = line.column.label if line.column else ""
        return self._written(own) if own else self.as_on_the_paper(sentence(self._key.meaning(line.marked.id)))

    def as_on_the_paper(self, text: str) -> str:
        """An exam gives its queries no numbers, though a worksheet's ids do."""
        page = self._walkthrough.page
        return with_queries(text, page.queries, page.pen) if self.number else text

    def same_slip(self, line: Line, paper: Paper) -> str:
        """The answer in which this one's slip was charged, within a sentence. It may be in another working."""
        id = line.judged.same_slip_as or ""
        meaning = self.as_on_the_paper(self._key.meaning(id))
        asked = (each for each in paper.lines_by_name.get(f"q{self.number}", ()) if each.column)
        twins = [each for each in asked if each.marked.id == id and each.marked.verdict == "wrong"]
        first = next((each for each in twins if each.question is line.question), twins[0] if twins else None)
        if not (first and first.column) or (first.part == line.part and not first.column.label):
            return meaning
        return Markup("{} in part ({})").format(self._written(first.column.label) or meaning, first.column.part)

    def other_convention(self) -> Mapping[str, str]:
        """One under which every answer is right, in TOML. An exam's paper states its own."""
        if self.number or not any(line.marked.verdict == "wrong" for line in self.lines):
            return {}
        typed = {line.marked.id: line.marked.typed for line in self.lines if line.marked.typed and not line.is_tick}
        return {name: to_toml(value) for name, value in convention_behind(self._key, typed).items()}

    def is_overruled(self, line: Line) -> bool:
        """Points for a whole part go against only those of its verdicts that they gainsay."""
        ruled = [each for each in self.lines if each.ruling and each.ruling == line.ruling]
        gain = round(sum(each.earned - each.worth * each.credit for each in ruled), 9)
        return (gain > 0 and line.credit < 1) or (gain < 0 < line.credit)

    def as_percentage(self, line: Line) -> str:
        """The right value, for a student who gave theirs so."""
        right = line.judged.key if "%" in line.marked.typed else None
        if right is None or not isinstance(right.value, Scalar):
            return ""
        written = f"{100 * float(right.value):.4g}"
        return f"{written}%" if math.isclose(float(written), 100 * float(right.value)) else f"about {written}%"

    def _written(self, text: str) -> str:
        return as_written(Writer(self._walkthrough.page.pen, self._walkthrough.context["placeholders"].given), text)

    def render(self, **facts: object) -> Markup:
        template = "marking/question.html.jinja"
        return self._walkthrough.render_within(template, question=self, lines=self.lines, key=self._key, **facts)


def as_written(writer: Writer, text: str) -> str:
    """A paper that has been sat must be marked, so a teacher's text that would be refused stays as it was typed."""
    try:
        return writer.line(text)
    except InputError:
        return text
