"""The files that the desk opens and downloads. `tracer check` takes the same ones."""

import json
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath

from tracer.api.output import as_bytes
from tracer.core.errors import InputError, located
from tracer.exam.papers.documents import plain_title
from tracer.exam.papers.spreadsheets import class_rows, text_workbook
from tracer.exam.quizzes.archives import zipped
from tracer.exam.schema import manifest
from tracer.marking.classes.class_list import read_list
from tracer.marking.classes.class_table import MOST_STUDENTS
from tracer.marking.classes.course_gradebooks import SYSTEMS, course_gradebook
from tracer.marking.classes.feedback import feedback, feedback_writers
from tracer.marking.classes.file_marking import Advance
from tracer.marking.classes.notices import notices_of
from tracer.marking.classes.rulings import read_rulings
from tracer.marking.key import Key
from tracer.problem.cells import Spoilt
from tracer.problem.files import read_toml
from tracer.problem.keys import to_toml_file
from tracer.problem.reading import note
from tracer.problem.workers import cores
from tracer.render.page.grammar import sentence
from tracer.web.desk.class_work import RULES, THE_EXAM, ClassWork, SetPaper, row_at
from tracer.web.exams import MOST_PROCESSES
from tracer.web.fields import written
from tracer.web.problem_form import problem_of, table_of
from tracer.web.problems import Download, Reply, upload
from tracer.web.uploads import Upload, check_unpacked

PROBLEM, SHEET, RULINGS = "problem.toml", "class.xlsx", "rulings.toml"
_NO_EXAM = "this holds no exam to mark. Open the zip of its versions, or the manifest.json that is in that."


class Titled(ClassWork):
    title: str = ""


def opened(sent: Upload) -> Reply:
    """Gives the `paper` that was set, or some `work` on one, or both."""
    with located("upload"):
        if sent.ending == ".zip":
            return _unpacked(sent)
        if sent.ending == ".json":
            return _manifest(sent.content)
        if sent.ending != ".toml":
            return {"work": _sheet(sent)}
        with sent.as_file() as path:
            table = read_toml(path, sent.encoding)
        if table.keys() & {"questions", "draft"}:
            raise InputError(_NO_EXAM)
        if table.keys() <= {"rulings", "policy"} or "rulings" in table:
            return {"work": _rulings(sent)}
        return described(SetPaper(form=upload(sent)["form"]))


def described(paper: SetPaper) -> Reply:
    """What was set, with its title and an empty sheet for the class's answers."""
    if paper.manifest is None:
        problem = problem_of(paper.form)
        title, empty = problem.spec.title or problem.method.summary, [["student", *Key.of(problem).usually_asked()]]
    else:
        drawn = manifest.manifest_of(paper.manifest, THE_EXAM)
        title, empty = plain_title(drawn), list(filter(any, class_rows(drawn)))
    return {"paper": {"set": paper.model_dump(exclude_defaults=True), "title": title, "empty": empty}}


def _manifest(content: bytes) -> Reply:
    try:
        saved = json.loads(content)
    except (ValueError, RecursionError):
        raise InputError(_NO_EXAM) from None
    if not manifest.is_manifest(saved):
        raise InputError(_NO_EXAM)
    return described(SetPaper(manifest=saved))


def _unpacked(sent: Upload) -> Reply:
    """An exam's folder or, if it has rulings, work that was saved. No other member is unpacked."""
    with sent.as_archive() as archive:

        def member(name: str) -> Upload | None:
            found = [each for each in archive.infolist() if PurePosixPath(each.filename).name == name]
            if len(found) != 1:
                return None
            check_unpacked(found[0].file_size)
            with archive.open(found[0]) as file:
                return Upload(name, file.read(found[0].file_size))

        paper, rulings = member(manifest.NAME) or member(PROBLEM), member(RULINGS)
        sheet = rulings and member(SHEET)
    if not paper:
        raise InputError(_NO_EXAM)
    return opened(paper) | ({"work": {"rules": {}, **_sheet(sheet), **_rulings(rulings)}} if rulings and sheet else {})


def _sheet(sent: Upload) -> Reply:
    """Each line stays where its file has it."""
    with sent.as_file() as path:
        lines = read_list(path, sent.encoding)
    if not lines:
        raise InputError("the file is empty. Give it a line of headings, then a line for each student.")
    rows = {row_at(place): cells for place, cells in lines if place[-1].isdecimal()}
    if not 0 <= max(rows, default=-1) <= 2 * MOST_STUDENTS:
        raise InputError(f"there must be from 1 to {MOST_STUDENTS} students. Delete whatever lies below them.")
    for place, cells in lines:
        for cell in cells:
            if isinstance(cell, Spoilt):
                note(f"The sheet, line {row_at(place) + 1}: {cell.fault}")
    return {"cells": [[" ".join(cell.splitlines()) for cell in rows.get(row, ())] for row in range(max(rows) + 1)]}


def _rulings(sent: Upload) -> Reply:
    with sent.as_file() as path:
        try:
            table = read_rulings(path).model_dump(exclude_defaults=True)
        except InputError as error:
            raise InputError(str(error).removeprefix(f"{path}, ").removeprefix(f"{path}: ")) from None
    rules = {name.replace("_", "-"): text for name, text in written(table.get("policy", {}), RULES).items()}
    return {"rulings": table.get("rulings", []), **({"rules": rules} if rules else {})}


def _all_the_work(work: ClassWork) -> bytes:
    if work.manifest is None:
        paper = {PROBLEM: to_toml_file(table_of(work.form))}
    else:
        paper = {manifest.NAME: json.dumps(work.manifest, ensure_ascii=False)}
    return zipped({name: as_bytes(content) for name, content in paper.items()} | _own_files(work))


def _rulings_file(work: ClassWork) -> str:
    paper = PROBLEM if work.manifest is None else manifest.NAME
    command = f"tracer check {paper} {SHEET} --rulings {RULINGS} -o gradebook.csv"
    return f"# Mark the class with: {command}\n\n{work.decisions().to_toml()}"


def _own_files(work: ClassWork) -> dict[str, bytes]:
    return {name: as_bytes(_OF_THE_WORK[name](work)) for name in (SHEET, RULINGS)}


# These need no marking, so a sheet with a fault can be downloaded too.
_OF_THE_WORK: Mapping[str, Callable[[ClassWork], str | bytes]] = {
    SHEET: lambda work: text_workbook(work.cells or [[]]),
    RULINGS: _rulings_file,
    "marking.zip": _all_the_work,
}
_SYSTEMS = {f"{system}-grades.csv": system for system in SYSTEMS}
QUICKLY_MARKED = ("gradebook.csv", "results.pdf", *_SYSTEMS)  # everyone's feedback would hold up the desk's own marking
DOWNLOADS = (*_OF_THE_WORK, *QUICKLY_MARKED, "feedback.zip", "feedback.pdf", "feedback.html")


def download(name: str, work: Titled, advance: Advance) -> Download:
    if name in _OF_THE_WORK:
        return Download(name, as_bytes(_OF_THE_WORK[name](work)))
    papers = work.marked(advance).papers
    for notice in notices_of(papers):
        if not notice.student:  # the others stand in the gradebook
            note(sentence(notice.text))
    if name in _SYSTEMS:
        return Download(name, as_bytes(course_gradebook(papers, _SYSTEMS[name], work.title)))
    if name == "results.pdf":
        return Download(name, feedback(papers, is_class=True, each=False).pdf())
    writers = feedback_writers(papers, is_class=True, advance=advance, jobs=cores(MOST_PROCESSES))
    return Download(name, as_bytes(writers[PurePosixPath(name).suffix]()))
