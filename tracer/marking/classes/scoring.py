"""Judges one student's answers, and gives each its share of the paper's points."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from tracer.core.errors import InputError
from tracer.marking.classes.choices_and_points import read_points
from tracer.marking.classes.other_parts import Working, judge_together
from tracer.marking.classes.papers import Line, Question
from tracer.marking.classes.ticks import ticked
from tracer.marking.judging import Judged, Marked, Policy
from tracer.marking.key import Key

Verdicts: TypeAlias = list[list[Judged]]  # of each of one question's workings


class _Outcome(NamedTuple):
    judged: Judged
    share: float  # of its question's points
    credit: float  # from 0 to 1


def mark(
    questions: Sequence[Question],
    typed: Mapping[str, str],
    policy: Policy,
    ticks: Mapping[str, bool] = {},
    known: Mapping[Hashable, Verdicts] = {},
) -> list[Line]:
    """Answers beyond those asked earn nothing, but are still followed through. `ticks` are a grader's verdicts."""
    all_points = sum(question.points for question in questions)
    judged_by_prefix = {
        working.question.prefix: judged
        for signature, workings in workings_of(questions, typed, ticks).items()
        for working, judged in zip(workings, known.get(signature) or judge_together(workings, policy))
    }
    chosen = {
        question.picked[each.marked.id].name: each.marked
        for question in questions
        for each in judged_by_prefix.get(question.prefix, ())
        if each.marked.id in question.picked
    }
    lines: list[Line] = []
    for question in questions:
        if question.key:
            found = _shared_out(question, judged_by_prefix[question.prefix], policy)
        else:
            found = [_unworked(question, typed, ticks, chosen.get(question.prefix), policy)]
        for judged, share, credit in found:
            column, worth = question.columns.get(judged.marked.id), share * question.points / all_points
            id = question.prefix + judged.marked.id
            lines.append(Line(column.name if column else id, question, judged, worth, credit, len(lines), id in ticks))
    return sorted(lines, key=lambda line: line.place_on_paper)


def workings_of(
    questions: Sequence[Question], typed: Mapping[str, str], ticks: Mapping[str, bool]
) -> dict[Hashable, list[Working]]:
    """Those of each question, under a signature that is the same for all who gave the same answers to it."""
    by_number: dict[int | str, list[Working]] = defaultdict(list)
    for question in questions:
        if question.key:
            number = next((column.question for column in question.columns.values()), question.prefix)
            by_number[number].append(_working(question, question.key, typed, ticks))
    return {
        tuple((each.key, *each.typed.items(), *each.ticks) for each in group): group for group in by_number.values()
    }


def _working(question: Question, key: Key, typed: Mapping[str, str], ticks: Mapping[str, bool]) -> Working:
    """The typed values, and those that were chosen in other parts."""
    own = {id.removeprefix(question.prefix): text for id, text in typed.items() if id.startswith(question.prefix)}
    own_ticks = {id: ticks[question.prefix + id] for id in own if question.prefix + id in ticks}
    for id, pick in question.picked.items():
        if pick.name in ticks:
            own[id], own_ticks[id] = typed[pick.name], ticks[pick.name]
            continue
        with suppress(InputError):  # the choice's own line says so
            own[id] = pick.options[pick.read(typed.get(pick.name, "")) - 1]
    key.moments(own)  # in one replay, as they will be asked for one by one
    return Working(question, key, dict.fromkeys(question.marks, "") | own, own_ticks)


def _shared_out(question: Question, judged: Sequence[Judged], policy: Policy) -> list[_Outcome]:
    """A value that was chosen has its points in the choice's own line."""
    typed = [each for each in judged if each.marked.id not in question.picked]
    marks = question.marks or {each.marked.id: 1 for each in typed}
    whole = sum(marks.values())
    return [_Outcome(each, marks.get(each.marked.id, 0) / whole, policy.credit(each.marked.verdict)) for each in typed]


def _unworked(
    question: Question, typed: Mapping[str, str], ticks: Mapping[str, bool], as_value: Marked | None, policy: Policy
) -> _Outcome:
    """A choice among values has been judged `as_value` too, within its working."""
    text, pick = typed.get(question.prefix, "").strip(), question.columns[""].pick
    if not text:
        return _Outcome(Judged(Marked("", "", "missing")), 1, 0)
    if question.prefix in ticks:
        marked = ticked("", text, ticks[question.prefix])
        is_no_points = not pick and marked.verdict == "wrong"  # points by hand are neither right nor wrong
        return _Outcome(Judged(Marked("", text, "correct") if is_no_points else marked), 1, ticks[question.prefix])
    try:
        if pick:
            credit = float(pick.read(text) == pick.correct)
        else:
            credit = read_points(text, question.points) / question.points
    except InputError as error:
        return _Outcome(Judged(Marked("", text, "unreadable", reason=error.fault)), 1, 0)
    if not credit and as_value and as_value.verdict == "follows":
        return _Outcome(Judged(Marked("", text, "follows")), 1, policy.follow_through)
    if not credit and as_value:
        return _Outcome(Judged(Marked("", text, "wrong", mistakes=as_value.mistakes, doubt=as_value.doubt)), 1, 0)
    return _Outcome(Judged(Marked("", text, "wrong" if pick and not credit else "correct")), 1, credit)
