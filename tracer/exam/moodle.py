"""Moodle XML: a cloze question for each version, in a category for each question of the exam."""

import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from fractions import Fraction
from html import unescape
from itertools import groupby
from math import gcd, lcm
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from tracer.core.arrays import Quantity
from tracer.exam.gaps import Answer, Choice, Gaps, Number
from tracer.exam.item import Item
from tracer.exam.quiz import Page, inert, pages, wording, xml
from tracer.render.environment import environment

MOST_WEIGHT = 10_000  # of all gaps together: Moodle stores no mark of 100,000 or more


class Cloze(NamedTuple):
    name: str
    points: float
    question: Page
    gaps: str  # the HTML that follows the question
    solution: Page


def question(item: Item, name: str, templates: Path | None = None) -> Cloze:
    gaps, words = Gaps(item), wording(item, templates)
    asked = list(gaps)
    fields = [
        (gap, Markup(f"{{{weight}:{_field(gap.answer, gaps.slips(gap), words)}}}"))
        for gap, weight in zip(asked, _weights([gap.points for gap in asked]))
    ]
    blanks = [(blank, list(group)) for blank, group in groupby(fields, lambda field: field[0].blank)]
    form = environment(templates).get_template("quiz/cloze.html.jinja").render(blanks=blanks, decimals=gaps.decimals)
    stem, solution = pages(item, "@@PLUGINFILE@@", templates)
    stem.html = re.sub(r"\{(?=[0-9]*:|#)", "&#123;", stem.html)  # so that nothing in it reads as a gap
    return Cloze(name, item.points, stem, form, solution)


def quiz(title: str, pools: Sequence[Sequence[Cloze]]) -> bytes:
    category = title.strip("/ ").replace("/", "//")  # a single slash would start a subcategory
    return xml("moodle", {"category": category, "pools": pools, "base64": lambda data: b64encode(data).decode()})


def _weights(points: Sequence[float]) -> list[int]:
    """Moodle takes only whole numbers: the points themselves if it can, or else the least in their proportions."""
    shares = [Fraction(share).limit_denominator(MOST_WEIGHT) for share in points]
    scale = lcm(*(share.denominator for share in shares))
    weights = [int(share * scale) for share in shares]
    unit = max(Fraction(gcd(*weights) if scale > 1 else 1), Fraction(sum(weights), MOST_WEIGHT))
    return [max(1, round(weight / unit)) for weight in weights]


def _field(answer: Answer, slips: Mapping[Quantity, list[str]], words: Any) -> str:
    """A gap's type and its alternatives. The first that matches wins, so a right number comes first."""
    feedback = {value: f"#{_quoted(words.slip(codes))}" for value, codes in slips.items()}
    if isinstance(answer, Number):
        wrong = (f"~%0%{value:f}:{answer.tolerance:f}{text}" for value, text in feedback.items())
        return f"NUMERICAL:={answer.value:f}:{answer.tolerance:f}{''.join(wrong)}"
    if isinstance(answer, Choice):
        options = (
            f"{'=' if option in answer.right else ''}{_quoted(words.option(option))}{feedback.get(option, '')}"
            for option in answer.options
        )
        return f"{'MULTIRESPONSE_H' if answer.kind == 'rows' else 'MULTICHOICE_V'}:{'~'.join(options)}"
    return "SHORTANSWER:" + "~".join(f"={spelling}" for spelling in answer.spellings)


def _quoted(html: str) -> str:
    """Text within a gap. Moodle decodes entities before it unescapes #, so these reach the browser as entities."""
    text = " ".join(unescape(str(html)).split())
    encoded = re.sub(r"[&<>{}~#=%]", lambda sign: f"&#{ord(sign[0])};", text)
    return inert(encoded).replace("\\", "&#92;").replace("#", "\\#")
