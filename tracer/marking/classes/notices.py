"""What the teacher should look into before a class's marks are final."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracer.core.errors import counted, quoted
from tracer.marking.classes.papers import Line, Paper
from tracer.marking.explanations.slips import ANY_METHOD
from tracer.problem.reading import listed
from tracer.render.page.grammar import percent

FITTING_SHARE = 1 / 3  # of a script's calculated answers; a few are right on any numbers, such as a 0 or a 1/2
LEAST_SCRIPTS, LEAST_ANSWERS = 2, 4  # fewer may simply be wrong


class Notice(NamedTuple):
    text: str
    student: str = ""
    place: str = ""  # of that student's line in the table
    ruling: int | None = None  # the index of the one that it concerns

    def __str__(self) -> str:
        return f"{quoted(self.student)}: {self.text}" if self.student else self.text


def notices_of(papers: Sequence[Paper]) -> list[Notice]:
    """Those on the whole class come first."""
    found = list(map(Notice, class_cautions(papers)))
    if absent := [quoted(paper.student) for paper in papers if paper.is_absent]:
        mend = "For a script that was handed in blank, type dashes."
        found.append(Notice(f"absent, and so without a score: {listed(absent)}. {mend}"))
    for paper in papers:
        found += [Notice(text, paper.student, paper.place) for text in _on_one(paper)]
    if unread := [f"{line.id} of {quoted(paper.student)}" for paper in papers for line in paper.unread]:
        fault = f"no points for {counted(len(unread), 'answer')} that can't be read: {listed(unread)}."
        found.append(Notice(f"{fault} Retype what was meant, or make a ruling."))
    if doubts := sum(len(paper.doubts) for paper in papers):
        found.append(Notice(f"{counted(doubts, 'refused answer')} may be sound. Look for the doubts in the output."))
    return found


def _on_one(paper: Paper) -> Iterator[str]:
    if paper.fault:
        yield f"not marked: {paper.fault}"
    yield from paper.cautions
    if other := paper.other_version:
        fit = f"the answers fit version {other.version} better than version {paper.version}"
        yield f"{fit}: they score {percent(other.score)} there. Check the paper's number."


def class_cautions(papers: Sequence[Paper]) -> list[str]:
    """What puts every score in doubt."""
    if not _fits_nobody(papers):
        return []
    if any(paper.version for paper in papers):
        mend = "Use the manifest.json from the folder whose papers were handed out."
        return [f"nobody's answers fit this exam, so the manifest is probably the wrong one. {mend}"]
    return ["nobody's answers fit this problem, so it is probably not the one that was set. Check its file."]


def _fits_nobody(papers: Sequence[Paper]) -> bool:
    """A question that all versions share fits under any seed, and so says nothing where others vary."""
    scripts = [[line for line in paper.lines if _is_telling(line)] for paper in papers]
    rights = defaultdict(set)
    for line in (line for lines in scripts for line in lines):
        rights[line.id].add(line.right_value)
    if varied := {id for id, values in rights.items() if len(values) > 1}:
        scripts = [[line for line in lines if line.id in varied] for lines in scripts]
    scripts = list(filter(None, scripts))
    is_enough = len(scripts) >= LEAST_SCRIPTS and sum(map(len, scripts)) >= LEAST_ANSWERS
    return is_enough and all(sum(map(_fits, lines)) < FITTING_SHARE * len(lines) for lines in scripts)


def _is_telling(line: Line) -> bool:
    step = line.judged.step
    return step is not None and step.working is not None and line.marked.verdict != "missing"


def _fits(line: Line) -> bool:
    """A usual mistake is named only if it gives the answer from these very data."""
    return line.marked.verdict == "correct" or bool(set(line.marked.mistakes) - {slip.code for slip in ANY_METHOD})
