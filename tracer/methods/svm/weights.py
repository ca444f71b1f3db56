"""From the multipliers to a classifier: its weights, and its scores."""

from collections.abc import Callable, Iterable
from functools import cached_property

from tracer.authoring import Dataset, Expr, Sheet, stack, total
from tracer.core.arrays import Vector
from tracer.core.expr import Deferred, Named, Unknown, deferred, leaf
from tracer.core.precision import sharpened
from tracer.methods.shared import linear
from tracer.methods.svm.kernels import kernel
from tracer.methods.svm.options import SvmOptions

MOST_TERMS_KEPT = 50


class Weights:
    """w is a sum over the support vectors, which only the linear kernel can add up.

    `known` holds each row's w·φ(x), where those sums would be too many to write.
    """

    def __init__(
        self, sheet: Sheet, data: Dataset, alpha: Named, gram: Named, options: SvmOptions, known: Expr | None = None
    ) -> None:
        self._sheet, self._data, self._gram, self._options, self._known = sheet, data, gram, options, known
        self.alpha, self.samples = alpha, data.samples()
        self._support = [(a, sample) for a, sample in zip(alpha, self.samples) if a]
        sheet.decide("support_vectors", [sample.row for _, sample in self._support])
        self._w: Named | None = None
        if options.kernel == "linear":
            self._w = sheet.let("w", linear.combination(alpha, self.samples))
            squared = (self._w**2).sum()
        else:
            products = stack(self._by_support(x) for _, (_, x, _) in self._support)
            values = sharpened(products) if sheet.keeps_digits else products.value
            squared = total(a * y * value for (a, (_, _, y)), value in zip(self._support, values))
        self.norm_squared = sheet.let("norm_squared", squared)

    def product_with(self, x: Expr) -> Expr:
        """w·φ(x)."""
        return self._by_support(x) if self._w is None else self._w @ x

    def classify(self, b: Named) -> None:
        sheet, data, options = self._sheet, self._data, self._options

        def also_by_support(x: Named, _: Expr) -> None:
            if "query" in x.at:
                sheet.let("dual_score", self._by_support(x) + b)

        def by_kernels(x: Named) -> list[Expr]:
            return [total(a * y * kernel(row, x, options) for a, (_, row, y) in self._support) + b]

        if self._w is None:
            linear.apply_score(sheet, data, lambda x: self._by_support(x) + b, drawable=not options.reads_strings)
        else:
            linear.conclude(sheet, data, self._w, b, per_point=also_by_support, routes=by_kernels)

    def _by_support(self, x: Expr) -> Expr:
        """A row's kernels are in the Gram matrix, and a query's go on the sheet."""
        if isinstance(x, Named) and "row" in x.at:
            row = x.at["row"] - 1
            if self._known is not None:
                return self._known[row]
            column = tuple(self._gram.value[sample.row - 1][row] for _, sample in self._support)
            return self._summed(lambda: (self._gram[sample.row - 1][row] for _, sample in self._support), column)
        if not self._support or isinstance(x, Unknown) or "query" not in self._sheet.place:
            return self._written(self._kernels(x))
        is_long = len(self._support) > MOST_TERMS_KEPT
        kernels = self._sheet.let("kernels", deferred(self._kernels, x) if is_long else self._kernels(x))
        return self._summed(lambda: kernels, kernels.value)

    @cached_property
    def _shares(self) -> Expr:
        return stack(a * sample.y for a, sample in self._support)

    def _kernels(self, x: Expr) -> Expr:
        return stack(kernel(sample.x, x, self._options) for _, sample in self._support)

    def _summed(self, kernels: Callable[[], Iterable[Expr]], values: Vector) -> Expr:
        """A long sum waits to be written until it is read."""
        if len(values) <= MOST_TERMS_KEPT:
            return self._written(kernels())
        return Deferred(lambda: self._written(kernels()), (self._shares @ leaf(values)).value)

    def _written(self, kernels: Iterable[Expr]) -> Expr:
        return total(a * sample.y * k for (a, sample), k in zip(self._support, kernels))
