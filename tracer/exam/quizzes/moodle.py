"""Moodle XML. Each version of a question is a cloze, and each part that is marked by hand an essay."""

import re
from base64 import b64encode
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from html import escape, unescape
from math import gcd, lcm
from typing import NamedTuple

from tracer.core.numbers import Rational
from tracer.exam.papers.part_view import PartView
from tracer.exam.papers.writers import Style
from tracer.exam.quizzes.gaps import Gap
from tracer.exam.quizzes.quiz import Page, Quiz, inert, xml
from tracer.exam.versions.drawn_question import DrawnQuestion
from tracer.kinds.gaps import Choice, Numeral

MOST_WEIGHT = 10_000  # of all gaps together: Moodle stores no mark of 100,000 or more
BOX_WIDTH = 12  # characters
_FOLDER = "@@PLUGINFILE@@"


class Entry(NamedTuple):
    name: str
    pool: str  # the question, and for an essay its part
    points: float
    question: Page
    solution: Page
    is_essay: bool = False
    is_drawing: bool = False


def question(drawn: DrawnQuestion, version: int, style: Style) -> list[Entry]:
    quiz = Quiz(drawn, style, _FOLDER)
    marked = [part for part in quiz.parts if not quiz.is_essay(part)]
    essays = [_entry(quiz, [part], version) for part in quiz.parts if quiz.is_essay(part)]
    return [_cloze(quiz, marked, version), *essays] if marked else essays


def _entry(quiz: Quiz, parts: Sequence[PartView], version: int) -> Entry:
    is_essay = quiz.is_essay(parts[0])
    pool = quiz.name(parts[0] if is_essay else None)
    page = quiz.page(quiz.stem + quiz.form(parts, is_typed=False))
    points = round(sum(part.points for part in parts), 6)
    return Entry(
        quiz.versioned(pool, version), pool, points, page, quiz.solution(parts), is_essay, parts[0].kind == "drawing"
    )


def _cloze(quiz: Quiz, parts: Sequence[PartView], version: int) -> Entry:
    entry = _entry(quiz, parts, version)
    gaps = [(part, gap) for part in parts for gap in quiz.gaps(part)]
    fields = [_field(quiz, part, gap) for part, gap in gaps]
    weighted = (f"{{{weight}:{field}}}" for weight, field in zip(_weights([gap.points for _, gap in gaps]), fields))
    entry.question.html = re.sub(r"\{(?=[0-9]*:|#)", "&#123;", entry.question.html)  # so that no text reads as a gap
    entry.question.fill(weighted)
    return entry


def quiz(title: str, questions: Sequence[Sequence[Sequence[Entry]]]) -> bytes:
    """`questions` holds each one's versions, and those their entries."""
    category = title.strip("/ ").replace("/", "//")  # a single slash would start a subcategory
    pools = [pool for versions in questions for pool in zip(*versions)]
    return xml("moodle", {"category": category, "pools": pools, "base64": lambda data: b64encode(data).decode()})


def _weights(points: Sequence[float]) -> list[int]:
    """Moodle takes only whole numbers: the points themselves if it can, or else the least in their proportions."""
    shares = [Fraction(share).limit_denominator(MOST_WEIGHT) for share in points]
    scale = lcm(*(share.denominator for share in shares))
    weights = [int(share * scale) for share in shares]
    unit = max(Fraction(gcd(*weights) if scale > 1 else 1), Fraction(sum(weights), MOST_WEIGHT))
    return [max(1, round(weight / unit)) for weight in weights]


def _field(quiz: Quiz, part: PartView, gap: Gap) -> str:
    """A gap's type and its alternatives. The first that matches wins, so a right number comes first.

    A box is as wide as its longest alternative, so each gets a last one that is longer than the others.
    """
    answer = gap.answer
    feedback = {value: f"#{_quoted(text)}" for value, text in quiz.feedback(part, gap).items()}
    if isinstance(answer, Numeral):
        if isinstance(answer.exact, Rational) and (top := Decimal(int(answer.exact.numerator))) in feedback:
            if_fraction = _quoted(escape(quiz.words["fraction"]))  # Moodle reads 19/3 as 19
            feedback[top] = f"#{if_fraction} {feedback[top][1:]}"
        room = max(BOX_WIDTH, len(f"{answer.value:f}"))
        wrong = (
            f"~%0%{value:f}:{answer.tolerance:f}{text}" for value, text in feedback.items() if len(f"{value:f}") <= room
        )
        return f"NUMERICAL:={answer.value:f}:{answer.tolerance:f}{''.join(wrong)}~%0%-{'9' * (room - 5)}.999:0"
    if isinstance(answer, Choice):
        options = (
            f"{'=' if option in answer.right else ''}{_quoted(quiz.wording.option(option))}{feedback.get(option, '')}"
            for option in answer.options
        )
        return f"{'MULTICHOICE_V' if answer.kind == 'choice' else 'MULTIRESPONSE_H'}:{'~'.join(options)}"
    room = max(4 * BOX_WIDTH, *map(len, answer.spellings))
    return "SHORTANSWER:" + "".join(f"={_literal(text)}~" for text in answer.spellings) + f"%0%{'x' * room}"


def _literal(spelling: str) -> str:
    """Text that a gap is to match. Moodle decodes entities, then unescapes } and #, and takes a bare * for any text."""
    return re.sub(r"[}#*]", r"\\\g<0>", escape(spelling, quote=False)).replace("~", "&#126;")


def _quoted(html: str) -> str:
    """Text within a gap. Moodle decodes entities before it unescapes #, so these reach the browser as entities."""
    text = " ".join(unescape(str(html)).split())
    encoded = re.sub(r"[&<>{}~#=%]", lambda sign: f"&#{ord(sign[0])};", text)
    return inert(encoded).replace("\\", "&#92;").replace("#", "\\#")
