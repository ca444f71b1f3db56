"""The mistakes that are made in any update of the form new = old + step."""

from collections.abc import Iterator
from functools import partial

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


def leading_one_kept(moment: Moment) -> Iterator[Quantity]:
    """A negative row's features are negated but not its 1, so the bias has the wrong sign in its score and its step."""
    data, at = moment.data, moment.at
    if not data.sign_normalised or not ("visit" in at or {"epoch", "row"} <= set(at)):
        return
    row = at.get("row") or moment.options.visits[at["visit"] - 1]
    if data.labels[row - 1] != data.positive and moment.name == "score":
        yield moment.redone(b=partial(multiply, -1))
    elif data.labels[row - 1] != data.positive and moment.name == "b":
        yield from update_reversed(moment)


LEADING_ONE_KEPT = Mistake("leading-one-kept", leading_one_kept)
BIAS_NOT_UPDATED = Mistake("bias-not-updated", bias_left_alone)
UPDATE_REVERSED = Mistake("update-reversed", update_reversed)
