"""`tracer worksheet` and `tracer check`."""

from pathlib import Path

import click

from tracer.api import output
from tracer.api.classes import check_system, mark_and_rule
from tracer.api.opening import open_problem
from tracer.cli.common import (
    PATH,
    encoding_option,
    force_option,
    jobs_option,
    outputs_option,
    report,
    templates_option,
    terminal_width,
)
from tracer.cli.progress import progress_bar
from tracer.core.errors import located
from tracer.marking.classes.answer_files import is_class
from tracer.marking.classes.course_gradebooks import SYSTEMS
from tracer.marking.classes.feedback import feedback, feedback_writers
from tracer.marking.working.checking import check_page
from tracer.marking.working.feedback import CheckedPage
from tracer.marking.working.landmarks import Landmarks
from tracer.marking.worksheet import answers_file, worksheet_writers
from tracer.problem.files import read_text
from tracer.problem.reading import note
from tracer.problem.workers import cores

FOUND_WRONG = 1


@click.command()
@click.argument("problem", type=PATH)
@outputs_option("A .pdf, .html, .tex or .md with blanks, or a .txt to fill in. [default: print the .txt]")
@force_option
@encoding_option
@templates_option
def worksheet(
    problem: Path, outputs: tuple[Path, ...], force: bool, encoding: str | None, templates: Path | None
) -> None:
    """Write a problem as a question, without its answers."""
    worked = open_problem(problem)
    if outputs:
        output.save(worksheet_writers(worked, templates), outputs, force=force)
        report(outputs)
    else:
        click.echo(answers_file(worked, templates), nl=False)


@click.command()
@click.argument("problem", type=PATH, required=False)
@click.argument("answers", type=PATH, required=False)
@click.option("--working", type=PATH, metavar="FILE", help="Check a page of working as it is written, not answers.")
@outputs_option("Feedback (.html, .pdf, .tex, .md), or verdicts and grades (.json, .csv).")
@click.option("--rulings", type=PATH, metavar="FILE.toml", help="Your decisions, which overrule the marker's.")
@click.option("--for", "system", type=click.Choice(SYSTEMS), help="Write the .csv as this course system imports it.")
@click.option("--hint", is_flag=True, help="Show where a slip is, but not the right answer.")
@click.option("--digits", type=int, metavar="N", help="The fewest significant digits of a rounded answer. [default: 2]")
@click.option("--exact", is_flag=True, help="Accept no rounded answer where there is an exact one.")
@click.option("--strict-rounding", is_flag=True, help="Accept no decimal that is cut off, or short of --digits.")
@click.option(
    "--follow-through", type=float, metavar="SHARE", help="The marks for sound work after a slip. [default: 1]"
)
@jobs_option
@force_option
@encoding_option
@templates_option
def check(
    problem: Path | None,
    answers: Path | None,
    working: Path | None,
    outputs: tuple[Path, ...],
    rulings: Path | None,
    system: str | None,
    hint: bool,
    jobs: int | None,
    force: bool,
    encoding: str | None,
    templates: Path | None,
    **strictness: float | None,
) -> None:
    """Mark hand calculations: find the first slip, name it, and follow through.

    ANSWERS is a text file of `id = value` lines, or a class's CSV or xlsx with a `student` column and a column for each
    id. For an exam, PROBLEM is its manifest.json. The exit status is 1 if an answer is wrong or unreadable.

    With --working there is no ANSWERS, and PROBLEM may be left out. Each line gets a verdict, and there are no marks.
    """
    if working:
        if (
            answers
            or rulings
            or system
            or any(value is not None and value is not False for value in strictness.values())
        ):
            raise click.UsageError("--working gives no marks. Leave out ANSWERS, and the options about marks.")
        _check_working(problem, working, outputs, hint, force, encoding, templates)
        return
    if not (problem and answers):
        raise click.UsageError("Name a PROBLEM and a file of ANSWERS, or a page of working after --working.")
    whole_class = is_class(answers)
    output.check_paths(outputs, feedback_writers([], whole_class), inputs=[problem, answers])
    check_system(system, outputs, whole_class)
    with progress_bar(answers.name) as advance:
        marked = mark_and_rule(problem, answers, rulings, advance, encoding, jobs or cores(), **strictness)
    with progress_bar("Writing") as advance:
        output.save(marked.writers(hint, templates, system, advance, jobs or cores()), outputs, force=force)
        said = "" if outputs else feedback(marked.papers, whole_class, hint, templates, False).text(terminal_width())
    click.echo(said, nl=False)
    for notice in marked.notices if outputs or whole_class or rulings else ():
        note(str(notice))
    report(outputs)
    if any(paper.has_errors for paper in marked.papers):
        click.get_current_context().exit(FOUND_WRONG)


def _check_working(
    problem: Path | None,
    working: Path,
    outputs: tuple[Path, ...],
    hint: bool,
    force: bool,
    encoding: str | None,
    templates: Path | None,
) -> None:
    output.check_paths(outputs, CheckedPage([]).writers(), inputs=[working])
    given = open_problem(problem, with_pictures=False).problem if problem else None
    with located(str(working)):
        lines = check_page(read_text(working, encoding=encoding), Landmarks(given) if given else None)
    page = CheckedPage(lines, given, hint)
    output.save(page.writers(templates), outputs, force=force)
    if not outputs:
        click.echo(page.document(templates).text(terminal_width()), nl=False)
    report(outputs)
    if page.first_wrong:
        click.get_current_context().exit(FOUND_WRONG)
