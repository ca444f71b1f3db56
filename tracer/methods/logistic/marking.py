"""What to ask about logistic regression, and how students get it wrong."""

import math
from collections.abc import Iterator
from typing import Any

from tracer.authoring.marking import Marking, Mistake, Moment, bias_left_alone, is_update, update_reversed
from tracer.core.arrays import Quantity, multiply, subtract
from tracer.methods.shared import descent


def _asked(options: Any) -> list[str]:
    newton = ["epoch1.gradient", "epoch1.hessian", "epoch1.weights"]
    steps = newton if options.solver == "newton" else descent.asked(options, "score", "probability")
    return [*steps, "queryQ.probability", "queryQ.class"]


def _exponent_sign(moment: Moment) -> Iterator[Quantity]:
    if moment.name in ("probability", "probabilities"):
        yield subtract(1, moment.value)


def _slope_in_the_error(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "error":
        p = moment.here("probability")
        yield multiply(multiply(moment.value, p), 1 - p)


def _slope_in_the_update(moment: Moment) -> Iterator[Quantity]:
    if is_update(moment, "w", "b") and (p := moment.here("probability")) is not None:
        yield moment.redone(error=lambda error: multiply(multiply(error, p), 1 - p))


def _log_base_10(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "loss" and moment.operand("loss") is None:  # not a sum of losses that are scaled already
        yield float(moment.value) / math.log(10)


MARKING = Marking(
    _asked,
    [
        Mistake("exponent-sign", _exponent_sign),
        Mistake("ascent", update_reversed),
        Mistake("extra-derivative", _slope_in_the_error),
        Mistake("extra-derivative", _slope_in_the_update),
        Mistake("log-base-10", _log_base_10),
        Mistake("sum-vs-mean", options=[{"loss": "sum"}, {"loss": "mean"}]),
        Mistake("bias-not-updated", bias_left_alone),
    ],
)
