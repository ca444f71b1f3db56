"""A question's lettered parts, as the templates of a paper, a key, a scheme or a quiz see them."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from string import ascii_uppercase
from typing import Any, NamedTuple

from markupsafe import Markup

from tracer.authoring.marking import Moment
from tracer.core.arrays import shape
from tracer.core.errors import located
from tracer.exam.papers.working import Working
from tracer.exam.papers.writers import PaperWriter, ProblemWriter
from tracer.exam.quizzes.leeway import rules_for
from tracer.exam.schema.parts import Part, is_repeated
from tracer.exam.versions.drawn_question import DrawnQuestion
from tracer.exam.versions.usual_mistakes import Outcome
from tracer.render.page.grammar import labelling, listing, points, sentence

MOST_LINES = 6  # of room, unless the teacher asks for more
REASON_LINES = 3  # for a value whose reason is asked too
DRAWING_LINES = 11  # of blank space
CELL, SHORT_LINE, WHOLE_LINE = 8, 26, 55  # the characters that fit, in handwriting
SHORT_WORD = 7  # letters, which head a narrow column

_LEEWAY = {"if_scale": "any_scale", "if_sign": "either_sign"}
_ASKS_WHY = re.compile(r"(?i)\b(?:why|explain|justify|show (?:your|all|how|that)|reasons?)\b")


class Wrong(NamedTuple):
    code: str
    way: str
    stated: Markup


class Conventions(NamedTuple):
    """Those that a part's own options change."""

    items: Sequence[Markup] = ()
    are_all: bool = False  # some of the question's no longer hold, so the whole list is given again
    as_in: str = ""  # the letter of an earlier part that has listed them


class Widths(NamedTuple):
    """How wide a right and a likely wrong answer may be, in em."""

    right: float = math.inf
    wrong: float = math.inf


class AnswerView:
    """One asked value."""

    def __init__(self, id: str, part: Part, writer: ProblemWriter, widths: Widths) -> None:
        self.id, self.points, self._writer, self._widths = id, part.marks[id], writer, widths
        self.moment = moment = writer.key.answers[id]
        self.own_label = writer.say.line(part.labels.get(id, ""), "ask", id)
        self.meaning = writer.meaning(moment)
        self.is_matrix = not writer.key.kind(id).is_set and len(shape(moment.value)) == 2
        length = self._longest()
        self.is_long = length > CELL or (isinstance(moment.value, tuple) and len(moment.value) > 4)
        self.lines = math.ceil(length / WHOLE_LINE) if length > SHORT_LINE else 0  # whole ones, to write it on
        symbol = writer.symbol(moment)
        self.symbol = writer.pen.value(symbol) if symbol else Markup()

    def _longest(self) -> int:
        """The characters in a list of this name, in whichever turn has most, so that the room gives nothing away."""
        key = self._writer.key
        declared = key.declared(self.id)
        if declared.kind.is_calculated or not isinstance(self.moment.value, tuple):
            return 0
        alike = (value for id, value in key.run.items() if key.declared(id) is declared)
        return max(len(declared.kind.write(value)) for value in (self.moment.value, *alike))

    @property
    def label(self) -> Markup:
        """The built-in meanings are in English, so a paper in another language makes do with symbols."""
        if self.own_label or not self._writer.style.is_english:
            return self.own_label or self.symbol or self.meaning
        return Markup(", ").join(filter(None, [sentence(self.meaning), self.symbol]))

    @property
    def value(self) -> Markup:
        return self._writer.value(self.moment)

    @property
    def stated(self) -> Markup:
        with self._writer.pen.within(self._widths.right):
            return self._stated(self.moment)

    @property
    def leeway(self) -> list[str]:
        """The fixed words that tell a marker what else the key takes."""
        rules = rules_for(self._writer.key, self.id, self.moment.value)
        return [words for rule, words in _LEEWAY.items() if rule in rules]

    def mistaken(self, slip: Outcome) -> Markup:
        with self._writer.pen.within(self._widths.wrong):
            return self._stated(self.moment._replace(value=slip.values[self.id]))

    def _stated(self, moment: Moment) -> Markup:
        """A teacher's label takes the place of our symbol."""
        if not self.own_label:
            return self._writer.stated(moment)
        label = labelling(self.own_label)
        if self._writer.is_rounded(moment):  # it brings its own ≈
            label = label.removesuffix(" =")
        return Markup("{} {}").format(label, self._writer.value(moment))


