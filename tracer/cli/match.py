"""`tracer match`."""

from pathlib import Path

import click

from tracer.api import output
from tracer.api.opening import open_problem
from tracer.cli.common import (
    PATH,
    encoding_option,
    force_option,
    outputs_option,
    report,
    templates_option,
    terminal_width,
)
from tracer.core.errors import located
from tracer.marking.classes.answer_files import read_answers
from tracer.marking.conventions import report as reports
from tracer.marking.conventions.search import match_conventions, resolver
from tracer.marking.key import Key

NOTHING_FITS = 1
OTHER_WORK = 1.3  # seconds of processor time, to start and to write


@click.command()
@click.argument("problem", type=PATH)
@click.argument("printed", type=PATH)
@outputs_option("The findings (.html, .pdf, .tex, .md, .json), or the problem with the book's settings (.toml).")
@force_option
@encoding_option
@templates_option
def match(
    problem: Path, printed: Path, outputs: tuple[Path, ...], force: bool, encoding: str | None, templates: Path | None
) -> None:
    """Find out why a book gets other numbers, by trying the method's conventions.

    PRINTED is a text file of the book's figures, as `id = value` lines. The exit status is 1 if nothing fits.
    """
    worked = open_problem(problem)
    key = Key(worked.problem, worked.record)
    output.check_paths(outputs, reports.ENDINGS, inputs=[printed])
    figures = read_answers(printed, resolver(key), encoding).typed
    with located(str(printed)):
        found = match_conventions(key, figures, other_work=OTHER_WORK)
    click.echo(reports.document(found, templates).text(terminal_width()), nl=False)
    output.save(reports.writers(found, templates), outputs, force=force)
    report(outputs)
    if not found.best.fits:
        click.get_current_context().exit(NOTHING_FITS)
