"""Sets a line of working as mathematics, without reading it: every sign and digit stays as it was written."""

import re
from collections.abc import Iterator
from itertools import groupby

from tracer.kinds.spelling import depths
from tracer.marking.working.chains import LAYOUT
from tracer.marking.working.readings import FUNCTION_WORDS, MOST_CHARACTERS
from tracer.render.typeset import Fenced, Grid, Node, parse_tex

_FIRST_HOLE = 0xE000  # a bracket that has been set stands as one character, from Unicode's private range
_HOLE = r"[\ue000-\uf8ff]"
_ATOM = rf"(?:{_HOLE}|\d+(?:\.\d+)?)"
_SIGNS = {"*": "×", "-": "−", "%": r"\%", "<=": "≤", ">=": "≥", "->": "→", "=>": "⇒", "**": "^", "~": "∼", "||": "‖"}


def pieces(line: str) -> Iterator[str | Node]:
    """Prose, and formulas. What can't be set is prose."""
    is_tex = "\\" in line or line.count("$") > 1
    for text, is_formula in _tex_runs(line) if is_tex else _runs(line):
        try:
            fits = is_formula and len(text) <= MOST_CHARACTERS
            yield (parse_tex(text) if is_tex else _formula(text)) if fits else text
        except ValueError:
            yield text


def _tex_runs(line: str) -> Iterator[tuple[str, bool]]:
    parts = re.split(r"\$+|\\[()]", LAYOUT.sub(" ", line))
    yield from ((part, bool(i % 2) or not parts[1:]) for i, part in enumerate(parts) if part.strip())


def _runs(line: str) -> Iterator[tuple[str, bool]]:
    line = line.strip()
    depth = depths(line)
    gaps = [gap.end() for gap in re.finditer(r"\s+", line) if depth[gap.start()] <= 0]
    words = [line[start:end] for start, end in zip([0, *gaps], [*gaps, len(line)])]
    for is_prose, run in groupby(words, _is_prose):
        text = "".join(run)
        yield text.strip(), not is_prose and bool(re.search(r"[=≈<>]|\d.*[-+*/×^].*\d", text))
        yield " ", False


def _is_prose(word: str) -> bool:
    found = re.fullmatch(r"([^\W\d_]{2,})[,:;.!?]?\s*|\([^\W\d_]{2,} [^=]*\)\s*|\(?\d?\w{1,2}\)\s*", word)
    return found is not None and (found[1] or "").lower() not in FUNCTION_WORDS


def _formula(text: str) -> Node:
    if re.search(rf"[#&$]|{_HOLE}", text):
        raise ValueError("these mean something else in TeX")
    insides: list[Node] = []
    holes: list[Node] = []

    def set_bracket(found: re.Match[str]) -> str:
        opener, inside, closer = found[1], found[2], found[3]
        rows = [re.split(r",\s+|\s+(?=[-−]?[\d.])(?<=\d )", row.strip()) for row in inside.split(";")]
        is_matrix = (
            opener == "[" and len(set(map(len, rows))) == 1 and (rows[1:] or ("," not in inside and rows[0][1:]))
        )
        insides.append(Grid(tuple(tuple(map(flat, row)) for row in rows)) if is_matrix else flat(inside))
        holes.append(Fenced(opener, insides[-1], closer))
        return chr(_FIRST_HOLE + len(holes) - 1)

    def flat(part: str) -> Node:
        return parse_tex(_as_tex(part, len(holes)), [*holes, *insides])

    while (shorter := re.sub(r"([(\[{])([^()\[\]{}]*)([)\]}])", set_bracket, text)) != text:
        text = shorter
    return flat(text)


def _as_tex(text: str, count: int) -> str:
    """Of text whose brackets have been set. Hole k is the k-th of them, and hole `count` + k its inside."""

    def bare(atom: str) -> str:
        return f"{{{chr(ord(atom) + count)}}}" if re.fullmatch(_HOLE, atom) else f"{{{atom}}}"

    text = re.sub(r"(?<=\d)[eE]\+?(-?\d+)", r" × 10^\1", text)
    text = re.sub(r"sqrt(?=\d)", "√", text)
    text = re.sub(r"\*\*|<=|>=|[-=]>|\|\||[-*%~]", lambda sign: _SIGNS[sign[0]], text)
    text = re.sub(rf"(?<=[\d\ue000-\uf8ff]) x (?=−?{_ATOM})", " × ", text)
    text = re.sub(r"([^\W\d_]+)(?:_?(\d+)|_([^\W_]+))?", _name, text)
    text = re.sub(rf"(?:\\text\{{sqrt\}}|√)\s*({_ATOM})", lambda found: rf"\sqrt{bare(found[1])}", text)
    text = re.sub(rf"\^(−?\d+(?:\.\d+)?|{_HOLE})", lambda found: f"^{bare(found[1])}", text)
    # A fraction is built up only where nothing beside it could belong to its top or its bottom.
    alone = rf"(?:^|(?<=[=≈+−×<>])|(?<=,)(?!\d))\s*({_ATOM})\s*/\s*({_ATOM})(?=\s*(?:$|[=≈+−×<>]|,(?!\d)))"
    text = re.sub(alone, lambda found: rf"\frac{bare(found[1])}{bare(found[2])}", text)
    text = re.sub(r"(?<=\d),(?=\d)", "{,}", re.sub(r"(?<=[\d}]) +(?=[\d.\\]|[^\W\d])(?!\\frac)", r"\\ ", text))
    return re.sub(_HOLE, lambda hole: f"#{ord(hole[0]) - _FIRST_HOLE} ", text)


def _name(found: re.Match[str]) -> str:
    letters, below = found[1], found[2] or found[3]
    name = letters if len(letters) == 1 else rf"\text{{{letters}}}"
    if letters in ("x", "X") and found[2] and found.string[: found.start()][-1:].isdigit():
        return name + found[0][len(letters) :]  # as in 3x4
    return rf"{name}_{{\text{{{below}}}}}" if below else name
