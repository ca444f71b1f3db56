"""The cross-entropy of one probability."""

from tracer.authoring import Expr, exp, ln, maximum, total


def log_loss(y: Expr, score: Expr, probability: Expr) -> Expr:
    """−(y ln p + (1 − y) ln(1 − p)), without the term that is 0."""
    p = probability.value
    is_overshot = (y.value == 1 and p > 1) or (y.value == 0 and p < 0)  # by a student's slip, which is followed
    if not (1e-9 < p < 1 - 1e-9 or is_overshot):
        # Here p or 1 − p has lost its digits, so the same loss is written in the score.
        return maximum(0, score) - y * score + ln(1 + exp(-abs(score)))
    if y.value in (0, 1):
        return -ln(probability if y.value else 1 - probability)
    return -total([y * ln(probability), (1 - y) * ln(1 - probability)])


def weighted(share: Expr, term: Expr) -> Expr:
    return term if share.value == 1 else share * term
