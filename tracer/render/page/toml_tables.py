"""The TOML files among the templates. One of the same path in another folder is laid over the bundled one."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from tracer.authoring.registry import displaced
from tracer.core.errors import located
from tracer.core.resources import TEMPLATES
from tracer.problem.files import read_toml
from tracer.problem.sources import overlaid


def is_withdrawn(file: Path) -> bool:
    """Whether it is a bundled file of a method that has given way to a plug-in of its name."""
    own = TEMPLATES / "methods"
    return any(file.is_relative_to(own / name) or file == own / f"{name}.html.jinja" for name in displaced())


def merged(folders: Iterable[Path], paths: Sequence[str]) -> dict[str, Any]:
    """Of the paths, later ones win; of the folders, as in any search for a template, earlier ones."""
    search = tuple(folders)
    return _all_bundled(tuple(paths), displaced()) if search == (TEMPLATES,) else _merged(search, paths)


@lru_cache(maxsize=256)
def _all_bundled(paths: tuple[str, ...], _: frozenset[str]) -> dict[str, Any]:
    """Callers share it, as they do the tables within it, so none may change it."""
    return _merged([TEMPLATES], paths)


def _merged(folders: Sequence[Path], paths: Sequence[str]) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for file in (folder / path for folder in reversed(folders) for path in paths):
        if not is_withdrawn(file):
            tables = overlaid(tables, _bundled(file) if file.is_relative_to(TEMPLATES) else _read(file))
    return tables


def _read(file: Path) -> dict[str, Any]:
    with located(str(file)):
        return read_toml(file, "utf-8" if file.is_relative_to(TEMPLATES) else None) if file.is_file() else {}


_bundled = lru_cache(maxsize=256)(_read)
