"""Reads an answer as the kind that its value is declared to be, and spells a value so that it reads back."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from tracer.authoring.data import Dataset
from tracer.authoring.marking import Claim, Moment
from tracer.authoring.values import Kind, Value
from tracer.core.arrays import Quantity, entries, entrywise
from tracer.core.errors import InputError, quoted, suggestion
from tracer.core.numbers import affordable, as_rational, is_algebraic
from tracer.kinds import words
from tracer.kinds.digits import Rule, Typed
from tracer.kinds.equations import is_in_features, is_multiple, read_equation
from tracer.kinds.rows import read_rows
from tracer.kinds.shapes import read_grid, read_like
from tracer.kinds.spelling import tidy
from tracer.problem.labels import unify

_YES, _NO = ("yes", "true", "y", "t", "1"), ("no", "false", "n", "f", "0")
_NONE = re.compile(r"(?i)\W*(none|no (solution|margin|class)|undefined|n/a|does(n['’]t| not) exist)\W*")


@dataclass(frozen=True)
class Answer:
    value: Quantity
    numbers: tuple[Typed, ...] = ()  # flattened; none for a decision
    is_set: bool = False
    is_equation: bool = False  # any multiple of it says the same
    is_possible: bool = True  # if not, the work can't go on from it

    def faults(self, expected: Quantity, rule: Rule) -> list[int]:
        """The entries, counted from 0, that aren't as expected."""
        if not self.numbers:
            is_same = _as_set(self.value) == _as_set(expected) if self.is_set else self.value == expected
            return [] if is_same else [0]
        true = list(entries(expected))
        if len(true) != len(self.numbers):
            return list(range(len(self.numbers)))
        if self.is_equation:
            return [] if is_multiple(self.numbers, [(float(x), float(x)) for x in true]) else list(range(len(true)))
        return [i for i, typed in enumerate(self.numbers) if not typed.agrees(true[i], rule)]

    def agrees(self, expected: Quantity, rule: Rule) -> bool:
        return expected is not None and not self.faults(expected, rule)

    def claim(self, rule: Rule) -> Claim:
        """A whole number is taken at its word here, as a choice of scale or of multipliers is seldom rounded to one."""
        spans = (typed.stands_for(rule) if typed.places and not rule.exact else None for typed in self.numbers)
        ends = zip(spans, (as_rational(typed.value) for typed in self.numbers))
        return Claim(self.value, tuple(max(x - span[0], span[1] - x) if span else 0 for span, x in ends))


def says_none(text: str) -> bool:
    return bool(_NONE.fullmatch(text))


def read(text: str, declared: Value, moment: Moment, given: Dataset, rule: Rule) -> Answer:
    """The moment gives the sizes, which the kind leaves open. `given` is the data before any map."""
    if declared.kind is Kind.EQUATION:
        coefficients = read_equation(text, moment.data, rule)
        return Answer(tuple(each.value for each in coefficients), coefficients, is_equation=True)
    if declared.kind.is_calculated:
        return _quantity(text, moment, declared.kind)
    word = text.strip().strip("\"'“”‘’").strip()
    if declared.kind in (Kind.ROWS, Kind.ROW_SETS):
        tables = [given.rows, moment.data.rows]
        return Answer(read_rows(tidy(word), moment.value, declared.kind is Kind.ROW_SETS, tables), is_set=True)
    choices = declared.choices(moment.data, moment.options) if declared.choices else None
    answer = _decision(word, declared.kind, moment, choices or ())
    is_chosen = choices is None or declared.kind is Kind.CLASS or all(each in choices for each in entries(answer.value))
    is_as_long = declared.kind is not Kind.WORDS or len(answer.value) == len(moment.value)
    return replace(answer, is_possible=is_chosen and is_as_long)


def spelled(kind: Kind, value: Quantity) -> str:
    match kind:
        case Kind.TRUTH:
            return "yes" if value else "no"
        case Kind.CLASS | Kind.WORD:
            return str(value)
        case Kind.EQUATION:
            terms = (f"({spelled(Kind.NUMBER, x)}) x{j}" for j, x in enumerate(value[1:], start=1))
            return f"{' + '.join(terms)} + ({spelled(Kind.NUMBER, value[0])}) = 0"
        case Kind.WORDS:
            return ", ".join(value) or "none"
    if isinstance(value, tuple):
        return f"({', '.join(spelled(kind, entry) for entry in value)})"
    return str(value) if is_algebraic(value) else f"{float(value):.8g}"


def _quantity(text: str, moment: Moment, kind: Kind) -> Answer:
    try:
        tidied = tidy(text, partial(is_in_features, data=moment.data))
        typed = read_like(tidied, moment.value, any_length=kind is Kind.LIST)
    except InputError:
        if kind is not Kind.GRID or not (typed := read_grid(tidy(text))):
            raise
    return Answer(entrywise(lambda each: affordable(each.value))(typed), tuple(entries(typed)))


def _decision(text: str, kind: Kind, moment: Moment, choices: Sequence[Any]) -> Answer:
    match kind:
        case Kind.TRUTH:
            truth = text.casefold().rstrip(".")
            if truth not in _YES + _NO:
                raise InputError(f"{quoted(text)} is neither yes nor no. Write one of those.")
            return Answer(truth in _YES)
        case Kind.CLASS:
            return Answer(_class(text, moment.data, choices))
        case Kind.WORD:
            return Answer(words.read_word(_feature_for(text, moment.data, choices), choices))
        case Kind.WORDS:
            return Answer(words.read_words(text, choices))
    counts = _quantity(text, moment, kind).value
    if not all(isinstance(count, int) for count in entries(counts)):
        raise InputError(f"{quoted(text)} is not a count. Write whole numbers.")
    return Answer(counts)


def _feature_for(text: str, data: Dataset, choices: Sequence[Any]) -> str:
    """Where the choices are the features, one may go by its symbol or its number: x2, x₂ or 2."""
    found = re.fullmatch(r"(?i)(?:[xvz]_?|feature ?)?(\d{1,2})\.?", unicodedata.normalize("NFKC", text))
    is_named = text.casefold() in map(str.casefold, data.features)
    if found and tuple(choices) == data.features and not is_named and 0 < int(found[1]) <= len(choices):
        return data.features[int(found[1]) - 1]
    return text


def _class(word: str, data: Dataset, choices: Sequence[str]) -> str:
    labels = (*choices, *data.classes, *data.query_labels, data.positive, data.negative)
    known = list(dict.fromkeys(filter(None, labels)))
    glossed = re.fullmatch(r"(.+?)\s*\((.*)\)", word)  # as in "Yes (standing)"
    is_hedged = not glossed or any(re.search(rf"(?i)(?<!\w){re.escape(label)}(?!\w)", glossed[2]) for label in known)
    for spelling in (word, re.sub(r"(?i)^class\s+|\.$", "", word), glossed[1] if glossed and not is_hedged else word):
        for label in known:
            if len(set(unify([label, spelling or "?"]))) == 1:
                return label
    if len(alike := [label for label in known if label.casefold() == word.casefold()]) == 1:
        return alike[0]
    sides = {"+": True, "+1": True, "positive": True, "-": False, "-1": False, "negative": False}
    if data.positive and (side := sides.get(word.casefold().replace("−", "-"))) is not None:
        return data.class_of(side)
    raise InputError(f"{quoted(word)} is not one of the classes. {suggestion(word, known)}")


def _as_set(rows: Quantity) -> object:
    return frozenset(rows) if isinstance(rows, tuple) else rows
