"""What to ask about a perceptron, and how students get it wrong."""

from collections.abc import Iterator

from tracer.authoring.marking import Marking, Mistake, Moment, bias_left_alone, update_reversed
from tracer.core.arrays import Quantity, entrywise
from tracer.methods.perceptron.options import PerceptronOptions


def _asked(options: PerceptronOptions) -> list[str]:
    """Only the first epoch is asked in full: a blank for a later one would tell that there is one."""
    learned = "alpha" if options.form == "dual" else "w"
    state = [learned, "b"] if options.bias else [learned]
    if options.visits:
        steps = [f"visit{n}.{name}" for n in range(1, len(options.visits) + 1) for name in ("score", *state)]
    elif options.form == "batch":
        steps = [f"epoch1.{name}" for name in ("misclassified", *state)]
    else:
        rows = list(map(str, options.order or "I"))
        steps = [f"epoch1.row{row}.{name}" for row in rows for name in ("score", *state)]
    final = [*state, "w"] if options.form == "dual" else state
    counts = ["updates"] if options.visits else ["updates", "epochs"]
    pocket = ["pocket.w", "pocket.b", "pocket.errors"] if options.pocket else []
    return [*steps, *final, *counts, *pocket, "queryQ.class"]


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


def _updates_as_errors(moment: Moment) -> Iterator[Quantity]:
    if moment.name in ("errors", "pocket.errors") and not moment.at:
        yield moment.seen["updates"]


MARKING = Marking(
    _asked,
    [
        Mistake("zero-rule", options=[{"zero": rule} for rule in ("negative", "positive", "mistake")]),
        Mistake("zero-rule", _zero_taken_otherwise),
        Mistake("bias-not-updated", bias_left_alone),
        Mistake("update-reversed", update_reversed),
        Mistake("zero-one-labels", _zero_one_labels),
        Mistake("stale-weights", _stale_weights),
        Mistake("updates-as-errors", _updates_as_errors),
    ],
)
