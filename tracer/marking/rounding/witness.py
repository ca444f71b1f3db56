"""An answer that isn't the true value's digits needs a witness: some way of rounding that gives it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import takewhile

import numpy as np

from tracer.core.arrays import Quantity, quantity
from tracer.kinds.digits import USUAL, Rule, Typed
from tracer.kinds.equations import is_multiple
from tracer.marking.answers import Answer
from tracer.marking.replay import WorkedStep
from tracer.marking.rounding.habits import EXACT, Lanes, Mask
from tracer.marking.rounding.reworking import ANY_LENGTH, Reworking, written_as

SPARE = 1  # of the spread of the changing habits, on either side, as so few runs don't reach its ends


class Witness:
    def __init__(
        self, steps: Sequence[WorkedStep], answers: Mapping[str, Answer], rule: Rule, asked: Collection[str]
    ) -> None:
        self._answers, self._rule = answers, rule
        self._work = Reworking(steps, answers, rule, asked)
        self._habits = self._work.habits
        self._is_exact = self._habits.digits[self._habits.steady] == EXACT.digits

    def by_a_habit(self, id: str) -> bool:
        """Whether one steady habit gives all the answer's digits."""
        return bool((giving := self._giving(id)).any() and (giving & self._kept_up_to(id)).any())

    def by_a_careful_habit(self, id: str) -> bool:
        """Whether one that keeps three digits or more gives just those digits, and no others to leave off."""
        return bool((self._giving(id, in_full=True) & (self._habits.digits[self._habits.steady] >= USUAL)).any())

    def by_an_exact_route(self, id: str) -> bool:
        """Whether it is the true value, after another route at some step that the student doesn't show."""
        return bool((self._giving(id) & self._is_exact).any())

    def by_too_few_digits(self, id: str) -> bool:
        numbers, coarse = self._answers[id].numbers, self._habits.coarse
        found = (written_as(numbers, lanes[:, coarse], ANY_LENGTH) for lanes in self._results(id))
        return any(each.all(axis=0).any() for each in found)

    def can_move(self, id: str) -> bool:
        """Whether there is anything to round, on the way or at the end. If not, no other number is near enough."""
        found = self._results(id)
        for lanes in found:
            fine = self._habits.written_in(self._habits.changing, lanes)
            as_typed = [[round(x, typed.places or 0)] for typed, x in zip(self._answers[id].numbers, lanes[:, 0])]
            if not np.allclose(np.hstack([fine, as_typed]), lanes[:, :1], rtol=1e-9, atol=0):
                return True
        return not found

    def by_unseen_digits(self, id: str) -> bool:
        """Whether it follows from an earlier slip that had more digits on the calculator than on the page."""
        return self._is_among(id, self._habits.unseen, spare=0)

    def within_the_spread(self, id: str) -> bool:
        """Whether it lies among the results of those who keep enough digits, but in no one way."""
        return self._is_among(id, self._habits.changing, SPARE)

    def _is_among(self, id: str, some: slice, spare: float) -> bool:
        answer = self._answers[id]
        for lanes in self._results(id):
            runs = np.hstack([lanes[:, some], self._habits.written_in(some, lanes)])
            low, high = np.fmin.reduce(runs, axis=1), np.fmax.reduce(runs, axis=1)
            low, high = low - spare * (high - low), high + spare * (high - low)
            if answer.is_equation:
                is_within = is_multiple(answer.numbers, list(zip(low, high)))
            else:
                nearest = np.clip([float(typed.value) for typed in answer.numbers], low, high)
                is_within = bool(written_as(answer.numbers, nearest[:, None], self._rule).all())
            if is_within:
                return True
        return False

    def likeliest_runs(self) -> Iterator[dict[str, Quantity]]:
        """The values of each habit that differs from the others, starting with those that give most of the answers."""
        steady, carried = self._habits.steady, self._work.carried()
        if not carried:
            return
        fits = sum((self._giving(id) for id in self._answers), np.zeros(steady.stop))
        values = np.vstack([lanes.reshape(-1, self._habits.count) for lanes in carried.values()])
        strays = np.abs(values[:, steady] - values[:, :1]).sum(axis=0)
        seen = {values[:, 0].tobytes()}
        # Few decimals can wipe out small values, and so tip any choice. Only answers in decimals are a sign of them.
        has_decimals = any(typed.places for answer in self._answers.values() for typed in answer.numbers)
        is_likely = self._habits.significant[steady] | has_decimals
        for lane in filter(is_likely.__getitem__, np.lexsort((-strays, np.negative(fits)))):
            if (run := values[:, lane].tobytes()) not in seen and np.isfinite(values[:, lane]).all():
                seen.add(run)
                yield {id: quantity(lanes[..., lane].tolist()) for id, lanes in carried.items()}

    def _results(self, id: str) -> list[Lanes]:
        return [lanes for lanes in self._work.results(id) if len(lanes) == len(self._answers[id].numbers)]

    def _decimals_before(self, id: str) -> list[str]:
        earlier = takewhile(id.__ne__, self._answers)
        return [each for each in earlier if any(typed.places for typed in self._answers[each].numbers)]

    def _kept_up_to(self, id: str) -> Mask:
        """The steady lanes that give the student's earlier decimals too. One that no habit gives rules none out."""
        steady, written_in = self._habits.steady, self._habits.written_in
        kept = np.ones(steady.stop, bool)
        for earlier in self._decimals_before(id):
            numbers = self._answers[earlier].numbers
            forms = (form for lanes in self._results(earlier) for form in (lanes[:, steady], written_in(steady, lanes)))
            fits = kept & np.any([written_as(numbers, x, ANY_LENGTH).all(axis=0) for x in forms], axis=0)
            kept = fits if fits.any() else kept
        return kept

    def _giving(self, id: str, in_full: bool = False) -> Mask:
        """The steady lanes that give the answer by some route."""
        answer, steady = self._answers[id], self._habits.steady
        found = np.zeros(steady.stop, bool)
        for lanes in self._results(id):
            result, written = lanes[:, steady], self._habits.written_in(steady, lanes)
            if answer.is_equation:
                runs, where = np.unique(written.T, axis=0, return_inverse=True)
                found |= np.array([is_multiple(answer.numbers, list(zip(run, run))) for run in runs])[where]
                continue
            typed = np.array([[float(each.value)] for each in answer.numbers])
            is_same = (abs(typed - written) <= 1e-9 * abs(written)) | (abs(typed - result) <= 1e-9 * abs(result))
            is_shortened = written_as(answer.numbers, written, self._rule)
            is_long = np.array([[each.is_long(self._rule) and not in_full] for each in answer.numbers])
            if all(map(Typed.is_close, answer.numbers, lanes[:, 0])):
                found |= (is_same | is_shortened & (is_long | self._is_exact)).all(axis=0)
            else:
                may_be_shortened = is_long & (self._habits.digits[steady] > USUAL) | self._is_exact
                found |= (is_same | is_shortened & may_be_shortened).all(axis=0) & (self._shown(id) | self._is_exact)
        return found

    def _shown(self, id: str) -> Mask:
        """The habits that the answers give some sign of. Where the working cancels, others give any round number."""
        digits, significant = (x[self._habits.steady] for x in (self._habits.digits, self._habits.significant))
        counts = [(typed.significant, typed.places or 0) for typed in self._answers[id].numbers if typed.value]
        if not counts or self._decimals_before(id):
            return np.full(len(digits), bool(counts))
        most_significant, most_places = map(max, zip(*counts))
        shown = np.where(significant, most_significant, most_places)
        return np.asarray((shown >= digits) | (digits > USUAL) & (most_significant >= USUAL))
