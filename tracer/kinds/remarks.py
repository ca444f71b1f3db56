"""Sets aside the words round an answer, as in "Outlook (0.247)" or "3, since the last epoch is clean".

A remark never changes the answer, and never offers another. Where it might, the whole is unreadable.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from tracer.core.arrays import Quantity, entrywise
from tracer.core.errors import InputError, quoted
from tracer.core.numbers import affordable
from tracer.kinds.digits import Typed
from tracer.kinds.kind import Asked, Kind
from tracer.kinds.spelling import depths, plain_signs
from tracer.kinds.units import ARITHMETIC, HEDGE

MOST_CUTS = 12  # places at which a remark is tried for

_REASON = r"(?:because|since|as|where)\b"
_PRECISION = re.compile(r"(?i)(?:to )?\w+ ?(?:d\.? ?p|s\.? ?f|decimals?(?: places?)?|sig\w*\.? \w+)|log ?[_₂]?2?")
_START = re.compile(rf"(?i)\s*(?=[(\[])|(?:[,;:.]|\s[-–—]+)\s+|\s+(?={_REASON}|to \d+ ?[ds])")
_ONE_MORE_VALUE = re.compile(r"(.*[)\]])[,;]? *[^\W\d]\w* *= *[-+]?[\d./]+")  # as in "(3, 4), b = 0"

plain = entrywise(lambda entry: affordable(entry.value) if isinstance(entry, Typed) else entry)


def read_remarked(kind: Kind, text: str, asked: Asked) -> Quantity:
    try:
        return kind.read(text, asked)
    except InputError:
        bare = _without_lead_in(text, kind, asked)
        for answer, remark in [(bare, "")] * (bare != text) + list(islice(_cuts(bare), MOST_CUTS)):
            value = _tried(kind, answer, asked)
            if value is not None and not HEDGE.search(remark) and _is_aside(remark, answer, value, kind, asked):
                return value
        both = _ONE_MORE_VALUE.fullmatch(plain_signs(bare))  # a number can't be another try at a vector
        if both and isinstance(value := _tried(kind, both[1], asked), tuple) and kind.is_calculated and value[1:]:
            return value
        if HEDGE.search(text):
            raise InputError(f"{quoted(text)} leaves the answer open. Write just one.") from None
        raise


def _without_lead_in(text: str, kind: Kind, asked: Asked) -> str:
    """As in "the answer is 5", "node 5" or "split on Wind". Before a number, any words with a colon are its label."""
    named = rf"(?:the )?(?:answer|{re.escape(asked.moment.name)})(?::| is| on|(?= ))|there (?:is|are)(?= )"
    labelled = r"|[^\W\d][^:\d]*:" if kind.is_calculated and not HEDGE.search(text) else ""
    return re.sub(rf"(?i)^(?:{named}{labelled})\s*", "", text)


def _cuts(text: str) -> Iterator[tuple[str, str]]:
    """Each way to part the text, outside all brackets, into an answer and a remark."""
    depth = depths(text)
    for start in _START.finditer(text):
        if start.start() and not depth[start.start() - 1]:
            yield text[: start.start()], text[start.end() :].rstrip(". ")


def _tried(kind: Kind, text: str, asked: Asked) -> Quantity:
    with suppress(InputError):
        return kind.read(text.strip("\"'“”‘’ "), asked)
    return None


def _is_aside(remark: str, answer: str, value: Quantity, kind: Kind, asked: Asked) -> bool:
    if is_bracketed := remark.startswith(("(", "[")):
        if 0 in depths(remark)[:-1] or depths(remark)[-1]:
            return False
        remark = remark[1:-1].strip()
    if not remark or re.match(_REASON, remark, re.IGNORECASE) or _PRECISION.fullmatch(remark):
        return True

    other = _tried(kind, remark, asked)
    restates = other is not None and kind.same(plain(other), plain(value))
    rivals = (word for word in (*asked.choices, *asked.moment.data.classes * kind.is_label) if word != value)
    names_another = any(re.search(rf"(?i)(?<![\w.]){re.escape(w)}(?![\w.])", remark) for w in rivals if type(w) is str)
    if isinstance(value, str | bool):  # figures make it a comparison, as in "Yes (2 Yes, 1 No)"
        compares = is_bracketed and bool(re.search(r"\d", remark))
        return restates if other is not None else compares or not names_another

    if not _words(remark) - _words(answer) - ARITHMETIC:
        return restates
    if names_another or re.match(r"[x×*%^]\W", remark) or (_words(remark) & ARITHMETIC and not remark.split()[2:]):
        return False
    # After a bare list, a comma may lead to one more entry. After a number, it may lead to another value: "2, b = 3".
    is_closed = not isinstance(value, tuple) or answer.endswith((")", "]", "}"))
    return is_bracketed or (is_closed and bool(re.match(r"[^\W\d]{2,}\b(?!\s*=)", remark)))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.casefold()))
