"""Where a problem can come from: a problem file, a bare table, or a built-in example."""

import tomllib
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from tracer.authoring.registry import methods
from tracer.core.errors import InputError, located, quoted, suggestion
from tracer.core.resources import EXAMPLES
from tracer.problem import table
from tracer.problem.files import read_toml
from tracer.problem.problem import Problem


def example_names() -> list[str]:
    """The bundled examples, and that of each method that brings its own."""
    own = (name for name, method in methods().items() if method.example is not None)
    return sorted({*(path.stem for path in EXAMPLES.glob("*.toml")), *own})


def example(name: str) -> dict[str, Any]:
    """What an example's problem file would hold."""
    if (method := methods().get(name)) and method.example is not None:
        return {"title": method.summary, **tomllib.loads(method.example, parse_float=Decimal), "method": name}
    if name not in example_names():
        raise InputError(f"there is no example {quoted(name)}. {suggestion(name, example_names())}")
    return read_toml(EXAMPLES / f"{name}.toml")


def read_example(name: str, changes: Mapping[str, Any] = {}) -> Problem:
    return Problem.from_table(overlaid(example(name), changes), name)


def read_problem(name: str | Path, changes: Mapping[str, Any] = {}) -> Problem:
    """The problem in a file, or the example of that name, with `changes` laid over it."""
    path = Path(name)
    if path.suffix.lower() in table.SUFFIXES:
        if "method" not in changes:
            raise InputError(
                "a table doesn't say what to do with it. Add --method and a name from `tracer methods`.", str(name)
            )
        return Problem.from_table(overlaid({"data": {"file": str(name)}}, changes), str(name), Path())

    with located(str(name)):
        if path.suffix.lower() in (".xls", ".ods", ".numbers"):
            raise InputError("this kind of spreadsheet can't be read. Save it as .xlsx, or as CSV.")
        if not path.suffix and not path.is_file():
            if str(name) not in example_names():
                raise InputError(f"there is no such file or example. {suggestion(str(name), example_names())}")
            return read_example(str(name), changes)
        given = read_toml(path)
    return Problem.from_table(overlaid(given, changes), str(name), path.parent)


def overlaid(given: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(given)
    for key, change in changes.items():
        both_tables = isinstance(change, Mapping) and isinstance(given.get(key), Mapping)
        merged[key] = overlaid(given[key], change) if both_tables else change
    return merged
