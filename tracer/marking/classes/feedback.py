"""Marked papers as documents: each student's feedback and, for a class, how the exam went."""

import gc
import re
import shutil
from collections import ChainMap
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache, partial
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO
from zipfile import ZipFile

from markupsafe import Markup

from tracer.core.overwriting import FEEDBACK_ARCHIVE
from tracer.marking.classes import reports
from tracer.marking.classes.class_view import ClassView
from tracer.marking.classes.file_marking import Advance
from tracer.marking.classes.paper_view import MarkedQuestion, as_written
from tracer.marking.classes.papers import Paper
from tracer.marking.key import Key
from tracer.problem.spec import Display
from tracer.problem.workers import shared_out
from tracer.render.output.document import Chapter, Document, Writers
from tracer.render.page.environment import environment
from tracer.render.page.placeholders import no_problem
from tracer.render.page.teacher_text import Writer
from tracer.render.page.walkthrough import Walkthrough, Worked, bare_context

LONGEST_NAME = 60  # of a student's file


def feedback(
    papers: Sequence[Paper], is_class: bool, hint: bool = False, templates: Path | None = None, each: bool = True
) -> Document:
    """With `hint`, it says where a slip is, but not what is right. Without `each`, a class gets its own page only."""
    jinja, papers = environment(templates), _hinted(papers) if hint else papers
    keys = {prefix: key for paper in papers for prefix, key in _keys(paper).items()}
    look = next((key.problem.spec.display for key in keys.values()), Display.model_validate({}))

    @cache
    def writer(medium: str) -> Writer:
        return Writer(bare_context(look, medium, templates, {})["pen"], no_problem)

    def chapter(anchor: str, paper: Paper, medium: str) -> Chapter:
        questions = [
            MarkedQuestion(key, [line for line in paper.lines if line.question.prefix == prefix], medium, templates)
            for prefix, key in _keys(paper).items()
        ]
        page, say = jinja.get_template("marking/paper.html.jinja"), partial(as_written, writer(medium))
        facts = {"paper": paper, "exam": paper.exam, "questions": questions, "hint": hint}
        body = page.render(facts, anchor=anchor, say=say, did=reports.Wording(templates).of)
        return Chapter(anchor, Markup(body))

    def overview(medium: str) -> Chapter:
        pages = (Walkthrough(Worked(k.problem, k.record), medium, templates, is_marking=True) for k in keys.values())
        words = ChainMap(*(page.context["mistake_words"] for page in pages))
        context = {**bare_context(look, medium, templates, {}), "next_figure": count(1).__next__}
        page = jinja.get_template("marking/class.html.jinja")
        return Chapter("class", Markup(page.render(context, run=ClassView(papers), mistake_words=words)))

    def chapters(medium: str) -> list[Chapter]:
        shown = papers if not is_class else _present(papers) if each else ()
        students = [chapter(f"student-{number}", paper, medium) for number, paper in enumerate(shown, start=1)]
        return [overview(medium), *students] if is_class else students

    return Document(chapters, look, templates=templates, contents=False)


def _hinted(papers: Sequence[Paper]) -> list[Paper]:
    return [replace(paper, lines=[line.hinted() for line in paper.lines]) for paper in papers]


def _present(papers: Sequence[Paper]) -> list[Paper]:
    return [paper for paper in papers if not paper.is_absent]


def _keys(paper: Paper) -> dict[str, Key]:
    """By prefix."""
    return {line.question.prefix: line.question.key for line in paper.lines if line.question.key}


def feedback_writers(
    papers: Sequence[Paper],
    is_class: bool,
    hint: bool = False,
    templates: Path | None = None,
    advance: Advance = lambda *_: None,
    jobs: int = 1,
) -> Writers:
    reported = _hinted(papers) if hint else papers
    own_pdfs = partial(_own_pdfs, _present(papers), hint, templates, advance, jobs)
    writers: Writers = {
        **feedback(papers, is_class, hint, templates).writers(),
        ".json": lambda: reports.to_json(reported, is_class),
        ".csv": lambda: reports.to_csv(reported, is_class, templates),
    }
    if not is_class:
        return writers
    front = feedback(papers, is_class, templates=templates, each=False)
    return {**writers, ".pdf": lambda: _joined(front.pdf(), own_pdfs()), ".zip": lambda: _zipped(own_pdfs())}


def _own_pdfs(
    papers: Sequence[Paper], hint: bool, templates: Path | None, advance: Advance, jobs: int
) -> Iterator[tuple[str, bytes]]:
    """Each student's, with a name that no other has, even where capitals don't count."""
    taken: set[str] = set()
    pdfs = shared_out(partial(_own_pdf, hint, templates), papers, jobs)
    for done, (pdf, paper) in enumerate(zip(pdfs, papers), start=1):
        stem = " ".join(re.findall(r"\w[\w.@'-]*", f"{paper.student_id} {paper.student}"))[:LONGEST_NAME]
        stem = stem.rstrip(". ") or "student"
        names = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        yield name, pdf
        advance(done, len(papers))


def _own_pdf(hint: bool, templates: Path | None, paper: Paper) -> bytes:
    pdf = feedback([paper], False, hint, templates).pdf()
    gc.collect(1)  # a page's boxes form cycles, which would add 3 MB a student until the next full collection
    return pdf


def _zipped(pdfs: Iterator[tuple[str, bytes]]) -> IO[bytes]:
    with _temporary_file() as packed, ZipFile(packed, "x") as archive:
        archive.comment = FEEDBACK_ARCHIVE
        for name, pdf in pdfs:
            archive.writestr(f"{name}.pdf", pdf)
    return packed


def _joined(front: bytes, pdfs: Iterator[tuple[str, bytes]]) -> IO[bytes]:
    """Each starts a new sheet, so that printing on both sides shows no student another's marks."""
    from tracer.render.output.pdf.joining import join  # only PDFs pay for importing pypdf

    def saved(folder: str) -> Iterator[Path]:
        for number, (name, pdf) in enumerate(chain([("The class", front)], pdfs)):
            path = Path(folder, str(number), name, "feedback.pdf")  # the folder names its bookmark
            path.parent.mkdir(parents=True)
            path.write_bytes(pdf)
            yield path

    with TemporaryDirectory() as folder, _temporary_file() as whole:
        join(saved(folder), "Feedback", joined := Path(folder, "joined.pdf"))
        with joined.open("rb") as file:
            shutil.copyfileobj(file, whole)
    return whole


@contextmanager
def _temporary_file() -> Iterator[IO[bytes]]:
    """It stays open, unless writing it fails."""
    with ExitStack() as closing:
        yield closing.enter_context(TemporaryFile())
        closing.pop_all()
