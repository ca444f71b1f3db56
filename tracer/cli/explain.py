"""`tracer explain`."""

from pathlib import Path
from typing import Any

import click

from tracer.api import output
from tracer.api.opening import open_problems
from tracer.api.tracefile import trace_writers
from tracer.authoring import Settings
from tracer.authoring.registry import methods
from tracer.cli.common import (
    PATH,
    encoding_option,
    force_option,
    header_option,
    outputs_option,
    report,
    templates_option,
    terminal_width,
)
from tracer.cli.progress import progress_bar
from tracer.core.errors import InputError, quoted
from tracer.core.sheet import Listeners
from tracer.problem.arguments import under_headings
from tracer.problem.spec import Display, ProblemSpec
from tracer.problem.typed import parts_of, value_of
from tracer.render.output.document import DOCUMENT_ENDINGS
from tracer.render.page.handout import handout
from tracer.render.page.walkthrough import Worked


@click.command()
@click.argument("problems", metavar="PROBLEM...", nargs=-1, required=True, type=PATH)
@outputs_option("A .html, .pdf, .tex, .md or .json file.")
@click.option("--method", metavar="NAME", help="The method; see `tracer methods`.")
@click.option("--query", "queries", metavar="4,7", multiple=True, help="A point to classify.")
@click.option("--set", "settings", metavar="KEY=VALUE", multiple=True, help="Any key of a problem file, such as k=3.")
@click.option("--features", metavar="A,B", help="The feature columns, by name or number. [default: all but the label]")
@click.option("--label", metavar="COLUMN", help="The label column, by name or number. [default: the last]")
@click.option("--positive", metavar="CLASS", help="The positive class.")
@header_option
@click.option("--transpose", is_flag=True, default=None, help="Each point of the table is a column.")
@encoding_option
@click.option("--title", metavar="TEXT", help="The handout's title.")
@force_option
@templates_option
def explain(
    problems: tuple[Path, ...],
    outputs: tuple[Path, ...],
    queries: tuple[str, ...],
    settings: tuple[str, ...],
    features: str | None,
    title: str | None,
    force: bool,
    templates: Path | None,
    **named: str | bool | None,
) -> None:
    """Work problems into one handout.

    Each PROBLEM is a problem file, a table (text, xlsx or ARFF), a saved trace, or the name of an example. Without -o,
    the steps are printed here. -o, --query and --set may be repeated.
    """
    output.check_paths(outputs, [*DOCUMENT_ENDINGS, ".json"], inputs=problems)
    changes: dict[str, Any] = dict(map(_setting, settings))
    changes |= {key: value for key, value in named.items() if value is not None}
    if features:
        changes["features"] = parts_of(features)
    if queries:
        changes["queries"] = [[value_of(part) for part in parts_of(query)] for query in queries]
        changes.setdefault("query_labels", [])

    worked: list[Worked] = []
    for path in problems:
        with progress_bar(path.name) as advance:
            worked += open_problems(path, under_headings(changes), Listeners(on_progress=advance))
    with progress_bar("Writing"):
        output.save(trace_writers(worked, title, templates), outputs, force=force)
        text = "" if outputs else handout(worked, title, templates).text(terminal_width())
    report(outputs)
    click.echo(text, nl=False)


def _keys_of_text() -> set[str]:
    """Those that take only text, which is then never read as a number or a list."""
    models: list[type[Settings]] = [ProblemSpec, Display, *(method.options for method in methods().values())]
    fields = [(name, field.annotation) for model in models for name, field in model.model_fields.items()]
    return {name for name, _ in fields} - {name for name, kind in fields if kind not in (str, str | None)}


def _setting(typed: str) -> tuple[str, Any]:
    key, equals, text = (part.strip() for part in typed.partition("="))
    if not key or not equals:
        raise InputError(f"{quoted(typed)} isn't a key and a value. Write it as in --set k=3.", "--set")
    key = key.removeprefix("options.").removeprefix("display.").removeprefix("data.")
    if key in _keys_of_text():
        return key, text
    value = value_of(text)
    if isinstance(value, str) and "," in value:
        return key, [value_of(part) for part in parts_of(value)]
    return key, value
