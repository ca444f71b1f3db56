"""A question, as the templates of a paper, a key, a scheme or a quiz see it."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from markupsafe import Markup

from tracer.authoring.values import split_id
from tracer.core.errors import located
from tracer.exam.papers.part_view import Conventions, PartView, ValuesView, Widths
from tracer.exam.papers.working import Shown, Working
from tracer.exam.papers.writers import PaperWriter, ProblemWriter, Style
from tracer.exam.versions.drawn_question import DrawnQuestion

MOST_ROWS_BESIDE = 20  # in a table that has a figure beside it
MOST_CONSEQUENCES = 4  # that are told of one mistake

_WHOLE_LINES = Widths()


class QuestionView:
    def __init__(
        self, drawn: DrawnQuestion, style: Style, medium: str, widths: Widths = _WHOLE_LINES, **variables: Any
    ) -> None:
        """The `variables` are for all its templates."""
        self.drawn, self.asked, self.number, self.points = drawn, drawn.asked, drawn.number, drawn.asked.points
        self._style, self._medium, self._widths = style, medium, widths
        self._variables = {
            "has_own_text": self.asked.text is not None,
            "is_plotted": self.asked.data in ("figure", "both"),
            **({"queries": []} if self._leaves_queries_out else {}),
            **variables,
        }
        self._workings: dict[str, Working] = {}
        self._shown = Shown()

    @cached_property
    def writer(self) -> PaperWriter:
        if self.drawn.table:
            return self._working({}).writer
        return PaperWriter(self._style, self._medium, **self._variables)

    @cached_property
    def parts(self) -> list[PartView]:
        return list(map(self._part, self.drawn.parts))

    @property
    def title(self) -> Markup:
        if self.asked.title is not None or not self.drawn.table:
            return self.writer.say.line(self.asked.title or "", f"question {self.number}", "title")
        own = self.writer.context["problem"].title
        return own or (self.writer.blocks["title"]() if self._style.is_english else Markup())

    @property
    def own_texts(self) -> list[str] | None:
        """The teacher's texts, if they replace the built-in question."""
        problem = self.drawn.key().problem
        if self.asked.text is None and not problem.has_own_question:
            return None
        return [self.asked.text or problem.spec.text or "", *(part.text for part in self.asked.parts)]

    @property
    def has_room_beside(self) -> bool:
        """Whether a figure fits beside its table."""
        problem = self.drawn.key().problem
        return len(problem.data.rows) <= MOST_ROWS_BESIDE and not problem.spec.data.scale

    @property
    def needs_a_grid(self) -> bool:
        """Where the teacher wrote no parts, none of them can ask for one."""
        problem = self.drawn.key().problem
        is_flat = len(problem.data.features) == 2 and not self.writer.context["scenes"].has_words
        is_wanted = self.asked.lists_ids and self.asked.data == "table" and problem.spec.display.figures
        return is_wanted and is_flat and len(problem.data.rows) > 2 and self.has_room_beside

    @property
    def asks_for_numbers(self) -> bool:
        """Whether a calculated value is to be written down."""
        parts = (part for part in self.asked.parts if part.kind == "values")
        return any(self.drawn.key(part.set).kind(id).is_calculated for part in parts for id in part.marks)

    @cached_property
    def mistakes(self) -> dict[str, str]:
        """What a student did, for each usual mistake that gives a likely wrong answer."""
        codes = ((part.writer, wrong.code) for part in self.parts for wrong in part.wrong)
        return {code: writer.context["mistake_words"][code].did for writer, code in codes}

    def number_of(self, code: str) -> int:
        return list(self.mistakes).index(code) + 1

    def consequences(self, code: str) -> list[tuple[Markup, str]]:
        """What a mistake gives, and in which part."""
        given = [(wrong.stated, part.letter) for part in self.parts for wrong in part.wrong if wrong.code == code]
        return given[:MOST_CONSEQUENCES]

    @property
    def hidden_mistakes(self) -> list[str]:
        """Those that change some of the working but none of the asked values, so that marking can't show them."""
        if not self.asked.marks_under({}):
            return []
        return [code for code in self.drawn.key().replays.hidden() if code not in self.mistakes]

    def start_again(self) -> None:
        """Forgets which steps have been shown."""
        self._shown.clear()
        for working in self._workings.values():
            working.start_again()

    def render(self, template: str, **variables: Any) -> Markup:
        with located(f"question {self.number}"):
            return self.writer.render(template, question=self, **variables)

    def _part(self, letter: str) -> PartView:
        part = self.drawn.parts[letter]
        if part.marks:
            view: PartView = ValuesView(letter, self.drawn, self._working(part.set), self._widths)
        else:
            view = PartView(letter, self.drawn, self._working(part.set).writer if part.set else self.writer)
        if part.set and self.asked.conventions:
            view.conventions = self._changed_conventions(view.writer)
        return view

    def _changed_conventions(self, writer: PaperWriter) -> Conventions:
        before, after = (
            re.findall("<li>.*?</li>", each.render("conventions", with_setting=True), re.DOTALL)
            for each in (self.writer, writer)
        )
        new, dropped = [item for item in after if item not in before], [item for item in before if item not in after]
        are_all = len(dropped) > len(new)
        return Conventions(list(map(Markup, after if are_all else new)), are_all)

    def _working(self, options: Mapping[str, Any]) -> Working:
        """Parts with the same options share one."""
        if repr(options) not in self._workings:
            writer = ProblemWriter(self._style, self._medium, self.drawn.key(options), **self._variables)
            self._workings[repr(options)] = Working(writer, self._shown)
        return self._workings[repr(options)]

    @property
    def _leaves_queries_out(self) -> bool:
        """The built-in question shouldn't ask to classify points that no part gives room or points for."""
        ids = [id for part in self.asked.parts for id in part.marks]
        is_by_hand = any(not part.marks for part in self.asked.parts if part.kind != "pick")
        may_need_them = is_by_hand or "query_labels" in self.drawn.table
        return bool(ids) and not may_need_them and not any("query" in split_id(id)[0] for id in ids)
