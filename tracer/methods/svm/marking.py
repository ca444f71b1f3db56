"""What to ask about an SVM, which other answers are optimal too, and how students get it wrong."""

from collections.abc import Iterator, Mapping

from tracer.authoring.marking import Claim, Equivalent, Marking, Mistake, Moment
from tracer.core.arrays import Quantity, Vector, dot, multiply, subtract
from tracer.core.numbers import Scalar, divide, same
from tracer.methods.shared import margins
from tracer.methods.svm.options import SvmOptions


def _asked(options: SvmOptions) -> list[str]:
    chosen = ["cv_errors", "C"] if options.C and options.C[1:] else []
    weights = ["w"] if options.kernel == "linear" else []
    level = ["rho"] if options.nu else []
    return [*chosen, "alpha", *weights, "b", *level, "margin", "queryQ.score", "queryQ.class"]


def _labels(moment: Moment) -> Vector:
    return tuple(sample.y.value for sample in moment.data.samples())


def _upper(moment: Moment) -> Scalar | None:
    return divide(1, len(moment.data.rows)) if moment.options.nu else moment.seen.get("C")


def _is_nothing(weights: Vector, change: Vector, slack: Vector) -> bool:
    """Whether weights · change is 0, but for the rounding of what was typed."""
    size = abs(float(dot(weights, change)))
    return same(size, 0) or size <= sum(abs(float(weight * room)) for weight, room in zip(weights, slack))


def _other_multipliers(moment: Moment, claim: Claim, key: Mapping[str, Quantity]) -> Equivalent | None:
    """Feasible multipliers are optimal if they give the same w and the same sum."""
    change, upper = subtract(claim.values, moment.value), _upper(moment)
    for row, (alpha, slack, moved) in enumerate(zip(*claim, change), start=1):
        if alpha < 0 or (upper and alpha > upper + slack):
            return None
        if row not in key["on_margin"] and abs(moved) > slack:
            return None
    conserved = (*moment.seen["signed_gram"], _labels(moment), (1,) * len(change))
    is_optimal = all(_is_nothing(weights, change, claim.slack) for weights in conserved)
    return Equivalent(None) if is_optimal and "alpha-not-unique" in key["notes"] else None


def _other_bias(_: Moment, claim: Claim, key: Mapping[str, Quantity]) -> Equivalent | None:
    (b,), (slack,) = claim
    low, high = key.get("b_range", (0, 0))
    return Equivalent(min(max(b, low), high)) if not same(low, high) and low - slack <= b <= high + slack else None


def _label_dropped(moment: Moment) -> Iterator[Quantity]:
    if moment.name in ("w", "dual_score") or (moment.name == "score" and moment.options.kernel != "linear"):
        yield moment.redone(y=abs)


def _b_from_non_support(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "b" and not moment.options.nu:
        y, alpha, w = _labels(moment), moment.seen["alpha"], moment.seen.get("w")
        for i, x in enumerate(moment.data.rows):
            if alpha[i] in (0, _upper(moment)):
                yield y[i] - (dot(w, x.value) if w else dot(multiply(alpha, y), moment.seen["gram"][i]))


def _has_negative(moment: Moment, claim: Claim) -> bool:
    return moment.name == "alpha" and any(alpha < 0 for alpha in claim.values)


def _is_unbalanced(moment: Moment, claim: Claim) -> bool:
    return moment.name == "alpha" and not _is_nothing(_labels(moment), claim.values, claim.slack)


MARKING = Marking(
    _asked,
    [
        *margins.MISTAKES,
        Mistake("label-dropped", _label_dropped),
        Mistake("b-from-non-support", _b_from_non_support, habitual=False),
        Mistake("negative-alpha", test=_has_negative),
        Mistake("alphas-unbalanced", test=_is_unbalanced),
    ],
    {"alpha": _other_multipliers, "b": _other_bias},
    any_length=["kernels"],
)
