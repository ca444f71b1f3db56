"""The `tracer` command."""

import io
import sys
import warnings
from pathlib import Path
from typing import Any

import click

from tracer.authoring.registry import load_plugin
from tracer.cli.common import PATH
from tracer.cli.exam import exam
from tracer.cli.explain import explain
from tracer.cli.marking import check, worksheet
from tracer.cli.reference import examples, methods, new
from tracer.cli.serve import serve
from tracer.core.errors import InputError, InputWarning

BAD_INPUT = 2


class _Tracer(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Bad input ends in its one message; input that was used with a caveat says so when the work is done."""
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")  # a Windows pipe has no √ or ≈ otherwise
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("ignore")
            warnings.simplefilter("always", InputWarning)
            try:
                return super().invoke(ctx)
            except InputError as error:
                caught.clear()
                click.echo(f"Error: {error}", err=True)
                ctx.exit(BAD_INPUT)
            finally:
                for message in dict.fromkeys(str(warning.message) for warning in caught):
                    click.echo(f"Note: {message}", err=True)


@click.group(
    cls=_Tracer,
    commands=[explain, worksheet, check, exam, serve, examples, methods, new],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="classifier-tracer", prog_name="tracer")
@click.option(
    "--plugin", "plugins", metavar="FILE.py", multiple=True, type=PATH, help="Load your own methods from this file."
)
def main(plugins: tuple[Path, ...]) -> None:
    """Work machine-learning problems step by step, in exact numbers.

    To begin: tracer explain centroid -o handout.pdf
    """
    for path in plugins:
        load_plugin(path)
