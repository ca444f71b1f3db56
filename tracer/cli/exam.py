"""`tracer exam`."""

import signal
from pathlib import Path

import click

from tracer.cli.common import PATH, encoding_option, header_option, jobs_option, templates_option
from tracer.cli.progress import progress_bar
from tracer.core.errors import InputError, counted, quoted, suggestion


@click.command()
@click.argument("file", metavar="EXAM.toml", type=PATH)
@click.option("--versions", type=int, metavar="N", help="How many versions. [default: one for each student, or 1]")
@click.option("--seed", metavar="S", help="The same seed gives the same versions. [default: 1]")
@click.option("-o", "--output", "folder", required=True, metavar="DIR", type=PATH, help="The folder to write.")
@click.option("--formats", help="Any of pdf, html, tex, md, moodle, canvas. [default: pdf,moodle,canvas]")
@click.option("--roster", metavar="FILE", type=PATH, help="A table or list of students, round whom the versions go.")
@encoding_option
@header_option
@jobs_option
@click.option("--force", is_flag=True, help="Replace a different exam that is in the folder.")
@templates_option
def exam(
    file: Path,
    versions: int | None,
    seed: str | None,
    folder: Path,
    formats: str | None,
    roster: Path | None,
    encoding: str | None,
    header: bool | None,
    jobs: int | None,
    force: bool,
    templates: Path | None,
) -> None:
    """Write versions of an exam, their keys, and quizzes. `tracer new exam` writes a file to start from.

    The exam file may hold `versions`, `seed`, `formats` and `roster`, which these flags override.
    Given an exam's manifest.json, it writes the same versions again.
    """
    from tracer.api.tracefile import read_json  # only this command pays for importing them
    from tracer.exam.making import Order, make_exam, write_exam
    from tracer.exam.schema.keys import FORMATS, MOST_VERSIONS, USUAL_FORMATS
    from tracer.exam.schema.manifest import manifest_of
    from tracer.exam.schema.roster import read_roster
    from tracer.exam.schema.spec import read_exam
    from tracer.problem.workers import cores

    chosen = [name.strip().lower() for name in formats.split(",")] if formats is not None else []
    if unknown := [name for name in chosen if name not in FORMATS]:
        raise InputError(f"{quoted(unknown[0])} is not a format. {suggestion(unknown[0], FORMATS)}", "--formats")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the draft is cleared away then too
    order = Order([], "", chosen or USUAL_FORMATS, templates, jobs or cores(), force)
    if file.suffix.lower() == ".json":
        for flag, given in (("--versions", versions), ("--seed", seed), ("--roster", roster)):
            if given is not None:
                raise InputError("a manifest's versions are settled. Leave this out, or name the exam file.", flag)
        drawn = manifest_of(read_json(file), file)
        with progress_bar(file.name) as advance:
            write_exam(drawn, order, folder, advance)
        click.echo(f"Wrote {counted(len(drawn.versions), 'version')} to {folder}")
        return

    described = read_exam(file)
    roster = roster or described.roster
    students = read_roster(roster, encoding, header) if roster else []
    count = (described.versions or len(students) or 1) if versions is None else versions
    if not 1 <= count <= MOST_VERSIONS:
        raise InputError(f"there can't be {count} versions. Use from 1 to {MOST_VERSIONS}.", "--versions")

    seed = described.seed if seed is None else seed
    order = order._replace(students=students, seed=seed, formats=chosen or described.formats, versions=count)
    with progress_bar(file.name) as advance:
        make_exam(described, order, folder, advance)
    shared = f" for {len(students)} students" if len(students) > count else ""
    click.echo(f"Wrote {counted(count, 'version')}{shared} to {folder}")
