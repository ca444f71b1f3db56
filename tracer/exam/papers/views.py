"""A question and its parts as the templates of a paper, a key, a scheme or a quiz see them."""

import math
import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property
from string import ascii_uppercase
from typing import Any, NamedTuple

from markupsafe import Markup

from tracer.authoring.marking import Moment
from tracer.authoring.values import split_id
from tracer.core.arrays import shape
from tracer.core.errors import located
from tracer.exam.papers.desk import Desk, ProblemDesk, Style
from tracer.exam.papers.working import Working
from tracer.exam.schema.parts import Part, is_repeated
from tracer.exam.versions.likely_answers import likely_wrong
from tracer.exam.versions.posed import Posed
from tracer.render.page.grammar import labelling, sentence
from tracer.render.page.outline import Outline

MOST_LIKELY = 3  # wrong answers listed for one part
MOST_LINES = 6  # of room, unless the teacher asks for more
FEW_TURNS = 3  # are all written out, rather than tabled
_FIGURE = re.compile(r"<figure.*?</figure>", re.DOTALL)


class Wrong(NamedTuple):
    code: str
    stated: Markup


class Rooms(NamedTuple):
    """How wide a right and a likely wrong answer may be, in em."""

    right: float = math.inf
    wrong: float = math.inf


_WHOLE_LINES = Rooms()


class Answer:
    """One asked value."""

    def __init__(self, id: str, part: Part, desk: ProblemDesk, rooms: Rooms) -> None:
        self.id, self.points, self._desk, self._rooms = id, part.marks[id], desk, rooms
        self.moment = desk.item.answers[id]
        self.own_label = desk.say.line(part.labels.get(id, ""), "ask", id)
        self.meaning = desk.meaning(self.moment)
        self.is_matrix = not desk.item.key.kind(id).is_set and len(shape(self.moment.value)) == 2
        symbol = desk.symbol(self.moment)
        self.symbol = desk.pen.value(symbol) if symbol else Markup()

    @property
    def label(self) -> Markup:
        """The built-in meanings are in English, so a paper in another language makes do with symbols."""
        if self.own_label or not self._desk.style.is_english:
            return self.own_label or self.symbol or self.meaning
        return Markup(", ").join(filter(None, [sentence(self.meaning), self.symbol]))

    @property
    def value(self) -> Markup:
        return self._desk.value(self.moment)

    @property
    def stated(self) -> Markup:
        with self._desk.pen.within(self._rooms.right):
            return self._stated(self.moment, decimal=True)

    @cached_property
    def wrong(self) -> list[Wrong]:
        by_code = {likely.code: likely.moment for likely in reversed(likely_wrong(self._desk.item, self.id))}
        with self._desk.pen.within(self._rooms.wrong):
            return [Wrong(code, self._stated(moment)) for code, moment in reversed(by_code.items())]

    def _stated(self, moment: Moment, decimal: bool = False) -> Markup:
        """A teacher's label takes the place of our symbol."""
        return self._desk.value(moment) if self.own_label else self._desk.stated(moment, decimal)


class Table(NamedTuple):
    """Repeated steps: a line for each turn, with its counts and then its answers."""

    places: list[str]
    headings: list[Markup]
    lines: list[tuple[list[int | str], list[Answer | None]]]


