"""Checks a table against its model, and words the first fault for someone who doesn't program."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from tracer.core.errors import InputError, quoted, suggestion

Model = TypeVar("Model", bound=BaseModel)

_WANTED = {
    "int_type": "a whole number without quotes, such as 3",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "string_type": "text in quotes",
    "list_type": "a list in square brackets",
    "dict_type": "a table of keys and values",
    "model_type": "a table of keys and values",
}


def validated(
    model: type[Model], given: object, *, table: str = "", homes: Callable[[], Mapping[str, str]] = dict
) -> Model:
    """`homes` says what to do with keys that belong elsewhere, since a key under the wrong heading is an easy slip."""
    try:
        return model.model_validate(given)
    except ValidationError as failure:
        # A misspelt key also leaves the right one missing, and the misspelling is the better clue.
        error = min(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")
        if isinstance(cause := error.get("ctx", {}).get("error"), InputError) and cause.place:
            raise cause from None  # it knows its own place
        path = tuple(part for part in error["loc"] if part != "[key]")
        if path[1:] == (0,) and isinstance(given, Mapping) and not isinstance(given.get(path[0]), list):
            path = path[:1]  # one value, where a list is allowed too
        path = (table, *path) if table else path
        raise InputError(_fault(model, error, homes()), *_place(path)) from None


def _fault(model: type[BaseModel], error: Any, homes: Mapping[str, str]) -> str:
    kind, given, context = error["type"], error["input"], error.get("ctx", {})
    match kind:
        case "value_error":
            return str(context["error"])
        case "extra_forbidden":
            key = str(error["loc"][-1])
            if key in homes:
                return homes[key]
            return f"this key is unknown. {suggestion(key, _keys(_model_at(model, error['loc'][:-1])))}"
        case "missing":
            about = _keys(_model_at(model, error["loc"][:-1]))[error["loc"][-1]]
            return f"this key is missing. Add it. {about}"
        case "literal_error":
            choices = context["expected"].replace("'", '"')
            return f"{quoted(given)} is not one of the choices. Use {choices}."
        case "list_type" if error["loc"][:1] == ("queries",) or "rows" in error["loc"]:
            return f"{quoted(given)} doesn't fit here. Write a list of lists, even for just one, as in [[4, 7]]."
        case "model_type" if error["loc"][-1:] == ("data",) and isinstance(given, str):
            return f"a table's file has a key of its own. Write data.file = {quoted(given)}."
        case "greater_than_equal":
            return f"{given} is too small. Use {context['ge']} or more."
        case "less_than_equal":
            return f"{given} is above the limit. Use {context['le']} or less."
        case "too_long" | "string_too_long":
            return f"this is too long. Shorten it to a length of {context['max_length']} or less."
        case "too_short" | "string_too_short":
            return "this is empty. Fill it in, or remove it."
    if kind in _WANTED:
        return f"{quoted(given)} doesn't fit here. Write {_WANTED[kind]}."
    return f"{quoted(given)} doesn't fit here. {error['msg']}."


def _place(path: tuple[int | str, ...]) -> list[str]:
    parts = [f"item {part + 1}" if isinstance(part, int) else part for part in path]
    if len(parts) > 1 and parts[0] in ("data", "options", "display"):
        parts[:2] = [f"[{parts[0]}] {parts[1]}"]
    elif parts == ["options"]:
        return ["[options]"]
    return parts


def _keys(model: type[BaseModel]) -> dict[str, str]:
    return {field.alias or name: field.description or "" for name, field in model.model_fields.items()}


def _model_at(model: type[BaseModel], path: tuple[int | str, ...]) -> type[BaseModel]:
    for key in path:
        if field := {field.alias or name: field for name, field in model.model_fields.items()}.get(str(key)):
            model = next(models_in(field.annotation), model)
    return model


def models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    """The models inside an annotation such as `list[LayerOptions]`."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from models_in(argument)
