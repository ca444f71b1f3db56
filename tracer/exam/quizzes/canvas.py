"""A Canvas quiz, as a QTI 1.2 package.

Canvas draws each item on its own. So all the values of a question are the blanks of one item, which keeps a student on
one set of data, and a choice or an essay is an item that repeats the data.
"""

from collections.abc import Iterator, Sequence
from decimal import ROUND_DOWN, Context, Decimal
from itertools import count, permutations
from typing import Literal, NamedTuple

from tracer.core.errors import InputError
from tracer.core.numbers import Rational
from tracer.exam.papers.part_view import PartView
from tracer.exam.papers.writers import Style
from tracer.exam.quizzes.archives import zipped
from tracer.exam.quizzes.quiz import Page, Quiz, digest, xml
from tracer.exam.versions.drawn_question import DrawnQuestion
from tracer.kinds.gaps import Box, Numeral, Phrase

# Canvas allows 16,384 and 5,120 characters, but first makes each link to a file longer.
MOST_TEXT, MOST_COMMENT = 15_500, 4_800
MOST_ROWS_IN_ANY_ORDER = 4
_FOLDER = "%24IMS-CC-FILEBASE%24/figures"


class Entry(NamedTuple):
    name: str
    pool: str  # the question and, for an item of one part, that part
    points: float
    kind: Literal["fill_in_multiple_blanks", "multiple_choice", "essay"]
    question: Page
    solution: Page
    blanks: Sequence[Sequence[str]] = ()  # each one's right spellings
    options: Sequence[str] = ()
    correct: int = 0  # counted from 1


def question(drawn: DrawnQuestion, version: int, style: Style) -> list[Entry]:
    quiz = Quiz(drawn, style, _FOLDER)
    blanks = [part for part in quiz.parts if quiz.has_boxes(part)]
    groups = [blanks if part in blanks else [part] for part in quiz.parts if part not in blanks[1:]]
    return [_entry(quiz, parts, version) for parts in groups]


def _entry(quiz: Quiz, parts: Sequence[PartView], version: int) -> Entry:
    first = parts[0]
    has_blanks = quiz.has_boxes(first)
    pool, points = quiz.name(None if has_blanks else first), round(sum(part.points for part in parts), 6)
    entry = Entry(quiz.versioned(pool, version), pool, points, "essay", _text(quiz, parts), _comment(quiz, parts))
    if has_blanks:
        spellings = [list(_spellings(gap.answer)) for part in parts for gap in quiz.gaps(part)]
        return entry._replace(kind="fill_in_multiple_blanks", blanks=spellings)
    if first.kind == "pick":
        options = [Page(choice).html for choice in first.choices.values()]
        correct = list(first.choices).index(first.right_letter) + 1
        return entry._replace(kind="multiple_choice", options=options, correct=correct)
    return entry


def _text(quiz: Quiz, parts: Sequence[PartView]) -> Page:
    """A question that is too long for Canvas goes into a file, to which the item links."""

    def filled(html: str) -> Page:
        page = quiz.page(html)
        page.html = page.html.replace("[blank", "[<span></span>blank")  # so that no text reads as a blank
        page.fill(f"[blank{number}]" for number in count(1))
        return page

    form = quiz.form(parts, is_typed=True)
    page = filled(quiz.stem + form)
    if _size(page) > MOST_TEXT:
        attached = quiz.stem_as_document().encode()
        name = f"question-{digest(attached)}.html"
        page = filled(quiz.view.render("attached", link=f"{_FOLDER}/{name}") + form)
        page.images[name] = attached
    if _size(page) > MOST_TEXT:
        mend = "Shorten or split its parts, or leave canvas out of --formats."
        raise InputError(f"this is too long for a Canvas question. {mend}", f"question {quiz.view.number}")
    return page


def _comment(quiz: Quiz, parts: Sequence[PartView]) -> Page:
    """The worked solution if it fits, and otherwise the answers alone."""
    pages = (quiz.solution(parts, is_worked) for is_worked in (True, False))
    return next((page for page in pages if _size(page) <= MOST_COMMENT), Page(""))


def _size(page: Page) -> int:
    return len(page.html.encode())


def _spellings(answer: Box) -> Iterator[str]:
    """A blank matches text, whatever its case, so each right way to type the answer is listed."""
    if isinstance(answer, Phrase):
        found = list(answer.spellings)
    elif isinstance(answer, Numeral):
        plain = list(_numerals(answer))
        found = [*plain, *(text.replace("-", "−") for text in plain)]
    elif answer.kind != "choice" and answer.right != (None,):
        rows = [str(each) for each in sorted(answer.right, key=lambda x: x.casefold() if isinstance(x, str) else x)]
        orders = permutations(rows) if len(rows) <= MOST_ROWS_IN_ANY_ORDER else [rows]
        found = [comma.join(order) for order in orders for comma in (", ", ",", " ")]
    else:
        (right,) = answer.right
        word = "none" if right is None else "yes" if right is True else "no" if right is False else str(right)
        found = [word, word.replace("-", "−"), *[f"+{word}"] * word.isdigit()]
    return iter(dict.fromkeys(found))


def _numerals(answer: Numeral) -> Iterator[str]:
    """Rounded or cut off, with or without zeros at either end, or as a fraction."""
    places = -int(answer.tolerance.as_tuple().exponent)
    cut = Decimal(f"{float(answer.exact):.12f}").quantize(Decimal(1).scaleb(-places), ROUND_DOWN, Context(prec=400))
    for value in (answer.value, cut):
        shortest = max(-int(value.normalize().as_tuple().exponent), 0)
        for shown in range(shortest, max(places, 1) + 1):
            text = f"{value + 0:.{shown}f}"
            yield text
            if 0 < abs(value) < 1:
                yield text.replace("0.", ".", 1)
    if isinstance(answer.exact, Rational):
        yield str(answer.exact)


def quiz(title: str, questions: Sequence[Sequence[Sequence[Entry]]]) -> bytes:
    """`questions` holds each one's versions, and those their entries. Canvas draws one entry of each pool."""
    pools = [pool for versions in questions for pool in zip(*versions)]
    entries = [entry for pool in pools for entry in pool]
    pages = [page for entry in entries for page in (entry.question, entry.solution)]
    images = {f"figures/{name}": image for page in pages for name, image in page.images.items()}
    # Canvas overwrites a quiz whose id it has seen, so the id depends on the content.
    asked = [(entry.points, entry.blanks, entry.options, entry.correct) for entry in entries]
    ident = "quiz-" + digest(repr((title, asked, [page.html for page in pages])).encode())
    variables = {"title": title, "ident": ident, "pools": pools, "images": images}
    return zipped(
        {
            "imsmanifest.xml": xml("canvas-manifest", variables),
            f"{ident}/{ident}.xml": xml("canvas-assessment", variables),
            f"{ident}/assessment_meta.xml": xml("canvas-meta", variables),
            **images,
        }
    )