class Table(NamedTuple):
    """Repeated steps: a line for each turn, with its counts and then its answers."""

    within: list[str]  # the turns of outer loops that all lines share, such as "epoch 1"
    places: list[str]
    headings: list[Markup]
    lines: list[tuple[list[int | str], list[AnswerView | None]]]

    @property
    def has_long_turns(self) -> bool:
        """Whether they go by names, or by more than a short word and a count."""
        has_names = any(isinstance(count, str) for counts, _ in self.lines for count in counts)
        return has_names or bool(self.within) or max(map(len, self.places)) > SHORT_WORD

    def is_wide(self, column: int) -> bool:
        """Among many columns, one of long answers needs more than its share."""
        long = {i for _, answers in self.lines for i, answer in enumerate(answers) if answer and answer.is_long}
        return long == {column} and len(self.headings) > 2

    def is_headed_by(self, symbol: Markup) -> bool:
        return any(symbol in heading for heading in self.headings)


class PartView:
    """A part that asks for no value: prose, a drawing, or the teacher's own choices."""

    def __init__(self, letter: str, drawn: DrawnQuestion, writer: PaperWriter) -> None:
        self.letter, self.part, self.writer, self._drawn = letter, drawn.parts[letter], writer, drawn
        self.kind, self.points = self.part.kind, self.part.points
        self._place = (f"question {drawn.number}", f"part ({letter})")
        self.text = writer.say.paragraphs(self.part.text, *self._place, "text")
        self.answers: list[AnswerView] = []
        self.table: Table | None = None
        self.conventions = Conventions()
        self.is_alone = False  # in its question, so that it needs no letter
        self.is_asked_by_question = False  # the question's own text and the answers' labels say it all
        self.method_title = Markup()  # where its question sets several methods
        self.givens = Markup()  # those of another method than the question's
        self.shared_grid: str | None = None  # the letter of the part that has its grid, or "" for the data's figure

    @cached_property
    def axes(self) -> Markup:
        """Empty ones, for a drawing that has its own, as a ROC curve does."""
        is_wanted = self.kind == "drawing" and self.part.grid is not False and "axes" in self.writer.blocks
        return self.writer.blocks["axes"]() if is_wanted else Markup()

    @property
    def is_on_grid(self) -> bool:
        if self.axes:
            return False
        return self.kind == "drawing" and self.writer.draws_on_grid if self.part.grid is None else self.part.grid

    @property
    def own_options(self) -> dict[str, Any]:
        return {name: value for name, value in self.part.set.items() if name != "method"}

    @property
    def model_answer(self) -> Markup:
        return self.writer.tell.paragraphs(self.part.answer, *self._place, "answer")

    @cached_property
    def choices(self) -> dict[str, Markup]:
        """By letter."""
        options = self._drawn.choices_of(self.letter).options
        return dict(zip(ascii_uppercase, (self.writer.say.line(text, *self._place, "choices") for text in options)))

    @property
    def right_letter(self) -> str:
        return self._drawn.choices_of(self.letter).right_letter

    @cached_property
    def wrong(self) -> list[Wrong]:
        return []

    @cached_property
    def space(self) -> int:
        """Lines to work in."""
        usual = self._usual_space()
        return usual if self.part.space is None else self.part.space

    def _usual_space(self) -> int:
        if self.kind == "drawing" and not (self.is_on_grid or self.axes):
            return DRAWING_LINES
        return 3 + min(round(self.points), 7) if self.kind == "prose" else 0

    def render(self, template: str) -> Markup:
        return self.writer.render(template, part=self)


