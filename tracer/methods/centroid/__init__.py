"""The centroid classifier: the boundary is the perpendicular bisector of the two classes' means."""

import math

from tracer.authoring import Dataset, Expr, Kind, Options, Sheet, Value, method
from tracer.core.expr import Named
from tracer.methods.shared import linear
from tracer.methods.shared.claims import positive_multiple
from tracer.methods.shared.linear import centroids, versions

VALUES = [
    *centroids.VALUES,
    Value("direction", Kind.VECTOR, "the vector from the positive centroid to the negative one"),
    Value("midpoint", Kind.VECTOR, "the point halfway between the centroids"),
    Value("normalised.w", Kind.VECTOR, "the weights divided by |b|"),
    Value("normalised.b", Kind.NUMBER, "the bias divided by |b|"),
    Value("rowI.normalised_score", Kind.NUMBER, "the score of row I divided by |b|"),
    Value("queryQ.normalised_score", Kind.NUMBER, "the score of query Q divided by |b|"),
    *linear.values_with(w=positive_multiple, weights=positive_multiple),
]


@method(
    "centroid",
    summary="The boundary halfway between the two classes' centroids",
    values=VALUES,
    ask=linear.asking(lambda _: [*centroids.NAMES, "midpoint", "w", "b", "queryQ.score", "queryQ.class"]),
    notes=[centroids.COINCIDE],
    mistakes=centroids.MISTAKES,
    trivial=linear.leaves_no_boundary,
    degenerate=versions.undecided,
)
def centroid(sheet: Sheet, data: Dataset, _: Options) -> None:
    pos, neg = centroids.find(sheet, data)
    sheet.let("direction", neg - pos)
    midpoint = sheet.let("midpoint", (pos + neg) / 2)
    w = sheet.let("w", pos - neg)
    b = sheet.let(
        "b", -(w @ midpoint), routes=lambda: [(neg @ neg - pos @ pos) / 2] if _is_unscaled(w, pos - neg) else []
    )

    if not w:
        sheet.note("centroids-coincide")
    elif not b:
        linear.conclude(sheet, data, w, b)
    else:
        scaled_w, scaled_b = sheet.let("normalised.w", w / abs(b)), sheet.let("normalised.b", b / abs(b))

        def also_normalised(x: Named, _: Expr) -> None:
            sheet.let("normalised_score", scaled_w @ x + scaled_b)

        linear.conclude(sheet, data, w, b, per_point=also_normalised, routes=lambda x: [scaled_w @ x + scaled_b])


def _is_unscaled(w: Expr, difference: Expr) -> bool:
    """Only at this scale of w is the bias also half the difference of the centroids' squared lengths."""
    return math.dist(w, difference) <= math.hypot(*difference) / 100
