"""Fisher's discriminant: project onto the direction that best parts the class means, relative to the spread."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field, PlainValidator

from tracer.authoring.data import Dataset, Sample
from tracer.authoring.marking import Claim, Equivalent, Marking, Mistake, Moment, positive_multiple
from tracer.authoring.options import Method, Options, option, read_number
from tracer.core.arrays import Quantity, entrywise, identity, matmul, subtract
from tracer.core.errors import InputError, quoted
from tracer.core.expr import Expr, Named, number, outer, total
from tracer.core.numbers import Scalar, divide, same
from tracer.core.parser import is_number
from tracer.core.sheet import Sheet
from tracer.methods.centroid import CENTROIDS, MISTAKES, centroids
from tracer.methods.shared import inverse, linear, roc
from tracer.solvers.linear import pseudoinverse


def _read_threshold(typed: object) -> Scalar | str:
    if typed in ("midpoint", "roc"):
        return str(typed)
    if not is_number(str(typed)):
        raise InputError(f'{quoted(typed)} is not a threshold. Use "midpoint", "roc" or a number.')
    return read_number(typed)


class FisherOptions(Options):
    scatter: Literal["sum", "per-class", "mean", "pooled"] = Field(
        "sum",
        description="The two scatter matrices are summed; each first ÷ its class's size; or their sum ÷ n or n − 2.",
    )
    threshold: Annotated[Scalar | str, PlainValidator(_read_threshold)] = Field(
        "midpoint", description='Where the projections are cut: "midpoint", "roc" (the greatest TPR − FPR) or a number.'
    )


def fisher(sheet: Sheet, data: Dataset, options: FisherOptions) -> None:
    pos, neg = data.split()
    mean_pos, mean_neg = centroids(sheet, data)
    scatter_pos = sheet.let("scatter.pos", scatter(pos, mean_pos))
    scatter_neg = sheet.let("scatter.neg", scatter(neg, mean_neg))
    within = sheet.let("within", combined(scatter_pos, scatter_neg, len(pos), len(neg), options.scatter))
    difference = sheet.let("difference", mean_pos - mean_neg)
    if not difference:
        sheet.note("centroids-coincide")
        return

    inverted, null_vector = inverse.invert(sheet, within)
    spreadless = None if null_vector is None else _part_without_spread(within, difference)
    if null_vector is not None:
        sheet.note("singular", null_vector=null_vector, scatter=True, spreadless=spreadless is not None)
    w = sheet.let("w", inverted @ difference if spreadless is None else spreadless)

    projections = []
    for row, x, y in data.samples():
        with sheet.at(row=row):
            projections.append((sheet.let("projection", w @ x), y.value > 0))
    best_cut = roc.trace_curve(sheet, projections)

    if options.threshold == "midpoint":
        threshold = w @ (mean_pos + mean_neg) / 2
    else:
        threshold = best_cut if options.threshold == "roc" else number(options.threshold)
    b = sheet.let("b", -sheet.let("threshold", threshold))
    linear.conclude(sheet, data, w, b)


def scatter(samples: Sequence[Sample], mean: Named) -> Expr:
    return total(outer(x - mean, x - mean) for _, x, _ in samples)


def combined(pos: Named, neg: Named, pos_size: int, neg_size: int, how: str) -> Expr:
    if how == "sum":
        return pos + neg
    if how == "per-class":
        return number(1) / pos_size * pos + number(1) / neg_size * neg
    divisor = pos_size + neg_size - (2 if how == "pooled" else 0)
    if not divisor:
        raise InputError('two rows leave n − 2 = 0 to divide by. Add rows, or use "sum".', option("scatter"))
    return number(1) / divisor * (pos + neg)


def _part_without_spread(within: Named, difference: Named) -> Expr | None:
    """If the means differ along a direction in which neither class spreads, that direction parts them perfectly."""
    with_spread = matmul(within.value, matmul(pseudoinverse(within.value), difference.value))
    return None if all(map(same, with_spread, difference.value)) else number(subtract(difference.value, with_spread))


def _inverse_omitted(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "inverse":
        yield from (identity(len(moment.value)), moment.seen["within"])
    elif moment.name == "w":
        yield from (moment.seen["difference"], matmul(moment.seen["within"], moment.seen["difference"]))


def _inverted_entry_by_entry(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "inverse":
        yield entrywise(lambda entry: entry and divide(1, entry))(moment.seen["within"])


def _rescaled(moment: Moment, claim: Claim, key: Mapping[str, Quantity]) -> Equivalent | None:
    """A threshold that is given as a number fixes the scale."""
    return positive_multiple(moment, claim, key) if isinstance(moment.options.threshold, str) else None


METHOD = Method(
    "fisher",
    "Fisher's linear discriminant, with its ROC curve",
    FisherOptions,
    fisher,
    {
        **CENTROIDS,
        "scatter.pos": "the scatter matrix of the positive rows",
        "scatter.neg": "the scatter matrix of the negative rows",
        "within": "the within-class scatter matrix",
        "difference": "the positive centroid less the negative one",
        **inverse.VALUES,
        "rowI.projection": "w·x for row I",
        **roc.VALUES,
        "threshold": "the projection above which a point is positive",
        **linear.VALUES,
    },
    Marking(
        lambda _: [*CENTROIDS, "within", "w", "b", "queryQ.score", "queryQ.class"],
        [
            *MISTAKES,
            Mistake("inverse-omitted", _inverse_omitted),
            Mistake("inverse-elementwise", _inverted_entry_by_entry),
        ],
        {"w": _rescaled},
    ),
)
