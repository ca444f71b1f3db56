"""The Jinja environment: the bundled templates, a user's own in front of them, and `$…$` for mathematics."""

import json
import re
import tomllib
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateSyntaxError
from jinja2.ext import Extension

from tracer.core.errors import InputError, located
from tracer.core.resources import TEMPLATES
from tracer.problem.files import read_toml
from tracer.render.filters import FILTERS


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


@lru_cache(maxsize=8)
def environment(overrides: Path | None = None) -> Environment:
    if overrides and not overrides.is_dir():
        raise InputError("there is no such folder. Name the folder that holds your templates.", str(overrides))
    jinja = Environment(
        loader=FileSystemLoader([overrides, TEMPLATES] if overrides else TEMPLATES),
        autoescape=lambda name: not (name or "").endswith((".toml.jinja", ".txt.jinja")),
        undefined=StrictUndefined,
        extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols", Dollars],
    )
    jinja.filters.update(FILTERS)
    return jinja


def notation_tables(overrides: Path | None) -> dict[str, Any]:
    if overrides and (own := overrides / "notation.toml").is_file():
        with located(str(own)):
            return read_toml(own)
    return _bundled_notation()


@lru_cache(maxsize=1)
def _bundled_notation() -> dict[str, Any]:
    return tomllib.loads((TEMPLATES / "notation.toml").read_text(encoding="utf-8"))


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
        own = [(name, f"line {line}") for name, line in places if Path(name).is_relative_to(overrides)]
        fault = f"this template fails ({getattr(error, 'message', None) or error}). Compare it with the bundled one."
        raise InputError(fault, *(own[-1] if own else [str(overrides)])) from None
