"""Marked papers as JSON and as CSV."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from typing import Any

from tracer.marking.papers import Paper, summarise

FORMAT = 1


def to_json(papers: Sequence[Paper], is_class: bool) -> str:
    if not is_class:
        return json.dumps({"format": FORMAT, **_paper(papers[0])}, ensure_ascii=False) + "\n"
    summary = summarise(papers)
    table = {
        "format": FORMAT,
        "students": [{"student": paper.student, **_paper(paper)} for paper in papers],
        "summary": {
            "mean": summary.mean,
            "verdicts": summary.verdicts,
            "first_errors": dict(summary.first_slips.most_common()),
            "mistakes": dict(summary.mistakes.most_common()),
        },
    }
    return json.dumps(table, ensure_ascii=False) + "\n"


def _paper(paper: Paper) -> dict[str, Any]:
    answers = [
        {"id": line.id, "verdict": line.marked.verdict, "mistakes": line.marked.mistakes, "typed": line.marked.typed}
        | ({"reason": line.marked.reason} if line.marked.reason else {})
        for line in paper.lines
    ]
    extras = {name: value for name, value in (("version", paper.version), ("fault", paper.fault)) if value}
    return {**extras, "score": paper.score, "first_error": paper.first_error, "answers": answers}


def to_csv(papers: Sequence[Paper], is_class: bool) -> str:
    """A class's gradebook, or one student's verdicts."""
    if not is_class:
        lines = [
            [line.id, line.marked.typed, line.marked.verdict, " ".join(line.marked.mistakes)]
            for line in papers[0].lines
        ]
        return spreadsheet([["id", "typed", "verdict", "mistakes"], *lines])
    ids = list(summarise(papers).verdicts)
    is_exam = any(paper.version for paper in papers)
    rows: list[list[object]] = [
        ["student", *["version", "points"] * is_exam, "score", "first_error", "mistakes", *ids, "fault"]
    ]
    for paper in papers:
        verdicts = {line.id: line.marked.verdict for line in paper.lines}
        mistakes = " ".join(dict.fromkeys(code for line in paper.lines for code in line.marked.mistakes))
        points = sum({line.question.prefix: line.question.points for line in paper.lines}.values()) * paper.score
        marks = ["", ""] if paper.fault else [round(points, 2), round(paper.score, 4)]
        start = [paper.student, *([paper.version or "", *marks] if is_exam else marks[1:])]
        rows.append([*start, paper.first_error or "", mistakes, *(verdicts.get(id, "") for id in ids), paper.fault])
    return spreadsheet(rows)


def spreadsheet(rows: Iterable[Iterable[object]], guard: bool = True) -> str:
    """CSV that Excel opens as UTF-8, and in which, with `guard`, no text is taken for a formula."""
    out = io.StringIO()
    csv.writer(out).writerows([as_text(cell) if guard else cell for cell in row] for row in rows)
    text = out.getvalue()
    return text if text.isascii() else "\ufeff" + text


def as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in ("=", "+", "-", "@") else cell
