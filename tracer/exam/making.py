"""Makes an exam: draws its versions, then writes each, on as many cores as there are."""

import io
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from tracer.authoring.values import Kind
from tracer.core.arrays import Quantity
from tracer.core.errors import InputError, InputWarning, counted
from tracer.core.numbers import is_algebraic
from tracer.core.parser import is_number
from tracer.exam import canvas, documents, manifest, moodle
from tracer.exam.drawing import Drawn, draw
from tracer.exam.folder import drafting
from tracer.exam.item import Item
from tracer.exam.manifest import Manifest, Version
from tracer.exam.roster import Student
from tracer.exam.spec import Exam, Question
from tracer.exam.workers import Mapper, workers
from tracer.marking.answers import spelled
from tracer.marking.reports import as_text, spreadsheet
from tracer.problem import Problem
from tracer.problem.keys import to_toml_file

QUIZZES: dict[str, tuple[str, Any]] = {"moodle": ("moodle.xml", moodle), "canvas": ("canvas.zip", canvas)}
FORMATS = ("pdf", "html", "tex", "md", *QUIZZES)
MOST_REDRAWS = 200


class Order(NamedTuple):
    students: Sequence[Student]  # one for each version; a name may be empty
    seed: str
    formats: Collection[str]
    templates: Path | None = None
    jobs: int = 1
    force: bool = False


class _Written(NamedTuple):
    answers: list[object]
    quizzes: Mapping[str, list[Any]]


def make_exam(exam: Exam, order: Order, folder: Path, advance: Callable[[int, int], object] = lambda *_: None) -> None:
    total = len(order.students)
    jobs = min(order.jobs, total)
    with workers(jobs) as each:
        plan = _plan(exam, order, each, lambda done: advance(done, 3 * total))
    header = plan.model_copy(update={"versions": []})
    written = []
    with drafting(folder, plan, order.force) as draft:
        with workers(jobs) as each:  # they must have stopped writing before a failed draft is cleared away
            for result in each(partial(_write_version, header, order._replace(students=()), draft), plan.versions):
                written.append(result)
                advance(total + 2 * len(written), 3 * total)
        _write_whole(plan, order, draft, written)


def _plan(exam: Exam, order: Order, each: Mapper, advance: Callable[[int], object]) -> Manifest:
    """Versions are drawn independently. One that repeats an earlier one's answers is drawn again, in order."""
    draw_version = partial(_draw_version, exam.questions, order.seed)
    numbers = range(1, len(order.students) + 1)
    seen: list[set[object]] = [set() for _ in exam.questions]
    versions = []
    first = draw_version(1)
    for number, student, drawn in zip(numbers, order.students, chain([first], each(draw_version, numbers[1:]))):
        tables = [
            _unlike(earlier, found, question, f"{order.seed}/{count}/{number}").table
            for count, (question, found, earlier) in enumerate(zip(exam.questions, drawn, seen), start=1)
        ]
        versions.append(Version(version=number, student=student.name, student_id=student.id, problems=tables))
        advance(number)
    asked = [manifest.Asked(points=question.points, marks=dict(question.marks)) for question in exam.questions]
    details = {"title": exam.title, "instructions": exam.instructions, "seed": order.seed}
    return Manifest(format=manifest.FORMAT, questions=asked, versions=versions, **details)


def _draw_version(questions: Sequence[Question], seed: str, number: int) -> list[Drawn]:
    return [
        draw(question, f"{seed}/{count}/{number}", number == 1) for count, question in enumerate(questions, start=1)
    ]


def _unlike(earlier: set[object], drawn: Drawn, question: Question, seed: str) -> Drawn:
    for redraw in range(min(20 + 10 * len(earlier), MOST_REDRAWS)):
        if question.vary is None or drawn.answers not in earlier:
            earlier.add(drawn.answers)
            return drawn
        drawn = draw(question, f"{seed}/{redraw}")
    if question.only_picks:  # every combination has had its turn
        message = (
            f"{question.place[-1].capitalize()} has only {counted(len(earlier), 'different version')}, so they repeat."
        )
        warnings.warn(f"{message} For more, list more values in `vary`.", InputWarning, stacklevel=1)
        earlier.clear()
        earlier.add(drawn.answers)
        return drawn
    fault = f"the answers repeat after {counted(len(earlier), 'version')}. Widen the range, or `ask` for more values."
    raise InputError(fault, *question.place, "vary.range")


def _write_version(plan: Manifest, order: Order, draft: Path, version: Version) -> _Written:
    folder = draft / f"v{version.version:03}"
    folder.mkdir()
    items = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", InputWarning)  # the problem itself has had its say
        for count, (table, asked) in enumerate(zip(version.problems, plan.questions), start=1):
            (folder / f"q{count}.toml").write_text(to_toml_file(table), encoding="utf-8")
            items.append(Item(Problem.from_table(table), asked.points, asked.marks))

    cover = documents.Cover(plan.title, plan.instructions, version.version, version.student)
    for name, document in (("paper", documents.paper), ("key", documents.key)):
        for ending, write in document(cover, items, order.templates).writers().items():
            if ending[1:] in order.formats:
                content = write()
                encoded = content.encode() if isinstance(content, str) else content
                (folder / name).with_suffix(ending).write_bytes(encoded)

    names = [f"Question {count}, version {version.version}" for count in range(1, len(items) + 1)]
    quizzes = {
        kind: [module.question(item, name, order.templates) for item, name in zip(items, names)]
        for kind, (_, module) in QUIZZES.items()
        if kind in order.formats
    }
    return _Written(
        [_cell(item.key.kind(b.id), item.answers[b.id].value) for item in items for b in item.blanks], quizzes
    )


def _write_whole(plan: Manifest, order: Order, draft: Path, written: Sequence[_Written]) -> None:
    ids = [f"q{count}.{id}" for count, asked in enumerate(plan.questions, start=1) for id in asked.marks]
    has_ids = any(v.student_id for v in plan.versions)
    rows = [
        [as_text(v.student or f"v{v.version:03}"), *[as_text(v.student_id)] * has_ids, v.version, *result.answers]
        for v, result in zip(plan.versions, written)
    ]
    (draft / "answers.csv").write_bytes(
        spreadsheet([["student", *["id"] * has_ids, "version", *ids], *rows], guard=False).encode()
    )
    for kind, (name, module) in QUIZZES.items():
        if kind in order.formats:
            by_question = list(zip(*(result.quizzes[kind] for result in written)))
            (draft / name).write_bytes(module.quiz(plan.title, by_question))
    if "pdf" in order.formats:
        _join_papers(sorted(draft.glob("v*/paper.pdf")), draft / "papers.pdf")
    (draft / manifest.NAME).write_text(plan.to_json(), encoding="utf-8")


def _join_papers(papers: Sequence[Path], target: Path) -> None:
    """Each paper starts on a fresh sheet, when printed on both sides."""
    import pypdf

    joined = pypdf.PdfWriter()
    for paper in papers:
        joined.append(io.BytesIO(paper.read_bytes()), outline_item=paper.parent.name, import_outline=False)
        if len(joined.pages) % 2:
            joined.add_blank_page()
    joined.write(target)


def _cell(kind: Kind, value: Quantity) -> object:
    """An answer as `tracer check` reads it. A fraction is bracketed, or a spreadsheet would make it a date."""
    text = spelled(kind, value)
    if kind is Kind.NUMBER and type(value) is not int and is_algebraic(value):
        return f"({text})"
    return text if is_number(text) else as_text(text)
