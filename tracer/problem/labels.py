"""Labels: which spellings are one class, and which class is the positive one."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import lru_cache

from tracer.core.errors import InputError, quoted, suggestion
from tracer.core.parser import parse_number
from tracer.problem.lookalikes import is_plainly_number
from tracer.problem.reading import note

MISSING = ("", "nan", "NaN", "<NA>")
MISSING_MEND = 'Fill it in, or leave such rows out with `missing = "drop"` under [data], or --set missing=drop.'

_OPPOSITES = [
    ("1", "0"),
    ("1", "-1"),
    ("yes", "no"),
    ("true", "false"),
    ("y", "n"),
    ("+", "-"),
    ("positive", "negative"),
    ("pos", "neg"),
]


def label_text(cell: object) -> str:
    if isinstance(cell, list | dict):
        raise InputError("this isn't a label. Give one word or number.")
    if cell is None or str(cell).strip() in MISSING:
        raise InputError(f"the label is missing. {MISSING_MEND} A row that is to be classified goes in `queries`.")
    if isinstance(cell, bool):
        return str(cell).lower()
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else " ".join(str(cell).split())


@lru_cache(maxsize=4096)
def _meaning(label: str) -> Hashable:
    """Equal for 1, +1 and 1.0, and for Yes and yes. Single letters keep their case, as a and A may be two classes."""
    if is_plainly_number(label):
        return parse_number(label)
    return (label.casefold() if len(label) > 1 else label).replace("−", "-")


def unify(labels: Sequence[str]) -> list[str]:
    """Each label in the commonest spelling of its class."""
    meanings = {label: _meaning(label) for label in set(labels)}
    usual = {meanings[label]: label for label, _ in reversed(Counter(labels).most_common())}
    return [usual[meanings[label]] for label in labels]


def warn_of_misspellings(labels: Sequence[str]) -> None:
    """A word that stands once, and is one slip of the keys away from a commoner one, probably isn't a class."""
    counts = Counter(label for label in labels if label.isalpha() and len(label) > 2)
    common = [label for label, count in counts.items() if count > 1]
    for rare in (label for label, count in counts.items() if count == 1):
        for label in common[:20]:
            ours, theirs = Counter(rare.casefold()), Counter(label.casefold())
            if max((ours - theirs).total(), (theirs - ours).total()) <= (len(label) > 3):
                message = f"{quoted(rare)} is a class of its own, in row {labels.index(rare) + 1} only."
                note(f"{message} Did you mean {quoted(label)}?")


def two_sides(labels: Sequence[str], named: object) -> tuple[str | None, str | None]:
    """What the positive and the negative class are called; None for both if nothing says which is which."""
    classes = list(dict.fromkeys(labels))
    if named is not None:
        positive = _named_class(classes, label_text(named))
    elif not classes:
        return "positive", "negative"
    elif not (positive := _usual_positive(classes)):
        return None, None
    others = [label for label in classes if label != positive]
    if not others and (usual := next((no for yes, no in _OPPOSITES if yes == positive), None)):
        return positive, usual
    return positive, others[0] if len(others) == 1 else f"not {positive}"


def _named_class(classes: Sequence[str], name: str) -> str:
    for label in classes:
        if _meaning(label) == _meaning(name):
            return label
    if classes:
        raise InputError(f"no row has the label {quoted(name)}. {suggestion(name, classes)}")
    return name


def are_opposites(labels: Sequence[str]) -> bool:
    """As yes and no are, or 1 and 0."""
    classes = list(set(unify([label for label in labels if label])))
    return len(classes) == 2 and bool(_usual_positive(classes))


def _usual_positive(classes: Sequence[str]) -> str:
    spelling = {_meaning(label.casefold()): label for label in classes}
    for positive, negative in _OPPOSITES:
        if len(spelling) == len(classes) and spelling.keys() <= {_meaning(positive), _meaning(negative)}:
            return spelling.get(_meaning(positive), positive)
    return ""
