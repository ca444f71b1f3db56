"""Which of a student's lines counts, where the table has several."""

import math
from collections.abc import Sequence

from tracer.core.errors import counted
from tracer.marking.classes.answer_files import Entry
from tracer.marking.classes.papers import Paper


def counting(attempts: Sequence[tuple[Entry, Paper]]) -> tuple[Entry, Paper]:
    """The last of the most finished. Its paper says which others there were, and what they would have scored."""
    entry, paper = max(reversed(attempts), key=lambda attempt: _progress(*attempt))
    others = [f"{other.place} ({_outcome(other)})" for _, other in attempts if other is not paper]
    if not others:
        return entry, paper
    why = "the last" if paper is attempts[-1][1] else "the most finished"
    mend = "" if entry.id else " If these are different students, add a column `id`."
    return entry, paper.remarked(f"{entry.place} counts, as {why}, and replaces {' and '.join(others)}.{mend}")


def _progress(entry: Entry, paper: Paper) -> tuple[bool, bool, bool, bool, float]:
    """An attempt that was submitted is finished, whatever it leaves blank, unless that is everything."""
    answers = math.inf if entry.is_finished else _answers(paper)
    return (
        bool(paper.fault or _answers(paper)),
        not paper.is_absent,
        paper.has_score,
        entry.is_finished is not False,
        answers,
    )


def _answers(paper: Paper) -> int:
    given = (line for line in paper.lines if line.marked.verdict != "missing" or line.ruling)
    return sum(not line.is_by_hand or line.marked.typed != "0" for line in given)


def _outcome(paper: Paper) -> str:
    if paper.fault or not _answers(paper):
        return "which can't be marked" if paper.fault else "no answers"
    score = f"{round(paper.points, 2):g} of {paper.out_of:g}" if paper.version else f"{paper.score:.0%}"
    return f"{counted(_answers(paper), 'answer')}, scoring {score}"