class ValuesView(PartView):
    """A part that asks for values, or offers choices for one."""

    writer: ProblemWriter

    def __init__(self, letter: str, drawn: DrawnQuestion, working: Working, widths: Widths) -> None:
        super().__init__(letter, drawn, working.writer)
        self._working = working
        with located(*self._place):
            self.answers = [AnswerView(id, self.part, self.writer, widths) for id in self.part.marks]
        self.is_repeated = not self.part.labels and is_repeated(list(self.part.marks))
        self.table = self._tabled() if self.is_repeated and not any(each.lines for each in self.answers) else None
        self.shares = [points(answer.points) for answer in self.answers]
        self.has_equal_shares = len(set(self.shares)) == 1
        self.is_in_halves = round(2 * self.answers[0].points, 6).is_integer()

    @cached_property
    def choices(self) -> dict[str, Markup]:
        right, options = self.answers[0].moment, self._drawn.choices_of(self.letter).options
        shown = (
            Markup.escape(typed) if value is None else self.writer.value(right._replace(value=value))
            for typed, value in zip(options, self._drawn.chosen_values(self.letter))
        )
        return dict(zip(ascii_uppercase, shown))

    @cached_property
    def wrong(self) -> list[Wrong]:
        """For each way of making a usual mistake, the choice that it gives, or the first answer that it changes."""
        first: dict[tuple[str, str], Markup] = {}
        values = self._drawn.chosen_values(self.letter) if self.kind == "pick" else []
        for answer in self.answers:
            for slip in self.writer.key.likely_wrong(answer.id):
                if slip.values[answer.id] in values:
                    first[slip.code, slip.way] = Markup.escape(ascii_uppercase[values.index(slip.values[answer.id])])
                elif not values and (slip.code, slip.way) not in first:
                    first[slip.code, slip.way] = self._placed(answer, answer.mistaken(slip))
        return [Wrong(code, way, stated) for (code, way), stated in first.items()]

    @property
    def meanings(self) -> Markup:
        """As one phrase. An ending that all share, such as "given the query", is said once."""
        meanings, conjunction = [answer.meaning for answer in self.answers], self.writer.words["and"]
        starts, _, endings = zip(*(meaning.partition(", ") for meaning in meanings))
        if len(set(endings)) == 1 and "<" not in "".join(starts):
            return Markup(", ").join(filter(None, [listing(starts, conjunction), endings[0]]))
        if any(endings):
            return Markup("{}; {} {}").format(Markup("; ").join(meanings[:-1]), conjunction, meanings[-1])
        return listing(meanings, conjunction)

    @property
    def is_told_by_symbols(self) -> bool:
        """Whether each answer has a symbol of its own that names its place in words, as P(rain | late) does."""
        named = self.writer.key.problem.names(self.answers[0].moment.at)
        return (
            self.table is not None
            and set(self.table.places) <= named.keys()
            and all(map(self.has_own_symbol, self.answers))
        )

    def has_own_symbol(self, answer: AnswerView) -> bool:
        return bool(answer.symbol) and [each.symbol for each in self.answers].count(answer.symbol) == 1

    @property
    def working(self) -> Markup:
        """It shows what no earlier part has, so it is to be taken once, in the order of the parts."""
        return self._working.written(self.part.marks, is_tabled=self.is_repeated)

    def _placed(self, answer: AnswerView, stated: Markup) -> Markup:
        """A value, with as much as it takes to tell it from the part's others."""
        if self.table and not self.is_told_by_symbols:
            at, words = answer.moment.at, self.writer.words
            names = self.writer.key.problem.names(at)
            turn = ", ".join(names.get(place, f"{words.get(place, place)} {at[place]}") for place in self.table.places)
            return Markup("{} {} {}").format(stated, words["for"], turn)
        is_clear = answer.own_label or answer.symbol or len(self.answers) == 1
        return stated if is_clear else Markup("{} ({})").format(stated, answer.meaning)

    def _usual_space(self) -> int:
        """As much as the working takes that earlier parts haven't done."""
        effort = self._working.effort(self.part.marks)
        tallest = max((len(each.moment.value) for each in self.answers if each.is_matrix), default=0)
        lines = min(effort // 2 if self.is_repeated else max(effort + bool(effort), 2 * tallest), MOST_LINES)
        return max(lines, REASON_LINES) if self.part.answer or _ASKS_WHY.search(self.part.text) else lines

    def _tabled(self) -> Table:
        cells = {(tuple(each.moment.at.values()), each.moment.name): each for each in self.answers}
        turns, first = dict.fromkeys(turn for turn, _ in cells), self.answers[0].moment.at
        fixed = {place: first[place] for place, counts in zip(first, zip(*turns)) if len(set(counts)) == 1}
        columns = {each.moment.name: each for each in self.answers}
        outer = list(takewhile(fixed.__contains__, first))
        headings = [self._heading(answer, fixed, outer) for answer in columns.values()]
        named = {turn: self.writer.key.problem.names(dict(zip(first, turn))) for turn in turns}
        lines = [
            (
                [named[turn].get(place, count) for place, count in zip(first, turn) if place not in fixed],
                [cells.get((turn, name)) for name in columns],
            )
            for turn in turns
        ]
        meanings = [self.writer.meaning(answer.moment, fixed) for answer in columns.values()]
        dropped = " ".join(meaning for meaning in meanings if _without_turns(meaning, outer) != meaning)
        within = [
            turn for place in outer if (turn := f"{place} {first[place]}") in dropped and self.writer.style.is_english
        ]
        return Table(within, [place for place in first if place not in fixed], headings, lines)

    def _heading(self, answer: AnswerView, fixed: Mapping[str, int], outer: Sequence[str]) -> Markup:
        symbols = {other.symbol for other in self.answers if other.moment.name == answer.moment.name}
        symbol = answer.symbol if len(symbols) == 1 else Markup()
        if not self.writer.style.is_english and answer.symbol:
            return symbol
        meaning = _without_turns(self.writer.meaning(answer.moment, fixed), outer)
        return Markup(", ").join(filter(None, [sentence(meaning), symbol]))


def _without_turns(meaning: Markup, outer: Sequence[str]) -> Markup:
    """Each line of a table names its turn, so "the score at each row of epoch 1" is just "score"."""
    turns = "".join(rf"(?: (?:of|in) {place} \d+)?" for place in reversed(outer))
    found = re.fullmatch(rf"the ([a-z].*?),? (at|of|for|in|after) each (\w+){turns}", meaning)
    if not found or "each" in found[1]:
        return meaning
    return Markup(f"{found[1]} after the {found[3]}" if found[2] == "after" else found[1])
