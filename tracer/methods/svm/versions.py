"""Fair versions, above all of a question that gives the multipliers, which mean nothing on unrelated rows."""

from collections.abc import Iterator, Sequence
from typing import Any

from tracer.authoring import Dataset, Dice, Run
from tracer.core.numbers import Rational, Scalar, add, decimal_places, divide, multiply
from tracer.methods.shared.linear.versions import redraw_weights, undecided
from tracer.methods.svm.options import SvmOptions


def degenerate(run: Run) -> Iterator[str]:
    yield from undecided(run)
    signed = [float(a) * float(sample.y) for a, sample in zip(run.options.alpha or (), run.data.samples())]
    if abs(sum(signed)) > sum(map(abs, signed)) / 10:  # more than rounding would explain
        yield "the given multipliers don't balance"


def redraw_line(dice: Dice, options: dict[str, Any]) -> None:
    if "w" in options:
        redraw_weights(dice, options)


def move_rows(dice: Dice, problem: dict[str, Any], data: Dataset, options: SvmOptions) -> None:
    """Shuffle the rows with their multipliers, and turn, shift and stretch them as far as leaves those as optimal."""
    width, rows, alpha = len(data.features), problem["data"]["rows"], options.alpha or []
    is_plain = not (options.reads_strings or data.mapping or data.standardise or problem["data"].get("scale"))
    if is_plain:
        may_shift = options.kernel == "rbf" or (options.kernel == "linear" and options.b is None)
        stretch = dice.between(1, 2) if options.kernel == "linear" and not options.C else 1
        axes = [(j, dice.pick([-stretch, stretch]), dice.between(-3, 3) * may_shift) for j in range(width)]
        axes = dice.shuffled(axes)

        def moved(point: Sequence[Scalar]) -> list[Any]:
            return [_typed(add(multiply(factor, point[j]), shift)) for j, factor, shift in axes]

        rows = [moved(x.value) + row[width:] for x, row in zip(data.rows, rows)]
        problem["queries"] = [moved([add(entry, dice.between(-1, 1)) for entry in x.value]) for x in data.queries]
        alpha = [divide(a, stretch**2) for a in alpha]
    order = dice.shuffled(range(len(rows)))
    problem["data"]["rows"] = [rows[i] for i in order]
    was_decimal = any(isinstance(a, float) for a in problem["options"]["alpha"])
    problem["options"]["alpha"] = [_typed(alpha[i], was_decimal) for i in order]


def _typed(value: Scalar, in_decimals: bool = True) -> Any:
    """As a problem file would hold it."""
    if not isinstance(value, int | Rational):
        return str(value)
    places = decimal_places(value)
    return int(value) if places == 0 else float(value) if places and places < 12 and in_decimals else str(value)
