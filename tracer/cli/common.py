"""What the commands share."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from tracer.problem.reading import so_far

PATH = click.Path(path_type=Path, readable=False)


def _for_every_file(_context: click.Context, _option: click.Parameter, encoding: str | None) -> str | None:
    so_far().encoding = encoding
    return encoding


templates_option = click.option(
    "--templates", metavar="DIR", type=PATH, help="A folder of templates that override the bundled ones."
)
force_option = click.option("--force", is_flag=True, help="Replace a file of another kind, or one that was written in.")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 60), metavar="N", help="How many processes. [default: one for each core]"
)
encoding_option = click.option(
    "--encoding", metavar="NAME", callback=_for_every_file, help="That of files that aren't Unicode, such as gbk."
)
header_option = click.option(
    "--header",
    type=bool,
    is_flag=False,
    flag_value=True,
    default=None,
    metavar="[true|false]",
    help="Whether the table's first line names its columns.",
)


def outputs_option(help: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    return click.option("-o", "--output", "outputs", metavar="OUT", multiple=True, type=PATH, help=help)


def report(written: Sequence[Path]) -> None:
    if written:
        click.echo(f"Wrote {', '.join(map(str, written))}")


def terminal_width() -> int:
    return min(shutil.get_terminal_size((100, 24)).columns, 100)
