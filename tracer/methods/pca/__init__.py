"""Principal component analysis: the directions in which the data varies most are its covariance's eigenvectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from tracer.authoring import Caveat, Data, Dataset, Event, Expr, Sheet, given, mean, method, stack, total
from tracer.core.expr import Deferred, Named
from tracer.core.numbers import Scalar
from tracer.methods.pca import versions
from tracer.methods.pca.mistakes import MISTAKES
from tracer.methods.pca.options import PcaOptions, check
from tracer.methods.pca.values import VALUES, asked
from tracer.methods.shared.by_hand.eigenvalues import find_eigenvalues
from tracer.methods.shared.by_hand.eigenvectors import find_component
from tracer.methods.shared.by_hand.factors import let_quotient
from tracer.methods.shared.distances import squared_distance
from tracer.solvers.linear import are_nearly_dependent, is_nearly_singular

FEW_FEATURES = 6


@dataclass(frozen=True)
class CovarianceFound(Event):
    centre: Expr
    covariance: Expr


@dataclass(frozen=True)
class VarianceShared(Event):
    eigenvalues: Expr
    kept: int


@dataclass(frozen=True)
class PointProjected(Event):
    centred: Expr
    projection: Expr


@method(
    "pca",
    summary="Principal component analysis, from a table, a covariance matrix or its eigenvalues",
    data=Data.UNLABELLED,
    options=PcaOptions,
    values=VALUES,
    ask=asked,
    notes=[
        Caveat("uncorrelated", is_a="outcome"),
        Caveat("repeated-eigenvalue", is_a="outcome"),
        Caveat("zero-eigenvalue", is_a="outcome"),
        Caveat("no-simple-root", is_a="outcome"),
        Caveat("inexact-component", is_a="outcome"),
    ],
    mistakes=MISTAKES,
    trivial=versions.leaves_no_correlation,
    effort=["kept"],
    degenerate=versions.repeated_points,
    draw=versions.draw_givens,
    draw_table=versions.draw_table,
)
def pca(sheet: Sheet, data: Dataset, options: PcaOptions) -> None:
    check(data, options)
    if options.eigenvalues:
        share_variance(sheet, given("eigenvalues", sorted(options.eigenvalues, reverse=True)), options)
        return
    if options.covariance:
        centre, centred = given("centre", options.centre or [0] * len(options.covariance)), None
        covariance = given("covariance", options.covariance)
        sheet.keeps_digits = is_nearly_singular(covariance.value)
    else:
        sheet.keeps_digits = are_nearly_dependent([(1, *x.value) for x in data.rows])
        centre = let_quotient(sheet, "centre", mean(data.rows))
        centred = sheet.let("centred", stack(x - centre for x in data.rows))
        divisor = len(data.rows) - (options.divisor == "sample")
        covariance = let_quotient(sheet, "covariance", centred.T @ centred / divisor)
    sheet.emit(CovarianceFound(centre, covariance))

    eigenvalues = find_eigenvalues(sheet, covariance)
    kept = share_variance(sheet, eigenvalues, options)
    components: list[Named] = []
    for _ in range(kept):
        components.append(find_component(sheet, covariance, eigenvalues, components))

    for x, offset in zip(data.rows, () if centred is None else centred):
        project(sheet, x, offset, centre, components, options)
    for query in data.queries:
        project(sheet, query, query - centre if centre else query, centre, components, options)


def share_variance(sheet: Sheet, eigenvalues: Named, options: PcaOptions) -> int:
    """Each eigenvalue's share of the variance, and how many components to keep."""
    whole = sheet.let("variance", total(eigenvalues))
    explained = let_quotient(sheet, "explained", eigenvalues / whole)
    counts = range(1, len(eigenvalues) + 1)
    shares, parts = list(explained), list(eigenvalues)
    cumulative = sheet.let(
        "cumulative",
        stack(total(shares[:count]) for count in counts),
        routes=lambda: [stack(total(parts[:count]) / whole for count in counts)],
    )
    kept = options.components or counts[-1]
    if options.share:
        enough = (count for count in counts if reaches(cumulative[count - 1], options.share))
        kept = sheet.decide("kept", next(enough, counts[-1]))
    if options.components or options.share:
        sheet.let("retained", total(parts[:kept]) / whole, routes=lambda: [cumulative[kept - 1]])
    sheet.emit(VarianceShared(eigenvalues, kept))
    return kept


def reaches(running_total: Expr, share: Scalar) -> bool:
    """An approximate total may fall short by noise."""
    return running_total >= (float(share) - 1e-12 if isinstance(running_total.value, float) else share)


def project(sheet: Sheet, x: Named, offset: Expr, centre: Named, onto: Sequence[Named], options: PcaOptions) -> None:
    with sheet.at(**x.at):
        projection = sheet.let(
            "projection", stack(u @ offset for u in onto), routes=lambda: [stack(u @ (x - centre) for u in onto)]
        )
        sheet.emit(PointProjected(offset, projection))
        if options.reconstruct or sheet.wants("reconstruction") or sheet.wants("squared_error"):
            along = [y * u for y, u in zip(projection, onto)]
            rebuilt = sheet.let("reconstruction", total([centre, *along] if centre else along))
            # With every component, a point comes back whole. Floats would cancel in each entry, and be slow to mend.
            is_whole = len(onto) == len(x) > FEW_FEATURES and not rebuilt.drifted
            error = partial(squared_distance, x, rebuilt)
            sheet.let("squared_error", Deferred(error, 0) if is_whole else error())
