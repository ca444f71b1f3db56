"""What a key of a problem file may hold, and how that is typed in a field.

A list is typed with commas, a matrix with a line for each row, several matrices with a blank line between them, and a
table of the user's own keys as `name = value` lines, or `outer: inner = value`. Anything may also be typed as a file
holds it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from tracer.core.errors import InputError, quoted
from tracer.problem.keys import to_toml
from tracer.problem.plain import plain
from tracer.problem.typed import value_of
from tracer.web.typed_lists import as_item, items_of, with_decimal_point

# How deep lists may go, where only a validator of the method's own knows: for `Any`, and for `list[Any]`.
_OF_ANY = {0: [0, 1, 2, 3], 1: [1, 2]}


@dataclass(frozen=True)
class Shape:
    depths: frozenset[int] = frozenset(range(4))  # of the lists that it may be; 0 is a single value
    is_text: bool = False  # what is typed stays text, even if it looks like a number
    is_numeric: bool = True  # it may hold a number, in which a comma is then a decimal point
    choices: tuple[Any, ...] = ()  # all that a single value may be, or some words that it may be
    entries: "Shape | None" = None  # if it is a table, that of each value in it

    def read(self, text: str, width: int | None = None) -> Any:
        """What a file would hold in place of the typed text. `width` is the length of a row, if that is known."""
        is_single = self.depths == {0} and not self.entries
        value = text if is_single and self.is_text else value_of(text)
        if isinstance(value, list) and min(self.depths) == 2 and value and not isinstance(value[0], list):
            return [value]
        if isinstance(value, list | dict):
            return value
        if self.entries:
            return self._table(text)
        if is_single:
            return self._value(text)
        return self._lists(text, width)

    def write(self, value: Any) -> str:
        """As a person would type it, unless that would be read as something else."""
        if isinstance(value, str) and self.is_text:
            return value.strip()
        text = "\n".join(self._lines(value)) if isinstance(value, Mapping) and self.entries else typed(value)
        with suppress(InputError):
            if _spelling(self.read(text.strip())) in (_spelling(value), _spelling([value] * (self.depths == {1}))):
                return text
        return to_toml(value)

    def _lines(self, table: Mapping[str, Any], outer: str = "") -> Iterator[str]:
        shape = self.entries or self
        for name, value in table.items():
            if isinstance(value, Mapping) and value:
                yield from shape._lines(value, f"{outer}{name}: ")
            else:
                text = shape.write(value)
                yield f"{outer}{name} = {to_toml(value) if text.splitlines()[1:] else text}"

    def _table(self, text: str) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for line in filter(str.strip, text.splitlines()):
            name, equals, value = (part.strip() for part in line.partition("="))
            if not (name and equals):
                raise InputError(f"{quoted(line)} has no name. Write a name, an = and its value, each on a line.")
            inner, shape = table, self.entries or self
            while ":" in name and isinstance(inner, dict) and (shape.entries or shape == Shape()):
                outer, _, name = (part.strip() for part in name.partition(":"))
                inner, shape = inner.setdefault(outer, {}), shape.entries or shape
            if not isinstance(inner, dict) or name in inner:
                raise InputError(f"{quoted(line)} repeats a name. Give each once.")
            inner[name] = shape.read(value)
        return table

    def _lists(self, text: str, width: int | None) -> Any:
        def rows(block: str) -> list[list[Any]]:
            return [list(map(self._value, items_of(line, width))) for line in block.splitlines() if line.strip()]

        blocks = re.split(r"\n\s*\n", text)
        if 3 in self.depths and (blocks[1:] or min(self.depths) == 3):
            return list(map(rows, blocks))
        found = rows(text)
        if max(self.depths) >= 2 and (found[1:] or min(self.depths) == 2):
            return found
        items = [item for row in found for item in row]
        return items[0] if len(items) == 1 and 0 in self.depths else items

    def _value(self, text: str) -> Any:
        if chosen := [choice for choice in self.choices if typed(choice) == text]:
            return chosen[0]
        text = with_decimal_point(text) if self.is_numeric else text
        return text if self.is_text else value_of(text)


TEXT = Shape(frozenset({0}), is_text=True, is_numeric=False)


def shape_of(annotation: Any) -> Shape:
    leaves = list(leaves_of(annotation))
    types = [leaf for _, leaf in leaves]
    if tables := [leaf for depth, leaf in leaves if not depth and (is_model(leaf) or get_origin(leaf) is dict)]:
        return Shape(frozenset({0}), entries=Shape() if is_model(tables[0]) else shape_of(get_args(tables[0])[1]))
    choices = [choice for leaf in types for choice in _listed(leaf)]
    return Shape(
        frozenset(each for depth, leaf in leaves for each in (_OF_ANY.get(depth, [depth]) if leaf is Any else [depth])),
        is_text=str in types,
        is_numeric=any(leaf is not str and not _listed(leaf) for leaf in types),
        choices=tuple(choices),
    )


def leaves_of(annotation: Any, depth: int = 0) -> Iterator[tuple[int, Any]]:
    """Each type that may stand inside the lists, with how many lists are round it."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        yield from leaves_of(arguments[0], depth)
    elif origin in (Union, UnionType, list, tuple, Sequence):
        for argument in arguments:
            yield from leaves_of(argument, depth + (origin not in (Union, UnionType)))
    elif annotation not in (NoneType, ...):
        yield depth, annotation


def is_model(leaf: Any) -> bool:
    return isinstance(leaf, type) and issubclass(leaf, BaseModel)


def typed(value: Any) -> str:
    if not isinstance(value, list):
        return value if isinstance(value, str) else to_toml(value)
    if not any(isinstance(item, list) for item in value):
        return ", ".join(as_item(typed(item)) for item in value)
    lines = list(map(typed, value))
    is_deep = any(isinstance(inner, list) for item in value if isinstance(item, list) for inner in item)
    return ("\n\n" if is_deep else "\n").join(lines)


def _listed(leaf: Any) -> tuple[Any, ...]:
    return (True, False) if leaf is bool else get_args(leaf) if get_origin(leaf) is Literal else ()


def _spelling(value: Any) -> Any:
    """In which 2 and "2" are alike."""
    if isinstance(value, Mapping):
        return {key: _spelling(item) for key, item in value.items()}
    return list(map(_spelling, value)) if isinstance(value, list) else str(plain(value))
