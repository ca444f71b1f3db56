"""How students get an SVM wrong."""

from collections.abc import Iterator

from tracer.authoring import Claim, Mistake, Moment, number, sqrt
from tracer.core.arrays import Quantity, dot, multiply, subtract
from tracer.methods.shared.linear import margins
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


def _slack_of_the_score(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "signed_score" and moment.options.w is not None:
        yield multiply(moment.operand("y"), moment.value)


def _negative_slack(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "slack" and moment.options.w is not None:
        yield tuple(subtract(1, moment.seen[f"row{row}.signed_score"]) for row in range(1, len(moment.value) + 1))


def _only_errors_have_slack(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "slack":
        yield tuple(slack if slack > 1 else 0 for slack in moment.value)


def _mean_hinge_loss(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "hinge_loss":
        yield number(moment.value) / len(moment.data.rows)


def _objective_misread(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "objective":
        yield moment.redone(norm_squared=lambda squared: multiply(2, squared))
        yield moment.redone(C=lambda _: 1)
        yield moment.redone(norm_squared=lambda squared: sqrt(squared).value)


def _has_negative(moment: Moment, claim: Claim) -> bool:
    return moment.name == "alpha" and any(alpha < 0 for alpha in claim.numbers)


def _is_unbalanced(moment: Moment, claim: Claim) -> bool:
    return moment.name == "alpha" and not is_nothing(labels(moment), claim.numbers, claim.slack)


MISTAKES = [
    *margins.MISTAKES,
    Mistake("label-dropped", _label_dropped),
    Mistake("b-from-non-support", _b_from_non_support, habitual=False),
    Mistake("slack-without-label", _slack_of_the_score),
    Mistake("negative-slack", _negative_slack),
    Mistake("slack-of-errors-only", _only_errors_have_slack),
    Mistake("hinge-averaged", _mean_hinge_loss),
    Mistake("objective-misread", _objective_misread),
    Mistake("negative-alpha", test=_has_negative),
    Mistake("alphas-unbalanced", test=_is_unbalanced),
]
