"""How students get an SVM wrong."""

from collections.abc import Iterator

from tracer.authoring import Claim, Mistake, Moment
from tracer.core.arrays import Quantity, dot, multiply, subtract
from tracer.methods.shared import margins
from tracer.methods.svm.optima import is_nothing, labels, upper_bound


def _label_dropped(moment: Moment) -> Iterator[Quantity]:
    if moment.name in ("w", "dual_score") or (moment.name == "score" and moment.options.kernel != "linear"):
        yield moment.redone(y=abs)


def _b_from_non_support(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "b" and not moment.options.nu:
        y, alpha, w = labels(moment), moment.seen["alpha"], moment.seen.get("w")
        for i, x in enumerate(moment.data.rows):
            if alpha[i] in (0, upper_bound(moment)):
                yield subtract(y[i], dot(w, x.value) if w else dot(multiply(alpha, y), moment.seen["gram"][i]))


def _has_negative(moment: Moment, claim: Claim) -> bool:
    return moment.name == "alpha" and any(alpha < 0 for alpha in claim.numbers)


def _is_unbalanced(moment: Moment, claim: Claim) -> bool:
    return moment.name == "alpha" and not is_nothing(labels(moment), claim.numbers, claim.slack)


MISTAKES = [
    *margins.MISTAKES,
    Mistake("label-dropped", _label_dropped),
    Mistake("b-from-non-support", _b_from_non_support, habitual=False),
    Mistake("negative-alpha", test=_has_negative),
    Mistake("alphas-unbalanced", test=_is_unbalanced),
]
