"""Reads an answer that is one of some words, or a sequence of them: "Healthy, Fever", "H → F" or "HF"."""

import re
from collections.abc import Sequence

from tracer.core.errors import InputError, quoted, suggestion

_BETWEEN = r"\s*(?:[,;]|[-=]+>|→|⇒)\s*"


def read_word(text: str, choices: Sequence[str]) -> str:
    """A choice in any case, or the start of just one."""
    if found := _choice(text, choices) or _choice(text.strip(" .()[]{}\"'"), choices):
        return found
    raise InputError(f"{quoted(text)} is not one of the choices. {suggestion(text, choices)}")


def read_words(text: str, choices: Sequence[str]) -> tuple[str, ...]:
    inside = text.strip(" .()[]{}<>⟨⟩")
    marked = re.split(_BETWEEN, inside)
    for parts in (marked, inside.split(), re.split(r"\s*[-–]\s*", inside), list(inside)):
        if all(_choice(part.strip("\"'"), choices) for part in parts):
            return tuple(read_word(part, choices) for part in parts)
    return tuple(read_word(part, choices) for part in marked)


def _choice(word: str, choices: Sequence[str]) -> str | None:
    same = [choice for choice in choices if choice == word]
    alike = [choice for choice in choices if choice.casefold() == word.casefold()]
    begun = [choice for choice in choices if word.isalpha() and choice.casefold().startswith(word.casefold())]
    return next((found[0] for found in (same, alike, begun) if len(found) == 1), None)
