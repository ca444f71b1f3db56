"""Finds the version of an exam that a script fits better than its own."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from tracer.core.errors import InputError
from tracer.kinds.digits import Rule
from tracer.marking.answers import Answer, read
from tracer.marking.classes.papers import Line, Paper, Question, mark
from tracer.marking.verdicts.judging import Policy

FEWEST_MATCHES = 2  # more than on its own version; one could be chance


def better_fit(
    paper: Paper,
    typed: Mapping[str, str],
    every_version: Callable[[], Mapping[int, Sequence[Question]]],
    policy: Policy,
) -> Paper | None:
    """Marking on every version would be slow, so only the one whose key has the most of the answers is tried."""
    astray = sum(line.marked.verdict in ("wrong", "follows") for line in paper.lines)
    if paper.version is None or astray < FEWEST_MATCHES:
        return None
    answers, versions = _calculated(paper.lines), every_version()

    def matches(version: int) -> int:
        keys = {question.prefix: question.key for question in versions[version] if question.key}
        return sum(answer.agrees(keys[prefix].run.get(id), Rule()) for (prefix, id), answer in answers.items())

    best = max(versions, key=matches)
    if matches(best) < matches(paper.version) + FEWEST_MATCHES:
        return None
    other = Paper(mark(versions[best], typed, policy), paper.student, best)
    return other if other.score > paper.score else None


def _calculated(lines: Sequence[Line]) -> dict[tuple[str, str], Answer]:
    """By question and id. A class or a count says too little."""
    found = {}
    for line in lines:
        key, moment, id = line.question.key, line.judged.key, line.marked.id
        if key and moment and moment.working is not None and line.marked.typed and id in key.run:
            with suppress(InputError):
                found[line.question.prefix, id] = read(
                    line.marked.typed, key.declared(id), moment, key.problem.data, Rule()
                )
    return found
