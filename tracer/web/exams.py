"""What the page can ask for about an exam: its file, a preview, and its versions as a zip."""

import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tracer.core.errors import InputError, located
from tracer.core.resources import TEMPLATES
from tracer.exam.making import Advance, Order, make_exam
from tracer.exam.papers import documents
from tracer.exam.papers.proofreading import proofread
from tracer.exam.papers.writers import Style
from tracer.exam.schema.asking import usual_ids, with_options
from tracer.exam.schema.one_table import on_table_of
from tracer.exam.schema.parts import grouped
from tracer.exam.schema.roster import Student, read_roster
from tracer.exam.schema.spec import Exam, exam_of
from tracer.exam.versions.drawn_question import questions_of
from tracer.exam.versions.planning import plan
from tracer.marking.key import Key
from tracer.problem import Problem, work
from tracer.problem.files import read_toml
from tracer.problem.keys import to_toml_file
from tracer.problem.reading import note
from tracer.problem.workers import cores
from tracer.web import drafts
from tracer.web.exam_form import FIELDS, chosen_formats, exam_table, form_of_exam
from tracer.web.fields import Form, read, within
from tracer.web.problem_form import problem_of, rowless_table_of
from tracer.web.problems import Download, Reply
from tracer.web.roster_box import as_lines, students_in
from tracer.web.uploads import Upload

MOST_VERSIONS = 300
MOST_OFFERED = 400  # values that a part can be set to ask
MOST_PROCESSES = 4


def starter() -> Reply:
    return {"form": form_of_exam(read_toml(TEMPLATES / "exam" / "starter.toml", "utf-8"))}


def opened(sent: Upload) -> Reply:
    with located("upload"), sent.as_file() as path:
        table = read_toml(path, sent.encoding) if sent.ending == ".toml" else {}
        if drafts.KEY in table:
            return {"form": drafts.form_of_draft(table)}
        if "questions" not in table:
            raise InputError("this isn't an exam file. Open one whose name ends in .toml.")
        return {"form": form_of_exam(table)}


def saved(form: Form) -> Download:
    """The students stay out of the file, which may be passed on. The versions that they came to are in it."""
    form = dict(form)
    if listed := form.pop("roster", "").strip():
        note("The file doesn't hold the students. List them again when you open it.")
        with suppress(InputError):
            form["versions"] = form.get("versions", "").strip() or str(len(students_in(listed)))
    try:
        table = exam_table(form)
        exam_of(table)
    except InputError:
        note("The exam has gaps, so it is saved as a draft, which only this page opens.")
        return Download("exam-draft.toml", drafts.draft_file(form).encode(errors="replace"))
    return Download("exam.toml", to_toml_file(table).encode(errors="replace"))


def gaps(form: Form) -> Reply:
    return {"gaps": drafts.gaps(form, _checked)}


def _checked(form: Form) -> Exam:
    exam = exam_of(exam_table(form))
    proofread(exam, None)
    return exam


def values(problem: Form, changes: str) -> Reply:
    """What a part may ask: each value's id and meaning, and the usual ones in groups that would each make a part."""
    changed = with_options(_whole(problem), read({"set": changes}, FIELDS["part"]).get("set", {}))
    key = Key(changed, work(changed))
    usual = usual_ids(key)
    offered = list(dict.fromkeys([*usual, *sorted(key.run, key=lambda id: id.count("."))]))[:MOST_OFFERED]
    return {"values": [(id, key.meaning(id)) for id in offered], "usual": grouped(usual, len(usual))}


def _whole(problem: Form) -> Problem:
    """One that takes another's table comes with that, as its `lender`."""
    lender = within(problem, "lender")
    return on_table_of(_whole(lender), rowless_table_of(problem)) if lender else problem_of(problem)


def preview(form: Form, sheet: str, version: int) -> Reply:
    """Version 0 has the problems' own numbers. It needs no drawing, and is nobody's paper."""
    exam = _checked(form)
    if not version:
        exam = replace(exam, questions=tuple(replace(question, vary=None) for question in exam.questions))
    students = students_in(form.get("roster", ""))
    drawn = plan(exam, students[:version] or [Student()], exam.seed, map, lambda _: None, versions=version or 1)
    shown = drawn.versions[-1]
    style = Style(drawn, has_versions=version > 0 and max(exam.versions or len(students), version) > 1)
    html = documents.of_version(shown, questions_of(shown, drawn), style, drawn.candidates_of(shown)[:1])[sheet].html()
    return {"html": html, "points": [asked.points for asked in drawn.questions], "students": len(students)}


def roster(sent: Upload) -> Reply:
    with located("roster"), sent.as_file() as path:
        students = read_roster(path, sent.encoding)
    return {"roster": as_lines(students)}


def versions(form: Form, advance: Advance) -> Download:
    exam, students = exam_of(exam_table(form)), students_in(form.get("roster", ""))
    count = exam.versions or len(students) or 1
    if count > MOST_VERSIONS:
        raise InputError(f"the page makes up to {MOST_VERSIONS} versions. Fewer will go round the class.", "versions")
    if not chosen_formats(form):
        raise InputError("no format is chosen. Tick one or more.", "formats")
    is_long = "pdf" in exam.formats and max(count, len(students)) > 4  # or else starting processes takes longer
    jobs = cores(MOST_PROCESSES) if is_long else 1
    order = Order(students or [Student()], exam.seed, exam.formats, jobs=jobs, versions=count)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "exam")
        make_exam(exam, order, folder, advance)
        return Download("exam.zip", Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes())
