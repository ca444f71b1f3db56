"""What a user is told when their input can't be used as it is."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the place, from the file inwards, then the fault and how to mend it."""

    def __init__(self, fault: str, *place: str) -> None:
        super().__init__(fault)
        self.fault = fault
        self.place = place

    def __str__(self) -> str:
        return f"{', '.join(dict.fromkeys(self.place))}: {self.fault}" if self.place else self.fault


class MethodError(Exception):
    """A fault in a method's code, for its author to mend. Unlike bad input, it is shown with its traceback."""


class InputWarning(UserWarning):
    """Input that was used, but not quite as it stood."""


@contextmanager
def located(*place: str) -> Iterator[None]:
    """Say of any input error raised inside that it lies within this place."""
    try:
        yield
    except InputError as error:
        error.place = (*filter(None, place), *error.place)
        raise


def said_already() -> AbstractContextManager[object]:
    """Silence the warnings of input that is read again, as in each version of an exam."""
    return warnings.catch_warnings(action="ignore", category=InputWarning)


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word or, when none is near, all of them."""
    choices = {choice.casefold(): choice for choice in known}
    if nearest := get_close_matches(word.casefold(), choices, n=1):
        return f"Did you mean {quoted(choices[nearest[0]])}?"
    listed = list(choices.values())
    return f"Choose from: {', '.join(listed[:20])}{', …' if listed[20:] else '.'}"


def quoted(text: object) -> str:
    """A user's text as a message repeats it: short, and on one line."""
    line = " ".join("".join(c if c.isprintable() else " " for c in str(text)).split())
    return f'"{line}"' if len(line) <= 60 else f'"{line[:57]}…"'


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}{'es' if noun.endswith('s') else 's'}"
