"""Marked papers as documents: each student's feedback and, for a class, a summary in front."""

import re
from collections import ChainMap
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from markupsafe import Markup

from tracer.marking import reports
from tracer.marking.papers import Paper, summarise
from tracer.problem.spec import Display
from tracer.render.document import Chapter, Document, Writers
from tracer.render.environment import environment
from tracer.render.vocabulary import mistake_words
from tracer.render.walkthrough import Walkthrough, Worked


def feedback(
    papers: Sequence[Paper], is_class: bool, hint: bool = False, templates: Path | None = None, each: bool = True
) -> Document:
    """With `hint`, it says where a slip is, but not what is right. Without `each`, a class gets its summary only."""
    jinja = environment(templates)

    def chapter(count: int, paper: Paper, medium: str) -> Chapter:
        questions = []
        for _, run in groupby(paper.lines, lambda line: line.question.prefix):
            lines = list(run)
            key = lines[0].question.key
            decimals = re.findall(r"\.(\d+)", " ".join(line.marked.typed for line in lines))
            pen = Walkthrough(Worked(key.problem, key.record), medium, templates, max(map(len, decimals), default=0))
            questions.append(
                pen.render_within("marking/question.html.jinja", lines=lines, key=key, paper=paper, hint=hint)
            )
        anchor = f"student-{count}"
        return Chapter(
            anchor,
            Markup(
                jinja.get_template("marking/paper.html.jinja").render(anchor=anchor, paper=paper, questions=questions)
            ),
        )

    def chapters(medium: str) -> list[Chapter]:
        found = (
            [chapter(count, paper, medium) for count, paper in enumerate(papers, start=1)]
            if each or not is_class
            else []
        )
        if is_class:
            meanings = {line.id: line.question.key.meaning(line.marked.id) for paper in papers for line in paper.lines}
            problems = {line.question.prefix: line.question.key.problem for paper in papers for line in paper.lines}
            words = ChainMap(*(mistake_words(problem, templates) for problem in problems.values()))
            body = jinja.get_template("marking/class.html.jinja").render(
                papers=papers, summary=summarise(papers), meanings=meanings, mistake_words=words
            )
            found.insert(0, Chapter("class", Markup(body)))
        return found

    looks = (line.question.key.problem.spec.display for paper in papers for line in paper.lines)
    return Document(chapters, next(looks, Display.model_validate({})), templates=templates, contents=False)


def feedback_writers(
    papers: Sequence[Paper], is_class: bool, hint: bool = False, templates: Path | None = None
) -> Writers:
    return {
        **feedback(papers, is_class, hint, templates).writers(),
        ".json": lambda: reports.to_json(papers, is_class),
        ".csv": lambda: reports.to_csv(papers, is_class),
    }
