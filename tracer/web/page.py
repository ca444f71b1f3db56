"""The one page, with the fields of every method."""

from collections.abc import Mapping
from typing import Any

from flask import render_template

from tracer.authoring.data import Data
from tracer.authoring.declaration import Method
from tracer.authoring.registry import methods
from tracer.problem import example, example_names
from tracer.problem.plain import plain
from tracer.web import exams, form
from tracer.web.fields import fields_of


def render_page(most_bytes: int) -> str:
    examples = {name: example(name) for name in example_names()}
    return render_template(
        "page.html.jinja",
        methods=methods().values(),
        examples={
            method: {name: table["title"] for name, table in examples.items() if table["method"] == method}
            for method in methods()
        },
        options={name: fields_of(method.options) for name, method in methods().items()},
        first_options={name: _first_options(method, examples.get(name, {})) for name, method in methods().items()},
        tableless=[name for name, method in methods().items() if method.data is Data.NONE],
        top={field.key: field for field in form.TOP},
        data={field.key: field for field in form.DATA},
        display=form.DISPLAY,
        most_versions=exams.MOST_VERSIONS,
        most_bytes=most_bytes,
    )


def _first_options(method: Method, example: Mapping[str, Any]) -> dict[str, str]:
    """What the form starts with, for a method that can't run on its defaults alone."""
    needs_some = any(field.is_required() for field in method.options.model_fields.values())
    options = method.starting_options or (example.get("options", {}) if needs_some else {})
    return dict(form.written(plain(options), fields_of(method.options), "options."))
