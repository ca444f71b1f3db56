"""Finds the chains of = and ≈ on a page, among its prose."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from tracer.core.errors import InputError
from tracer.core.expr import Expr
from tracer.core.grammar import SPELLINGS
from tracer.kinds.spelling import depths, plain_signs
from tracer.kinds.units import ARITHMETIC
from tracer.marking.working.measures import without_like_units
from tracer.marking.working.readings import FUNCTION_WORDS, MOST_CHARACTERS, Reading, is_bare, readings

MOST_JOINED = 8  # lines of one matrix, or of one long sum
MOST_CUTS = 10  # places at which prose is tried for, round one side

_SIGNS = {
    r"-+>|=+>|[⇒⟹⟶∴]|\\(?:[Rr]ightarrow|implies|to|therefore)\b": "→",
    r"<=|\\leq?\b": "≤",
    r">=|\\geq?\b": "≥",
    r"!=|=/=|\\neq?\b": "≠",
    r"=? ?[~≃≅≈∼] ?=?|\\simeq\b|(?i:\b(?:is|=) (?:about|approx(?:imately|\.)?|roughly)(?= [-\d.(]))": "≈",
    r":=|==": "=",
    r"(?<=\w) ([-+*/])=": r" new = old \1",  # what follows may be the step or the new value, so it is left unread
    r"(?:←|<-(?= )|\\(?:leftarrow|gets)\b)(?= *[^\W\d_]{2,}(?: [^\W\d_]+)*$)": ";",  # it points from a remark
    r"←|<-(?= )|\\(?:leftarrow|gets)\b": "=",
    r"(?<=[\d])\.{2,}": "…",
    r"\\(?:q?quad)\b": "  ",
    r"\\div\b": "/",
    r" @ |(?<=\S) dot (?=[(\[]|\w\b)": " * ",
    r"\b(?:math|np|numpy)\.(?:linalg\.)?": "",
    r"\\\||\\[lr]Vert\b": "‖",
    r"\\%|(?<=\d) per ?cent\b": "%",
    r"(?<=[\d)]) times (?=[\d(])|(?<=%) of (?=[\d.,]+ ?[=≈])": " * ",
    r"⌊|\\lfloor\b": " floor(",
    r"⌈|\\lceil\b": " ceil(",
    r"[⌋⌉]|\\r(?:floor|ceil)\b": ")",
    r"(?i),? \(?(?:to )?\d ?(?:d\.?p|s\.?f|sig\.? ?figs?|decimal places?)\b\.?\)?": "",
}
LAYOUT = re.compile(
    r"\\(?:begin|end)\{(?:align|equation|gather|eqnarray|aligned|split)\*?\}|\\[\[\]]|\\\\\s*$|\\nonumber"
    r"|&(?=\s*(?:[=≈]|\\approx))|(?<=[=≈])\s*&|\\[bB]igg?[lr]?\b|\*\*(?=[^\W\d]|\s*$)|`"
)
_WRAPPER = re.compile(r"\\(?:math(?:bf|it)|boldsymbol|bm|vec|boxed|underline|textbf)\s*\{([^{}]*)\}")
_MARKER = re.compile(r"^\s*(?:[•*#>]+\s|\(?[a-z]\)\s|\(?[ivx]+\)\s|\d{1,2}[.)]\s)\s*")
_BREAK = re.compile(r";|→|:(?=\s|$)|(?<=[^\s.])[.?!](?=\s+[^\s(\[]|$)|,(?!\d)")
_FACTOR = re.compile(r"x |[√\[]|\w+ ?[(^]|log|l[ng] ")  # after a number, these start no remark
_MEASURED_TERM = re.compile(r"[-+*/×·] ?[\d.]+ [^\W\d_]")  # as in "hours + 30 minutes", which is no name
_RELATION = re.compile("[=≈<>≤≥≠]")
_NAME = re.compile(r"[^\W\d]\w*'* ?(?:\([\w, ]*\))?")  # such as e, w_0 and w(3)
_LEAD_IN = r"(?:so|then|thus|hence|and|therefore|gives?|get|have|since|because|as|now|let|where|with|for|take|check)"
_FILLER = "the|we|which|this|that|finally|next|also|again|similarly|substituting"
# After these, a number is what something is taken of, as in "half of 6 + 4 = 5".
_PREPOSITIONS = "of to at from by than in into per mod choose between on and"
_OPERATING = {*ARITHMETIC, *FUNCTION_WORDS, *_PREPOSITIONS.split()}


class Line(NamedTuple):
    """One line of the page or, where a matrix or a sum runs on, several. `number` is that of the last."""

    number: int
    text: str


class Side(NamedTuple):
    text: str
    readings: Sequence[Reading]
    is_certain: bool = True  # if not, prose may have been cut from it wrongly, and it can prove nothing false
    after: str = ""  # the prose that follows it

    @property
    def is_bare(self) -> bool:
        """Whether it is a number or an array of them, with nothing to work out."""
        return any(is_bare(reading.expr) and not reading.names for reading in self.readings)


class Chain(NamedTuple):
    """`relations[i]` stands between `sides[i]` and the next. A first side with no text goes on from the line above."""

    sides: list[Side]
    relations: list[str]
    label: str = ""  # the name that it defines


def lines_of(page: Sequence[str]) -> Iterator[Line]:
    """In plain signs. A line that is past the limits of a formula is left out."""
    start = 0
    while start < len(page):
        end = _last_joined(page, start)
        with suppress(InputError):
            yield Line(end + 1, _plain(_joined(page[start : end + 1])))
        start = end + 1


def _last_joined(page: Sequence[str], start: int) -> int:
    for end in range(start, min(start + MOST_JOINED, len(page))):
        text, below = " ".join(page[start : end + 1]), page[end + 1] if end + 1 < len(page) else ""
        is_open = text.count("(") + text.count("[") > text.count(")") + text.count("]")
        is_open |= text.count("matrix}") % 2 == 1
        is_broken = re.search(r"=.*\s[-+−×*·]\s*$|=\s*$", text) and re.match(r"\s*[-−\d(\[]", below)
        runs_on = "=" in text and re.match(r"\s*[+×·]\s|\s\s+[-−]\s", below)
        if not (is_open or is_broken or runs_on):
            return end
    return start


def _joined(lines: Sequence[str]) -> str:
    """Between two numbers, a new line within brackets starts a row."""
    text = "\n".join(line.strip() for line in lines)
    text = re.sub(r"(?<=\d)\n(?=-?\d)", "; ", text) if "[" in text else text
    return re.sub(r"(?<=\])\n(?=\[)", ", ", text).replace("\n", " ")


def _plain(text: str) -> str:
    if len(text) > 4 * MOST_CHARACTERS:
        raise InputError("this is too long to be working.")
    if re.fullmatch(r"\s*\| .* \|\s*", text):  # a row of a table, whose first cell is its heading
        text = re.sub(r"(?:^| )\|(?= |$)", ";", text.strip()[1:]).replace(";", ":", 1)
    text = _WRAPPER.sub(r"\1", LAYOUT.sub(" ", _MARKER.sub("", text)))
    text = re.sub(r"\\(?:left|right)(?=[(\[]\s*\\begin\{[pb]m)|(?<=[pb]matrix\})\s*\\right", "", text)
    text = re.sub(r"<([-\d.(][^<>=]*[,;][^<>=]*)>", r"(\1)", text.translate(str.maketrans("⟨⟩", "()")))
    text = text.replace(r"\approx", "≈")
    for pattern, sign in _SIGNS.items():
        text = re.sub(pattern, sign, text)
    text = plain_signs(
        re.sub(r"(?<!log)_\{(?:\\(?:text|mathrm)\{([^{}]*)\}|([^{}]*))\}", r"_\1\2", text).replace("σ", "\0")
    )
    text = re.sub(r"\(\(([\d.]+)\)/\(([\d.]+)\)\)", r"(\1/\2)", text)  # feedback quotes a TeX fraction
    text = re.sub(r" ?\\(?=[a-zA-Z]+(?![a-zA-Z{]))", " ", text)  # a Greek letter is a name like any other
    return text.replace("\0(", "sigmoid(").replace("\0", "σ").strip()


def _as_name(label: str) -> str:
    return re.sub(rf"(?i)^(?:(?:{_LEAD_IN}|{_FILLER}|-)\s+)+", "", label).translate(SPELLINGS).strip()


def chains_in(text: str, names: Mapping[str, Expr]) -> Iterator[Chain]:
    """`names` may grow between one chain and the next."""
    clauses, marks = _split(text, _BREAK)
    for i, clause in enumerate(clauses):
        parts, relations = _split(clause, _RELATION)
        if set(relations) <= {"=", "≈"}:
            parts = without_like_units(parts, lambda part: _arithmetic(part, names))
        # Commas may part the entries of a list, as in "mean of 1, 2, 3 = 2" and "x = 1 + 1, 2 + 2 = 2, 4".
        ends_a_list = (
            i > 0 and marks[i - 1] == "," and not re.search(r"[=≈].*[=≈]|^\D*$|[=≈] *[-\d./]+$", clauses[i - 1])
        )
        starts_a_list = marks[i : i + 1] == [","] and bool(re.fullmatch(r"[-\d.][-\d./]*", clauses[i + 1]))
        if not relations and not readings(clause, names):
            continue
        heading = _as_name(clauses[i - 1]) if i and marks[i - 1] == ":" and not _RELATION.search(clauses[i - 1]) else ""
        chain = _begun(parts[0], names, relations, not ends_a_list, heading)
        for relation, part, is_last in zip(relations, parts[1:], [False] * (len(relations) - 1) + [True]):
            side = _head(part, names)
            chain.sides.append(side._replace(is_certain=False) if is_last and starts_a_list else side)
            chain.relations.append(relation)
            if side.after and not is_last:
                yield chain
                chain = _begun(side.after, names, "=")
        yield chain


def _arithmetic(text: str, names: Mapping[str, Expr]) -> Expr | None:
    found = _tail(text, names).readings or _head(text, names).readings
    return found[0].expr if found and not found[0].names else None


def _begun(
    text: str, names: Mapping[str, Expr], relations: Sequence[str], is_certain: bool = True, heading: str = ""
) -> Chain:
    """A chain with its first side, which is arithmetic or else a name. Arithmetic goes by the heading before it."""
    first, name = _tail(text, names), _as_name(text)
    is_name = _NAME.fullmatch(name) and re.split(r"[\s(]", name)[0].lower() not in FUNCTION_WORDS - {name.lower()}
    may_be_defined = name[:1].isalpha() and not _MEASURED_TERM.search(name)
    if relations and relations[0] in "=≈" and may_be_defined and (is_name or name in names or not first.readings):
        return Chain([Side(text, [])], [], name)
    return Chain([first._replace(is_certain=first.is_certain and is_certain)], [], heading)


def _split(text: str, separator: re.Pattern[str]) -> tuple[list[str], list[str]]:
    """The parts, and what stands between them, outside all brackets."""
    depth = depths(text)
    cuts = [found for found in separator.finditer(text) if depth[found.start()] <= 0]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)]
    return [text[start:end].strip() for start, end in zip(starts, ends)], [cut[0] for cut in cuts]


def _cuts(text: str) -> list[tuple[str, str]]:
    depth = depths(text)
    return [(text[: gap.start()], text[gap.end() :]) for gap in re.finditer(r"\s+", text) if depth[gap.start()] <= 0]


def _head(text: str, names: Mapping[str, Expr]) -> Side:
    """What follows a sign, less any prose after it. In "12 (3)" and "5 m", the end may be a factor or a remark."""
    whole = readings(text, names)
    cuts = [(head, rest) for head, rest in _cuts(text) if not re.match(r"[-+*/×·⋅÷^\d.|‖]", rest)][:MOST_CUTS]
    for head, rest in reversed(cuts):
        if found := readings(head, names):
            is_apart = text[len(head) :].startswith("  ") and rest[0].isalpha()
            if whole and not is_apart:
                may_be_a_remark = all(is_bare(each.expr) for each in found) and not _FACTOR.match(rest)
                return Side(text, whole + found * may_be_a_remark)
            return Side(head, found, is_apart or _is_prose(rest), rest)
    return Side(text, whole)


def _is_prose(rest: str) -> bool:
    """Unlike an unknown factor, or a word that changes the number."""
    word = re.match(r"\(?([^\W\d_]+)\b(?![(_'])", rest)
    if word is None:
        return rest[0] in "✓✔✗✘!"
    if re.search(r"(?i)round(?!ed\W*$)|floor|remainder|mod", rest):
        return False
    if rest[0] == "(":
        return True
    is_wordy = (
        (len(word[1]) > 3 and word[1].islower()) or re.match(r"(?:I|\w\w+) [^\W\d_]{3,}\b", rest) or word[1] == "bit"
    )
    is_known = re.fullmatch(f"(?i){_LEAD_IN}|is|it|ok", word[1])
    return bool(is_known or is_wordy) and word[1].lower() not in ARITHMETIC | FUNCTION_WORDS


def _tail(text: str, names: Mapping[str, Expr]) -> Side:
    """What comes before the first sign: a name, or arithmetic after any prose."""
    if whole := readings(text, names):
        listed = readings(text[2:], names) if text.startswith("- ") else []
        return Side(text, [*whole, *(each._replace(liberties=each.liberties | {"bullet"}) for each in listed)])
    for prose, tail in _cuts(text)[-3 * MOST_CUTS :]:
        found = readings(tail, names) if re.fullmatch(r"[^\W\d_]+", word := prose.split()[-1].lower()) else []
        if any(reading.expr.args and not is_bare(reading.expr) for reading in found):
            is_argument = (word in _OPERATING and prose.lower() != "and") or len(word) < 2 or re.search(r"\d", prose)
            is_lone = re.fullmatch(r"[-+].*|\d+/\d+|\(.*\)", tail) and not re.fullmatch(_LEAD_IN, word)
            return Side(tail, found, not (is_argument or is_lone))
    return Side(text, [])
