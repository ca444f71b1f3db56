"""Makes an exam: draws its versions, then writes each, on as many cores as there are."""

import gc
import shutil
import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import Any, NamedTuple

from tracer.core.checksums import sealed
from tracer.core.errors import InputWarning, located, said_already
from tracer.exam.folder import drafting
from tracer.exam.papers import documents, spreadsheets
from tracer.exam.papers.proofreading import proofread
from tracer.exam.papers.writers import Style
from tracer.exam.quizzes import canvas, moodle
from tracer.exam.schema import manifest
from tracer.exam.schema.keys import FORMATS
from tracer.exam.schema.manifest import Candidate, Manifest, Version
from tracer.exam.schema.roster import Student
from tracer.exam.schema.spec import Exam
from tracer.exam.versions.drawn_question import questions_of
from tracer.exam.versions.planning import Outcomes, plan
from tracer.problem.keys import to_toml_file
from tracer.problem.workers import workers

__all__ = ["FORMATS", "QUIZZES", "Advance", "Order", "make_exam", "write_exam"]

QUIZZES: dict[str, tuple[str, Any]] = {"moodle": ("moodle.xml", moodle), "canvas": ("canvas.zip", canvas)}
_NAMED = "named"  # in a draft, the papers of students who share a version, until they are joined

Advance = Callable[[int, int], object]


class Order(NamedTuple):
    students: Sequence[Student]  # one with no name gets a spare paper
    seed: str
    formats: Collection[str]
    templates: Path | None = None
    jobs: int = 1
    force: bool = False
    versions: int | None = None  # which go round the students; one each if None


class _Written(NamedTuple):
    answers: list[object]
    quizzes: Mapping[str, list[Any]]
    warnings: list[str]  # a worker's own would reach nobody


def make_exam(exam: Exam, order: Order, folder: Path, advance: Advance = lambda *_: None) -> None:
    total = order.versions or len(order.students)
    with located(exam.source):
        proofread(exam, order.templates)
    known: list[Outcomes] = []
    with workers(min(order.jobs, total)) as each:
        drawn = plan(exam, order.students, order.seed, each, lambda n: advance(n, 3 * total), known.append, total)
    write_exam(drawn, order, folder, lambda done, _: advance(total + 2 * done, 3 * total), known)


def write_exam(
    drawn: Manifest, order: Order, folder: Path, advance: Advance = lambda *_: None, known: Sequence[Outcomes] = ()
) -> None:
    """Writes the manifest's versions, whatever the order's students and seed."""
    header = drawn.model_copy(update={"versions": [], "roster": []})
    style = Style(header, order.templates, has_versions=len(drawn.versions) > 1)
    written: list[_Written] = []
    with drafting(folder, drawn, order.force) as draft:
        # The workers must have stopped writing before a failed draft is cleared away.
        with workers(min(order.jobs, len(drawn.versions))) as each:
            write = partial(_write_version, header, style, order._replace(students=()), draft)
            results = each(write, drawn.versions, map(drawn.candidates_of, drawn.versions), known or repeat(()))
            (draft / "class.xlsx").write_bytes(spreadsheets.class_sheet(drawn))  # while they work
            for result in results:
                written.append(result)
                advance(len(written), len(drawn.versions))
        _write_whole(drawn, order, draft, written)
    for message in dict.fromkeys(message for result in written for message in result.warnings):
        warnings.warn(message, InputWarning, stacklevel=1)


def _write_version(
    drawn: Manifest,
    style: Style,
    order: Order,
    draft: Path,
    version: Version,
    candidates: Sequence[Candidate],
    known: Outcomes,
) -> _Written:
    folder = draft / f"v{version.version:03}"
    folder.mkdir()
    questions = questions_of(version, drawn, known)
    with said_already():
        for question in filter(lambda question: question.table, questions):
            _write_sealed(folder / f"q{question.number}.toml", to_toml_file(question.table))
            for options in ({}, *(part.set for part in question.parts.values())):
                question.key(options)

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", InputWarning)
        for name, document in documents.of_version(version, questions, style, candidates).items():
            for ending, write in document.writers().items():
                if ending[1:] in order.formats:
                    with located(f"{folder.name}/{name}{ending}"):
                        _write_sealed((folder / name).with_suffix(ending), write())
        if "pdf" in order.formats and candidates[1:]:
            for place, candidate in enumerate(candidates):
                path = _named_paper(draft, version.version, place)
                path.parent.mkdir(parents=True)
                path.write_bytes(documents.of_version(version, questions, style, [candidate])["paper"].pdf())
        quizzes = {
            kind: [module.question(question, version.version, style) for question in questions]
            for kind, (_, module) in QUIZZES.items()
            if kind in order.formats
        }
    gc.collect(1)  # templates leave cycles, which are quickest to free while they are fresh
    said = [str(warning.message) for warning in caught if warning.category is InputWarning]
    return _Written([cell for question in questions for cell in spreadsheets.answers_of(question)], quizzes, said)


def _write_whole(drawn: Manifest, order: Order, draft: Path, written: Sequence[_Written]) -> None:
    (draft / "answers.csv").write_bytes(spreadsheets.answers_table(drawn, [result.answers for result in written]))
    for kind, (name, module) in QUIZZES.items():
        if kind in order.formats:
            by_question = list(zip(*(result.quizzes[kind] for result in written)))
            _write_sealed(draft / name, module.quiz(documents.plain_title(drawn), by_question))
    if "pdf" in order.formats:
        from tracer.render.output.pdf.joining import join  # only PDFs pay for importing pypdf

        join(_handed_out(drawn, draft), documents.plain_title(drawn), draft / "papers.pdf")
        shutil.rmtree(draft / _NAMED, ignore_errors=True)
    (draft / manifest.NAME).write_text(drawn.to_json(), encoding="utf-8")


def _write_sealed(path: Path, content: str | bytes) -> None:
    path.write_bytes(sealed(content.encode() if isinstance(content, str) else content, path.suffix))


def _handed_out(drawn: Manifest, draft: Path) -> Iterator[Path]:
    """Everybody's paper, in the order of the roster."""
    places: Counter[int] = Counter()
    for version in (candidate.version for candidate in drawn.candidates):
        named = _named_paper(draft, version, places[version])
        places[version] += 1
        yield named if named.exists() else draft / f"v{version:03}" / "paper.pdf"


def _named_paper(draft: Path, version: int, place: int) -> Path:
    return draft / _NAMED / f"v{version:03}, copy {place + 1}" / "paper.pdf"
