"""What the commands share."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

PATH = click.Path(path_type=Path, readable=False)

templates_option = click.option(
    "--templates", metavar="DIR", type=PATH, help="A folder of templates that override the bundled ones."
)


def outputs_option(help: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    return click.option("-o", "--output", "outputs", metavar="OUT", multiple=True, type=PATH, help=help)


def report(written: Sequence[Path]) -> None:
    if written:
        click.echo(f"Wrote {', '.join(map(str, written))}")


def terminal_width() -> int:
    return min(shutil.get_terminal_size((100, 24)).columns, 100)
