"""What a network is asked to output, and the loss when it doesn't."""

from tracer.authoring import Dataset, Expr, InputError, exp, ln, option, total
from tracer.core.arrays import Vector
from tracer.core.errors import counted
from tracer.core.expr import Named
from tracer.methods.network.layers import Layer, shifted
from tracer.methods.shared.linear.costs import log_loss, weighted


def output_classes(data: Dataset, outputs: int) -> tuple[str, ...]:
    """The classes that the outputs stand for: two for one output, else one each; none if they predict numbers."""
    if outputs == 1 and data.targets is None:
        return data.class_of(True), data.class_of(False)
    if not data.rows or len(data.label_names) == outputs:
        return ()
    if len(data.label_names) == 1 and outputs == len(data.classes):
        return data.classes
    if outputs == 2 and data.positive:
        return data.class_of(True), data.class_of(False)
    has = counted(len(data.label_names), "target") if data.targets else counted(len(data.classes), "class")
    mend = "Give it one unit for each target, one for each class, or one in all for two classes."
    raise InputError(f"the last layer has {counted(outputs, 'unit')}, but the data has {has}. {mend}", option("layers"))


def targets(data: Dataset, classes: tuple[str, ...], outputs: int) -> list[Named]:
    """Each row's wanted outputs. A class is 1 on its own output, and 0 on the others."""

    def coded(label: str) -> Vector:
        own = classes.index(label) if label in classes else len(classes) - 1
        return tuple(int(unit == own) for unit in range(outputs))

    values = map(coded, data.labels) if classes else data.targets or ()
    return [Named("y", value, x.at) for value, x in zip(values, data.rows)]


def check_loss(kind: str, last: Layer, wanted: list[Named]) -> None:
    if kind != "cross-entropy":
        return
    if last.activation not in ("sigmoid", "softmax"):
        fault = f"cross-entropy needs probabilities, which a last layer of {last.activation} units doesn't give."
        raise InputError(f"{fault} Make that layer sigmoid or softmax, or use a squared loss.", option("loss"))
    for y in wanted:
        if not all(0 <= entry <= 1 for entry in y.value) or (last.activation == "softmax" and y.sum() != 1):
            fault = f"cross-entropy needs targets that are probabilities, and those of row {y.at['row']} aren't."
            raise InputError(f"{fault} Correct them, or use a squared loss.", option("loss"))


def loss(kind: str, last: Layer, y: Expr, net: Expr, out: Expr) -> Expr:
    if kind != "cross-entropy":
        squares = ((y - out) ** 2).sum()
        return squares / 2 if kind == "half-squared" else squares
    if last.activation == "sigmoid":
        return total(map(log_loss, y, net, out))
    if all(out.value):
        return -total(weighted(share, ln(p)) for share, p in zip(y, out) if share)
    return ln(exp(shifted(net)).sum()) - y @ shifted(net)
