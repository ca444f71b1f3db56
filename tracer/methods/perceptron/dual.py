"""The dual perceptron: count in α how much of each row the weights hold, so that a score needs only dot products."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from operator import ne

from tracer.authoring import Expr, Sheet, given, stack, total
from tracer.authoring.data import Sample
from tracer.core.arrays import Quantity
from tracer.core.expr import Deferred, Named, leaf
from tracer.methods.perceptron.options import FEW_ROWS, PerceptronOptions
from tracer.methods.perceptron.training import Training
from tracer.methods.shared import linear


class RunningSums:
    """Σ α y x, and its dot product with each row, kept up to date as single entries of α change."""

    def __init__(self, samples: Sequence[Sample], gram: Named) -> None:
        self._samples, self._gram, self._alpha = samples, gram, (0,) * len(samples)
        self._w, self._products = leaf((0,) * len(samples[0].x)), leaf(self._alpha)

    def weights(self, alpha: Named) -> Quantity:
        self._follow(alpha)
        return self._w.value

    def product(self, alpha: Named, row: int) -> Quantity:
        """The weights give it, unless the Gram matrix was rounded or replaced."""
        self._follow(alpha)
        return self._products.value[row - 1] if self._gram.drifted else (self._w @ self._samples[row - 1].x).value

    def _follow(self, alpha: Named) -> None:
        if alpha.value is self._alpha:
            return
        for row, x, y in compress(self._samples, map(ne, alpha.value, self._alpha)):
            step = (alpha[row - 1] - self._alpha[row - 1]) * y
            self._w = leaf((self._w + step * x).value)
            if self._gram.drifted:
                self._products = leaf((self._products + step * self._gram[row - 1]).value)
        self._alpha = alpha.value


def dual(sheet: Sheet, training: Training, options: PerceptronOptions) -> list[Named]:
    (w, b), samples = training.start, training.samples
    X = Named("X", tuple(x.value for _, x, _ in samples), drifted=any(x.drifted for _, x, _ in samples))
    gram = sheet.let("gram", X @ X.T)
    alpha = given("alpha", [0] * len(samples))
    sums = RunningSums(samples, gram)

    def written(working: Callable[[], Expr], value: Callable[[], Quantity], *sources: Expr) -> Expr:
        """A sum over many rows waits until it is read."""
        if len(samples) <= FEW_ROWS:
            return working()
        return Deferred(working, value(), drifted=any(each.has_drifted() for each in sources))

    for rate in training.epochs():
        share = rate if options.update == "label" else 2 * rate
        for place, (row, x, y) in training.visits:
            with sheet.at(**place):
                working = partial(_products, alpha, samples, gram, row)
                products = written(working, partial(sums.product, alpha, row), alpha, gram)
                score = sheet.let("score", products + b if options.bias else products)
                if training.is_mistake(x, y, score):
                    raised = partial(_raised, alpha, row, share)
                    counts = (*alpha.value[: row - 1], (alpha[row - 1] + share).value, *alpha.value[row:])
                    alpha = sheet.let("alpha", written(raised, partial(tuple, counts), alpha, share))
                    combination = partial(linear.combination, alpha, samples)
                    w = sheet.let("w", written(combination, partial(sums.weights, alpha), alpha, X))
                    b = sheet.let("b", b + share * y if options.bias else b)
                    training.updated(w, b)
                else:
                    w, b, alpha = sheet.keep(w=w, b=b, alpha=alpha)
                w, b = linear.joined(sheet, w, b)
        w, b = training.end_pass(w, b)
    alpha, b = sheet.keep(alpha=alpha, b=b)
    return [sheet.let("w", linear.combination(alpha, samples)), b]


def _products(alpha: Named, samples: Sequence[Sample], gram: Named, row: int) -> Expr:
    return total(a * other.y * gram[other.row - 1][row - 1] for a, other in zip(alpha, samples) if a)


def _raised(alpha: Named, row: int, share: Expr) -> Expr:
    return stack(a + share if i == row else a for i, a in enumerate(alpha, 1))
