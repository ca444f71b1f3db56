"""How students get logistic regression wrong."""

import math
from collections.abc import Iterator

from tracer.authoring import Mistake, Moment
from tracer.core.arrays import Quantity, multiply, subtract
from tracer.methods.shared.linear import updates


def _exponent_sign(moment: Moment) -> Iterator[Quantity]:
    if moment.name in ("probability", "probabilities"):
        yield subtract(1, moment.value)


def _slope_in_the_error(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "error":
        p = moment.here("probability")
        yield multiply(multiply(moment.value, p), 1 - p)


def _slope_in_the_update(moment: Moment) -> Iterator[Quantity]:
    if updates.is_update(moment, "w", "b") and (p := moment.here("probability")) is not None:
        yield moment.redone(error=lambda error: multiply(multiply(error, p), 1 - p))


def _log_base_10(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "loss" and moment.operand("loss") is None:  # not a sum of losses that are scaled already
        yield float(moment.value) / math.log(10)


MISTAKES = [
    Mistake("exponent-sign", _exponent_sign),
    Mistake("ascent", updates.update_reversed),
    Mistake("extra-derivative", _slope_in_the_error),
    Mistake("extra-derivative", _slope_in_the_update),
    Mistake("log-base-10", _log_base_10),
    Mistake("sum-vs-mean", options=[{"loss": "sum"}, {"loss": "mean"}]),
    updates.BIAS_NOT_UPDATED,
    updates.LEADING_ONE_KEPT,
]
