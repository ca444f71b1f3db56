"""Jinja runs a template afresh each time that it is imported with context. Most such imports are never used."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from jinja2 import Template

from tracer.core.resources import TEMPLATES

# It makes no difference when one of these is run. Its top level must settle nothing new, such as a notation.
_ANY_TIME = re.compile(
    re.escape(TEMPLATES.as_posix())
    + r"/(shared/(parts|data|results|selection|outline)|marking/values|methods/[^/]+/figures)\.html\.jinja"
)


class Sparing(Template):
    def make_module(
        self, vars: dict[str, Any] | None = None, shared: bool = False, locals: Mapping[str, Any] | None = None
    ) -> Any:
        make = partial(super().make_module, vars, shared, locals)
        return _WhenUsed(make) if shared and self._can_wait else make()

    @cached_property
    def _can_wait(self) -> bool:
        return bool(_ANY_TIME.fullmatch(Path(self.filename or "").as_posix()))


class _WhenUsed:
    def __init__(self, make: Callable[[], object]) -> None:
        self._make = make

    @cached_property
    def _module(self) -> object:
        return self._make()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._module, name)
