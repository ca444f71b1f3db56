"""Notes on the input, gathered so that the page can say each once, and of what."""

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tracer.core.errors import InputWarning
from tracer.problem.reading import note


@contextmanager
def gathered() -> Iterator[list[str]]:
    """Holds notes back. The list is filled at the end."""
    notes: list[str] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("ignore")
        warnings.simplefilter("always", InputWarning)
        yield notes
    notes += dict.fromkeys(str(warning.message) for warning in caught)


@contextmanager
def about_question(number: int) -> Iterator[None]:
    with gathered() as notes:
        yield
    for text in notes:
        note(f"Question {number}: {text.removeprefix('The table: ')}")


def without_echoes(notes: Sequence[str]) -> list[str]:
    """A question's problem is read again later, where its number isn't known."""
    placed = {found[1] for text in notes if (found := re.fullmatch(r"Question \d+: (.*)", text, re.DOTALL))}
    return [text for text in notes if text not in placed]


def gist(text: str) -> str:
    """What a note says, whichever file and line it says it of."""
    return re.sub(r"\d+", "", text.partition(": ")[2] or text)
