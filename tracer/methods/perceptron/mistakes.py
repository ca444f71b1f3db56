"""How students get a perceptron wrong."""

from collections.abc import Iterator

from tracer.authoring import Mistake, Moment
from tracer.core.arrays import Quantity, entrywise
from tracer.methods.shared.linear import multiclass, updates


def _zero_taken_otherwise(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "mistake" and not moment.here("score"):
        yield not moment.value


def _zero_one_labels(moment: Moment) -> Iterator[Quantity]:
    if moment.name in ("w", "b", "gradient_w", "gradient_b") and moment.is_calculated:
        zero_for_negative = entrywise(lambda label: max(label, 0))
        yield moment.redone(y=zero_for_negative, output=zero_for_negative)


def _stale_weights(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "score" and "epoch" in moment.at and moment.options.form == "online":
        before = f"epoch{moment.at['epoch'] - 1}"
        w = moment.seen.get(f"{before}.w", tuple(moment.options.w or [0] * len(moment.operand("w"))))
        yield moment.redone(w=lambda _: w, b=lambda _: moment.seen.get(f"{before}.b", moment.options.b))


def _winner_not_lowered(moment: Moment) -> Iterator[Quantity]:
    if updates.is_update(moment, "w", "b"):
        yield moment.redone(push=entrywise(lambda share: max(share, 0)))


def _updates_as_errors(moment: Moment) -> Iterator[Quantity]:
    if moment.name in ("errors", "pocket.errors") and not moment.at and "updates" in moment.seen:
        yield moment.seen["updates"]


MISTAKES = [
    Mistake("zero-rule", options=[{"zero": rule} for rule in ("negative", "positive", "mistake")]),
    Mistake("zero-rule", _zero_taken_otherwise),
    updates.BIAS_NOT_UPDATED,
    updates.UPDATE_REVERSED,
    updates.LEADING_ONE_KEPT,
    Mistake("zero-one-labels", _zero_one_labels),
    Mistake("stale-weights", _stale_weights),
    Mistake("updates-as-errors", _updates_as_errors),
]
OF_SEVERAL_CLASSES = [
    Mistake("winner-not-lowered", _winner_not_lowered),
    multiclass.LAST_OF_TIED,
    updates.BIAS_NOT_UPDATED,
    updates.UPDATE_REVERSED,
    Mistake("updates-as-errors", _updates_as_errors),
]
