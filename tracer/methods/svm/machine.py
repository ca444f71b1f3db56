"""An SVM problem in the numbers that its solver needs. Rounding on the sheet never reaches it."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count

from tracer.authoring import Dataset, Expr, InputError
from tracer.core.arrays import (
    Matrix,
    Quantity,
    common_denominator,
    dot,
    entries,
    entrywise,
    is_exact,
    multiply,
    within_budget,
)
from tracer.core.expr import leaf
from tracer.core.numbers import Scalar, floor, same
from tracer.core.precision import solved
from tracer.methods.svm.kernels import dimension, kernel_matrix, long_exp, rough_kernel_matrix
from tracer.methods.svm.options import SvmOptions
from tracer.solvers import svm
from tracer.solvers.linear import IllConditionedError, exactly, is_nearly_singular, is_rational
from tracer.solvers.memory import remembered
from tracer.solvers.nearest import Nearest, nearest_points
from tracer.solvers.svm import Dual, Optimum

_WIDE = 10  # features, from which a narrow margin can be too slow to find by pairs of multipliers
_LARGE = 1e4  # a sum of multipliers, which cancel to give scores of about 1
_MOST_DIGITS = 600  # in a multiplier that is solved for exactly
_MANY_ROWS = 100


class Machine:
    def __init__(self, data: Dataset, options: SvmOptions) -> None:
        given = tuple(x.value for x in data.rows)
        settings = (options.gamma, options.coef0, options.nu or 0, *(options.C or ()))
        self.options = options.model_copy(update={"gamma": exactly(options.gamma), "coef0": exactly(options.coef0)})
        self.points = exactly(given)
        self.y: tuple[int, ...] = tuple(sample.y.value for sample in data.samples())
        self._classes = [tuple(x for x, y in zip(self.points, self.y) if y == side) for side in (1, -1)]
        self.nu: Scalar | None = exactly(options.nu)
        self.in_floats = options.alpha is None and _is_too_long(self.points, self.options)
        self.kernel = (rough_kernel_matrix if self.in_floats else kernel_matrix)(self.points, self.options)
        within_budget(tuple(row[i] for i, row in enumerate(self.kernel)))
        self._exact = options.kernel != "rbf" and is_exact((given, settings)) and not self.in_floats
        self._approximate: Callable[[Scalar], Scalar] = float
        self._optima: dict[Scalar | None, Optimum | None] = {}

    def reported(self, value: Quantity) -> Expr:
        """A result is only as exact as the data, but a 0 is a 0."""
        return leaf(value if self._exact else entrywise(lambda x: self._approximate(x) if x else 0)(value))

    def solve(self, dual: Dual, guess: Sequence[float] | None = None) -> Optimum | None:
        """Each C is solved for once on all the rows, though both its cross-validation and the handout ask."""
        if dual.kernel is not self.kernel:
            return self._solve(dual, guess)
        if dual.C not in self._optima:
            is_crowded = any(len(each.free) > svm.CROWD for each in self._optima.values() if each)
            known = replace(dual, is_crowded=is_crowded, signed_kernel=None if self.in_floats else self.signed_kernel)
            self._optima[dual.C] = self._solve(known, guess)
        return self._optima[dual.C]

    @cached_property
    def signed_kernel(self) -> Matrix:
        return svm.signed(self.kernel, self.y)

    def _solve(self, dual: Dual, guess: Sequence[float] | None) -> Optimum | None:
        if dual.upper is None and self._surely_inseparable():
            return None
        if dual.upper is None and self.options.kernel == "linear" and len(self.points[0]) >= _WIDE:
            guess = self._from_nearest_points()
        dual = replace(dual, in_floats=self.in_floats and not dual.stands_in)
        try:
            optimum = remembered(svm.solve_svm, dual, guess and tuple(guess))
        except IllConditionedError:
            optimum = None
        if optimum is None and self.in_floats and self.options.kernel != "rbf":
            raise _not_found(dual)
        if optimum is None and not is_exact(self.kernel[0]):
            fault = "the kernel's values are too nearly equal to be solved accurately."
            raise InputError(f"{fault} Raise gamma, or set a smaller C.", "[options]")
        return optimum

    def has_lost_digits(self, optimum: Optimum) -> bool:
        if self._exact:
            return False
        system = [[self.kernel[i][j] for j in optimum.free] for i in optimum.free]
        return sum(map(float, optimum.alpha)) > _LARGE or (not is_exact(self.kernel[0]) and is_nearly_singular(system))

    def solve_finely(self, dual: Dual, rough: Optimum) -> tuple[Dual, Optimum]:
        """Solve again, for fractions that are far nearer to the kernel's values than floats are."""
        self._approximate = solved
        if is_exact(self.kernel[0]):  # it was solved in fractions
            return dual, rough
        dual = replace(dual, kernel=kernel_matrix(self.points, self.options, long_exp), stands_in=True)
        optimum = self.solve(dual, [*map(float, rough.alpha)])
        if optimum is None:
            raise _not_found(dual)
        return dual, optimum

    def norm_squared(self, optimum: Optimum) -> Scalar:
        return dot(multiply(optimum.alpha, self.y), optimum.products)

    def w_is_zero(self, optimum: Optimum) -> bool:
        """Under a kernel of great values, a w of next to no length still tells the classes apart."""
        return same(self.norm_squared(optimum), 0) and all(math.fabs(each) < 1e-4 for each in optimum.products)

    def alpha_is_unique(self, dual: Dual, optimum: Optimum) -> bool:
        if self.in_floats:  # only what is plain without solving: twins on the margin that can trade weight
            on_margin = Counter((self.points[i], self.y[i]) for i in optimum.on_margin)
            return all(on_margin[self.points[i], self.y[i]] == 1 for i in optimum.free)
        if self.options.kernel != "rbf":
            features = self.points if self.options.kernel == "linear" else None
            return remembered(svm.alpha_is_unique, dual, optimum, features)
        # Under this kernel, distinct points are independent, which floats could not be trusted to show.
        return svm.alpha_is_unique(dual, optimum, tuple(tuple(int(x == z) for z in self.points) for x in self.points))

    def _surely_inseparable(self) -> bool:
        pos, neg = self._classes
        return not any(self._nearest.gap) if self.options.kernel == "linear" else bool(set(pos) & set(neg))

    def _from_nearest_points(self) -> list[float]:
        """A hard margin's multipliers are in proportion to the weights that make the hulls' nearest points."""
        found, scale = self._nearest, 2 / float(dot(self._nearest.gap, self._nearest.gap))
        weights = {1: (found.first.get(i, 0) for i in count()), -1: (found.second.get(j, 0) for j in count())}
        return [scale * float(next(weights[side])) for side in self.y]

    @cached_property
    def _nearest(self) -> Nearest:
        return remembered(nearest_points, *self._classes)