class PartView:
    def __init__(self, letter: str, question: "QuestionView") -> None:
        self.letter, self.part, self._question = letter, question.posed.parts[letter], question
        self.kind, self.points = self.part.kind, self.part.points
        self.desk = desk = question.desk(self.part.set)
        self._place = (f"question {question.number}", f"part ({letter})")
        with located(*self._place):
            self.text = desk.say.paragraphs(self.part.text, "text")
            self.answers = [
                Answer(id, self.part, desk, question.rooms) for id in self.part.marks if isinstance(desk, ProblemDesk)
            ]

    @property
    def model_answer(self) -> Markup:
        return self.desk.tell.paragraphs(self.part.answer, *self._place, "answer")

    @cached_property
    def choices(self) -> dict[str, Markup]:
        """By letter."""
        posed, desk = self._question.posed, self.desk
        options = posed.choices_of(self.letter).options
        if not (self.answers and isinstance(desk, ProblemDesk)):
            return dict(zip(ascii_uppercase, (desk.say.line(text, *self._place, "choices") for text in options)))
        right, values = self.answers[0].moment, posed.chosen_values(self.letter)
        shown = (
            Markup.escape(typed) if value is None else desk.value(right._replace(value=value))
            for typed, value in zip(options, values)
        )
        return dict(zip(ascii_uppercase, shown))

    @property
    def right_letter(self) -> str:
        return self._question.posed.choices_of(self.letter).right_letter

    @cached_property
    def wrong(self) -> list[Wrong]:
        """For each usual mistake, the first of the part's answers that it changes, or the choice that it gives."""
        if self.kind != "pick" or not (self.answers and isinstance(self.desk, ProblemDesk)):
            first: dict[str, Wrong] = {}
            for answer in self.answers:
                for code, stated in answer.wrong:
                    first.setdefault(code, Wrong(code, self._placed(answer, stated)))
            return list(first.values())[:MOST_LIKELY]
        values = self._question.posed.chosen_values(self.letter)
        likely = likely_wrong(self.desk.item, self.answers[0].id)
        offered = (each for each in likely if each.moment.value in values)
        return [Wrong(code, Markup.escape(ascii_uppercase[values.index(made.value)])) for code, made in offered]

    @property
    def is_told_by_symbols(self) -> bool:
        """Whether each answer has a symbol of its own that names its place in words, as P(rain | late) does."""
        symbols, names = {answer.symbol for answer in self.answers}, self.desk.context["names"]
        is_named = self.table is not None and set(self.table.places) <= names(self.answers[0].moment.at).keys()
        return is_named and all(symbols) and len(symbols) == len(self.answers)

    def _placed(self, answer: Answer, stated: Markup) -> Markup:
        """A value, with as much as it takes to tell it from the part's others."""
        if self.table and not self.is_told_by_symbols:
            words = self.desk.context["fixed"]
            at, names = answer.moment.at, self.desk.context["names"](answer.moment.at)
            turn = ", ".join(names.get(place, f"{words.get(place, place)} {at[place]}") for place in self.table.places)
            return Markup("{} ({})").format(stated, turn)
        if answer.own_label:
            return Markup("{} {}").format(labelling(answer.own_label), stated)
        is_clear = answer.symbol or len(self.answers) == 1
        return stated if is_clear else Markup("{} ({})").format(stated, answer.meaning)

    @cached_property
    def space(self) -> int:
        """Lines to work in: as many as the teacher says, or as the working takes that earlier parts haven't done."""
        effort = self._question.working(self.part.set).effort(self.part.marks) if self.answers else 0
        if self.part.space is not None:
            return self.part.space
        if self.kind == "prose":
            return 3 + min(round(self.points), 7)
        tallest = max((len(each.moment.value) for each in self.answers if each.is_matrix), default=0)
        return min(effort // 2 if self.table else max(effort + bool(effort), 2 * tallest), MOST_LINES)

    @cached_property
    def table(self) -> Table | None:
        if self.part.labels or not is_repeated(list(self.part.marks)) or not isinstance(self.desk, ProblemDesk):
            return None
        cells = {(tuple(each.moment.at.values()), each.moment.name): each for each in self.answers}
        turns, first = dict.fromkeys(turn for turn, _ in cells), self.answers[0].moment.at
        fixed = {place: first[place] for place, counts in zip(first, zip(*turns)) if len(set(counts)) == 1}
        columns = {each.moment.name: each for each in self.answers}
        headings = [self._heading(answer, fixed, self.desk) for answer in columns.values()]
        named = {turn: self.desk.item.key.problem.names(dict(zip(first, turn))) for turn in turns}
        lines = [
            (
                [named[turn].get(place, count) for place, count in zip(first, turn) if place not in fixed],
                [cells.get((turn, name)) for name in columns],
            )
            for turn in turns
        ]
        return Table([place for place in first if place not in fixed], headings, lines)

    def _heading(self, answer: Answer, fixed: Mapping[str, int], desk: ProblemDesk) -> Markup:
        symbols = {other.symbol for other in self.answers if other.moment.name == answer.moment.name}
        symbol = answer.symbol if len(symbols) == 1 else Markup()
        if not desk.style.is_english and answer.symbol:
            return symbol
        return Markup(", ").join(filter(None, [sentence(desk.meaning(answer.moment, fixed)), symbol]))

    @property
    def working(self) -> Markup:
        """It shows what no earlier part has, so it is to be taken once, in the order of the parts."""
        if not (self.answers and isinstance(self.desk, ProblemDesk)):
            return Markup()
        key = self.desk.item.key
        working = self._question.working(self.part.set)
        # Of an equation, the answer says all that its step would.
        ids = [id for id in working.leading_to(self.part.marks) if not key.kind(id).is_equation]
        if "working" in self.desk.blocks:
            return self.desk.blocks["working"](steps=[key.record.steps[id].result for id in ids], asked=self.part.marks)
        if not ids:
            return Markup()
        turns = max(Counter(key.declared(id).id for id in ids).values())
        outline = Outline(key.problem, key.record, FEW_TURNS if turns <= FEW_TURNS else 0, ids)
        helpers = {"meaning": self.desk.meaning, "examples": working.examples, "worked": self.desk.worked}
        is_all_answers = self.table is not None and set(ids) <= self.part.marks.keys()
        return self.desk.render(
            "working", record=outline, asked=self.part.marks, is_all_answers=is_all_answers, **helpers
        )

    @property
    def drawing(self) -> Markup:
        """The figure that a method's template names as its drawing, or else the handout's figure of the outcome."""
        if not isinstance(self.desk, ProblemDesk):
            return Markup()
        if "drawing" in self.desk.blocks:
            return self.desk.blocks["drawing"]()
        unnumbered = ProblemDesk(self.desk.style, self._question.medium, self.desk.item, next_figure=lambda: "\0")
        figure = self.desk.render("drawing", figures=_FIGURE.findall(unnumbered.blocks["steps"]()))
        return figure and figure.replace("\0", str(self._question.next_figure()))

    def render(self, template: str) -> Markup:
        return self.desk.render(template, part=self)


class QuestionView:
    def __init__(
        self, posed: Posed, style: Style, medium: str, next_figure: Callable[[], int], rooms: Rooms = _WHOLE_LINES
    ) -> None:
        self.rooms = rooms
        self.posed, self.asked, self.number, self.points = posed, posed.asked, posed.number, posed.points
        self.style, self.medium, self.next_figure = style, medium, next_figure
        self._desks: dict[str, Desk] = {}
        self._workings: dict[str, Working] = {}
        self._shown: set[tuple[str, object]] = set()

    def desk(self, options: Mapping[str, Any] = {}) -> Desk:
        if repr(options) not in self._desks:
            shared: dict[str, Any] = {
                "next_figure": self.next_figure,
                "has_own_text": self.asked.text is not None,
                "is_plotted": self.asked.data in ("figure", "both"),
            }
            if self._leaves_queries_out:
                shared["queries"] = []
            self._desks[repr(options)] = (
                ProblemDesk(self.style, self.medium, self.posed.item(options), **shared)
                if self.posed.table
                else Desk(self.style, self.medium, **shared)
            )
        return self._desks[repr(options)]

    @property
    def _leaves_queries_out(self) -> bool:
        """The built-in question shouldn't ask to classify points that no part gives room or points for."""
        ids = [id for part in self.posed.parts.values() for id in part.marks]
        is_by_hand = any(not part.marks for part in self.posed.parts.values() if part.kind != "pick")
        may_need_them = is_by_hand or "query_labels" in self.posed.table
        return bool(ids) and not may_need_them and not any("query" in split_id(id)[0] for id in ids)

    def working(self, options: Mapping[str, Any]) -> Working:
        if repr(options) not in self._workings:
            self._workings[repr(options)] = Working(self.posed.item(options).key, self._shown)
        return self._workings[repr(options)]

    def start_again(self) -> None:
        """Forgets which steps have been shown."""
        self._workings.clear()
        self._shown.clear()

    @cached_property
    def parts(self) -> list[PartView]:
        return [PartView(letter, self) for letter in self.posed.parts]

    @property
    def asks_for_numbers(self) -> bool:
        """Whether a calculated value is to be written down."""
        parts = self.posed.parts.values()
        kinds = (self.posed.item(part.set).key.kind(id) for part in parts if part.kind == "values" for id in part.marks)
        return any(kind.is_calculated for kind in kinds)

    @property
    def title(self) -> Markup:
        desk = self.desk()
        if self.asked.title is not None or not isinstance(desk, ProblemDesk):
            return desk.say.line(self.asked.title or "", f"question {self.number}", "title")
        is_english = self.style.is_english
        return desk.context["problem"].title or (desk.blocks["title"]() if is_english else Markup())

    @property
    def mistakes(self) -> dict[str, str]:
        """What a student did, for each usual mistake that gives a likely wrong answer."""
        return {
            wrong.code: part.desk.context["mistake_words"][wrong.code].did
            for part in self.parts
            for wrong in part.wrong
        }

    def render(self, template: str, **variables: Any) -> Markup:
        with located(f"question {self.number}"):
            item = self.posed.item() if self.posed.table else None
            return self.desk().render(
                template, question=self, item=item, number=self.number, prefix=f"q{self.number}.", **variables
            )
