"""Judges a drawn problem on its trace: as much work as the model, nothing degenerate, and nice numbers."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping

from tracer.core.arrays import Quantity, entries
from tracer.core.numbers import Irrational, Rational
from tracer.exam.spec import Question, Vary
from tracer.marking.replay import Replay
from tracer.problem import Problem

# Counts and lists whose sizes say how much work a run takes, in whichever methods have them.
EFFORT = ("updates", "epochs", "converged", "support_vectors", "hull.pos", "hull.neg", "candidates", "signs")
HARMLESS = {"approximate", "not-the-chain-rule", "step-has-no-gradient", "cycle"}
# A problem that has one of these outcomes is about it, so its versions keep it. Any other note is an accident.
DELIBERATE = {"not-converged", "not-separable", "singular", "edge-method-not-optimal", "no-finite-optimum"}


class Fairness:
    def __init__(self, question: Question, vary: Vary) -> None:
        self._asked, self._vary = list(question.marks), vary
        problem = Problem.from_table(question.table)
        model = Replay(problem, self._asked, to_the_end=True)
        self._repeats = _repeats(problem)
        self.steps = model.steps_taken
        self._effort = _effort(model.seen)
        self._wanted = {*vary.want, *(_notes(model) & DELIBERATE)}

    def faults(self, problem: Problem) -> tuple[Counter[str], int]:
        """How far the problem is from each limit, by the key that sets it; and how many steps it took to tell."""
        most = self.steps + self.steps // 4 + 10 if self._vary.same_work else 20 * self.steps + 5000
        run = Replay(problem, self._asked, most_steps=most, to_the_end=True)
        faults: Counter[str] = Counter()
        notes, effort = _notes(run), _effort(run.seen)

        faults["range"] += max(_repeats(problem) - self._repeats, 0) if "opposite-twins" not in self._wanted else 0
        faults["range"] += 3 * len(notes - self._wanted - HARMLESS) + self._ties(run)
        faults["range"] += 5 * (len(run.moments) < len(self._asked) or not run.finished)
        faults["want"] += 3 * len(self._wanted - notes)
        if self._vary.same_work:
            faults["same_work"] += sum(min(abs(effort.get(id, 99) - size), 4) for id, size in self._effort.items())
        if limit := self._vary.max_denominator:
            calculated = (moment.value for moment in run.moments.values() if moment.working is not None)
            found = (d for value in calculated for d in _denominators(value))
            faults["max_denominator"] += sum((d // limit).bit_length() for d in found if d > limit)
        return +faults, run.steps_taken

    def _ties(self, run: Replay) -> int:
        """A point on the final boundary, no boundary at all, or neighbors whose order isn't settled."""
        seen = run.seen
        points = ("query", "row") if "converged" not in seen else ("query",)  # a perceptron's rows go by its zero rule
        count = sum(not value for id, value in seen.items() if id.startswith(points) and id.endswith(".score"))
        count += "w" in seen and not any(entries(seen["w"])) and "w-is-zero" not in self._wanted
        if "distance-tie" in self._wanted:
            return count
        for id, rows in seen.items():
            if id.endswith(".neighbors"):
                count += len(rows) - len({seen[id.replace("neighbors", f"row{row}.distance")] for row in rows})
        return count


def _repeats(problem: Problem) -> int:
    points = [x.value for x in problem.data.rows + problem.data.queries]
    return len(points) - len(set(points))


def _notes(run: Replay) -> set[str]:
    return {remark.code for remark in run.record.remarks}


def _effort(seen: Mapping[str, Quantity]) -> dict[str, int]:
    found = {id: seen[id] for id in EFFORT if id in seen}
    return {id: sum(map(bool, value)) if isinstance(value, tuple) else int(value) for id, value in found.items()}


def _denominators(value: Quantity) -> Iterator[int]:
    for entry in entries(value):
        if isinstance(entry, Irrational) and entry.is_algebraic:
            yield math.lcm(*(int(coefficient.denominator) for coefficient in entry.terms.values()))
        elif isinstance(entry, Rational):
            yield int(entry.denominator)
