"""Marked papers as JSON and as CSV."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from tracer.core.errors import MethodError
from tracer.marking.classes.notices import class_cautions
from tracer.marking.classes.papers import Award, Line, Paper, Question
from tracer.marking.classes.statistics import statistics
from tracer.marking.classes.summary import summarise
from tracer.render.page.vocabulary import mistake_words

FORMAT = 1


def to_json(papers: Sequence[Paper], is_class: bool) -> str:
    if not is_class:
        return json.dumps({"format": FORMAT, **_paper(papers[0])}, ensure_ascii=False) + "\n"
    summary = summarise(papers)
    table = {
        "format": FORMAT,
        "students": [{"student": paper.student, **_paper(paper)} for paper in papers],
        "summary": {
            "mean": summary.mean if any(paper.has_score for paper in papers) else None,
            "verdicts": summary.verdicts,
            "first_errors": dict(summary.first_slips.most_common()),
            "mistakes": dict(summary.mistakes.most_common()),
            **statistics(papers).to_json(),
            **({"cautions": cautions} if (cautions := class_cautions(papers)) else {}),
        },
    }
    return json.dumps(table, ensure_ascii=False) + "\n"


def _ruling(award: Award) -> dict[str, Any]:
    found = {"by": award.by, "part": award.part, "points": award.points, "out_of": award.out_of}
    return found | ({"reason": award.reason} if award.reason else {})


def _paper(paper: Paper) -> dict[str, Any]:
    answers = [
        {"id": line.id, "verdict": line.verdict, "mistakes": line.marked.mistakes, "typed": line.marked.typed}
        | ({"reason": line.marked.reason} if line.marked.reason else {})
        | ({"doubt": line.marked.doubt} if line.marked.doubt else {})
        | ({"points": paper.subtotal([line]).points} if line.column else {})
        | ({"ruling": _ruling(line.ruling)} if line.ruling else {})
        for line in paper.lines
    ]
    facts = {"version": paper.version, "fault": paper.fault, "cautions": paper.cautions, "id": paper.student_id}
    extras: dict[str, Any] = {name: fact for name, fact in facts.items() if fact}
    if paper.is_absent:
        return {**extras, "absent": True, "score": None, "first_error": None, "answers": []}
    if paper.version:
        extras |= {"points": paper.points, "out_of": paper.out_of, "subtotals": _subtotals(paper)}
    if other := paper.other_version:
        extras |= {"matches_version": other.version, "score_on_that_version": other.score}
    return {**extras, "score": paper.score, "first_error": paper.first_error, "answers": answers}


def to_csv(papers: Sequence[Paper], is_class: bool, templates: Path | None = None) -> str:
    """A class's gradebook, or one student's verdicts. The words come last, where they move no column that is read."""
    wording = Wording(templates)
    if not is_class:
        head, lines = ["id", "typed", "verdict", "mistakes", "mistakes_in_words", "doubt"], papers[0].lines
        ruled = _rulings_column([[line] for line in lines])
        return spreadsheet([*row, *more] for row, more in zip([head, *(_answer_row(x, wording) for x in lines)], ruled))
    ids = list(summarise(papers).verdicts)
    rows = [_gradebook_row(paper) for paper in papers]
    optional = ("id", "matches_version", "points_on_that_version")
    unused = {name for name in optional if all(row[name] == "" for row in rows)}
    unused |= set() if any(paper.version for paper in papers) else {"version", "points"}
    head = [name for name in rows[0] if name not in unused]
    totals = list(dict.fromkeys(name for paper in papers for name in _subtotals(paper)))
    body = [
        [
            *map(row.get, head),
            *map(_subtotals(paper, 2).get, totals),
            *_verdicts(paper, ids),
            _fault(paper),
            wording.of(paper.lines),
            " ".join(f"{line.id}: {line.marked.doubt}" for line in paper.doubts),
        ]
        for row, paper in zip(rows, papers)
    ]
    table: list[list[object]] = [[*head, *totals, *ids, "fault", "mistakes_in_words", "doubts"], *body]
    return spreadsheet([*row, *more] for row, more in zip(table, _rulings_column([paper.lines for paper in papers])))


def _rulings_column(rows: Sequence[Sequence[Line]]) -> list[list[str]]:
    """Its heading and its cells, or none where nothing was ruled on."""
    awards = [dict.fromkeys(line.ruling for line in lines if line.ruling) for lines in rows]
    cells = ["; ".join(map(_in_words, each)) for each in awards]
    return [[cell] if any(cells) else [] for cell in ("rulings", *cells)]


def _in_words(award: Award) -> str:
    points = "void" if award.by == "void" else f"{award.points:g} of {award.out_of:g}"
    return f"{award.part}: {points}" + (f" ({award.reason})" if award.reason else "")


class Wording:
    """What students did, as their feedback puts it. A mistake that has no words keeps its code."""

    def __init__(self, templates: Path | None) -> None:
        self._templates = templates
        self._by_question: dict[str, dict[str, str]] = {}

    def of(self, lines: Iterable[Line]) -> str:
        done = (self._words(line.question).get(code, code) for line in lines for code in line.marked.mistakes)
        return "; ".join(dict.fromkeys(done))

    def _words(self, question: Question) -> dict[str, str]:
        if question.problem and question.prefix not in self._by_question:
            self._by_question[question.prefix] = {}
            with suppress(MethodError):
                found = mistake_words(question.problem, self._templates)
                self._by_question[question.prefix] = {code: words.did for code, words in found.items()}
        return self._by_question.get(question.prefix, {})


def _answer_row(line: Line, wording: Wording) -> list[str]:
    marked = line.marked
    return [line.id, marked.typed, line.verdict, " ".join(marked.mistakes), wording.of([line]), marked.doubt]


def _fault(paper: Paper) -> str:
    return "; ".join(filter(None, [paper.fault, "absent" * paper.is_absent, " ".join(paper.cautions)]))


def _subtotals(paper: Paper, places: int = 6) -> dict[str, float]:
    return {f"q{number}": round(total.points, places) for number, total in paper.by_question.items()}


def _gradebook_row(paper: Paper) -> dict[str, object]:
    other = paper.other_version
    return {
        "student": paper.student,
        "id": paper.student_id,
        "version": paper.version or "",
        "points": round(paper.points, 2) if paper.has_score else "",
        "score": round(paper.score, 4) if paper.has_score else "",
        "matches_version": other.version if other else "",
        "points_on_that_version": round(other.points, 2) if other else "",
        "first_error": paper.first_error or "",
        "mistakes": " ".join(paper.mistakes),
    }


def _verdicts(paper: Paper, ids: Sequence[str]) -> list[object]:
    """A part that was marked by hand shows its points."""
    verdicts = {
        line.id: paper.subtotal([line]).points if line.verdict == "by-hand" else line.verdict for line in paper.lines
    }
    return [verdicts.get(id, "") for id in ids]


def spreadsheet(rows: Iterable[Iterable[object]], guard: bool = True) -> str:
    """CSV that Excel opens as UTF-8, and in which, with `guard`, no text is taken for a formula."""
    out = io.StringIO()
    csv.writer(out).writerows([as_text(cell) if guard else cell for cell in row] for row in rows)
    text = out.getvalue()
    return text if text.isascii() else "\ufeff" + text


def as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in ("=", "+", "-", "@") else cell
