"""An SVM problem in the numbers that its solver needs. Rounding on the sheet never reaches it."""

from collections.abc import Sequence

from tracer.authoring import Dataset, Expr, InputError
from tracer.core.arrays import Quantity, dot, entrywise, is_exact, multiply, within_budget
from tracer.core.expr import leaf
from tracer.core.numbers import Scalar
from tracer.methods.svm.kernels import kernel_matrix
from tracer.methods.svm.options import SvmOptions
from tracer.solvers import svm
from tracer.solvers.linear import exactly
from tracer.solvers.memory import remembered
from tracer.solvers.nearest import nearest_points
from tracer.solvers.quadratic import IllConditionedError
from tracer.solvers.svm import Dual, Optimum


class Machine:
    def __init__(self, data: Dataset, options: SvmOptions) -> None:
        given = tuple(x.value for x in data.rows)
        settings = (options.gamma, options.coef0, options.nu or 0, *(options.C or ()))
        self.options = options.model_copy(update={"gamma": exactly(options.gamma), "coef0": exactly(options.coef0)})
        self.points = exactly(given)
        self.y: tuple[int, ...] = tuple(sample.y.value for sample in data.samples())
        self.nu: Scalar | None = exactly(options.nu)
        self.kernel = kernel_matrix(self.points, self.options)
        within_budget(tuple(row[i] for i, row in enumerate(self.kernel)))
        self._exact = options.kernel != "rbf" and is_exact((given, settings))

    def reported(self, value: Quantity) -> Expr:
        """A result is only as exact as the data, but a 0 is a 0."""
        return leaf(value if self._exact else entrywise(lambda entry: float(entry) if entry else 0)(value))

    def solve(self, dual: Dual, guess: Sequence[float] | None = None) -> Optimum | None:
        if dual.upper is None and self._surely_inseparable():
            return None
        try:
            optimum = remembered(svm.solve_svm, dual, guess and tuple(guess))
        except IllConditionedError:
            optimum = None
        if optimum is None and not is_exact(self.kernel[0]):
            fault = "the kernel's values are too nearly equal to be solved accurately."
            raise InputError(f"{fault} Raise gamma, or set a smaller C.", "[options]")
        return optimum

    def norm_squared(self, optimum: Optimum) -> Scalar:
        return dot(multiply(optimum.alpha, self.y), optimum.products)

    def alpha_is_unique(self, dual: Dual, optimum: Optimum) -> bool:
        if self.options.kernel != "rbf":
            return remembered(svm.alpha_is_unique, dual, optimum, self.kernel)
        # Under this kernel, distinct points are independent, which floats could not be trusted to show.
        return svm.alpha_is_unique(dual, optimum, tuple(tuple(int(x == z) for z in self.points) for x in self.points))

    def _surely_inseparable(self) -> bool:
        pos, neg = ([x for x, y in zip(self.points, self.y) if y == side] for side in (1, -1))
        if self.options.kernel == "linear":
            return not any(remembered(nearest_points, tuple(pos), tuple(neg)).gap)
        return bool(set(pos) & set(neg))