def _is_too_long(points: Matrix, options: SvmOptions) -> bool:
    """Whether to solve in floats. An exact multiplier has the digits of a kernel value for each row on the margin."""
    if options.kernel == "rbf":
        return len(points) > _MANY_ROWS
    if options.kernel == "spectrum":
        return len(points) > _MANY_ROWS and dimension(points, options) > _MANY_ROWS
    if options.kernel != "polynomial" or len(points) <= svm.FEW_ROWS:
        return False
    parts = (*entries(points), options.gamma, options.coef0)
    if not is_rational(parts):
        return len(points) > _MANY_ROWS
    largest = options.gamma * max(dot(x, x) for x in points) + options.coef0
    below = common_denominator(entries(points)) ** 2 * common_denominator(parts[-2:])
    digits = options.degree * math.log10(1 + floor(largest * below))
    return digits * dimension(points, options) > _MOST_DIGITS


def _not_found(dual: Dual) -> InputError:
    fault = "this is too large to solve in fractions, and no optimum can be found accurately without them."
    if dual.upper is None:
        return InputError(f"{fault} The classes may overlap under this kernel: set C.", "[options]")
    return InputError(f"{fault} {'Raise nu' if dual.nu else 'Lower C'}, or use a smaller gamma or degree.", "[options]")
