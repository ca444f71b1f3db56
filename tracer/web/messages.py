"""Messages in the page's words. Those of the commands speak of flags and of a file's keys, and the page has neither."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from tracer.authoring.registry import methods
from tracer.core.errors import InputError
from tracer.render.page.grammar import sentence
from tracer.web.fields import Form, numbered
from tracer.web.guide import Guide, guide_to, words
from tracer.web.problem_form import CELLS

# How a message words a place, and how a form names it.
_PLACES = {
    r"(^|(?<=problem\.))query \d+": "queries",
    r"\[(\w+)\] ": r"\1.",
    r"\[options\]": "options",
    r"(^|(?<=problem\.))(\[data\]|row \d+)": CELLS,
    r"^(question |questions\.item )": "question.",
    r"parts\.item ": "part.",
    r"(?<=\.)[a-z]+ (?=\d+(\.|$))": "",
}
_USERS_TEXT = r'("[^"\n]*")'


@dataclass(frozen=True)
class Refusal:
    field: str
    message: str  # to stand beside the field


def refusal(error: InputError, form: Form) -> Refusal:
    field = field_at(error)
    guide = guide_for(form, field)
    within = ", ".join(dict.fromkeys(_within(error.place)))
    if within == "entry 1" and "," not in form.get(field.removesuffix(".1"), ","):
        within = ""  # it is the only one
    message = f"{within}: " * bool(within) + plainly(error.fault, guide)
    starts_with_symbol = re.match(r"[b-z]\b|\w+[A-Z]", message)
    return Refusal(field, message if starts_with_symbol else sentence(message))


def guide_for(form: Form, field: str = "") -> Guide:
    """For a problem's form, or for an exam's and the question that the field is in."""
    asked = [item for number, item in numbered(form, "question") if f"{field}.".startswith(f"question.{number}.")]
    name = asked[0].get("problem.method") if asked else form.get("method")
    return guide_to(methods().get(name or ""), "problem" if "method" in form else "exam")


def field_at(error: InputError) -> str:
    """The dotted name of an error's place. The page shows the error at the field whose name shares most of it."""
    name = ".".join(_once(error.place))
    name = re.sub(r"part \(([a-z])\)", lambda found: f"part.{ascii_lowercase.index(found[1]) + 1}", name)
    for pattern, replacement in _PLACES.items():
        name = re.sub(pattern, replacement, name)
    return name


def _once(place: Sequence[str]) -> Iterator[str]:
    """Several layers may each say which question it is."""
    for index, part in enumerate(place):
        if part and not (part.startswith("question ") and part in place[:index]):
            yield part


def plainly(text: str, guide: Guide) -> str:
    for pattern, replacement in words()["phrases"].items():
        text = re.sub(pattern, replacement, text)
    pieces = re.split(_USERS_TEXT, text)
    pieces[::2] = [_with_labels(piece, guide) for piece in pieces[::2]]
    return "".join(pieces)


def _with_labels(text: str, guide: Guide) -> str:
    def label(found: re.Match[str]) -> str:
        return f"“{guide.label(found[1] or found[2] or found[3])}”"

    def name(found: re.Match[str]) -> str:
        return label(found) if found[1] in guide.labels else found[0]

    text = re.sub(r"`([\w.]+)`|--([a-z][a-z-]+)|\[(?:data|options|display)\] (\w+)", label, text)
    return re.sub(r"\b([a-z]+_[a-z_]+)\b", name, text).replace("`", "")


def _within(place: Sequence[str]) -> Iterator[str]:
    """What the field doesn't tell already: a line of a table, an entry of a matrix, a name that the user gave."""
    keys = [index for index, part in enumerate(place) if re.fullmatch(r"(\[\w+\] )?[a-z_.]+|\[\w+\]", part)]
    if starts := [index for index, part in enumerate(place) if re.fullmatch(r"(line|row|query) \d+.*", part)]:
        yield from place[starts[0] :]
        return
    rest = place[keys[-1] + 1 :] if keys else ()
    counts = [part.removeprefix("item ") for part in rest if part.startswith("item ")]
    nouns = ("matrix {}", "row {}", "column {}")[-len(counts) :] if counts[1:] else ["entry {}"]
    yield from map(str.format, nouns, counts)
