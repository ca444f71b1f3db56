"""The one page, with the fields of every method."""

from flask import render_template

from tracer.core.resources import EXAMPLES
from tracer.methods import METHODS
from tracer.problem import example_names
from tracer.problem.files import read_toml
from tracer.web import exams, form
from tracer.web.fields import fields_of

# What the form starts with, for the methods that can't run on their defaults alone.
_FIRST_OPTIONS = {
    "boundary": {"options.w": "1, -1"},
    "network": {"options.layers.1.units": "2", "options.layers.2.units": "1"},
}


def render_page(most_bytes: int) -> str:
    examples = {name: read_toml(EXAMPLES / f"{name}.toml") for name in example_names()}
    return render_template(
        "page.html.jinja",
        methods=METHODS.values(),
        examples={
            method: {name: example["title"] for name, example in examples.items() if example["method"] == method}
            for method in METHODS
        },
        options={name: fields_of(method.options) for name, method in METHODS.items()},
        first_options=_FIRST_OPTIONS,
        top={field.key: field for field in form.TOP},
        data={field.key: field for field in form.DATA},
        display=form.DISPLAY,
        most_versions=exams.MOST_VERSIONS,
        most_bytes=most_bytes,
    )
