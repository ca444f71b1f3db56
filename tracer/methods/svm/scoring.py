"""From the multipliers to a classifier: its weights, its margin, and its scores."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tracer.authoring import Dataset, Expr, Sheet
from tracer.authoring.data import Sample
from tracer.core.expr import Named
from tracer.methods.shared import linear
from tracer.methods.svm.dual import Expansion
from tracer.methods.svm.options import SvmOptions


class Weights(NamedTuple):
    expansion: Expansion
    w: Named | None  # only the linear kernel has one
    norm_squared: Named

    @property
    def product_with(self) -> Callable[[Expr], Expr]:
        """w·φ(x), as a function of x."""
        return self.expansion if self.w is None else self.w.__matmul__


def find_weights(sheet: Sheet, samples: Sequence[Sample], alpha: Named, gram: Named, options: SvmOptions) -> Weights:
    expansion = Expansion(sheet, samples, alpha, gram, options)
    sheet.decide("support_vectors", [sample.row for _, sample in expansion.support])
    w = sheet.let("w", linear.combination(alpha, samples)) if options.kernel == "linear" else None
    return Weights(expansion, w, sheet.let("norm_squared", expansion.norm_squared() if w is None else (w**2).sum()))


def classify(sheet: Sheet, data: Dataset, weights: Weights, b: Named, options: SvmOptions) -> None:
    expansion, w, _ = weights

    def also_by_support(x: Named, _: Expr) -> None:
        if "query" in x.at:
            sheet.let("dual_score", expansion(x) + b)

    if w is None:
        linear.apply_score(sheet, data, lambda x: expansion(x) + b, drawable=not options.reads_strings)
    else:
        linear.conclude(sheet, data, w, b, per_point=also_by_support, routes=lambda x: [expansion.unrecorded(x) + b])
