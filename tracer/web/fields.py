"""The fields of the form, described by the models that check a problem file."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, get_args, get_origin

from pydantic import BaseModel

from tracer.problem.keys import keys_of, tables_in, to_toml
from tracer.problem.plain import plain
from tracer.problem.typed import parts_of, value_of


@dataclass(frozen=True)
class Field:
    key: str
    about: str
    default: str  # as it would be typed
    choices: list[str]
    depth: int  # 0 holds one value; 1 a list, with commas; 2 a list of lists, with a line for each
    is_text: bool
    inner: list["Field"]  # the fields of each table that it holds, if it is a list of tables

    def read(self, text: str) -> Any:
        """What a problem file would hold in place of the typed text."""
        if self.depth == 0:
            return self._item(text)
        if self.depth == 1:
            return self._items(text)
        if text.startswith("[["):
            return value_of(text)
        return [self._items(line) for line in text.splitlines() if line.strip()]

    def write(self, value: Any) -> str:
        return to_toml(value) if self.depth == 0 and isinstance(value, list) else typed(value)

    def _items(self, text: str) -> list[Any]:
        return [self._item(part) for part in (text.split("\t") if "\t" in text else parts_of(text))]

    def _item(self, text: str) -> Any:
        return text if self.is_text else value_of(text)


def typed(value: Any) -> str:
    """A problem file's value as it would be typed in its field."""
    if isinstance(value, list):
        return ("\n" if any(isinstance(item, list) for item in value) else ", ").join(map(typed, value))
    return value if isinstance(value, str) else to_toml(value)


@cache
def fields_of(model: type[BaseModel]) -> list[Field]:
    annotations = {field.alias or name: field.annotation for name, field in model.model_fields.items()}
    fields = []
    for key in keys_of(model):
        annotation = annotations[key.name]
        types = list(_types_in(annotation))
        depth = types.count(list) + types.count(tuple)
        is_inline = dict in types or depth > 2 or (not depth and bool(tables_in(annotation)))  # typed as in a file
        fields.append(
            Field(
                key.name,
                key.about,
                typed(plain(value_of(key.default))) if key.default else "",
                ["true", "false"]
                if bool in types and not depth and not is_inline
                else [value_of(choice) for choice in key.choices],
                depth=0 if is_inline else depth,
                is_text=str in types and not is_inline,
                inner=[] if is_inline else [field for inner in tables_in(annotation) for field in fields_of(inner)],
            )
        )
    return fields


def _types_in(annotation: Any) -> Iterator[Any]:
    origin, arguments = get_origin(annotation), get_args(annotation)
    yield origin or annotation
    for argument in arguments[:1] if origin is Annotated else arguments:
        yield from _types_in(argument)
