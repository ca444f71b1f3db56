"""The mistakes that are made in any update of the form new = old + step."""

from collections.abc import Iterator

from tracer.authoring import Mistake, Moment
from tracer.core.arrays import Quantity, multiply, subtract


def is_update(moment: Moment, *names: str) -> bool:
    return moment.name in names and moment.is_calculated and moment.operand(moment.name) is not None


def bias_left_alone(moment: Moment) -> Iterator[Quantity]:
    if is_update(moment, "b"):
        yield moment.operand("b")


def update_reversed(moment: Moment) -> Iterator[Quantity]:
    if is_update(moment, "w", "b", "weights"):
        yield subtract(multiply(2, moment.operand(moment.name)), moment.value)


BIAS_NOT_UPDATED = Mistake("bias-not-updated", bias_left_alone)
UPDATE_REVERSED = Mistake("update-reversed", update_reversed)
