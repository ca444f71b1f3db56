"""Checks and conversions of what is typed, which several methods need alike."""

from collections.abc import Iterable, Sized
from typing import Any

from tracer.authoring import Dataset, InputError, option
from tracer.core.errors import quoted, suggestion

MOST_CLASSES = 20


def check_class_count(classes: Sized, mend: str, place: str = "[data]") -> None:
    if len(classes) > MOST_CLASSES:
        raise InputError(f"there are {len(classes)} classes, and the limit is {MOST_CLASSES}. {mend}", place)


def check_features(names: Iterable[str], data: Dataset, key: str) -> None:
    """The option `key` may name only features that the table has."""
    for name in names:
        if name not in data.features:
            raise InputError(f"there is no feature {quoted(name)}. {suggestion(name, data.features)}", option(key))


def numbered(typed: object) -> object:
    """A plain list, given in place of a table of names, has the names 1, 2, …"""
    return {str(count): each for count, each in enumerate(typed, start=1)} if isinstance(typed, list) else typed


def flattened(typed: Any) -> list[Any]:
    """The entries of lists within lists."""
    return [entry for part in typed for entry in flattened(part)] if isinstance(typed, list) else [typed]
