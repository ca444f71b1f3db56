"""`tracer exam`."""

import os
import signal
from pathlib import Path

import click

from tracer.cli.common import PATH, encoding_option, header_option, templates_option
from tracer.cli.progress import progress_bar
from tracer.core.errors import InputError, counted, quoted, suggestion


@click.command()
@click.argument("file", metavar="EXAM.toml", type=PATH)
@click.option("--versions", type=int, metavar="N", help="How many versions. [default: one for each student, or 1]")
@click.option("--seed", metavar="S", help="The same seed gives the same versions. [default: 1]")
@click.option("-o", "--output", "folder", required=True, metavar="DIR", type=PATH, help="The folder to write.")
@click.option(
    "--formats", default="pdf,moodle,canvas", show_default=True, help="Any of pdf, html, tex, md, moodle, canvas."
)
@click.option("--roster", metavar="FILE", type=PATH, help="A table or list of students, who each get a version.")
@encoding_option
@header_option
@click.option(
    "--jobs", type=click.IntRange(1, 60), metavar="N", help="How many processes. [default: one for each core]"
)
@click.option("--force", is_flag=True, help="Replace a different exam that is in the folder.")
@templates_option
def exam(
    file: Path,
    versions: int | None,
    seed: str | None,
    folder: Path,
    formats: str,
    roster: Path | None,
    encoding: str | None,
    header: bool | None,
    jobs: int | None,
    force: bool,
    templates: Path | None,
) -> None:
    """Write versions of an exam, their keys, and quizzes. `tracer new exam` writes a file to start from.

    Given an exam's manifest.json, it writes the same versions again.
    """
    from tracer.api.tracefile import read_json  # only this command pays for importing them
    from tracer.exam.making import FORMATS, Order, make_exam, write_exam
    from tracer.exam.schema.manifest import manifest_of
    from tracer.exam.schema.roster import MOST_VERSIONS, Student, read_roster
    from tracer.exam.schema.spec import read_exam

    chosen = [name.strip().lower() for name in formats.split(",")]
    if unknown := [name for name in chosen if name not in FORMATS]:
        raise InputError(f"{quoted(unknown[0])} is not a format. {suggestion(unknown[0], FORMATS)}", "--formats")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the draft is cleared away then too
    order = Order([], "1" if seed is None else seed, chosen, templates, jobs or _cores(), force)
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
    fewest = max(len(students), 1)
    count = fewest if versions is None else versions
    if not fewest <= count <= MOST_VERSIONS:
        raise InputError(f"{count} is out of range. Use from {fewest} to {MOST_VERSIONS}.", "--versions")

    order = order._replace(students=[*students, *[Student()] * (count - len(students))])
    with progress_bar(file.name) as advance:
        make_exam(described, order, folder, advance)
    click.echo(f"Wrote {counted(count, 'version')} to {folder}")


def _cores() -> int:
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 60)
