"""Tests a method as its users would meet it: in handouts, in marking and in exams."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import nullcontext, suppress
from itertools import count, islice
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tracer.api.opening import open_problem
from tracer.api.setting import open_setting
from tracer.api.tracefile import to_json, trace_writers
from tracer.authoring import MethodError
from tracer.authoring.declaration import Method
from tracer.authoring.marking import Moment
from tracer.authoring.registry import find_method
from tracer.core.arrays import Quantity, entrywise
from tracer.core.errors import InputError, said_already
from tracer.core.expr import Named
from tracer.core.numbers import add
from tracer.exam.versions.exam_key import ExamKey
from tracer.marking.classes.feedback import feedback
from tracer.marking.classes.file_marking import mark_file
from tracer.marking.classes.papers import Paper, Question
from tracer.marking.classes.scoring import mark
from tracer.marking.judging import Policy
from tracer.marking.key import Key
from tracer.marking.replay import Replay
from tracer.marking.worksheet import worksheet_writers
from tracer.problem import example_names, read_example, read_problem, work
from tracer.render.page.vocabulary import notation_of
from tracer.render.page.walkthrough import Walkthrough, Worked

MOST_TRIED = 40  # values, of a long run
MOST_STEPS = 1500  # the run's length, times the values that wrong answers are tried for


def check_method(
    method: Method | str, problem: str | PathLike[str] | None = None, *, vary: Mapping[str, Any] | None = None
) -> None:
    """Try a method on its example, or on a problem file, and raise a `MethodError` that lists what is wrong with it.

    `vary` is an exam's. A method that has neither a table nor a `draw` needs one, or its versions are all alike.
    """
    method = find_method(method) if isinstance(method, str) else method
    if problem is None and method.name not in example_names():
        raise MethodError(f"{method.name} has no `example`. Give it one, or name a problem file.")
    read = read_example(method.name) if problem is None else read_problem(Path(problem))
    if read.method is not method:
        raise MethodError(f"{read.source} is a problem for {read.method.name}, not for this {method.name}.")

    worked = Worked(read, work(read))  # this refuses a value or a note that isn't declared
    key = Key(read, worked.record)
    with TemporaryDirectory() as scratch, said_already():
        faults = [*_declaration(worked, key)]
        faults = faults or [*_formats(worked, Path(scratch)), *_marking(key), *_exam(key, vary, Path(scratch))]
    if faults:
        raise MethodError("\n- ".join([f"{method.name} has faults:", *dict.fromkeys(faults)]))


def _declaration(worked: Worked, key: Key) -> Iterator[str]:
    problem, method = worked.problem, worked.problem.method
    named: Counter[str] = Counter()

    def tally(id: str, moment: Moment) -> Quantity:
        named[id] += 1
        return moment.value

    Replay(problem, (), tally, to_the_end=True)
    yield from (f"{id} is named twice. Open a place for each, with `sheet.at`." for id in named if named[id] > 1)
    if not key.moments(key.usually_asked()):
        yield "the problem has none of the values that are asked."
    for id in (*method.effort, *key.usually_asked()):
        try:
            key.resolve(id)
        except InputError:
            yield f"{id} is asked, or measures effort, but isn't declared."
    for id, moment in key.moments(list(key.run)[:MOST_TRIED]).items():
        if not key.kind(id).is_among_choices(moment.value, key.declared(id).asked(moment)):
            yield f"{id} is {moment.value}, which isn't among its `choices`."
    notation = notation_of(problem, None)
    for value in problem.values:
        try:
            notation.symbol(Named(value.name, 0, dict.fromkeys(value.places, 1)))
        except (ValueError, KeyError) as error:
            yield f"the symbol of {value.id} can't be written ({error})."
    walkthrough = Walkthrough(worked, "text")
    yield from (f'the note "{code}" has no wording.' for code in method.caveats if not walkthrough.can_word(code))


def _formats(worked: Worked, folder: Path) -> Iterator[str]:
    for ending, write in {**trace_writers([worked]), ".txt": worksheet_writers(worked)[".txt"]}.items():
        with suppress(InputError) if ending == ".pdf" else nullcontext():  # without Pango, there are no PDFs
            write()
    (saved := folder / "trace.json").write_text(to_json([worked]), encoding="utf-8")
    if to_json([open_problem(saved)]) != to_json([worked]):
        yield "working the problem twice gives two results. Use no chance, and no order that comes of a set."


def _marking(key: Key) -> Iterator[str]:
    asked = list(key.moments(key.usually_asked()))
    right = {id: key.kind(id).spell(key.run[id]) for id in (*asked, *list(key.run)[:MOST_TRIED]) if id in key.run}
    for line in _marked(key, right).lines:
        if line.marked.verdict != "correct":
            yield f"the key's own {line.id} = {line.marked.typed} is marked {line.marked.verdict}."

    samples = {key.declared(id).id: id for id in reversed(asked)}.values()  # the first of each declared value
    for id in sorted(samples, key=asked.index)[: 1 + MOST_STEPS // len(key.run)]:
        moment = key.moments([id])[id]
        if key.kind(id).is_calculated and moment.value != ():
            yield from _planted_slip(key, asked, id)
        for odd in map(key.kind(id).spell, key.kind(id).odd_answers(key.declared(id).asked(moment))):
            try:
                _marked(key, {asked[-1]: right[asked[-1]], id: odd} if len(key.run) < MOST_STEPS else {id: odd})
            except Exception as error:
                error.add_note(f"This came of marking the answer {id} = {odd}. See docs/own-methods.md on odd answers.")
                raise

    for slip in ExamKey(key.problem, dict.fromkeys(asked, 1)).slips:
        id, made = next(iter(slip.values.items()))
        if id not in islice(key.run, MOST_STEPS):
            continue
        [line] = _marked(key, {id: key.kind(id).spell(made)}).lines
        if line.marked.verdict == "wrong" and slip.code not in line.marked.mistakes:
            yield f'the mistake "{slip.code}" gives {id} = {line.marked.typed}, but isn\'t named for that answer.'


def _planted_slip(key: Key, asked: list[str], slip: str) -> Iterator[str]:
    """One student is off in one value, and goes on rightly from there."""
    shifts = count(7, 6)
    off = entrywise(lambda x: add(x, next(shifts) * (1 + abs(int(float(x))))))(key.moments([slip])[slip].value)
    student = Replay(key.problem, asked, lambda id, m: off if id == slip else m.value, most_steps=key.most_steps)
    paper = _marked(key, {id: key.kind(id).spell(student.seen[id]) for id in asked if id in student.seen})
    blamed = [
        line.id
        for line in paper.lines
        if line.marked.verdict not in ("correct", "follows") and not line.judged.withheld
    ]
    if blamed != [slip]:
        yield f"after a slip in {slip} alone, the marker blames {', '.join(blamed) or 'nothing'}."
    feedback([paper], is_class=False).html()


def _marked(key: Key, typed: Mapping[str, str]) -> Paper:
    return Paper(mark([Question(key)], typed, Policy()))


def _exam(key: Key, vary: Mapping[str, Any] | None, folder: Path) -> Iterator[str]:
    from tracer.exam.making import FORMATS, Order, make_exam  # here, as every command would start later for them
    from tracer.exam.schema.roster import Student
    from tracer.exam.schema.spec import exam_of

    problem = key.problem
    if vary is None and (problem.data.features or problem.method.draw):
        vary = {}
    try:
        exam = exam_of({"questions": [{"problem": problem.to_table(), "vary": vary}]})
        make_exam(exam, Order([Student()] * 2, "1", [name for name in FORMATS if name != "pdf"]), folder / "exam")
    except InputError as error:
        yield f"no exam can be made: {error}"
        return
    setting = open_setting(folder / "exam" / "manifest.json")
    for paper in mark_file(setting, folder / "exam" / "answers.csv", Policy(), lambda *_: None):
        if paper.score != 1:
            yield f"the key of an exam's version earns {paper.score:.0%}. {paper.fault}"
