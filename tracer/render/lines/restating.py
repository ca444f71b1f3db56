"""Steps that no method's template words, as in a key or in feedback, put into augmented or sign-normalised notation."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from tracer.authoring.marking import Moment
from tracer.authoring.values import split_id
from tracer.core.arrays import Quantity, ShapeError, entries, multiply, shape
from tracer.core.expr import Expr, Named, value_id
from tracer.core.numbers import same
from tracer.core.sheet import Record, Step
from tracer.problem import Problem
from tracer.render.lines.augmenting import Augmenting
from tracer.render.lines.cues import Restated
from tracer.render.page.outline import Line


class Restating:
    def __init__(self, problem: Problem, record: Record, form: Augmenting, asked: Collection[str]) -> None:
        """A value that is `asked` for by its own id stays as it is."""
        self._problem, self._record, self._form, self._asked = problem, record, form, asked
        # Where only parts of a model are joined, as a network's layers are, no one rule restates them all.
        self._joins = form.joins and any(problem.values.find((), name) for name in form.joined_names)
        twinned = [step for step in record.steps.values() if form.signs and self._has_twin(step.result)]
        self._visits = {tuple(step.result.at) for step in twinned}  # the kinds of place at which rows are signed
        is_weighed = any(form.constant_of(leaf) for step in twinned for leaf in _operands(step.working))
        self._signs = is_weighed and not any(self._has_twin(Named(name, 0, at)) for at, name in map(split_id, asked))
        self._unworked = {step.result.name for step in twinned if self._single(step).working is None}

    def lines(self, lines: Sequence[Line]) -> list[Line]:
        """A vector and its constant share a line. What only served the other notation is left out."""
        if not (self._joins or self._signs):
            return list(lines)
        steps = {line.result.id: self._record.steps[line.result.id] for line in lines}
        pairs = self._pairs(steps)
        needless = {constant.id for pair in pairs.values() for constant in pair.stands_for[1:]}
        needed, found = set(self._asked), []
        for line in reversed(lines):
            id, step = line.result.id, steps[line.result.id]
            if id in needless or (id not in needed and self._is_by_product(step)):
                continue
            result = pairs[id] if id in pairs else self._single(step)
            if step.result.name in self._unworked and result.name != step.result.name:
                result.working = None
            elif result.working is None:
                result = _with_working(step)
            needed.update(leaf.id for leaf in _operands(result.working))
            declared = self._problem.values.find(result.at, result.name) or line.declared
            found.append(line._replace(result=result, declared=declared))
        return found[::-1]

    def moment(self, moment: Moment, sources: Mapping[str, Moment]) -> Moment:
        """One that only joins earlier values, or changes the sign of one, gets their working.

        `sources` are the student's own steps of those values. Failing them, the key's may fit.
        """
        if moment.working is None or not (self._joins or self._signs):
            return moment
        ids = [leaf.id for leaf in _operands(moment.working)]
        own = {id: _step_of(sources[id]) for id in ids if id in sources}
        keys = {id: self._record.steps[id] for id in ids if id in self._record.steps}
        for steps in (own, keys, {value_id(moment.at, moment.name): _step_of(moment)}):
            for each in (*self._pairs(steps).values(), *map(self._single, steps.values())):
                is_same = (each.name, each.at, each.value) == (moment.name, moment.at, moment.value)
                if is_same and each.working is not None and each.working.args:
                    return moment._replace(working=each.working)
        return moment

    def _single(self, step: Step) -> Restated:
        """It has no working if the restated one would give another value."""
        recorded = _with_working(step)
        if step.working is None:
            return recorded
        row = next((leaf.at["row"] for leaf in _operands(step.working) if "row" in leaf.at), None)
        is_signed = self._is_signed(recorded) and not self._is_by_product(step)
        try:
            result = self._form.step(recorded, is_signed, recorded.at.get("row", row))
        except ShapeError:
            return recorded
        assert isinstance(result, Restated)
        wanted = step.working.value if result.value == recorded.value else multiply(-1, step.working.value)
        if result.working is not None and not _are_same(result.working.value, wanted):
            result.working = None
        return result

    def _pairs(self, steps: Mapping[str, Step]) -> dict[str, Restated]:
        """By the vector's id. All the steps of one declaration are joined or none, so that a table's columns hold."""
        pairs, apart = {}, set()
        for id, step in steps.items():
            if self._form.joins and (name := self._form.constant_of(step.result)):
                if (pair := self._pair(step, steps.get(value_id(step.result.at, name)))) is not None:
                    pairs[id] = pair
                else:
                    apart.add((*step.result.at, step.result.name))
        return {id: pair for id, pair in pairs.items() if (*pair.at, steps[id].result.name) not in apart}

    def _pair(self, vector: Step, constant: Step | None) -> Restated | None:
        if constant is None or vector.result.id in self._asked or constant.result.id in self._asked:
            return None
        try:
            (pair,) = self._form.state(_with_working(vector), _with_working(constant), self._is_signed(vector.result))
        except ShapeError:  # it is worked from a vector that has no constant to take in
            return None
        return pair if isinstance(pair, Restated) and pair.working is not None else None

    def _has_twin(self, value: Named) -> bool:
        """Whether the method offers it sign-normalised too, as a value that is only found on demand."""
        twin = self._form.signed_name(value)
        is_declared = twin != value.name and self._problem.values.find(value.at, twin) is not None
        return is_declared and value_id(value.at, twin) not in self._record.steps

    def _is_signed(self, value: Named) -> bool:
        """Rows are signed in training, but not where the result is tried."""
        return self._signs and (self._record.round in value.at or tuple(value.at) in self._visits)

    def _is_by_product(self, step: Step) -> bool:
        """Whether it is calculated at a signed row, but has no sign-normalised form."""
        has_form = self._has_twin(step.result) or step.result.name in self._form.joinable
        return self._signs and tuple(step.result.at) in self._visits and step.working is not None and not has_form


def _with_working(step: Step) -> Restated:
    result = Restated(step.result.name, step.result.value, step.result.at, drifted=step.result.drifted)
    result.working, result.stands_for = step.working, (step.result,)
    return result


def _step_of(moment: Moment) -> Step:
    return Step(Named(moment.name, moment.value, moment.at), moment.working)


def _operands(working: Expr | None) -> Iterator[Named]:
    return (leaf for leaf in (() if working is None else working.leaves()) if isinstance(leaf, Named))


def _are_same(a: Quantity, b: Quantity) -> bool:
    return shape(a) == shape(b) and all(map(same, entries(a), entries(b)))
