"""Where a problem can come from: a problem file, a bare table, or a built-in example."""

import re
import tomllib
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from tracer.authoring.registry import added, displaced
from tracer.core.errors import InputError, located, quoted, suggestion
from tracer.core.resources import EXAMPLES
from tracer.problem.files import read_bytes, read_toml
from tracer.problem.lines import SPREADSHEETS
from tracer.problem.problem import Problem
from tracer.problem.texts import self_contained

_PROBLEM_KEY = re.compile(rb"(?m)^\W*(?:method|title|(?:data\.)?(?:rows|file))\W*=")


def example_names() -> list[str]:
    """The bundled examples, and that of each method that brings its own."""
    own = (name for name, method in added().items() if method.example is not None)
    gone = displaced()
    bundled = (path.stem for path in EXAMPLES.glob("*.toml") if not gone or _bundled(path.stem)["method"] not in gone)
    return sorted({*bundled, *own})


def example(name: str) -> dict[str, Any]:
    """What an example's problem file would hold."""
    if (method := added().get(name)) and method.example is not None:
        return {"title": method.summary, **tomllib.loads(method.example, parse_float=Decimal), "method": name}
    if name not in example_names():
        raise InputError(f"there is no example {quoted(name)}. {suggestion(name, example_names())}")
    return _bundled(name)


def _bundled(name: str) -> dict[str, Any]:
    return read_toml(EXAMPLES / f"{name}.toml", "utf-8")


def read_example(name: str, changes: Mapping[str, Any] = {}) -> Problem:
    return Problem.from_table(overlaid(example(name), changes), name).noting_idle_keys(changes)


def read_problem(name: str | Path, changes: Mapping[str, Any] = {}, with_pictures: bool = True) -> Problem:
    """The problem in a file, or the example of that name, with `changes` laid over it."""
    path = Path(name)
    with located(str(name)):
        if not path.suffix and not path.is_file():
            if str(name) not in example_names():
                raise InputError(f"there is no such file or example. {suggestion(str(name), example_names())}")
            return read_example(str(name), changes)
        if not is_table(path):
            given, folder = read_toml(path), path.parent
        elif "method" in changes:
            given, folder = {"data": {"file": str(name)}}, Path()
        else:
            mend = "Give it to `tracer explain`, with --method and a name from `tracer methods`."
            raise InputError(f"a table doesn't say what to do with it. {mend} With -o NAME.json, that saves a problem.")
        given = self_contained(overlaid(given, changes), folder if with_pictures else None)
    return Problem.from_table(given, str(name), folder).noting_idle_keys(changes)


def is_table(path: Path) -> bool:
    """Under an ending that doesn't tell, a problem file is known by its `key =` lines."""
    if path.suffix.lower() in (".toml", ".txt", *SPREADSHEETS):
        return path.suffix.lower() != ".toml"
    return not _PROBLEM_KEY.search(read_bytes(path).replace(b"\0", b""))


def overlaid(given: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(given)
    for key, change in changes.items():
        both_tables = isinstance(change, Mapping) and isinstance(given.get(key), Mapping)
        merged[key] = overlaid(given[key], change) if both_tables else change
    return merged
