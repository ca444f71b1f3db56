"""What the page can ask for about an exam: its file, a preview, and its versions as a zip."""

import os
import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tracer.core.errors import InputError, counted, located
from tracer.core.resources import TEMPLATES
from tracer.exam.making import FORMATS, Advance, Order, make_exam
from tracer.exam.papers import documents
from tracer.exam.papers.proofreading import proofread
from tracer.exam.papers.writers import Style
from tracer.exam.schema.asking import usual_ids, with_options
from tracer.exam.schema.parts import grouped
from tracer.exam.schema.roster import Student, read_roster
from tracer.exam.schema.spec import exam_of
from tracer.exam.versions.drawn_question import questions_of
from tracer.exam.versions.planning import plan
from tracer.marking.key import Key
from tracer.problem import work
from tracer.problem.files import read_toml
from tracer.web.exam_form import FIELDS, exam_file, exam_table, form_of_exam
from tracer.web.fields import Form, read
from tracer.web.problem_form import problem_of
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
        if sent.ending != ".toml" or "questions" not in (table := read_toml(path, sent.encoding)):
            raise InputError("this isn't an exam file. Open one whose name ends in .toml.")
        return {"form": form_of_exam(table)}


def saved(form: Form) -> Download:
    return Download("exam.toml", exam_file(exam_table(form)).encode(errors="replace"))


def values(problem: Form, changes: str) -> Reply:
    """What a part may ask: each value's id and meaning, and the usual ones in groups that would each make a part."""
    changed = with_options(problem_of(problem), read({"set": changes}, FIELDS["part"]).get("set", {}))
    key = Key(changed, work(changed))
    usual = usual_ids(key)
    offered = list(dict.fromkeys([*usual, *sorted(key.run, key=lambda id: id.count("."))]))[:MOST_OFFERED]
    return {"values": [(id, key.meaning(id).replace("`", "")) for id in offered], "usual": grouped(usual, len(usual))}


def preview(form: Form, sheet: str, version: int) -> Reply:
    """Version 0 has the problems' own numbers, and needs no drawing."""
    exam = exam_of(exam_table(form))
    proofread(exam, None)
    if not version:
        exam = replace(exam, questions=tuple(replace(question, vary=None) for question in exam.questions))
    students = students_in(form.get("roster", ""))
    drawn = plan(exam, [*students, *[Student()] * version][:version] or [Student()], _seed(form), map, lambda _: None)
    shown = drawn.versions[-1]
    questions = questions_of(shown, drawn)
    html = documents.of_version(shown, questions, Style(drawn))[sheet].html()
    return {"html": html, "points": [asked.points for asked in drawn.questions], "students": len(students)}


def roster(sent: Upload) -> Reply:
    with located("roster"), sent.as_file() as path:
        students = read_roster(path, sent.encoding)
    return {"roster": as_lines(students)}


def versions(form: Form, advance: Advance) -> Download:
    exam, students = exam_of(exam_table(form)), students_in(form.get("roster", ""))
    if len(students) > MOST_VERSIONS:
        raise InputError(f"the page makes up to {MOST_VERSIONS} versions. Split the class in two.", "roster")
    fewest, typed = max(len(students), 1), form.get("versions", "").strip()
    if typed and not (typed.isdecimal() and fewest <= int(typed[:9]) <= MOST_VERSIONS):
        fact = f"there are {counted(fewest, 'student')}, who each get their own. " if students[1:] else ""
        sharing = " To share fewer versions, list no students." if students[1:] else ""
        raise InputError(f"{fact}Use a whole number from {fewest} to {MOST_VERSIONS}.{sharing}", "versions")
    students += [Student()] * (int(typed or fewest) - len(students))
    formats = [name for name in FORMATS if form.get(f"formats.{name}") == "true"]
    if not formats:
        raise InputError("no format is chosen. Tick one or more.", "formats")
    is_long = "pdf" in formats and len(students) > 4  # or else starting processes takes longer
    order = Order(students, _seed(form), formats, jobs=min(os.cpu_count() or 1, MOST_PROCESSES) if is_long else 1)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "exam")
        make_exam(exam, order, folder, advance)
        return Download("exam.zip", Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes())


def _seed(form: Form) -> str:
    return form.get("seed", "").strip() or "1"
