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
from tracer.core.errors import InputError, counted, quoted, suggestion
from tracer.core.numbers import affordable, as_rational, is_algebraic, multiply
from tracer.marking import words
from tracer.marking.equations import is_in_features, is_multiple, read_equation
from tracer.marking.precision import Rule, Typed
from tracer.marking.rows import read_rows
from tracer.marking.typed import read_number, tidy
from tracer.problem.labels import unify

_PAIRS = {"(": ")", "[": "]", "{": "}", "<": ">", "⟨": "⟩"}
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
    if declared.kind is Kind.GRID:
        return _grid(text, moment)
    if declared.kind.is_calculated:
        return _quantity(text, moment, any_length=declared.kind is Kind.LIST)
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


def _quantity(text: str, moment: Moment, any_length: bool = False) -> Answer:
    text = tidy(text, partial(is_in_features, data=moment.data))
    typed = _factored(text, moment.value, any_length) or _shaped(text, moment.value, any_length)
    return Answer(entrywise(lambda each: affordable(each.value))(typed), tuple(entries(typed)))


def _grid(text: str, moment: Moment) -> Answer:
    """Of the expected size if it can be read so, or else of the size that its rows show."""
    try:
        return _quantity(text, moment)
    except InputError:
        inside = plain[1:-1] if _is_wrapped(plain := tidy(text)) else plain
        rows = _split(inside, ";" if ";" in inside else r"(?<=[)\]])[\s,]+")
        cells = [_split(row[1:-1] if _is_wrapped(row) else row, "," if "," in row else r"\s") for row in rows]
        if len(set(map(len, cells))) != 1 or not cells[0]:
            raise
        typed = tuple(tuple(map(read_number, row)) for row in cells)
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
    counts = _quantity(text, moment).value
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


def _factored(text: str, like: Quantity, any_length: bool) -> Quantity | None:
    """(1/3)(8, 21), (8, 21)/3 or (1, 2)/sqrt(5), with the factor taken into each entry."""
    array, divisor = r"[(\[](?![^,;]*\)\s*[*×·⋅]?\s*[(\[]).*[,;].*?[)\]]", r"/[^,;()\]]*(?:\([^,;]*\))?"
    found = re.fullmatch(rf"([^,;\[\]]*?)[\s*×·⋅]*({array})\s*({divisor})?", text)
    if not (found and isinstance(like, tuple) and (found[1] or found[3]) and _is_wrapped(found[2])):
        return None
    if _depths(found[2])[-1]:  # the last entry is a fraction, and no divisor of the whole
        return None
    factor = read_number(f"({found[1] + '1' if found[1] in ('', '-') else found[1]}){found[3] or ''}")
    return entrywise(partial(_times, factor))(_shaped(found[2], like, any_length))


def _times(factor: Typed, entry: Typed) -> Typed:
    return Typed(multiply(factor.value, entry.value), is_rough=factor.is_rough or entry.is_rough or bool(entry.places))


def _shaped(text: str, like: Quantity, any_length: bool = False) -> Quantity:
    if not isinstance(like, tuple):
        is_list_of_one = text[:1] in ("[", "{") and _is_wrapped(text)
        is_tiny = isinstance(like, float) and 0 < abs(like) < 1e-80
        return read_number(text[1:-1] if is_list_of_one else _unwrapped_decimal(text), may_be_tiny=is_tiny)
    if len(like) == 1 and not any_length:
        inside = text[1:-1].strip()
        is_doubled = _is_wrapped(text) and (_is_wrapped(inside) or not isinstance(like[0], tuple))
        return (_shaped(inside if is_doubled else text, like[0]),)
    inside = text[1:-1].strip() if _is_wrapped(text) else text
    by_semicolon, by_spaced_comma, by_comma, by_space = (_split(inside, mark) for mark in (";", r",\s", ",", r"\s"))
    if any_length:
        return tuple(map(read_number, by_semicolon if len(by_semicolon) > 1 else by_comma))
    splits = [by_semicolon, by_spaced_comma, by_comma]
    commas_separate = len(by_comma) > 1 and ", " in inside and not isinstance(like[0], tuple)
    if not commas_separate:
        splits.append(by_space)
    for parts in splits:
        if len(parts) == len(like):
            return tuple(_shaped(part.rstrip(","), entry) for part, entry in zip(parts, like))
    what = counted(len(like), "row" if isinstance(like[0], tuple) else "number")
    mend = "Give them all, zeros included, in brackets and with a comma and a space between."
    raise InputError(f"{quoted(text)} isn't clearly {what}. {mend}")


def _unwrapped_decimal(text: str) -> str:
    """(−2.67) is still a rounded decimal, though brackets would make it a formula."""
    return text[1:-1] if re.fullmatch(r"\(\s*[-+]?[\d.]+\s*\)", text) else text


def _is_wrapped(text: str) -> bool:
    """Whether the first bracket closes only at the very end."""
    return _PAIRS.get(text[:1]) == text[-1:] != "" and 0 not in _depths(text)[:-1]


def _depths(text: str) -> list[int]:
    depths, depth = [], 0
    for character in text:
        depth += (character in _PAIRS) - (character in _PAIRS.values())
        depths.append(depth)
    return depths


def _split(text: str, separator: str) -> list[str]:
    depths = _depths(text)
    cuts = [match.span() for match in re.finditer(separator, text) if not depths[match.start()]]
    parts = [text[start:end].strip() for (_, start), (end, _) in zip([(0, 0), *cuts], [*cuts, (len(text), 0)])]
    return [part for part in parts if part]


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
