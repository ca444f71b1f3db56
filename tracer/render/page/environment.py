"""The Jinja environment: the bundled templates, a user's own in front of them, and `$…$` for mathematics."""

import json
import re
import traceback
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemBytecodeCache,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateSyntaxError,
)
from jinja2.bccache import Bucket
from jinja2.ext import Extension
from jinja2.runtime import Context

from tracer.authoring.registry import added, displaced, outside
from tracer.core.errors import InputError, MethodError
from tracer.core.resources import TEMPLATES
from tracer.render.page.filters import FILTERS
from tracer.render.page.toml_tables import is_withdrawn, merged


class Dollars(Extension):
    """Turns `$x = {{ value }}$` into a call of the pen. It rewrites templates only, so users' text is never read so."""

    _FORMULA = re.compile(r"(?<!\\)(\$\$?)([^$]+)\1")
    _HOLE = re.compile(r"\{\{ (.+?) \}\}")

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        if not (name or "").endswith(".html.jinja"):
            return source
        return self._FORMULA.sub(self._call, source).replace("\\$", "$")

    def _call(self, match: re.Match[str]) -> str:
        parts = self._HOLE.split(match[2])
        tex = "".join(f"#{i // 2} " if i % 2 else part for i, part in enumerate(parts))
        arguments = ", ".join([json.dumps(" ".join(tex.split()), ensure_ascii=False), *parts[1::2]])
        same_lines = "\n" * match[0].count("\n")  # so that errors name the right line
        return f"{{{{ {'m' if match[1] == '$' else 'display'}({arguments}){same_lines} }}}}"


class _Context(Context):
    """`parts` and `results` are the macros of those files in `shared/`, with no import.

    A template may use the names for something else, which doesn't reach the shared templates that it imports.
    """

    def resolve_or_missing(self, key: str) -> Any:
        is_ready_made = key in ("parts", "results") and key not in self.vars
        if is_ready_made and (key not in self.parent or str(self.name).startswith("shared/")):
            self.vars[key] = self.environment.get_template(f"shared/{key}.html.jinja").make_module(self.parent)
        return super().resolve_or_missing(key)


class _Folder(FileSystemLoader):
    """A user's template is read again when it changes. A bundled one isn't looked at twice."""

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        if is_withdrawn(Path(self.searchpath[0], template)):
            raise jinja2.TemplateNotFound(template)
        source, name, is_current = super().get_source(environment, template)
        return source, name, (lambda: True) if Path(self.searchpath[0]) == TEMPLATES else is_current


def _loader(search: tuple[Path, ...]) -> ChoiceLoader:
    return ChoiceLoader([_Folder(folder) for folder in search])


class _Cache(FileSystemBytecodeCache):
    """Compiled templates, in Jinja's own folder for this user. Without the cache all is merely slower."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _cache() -> _Cache | None:
    """Jinja notices a change in a template, but not one in how this module compiles it."""
    compiler = zlib.crc32(Path(__file__).read_bytes() + jinja2.__version__.encode())
    try:
        return _Cache(pattern=f"tracer-{compiler:x}-%s.cache")
    except (OSError, RuntimeError):
        return None


def folders(overrides: Path | None) -> tuple[Path, ...]:
    """Where templates are looked for, in order: the user's own, the bundled ones, and those that plug-ins bring."""
    if overrides and not overrides.is_dir():
        raise InputError("there is no such folder. Name the folder that holds your templates.", str(overrides))
    brought = (Path(method.templates) for method in added().values() if method.templates)
    return (*([overrides] if overrides else []), TEMPLATES, *dict.fromkeys(brought))


def fixed_words(overrides: Path | None = None, own: Mapping[str, str] = {}) -> dict[str, str]:
    """Those of a paper, which a teacher may replace."""
    return {**merged(folders(overrides), ["exam/words.toml"]), **own}


def environment(overrides: Path | None = None) -> Environment:
    return _environment(folders(overrides), displaced())


@lru_cache(maxsize=8)
def _environment(search: tuple[Path, ...], _: frozenset[str]) -> Environment:
    """It keeps the templates that it has loaded, so there is another once a method is displaced."""
    jinja = Environment(
        loader=ChoiceLoader([_loader(search), PrefixLoader({"bundled": _loader(folders(None))})]),
        autoescape=lambda name: not (name or "").endswith((".toml.jinja", ".txt.jinja")),
        undefined=StrictUndefined,
        extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols", Dollars],
        bytecode_cache=_cache(),
    )
    jinja.context_class = _Context
    jinja.filters.update(FILTERS)
    return jinja


@contextmanager
def blaming(overrides: Path | None) -> Iterator[None]:
    """With a user's templates in play, whatever goes wrong in rendering is reported as their input, with its line."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        if overrides is None:
            raise
        places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, TemplateSyntaxError):
            places.append((error.filename or "", error.lineno))
        is_in_plug_in = any(Path(name) in outside().values() for name, _ in places)
        if isinstance(error, MethodError) or is_in_plug_in:  # the fault of a method's author
            raise
        own = [(name, f"line {line}") for name, line in places if Path(name).is_relative_to(overrides)]
        fault = f"this template fails ({getattr(error, 'message', None) or error}). Compare it with the bundled one."
        raise InputError(fault, *(own[-1] if own else [str(overrides)])) from None
