"""Random problems for networks."""

from .draw import RATES


def network(draw):
    rng = draw.rng
    options = draw.options(
        rate=RATES,
        epochs=[0, 1, 2],
        form=["batch"],
        loss=["squared", "cross-entropy"],
        train_bias=[False],
        hidden_gradient=["without-output-weight"],
        momentum=[0.9, "1/2"],
        weight_decay=[0.1, 0.01],
        delta=["negative-gradient"],
        augmented=[True],
    )
    activations = ["sigmoid", "tanh", "relu", "linear", *(["step"] * 2 if options.get("epochs") == 0 else [])]
    outputs = rng.choice([1, 1, 1, 3])
    sizes = [draw.width, *(rng.randint(1, 3) for _ in range(rng.choice([0, 1, 1, 2]))), outputs]
    layers = [_layer(draw, sizes[i - 1], sizes[i], rng.choice(activations)) for i in range(1, len(sizes))]
    if outputs > 1 or options.get("loss") == "cross-entropy":
        layers[-1] = _layer(draw, *sizes[-2:], "sigmoid" if outputs == 1 else rng.choice(["softmax", "sigmoid"]))
    classes = ("Yes", "No") if outputs == 1 else ("a", "b", "c")
    return draw.data(classes, most_rows=4) | options | {"layers": layers}


def _layer(draw, inputs, units, activation):
    layer = {"activation": activation} | (draw.options(threshold=[0.5, -1]) if activation == "step" else {})
    if draw.chance(0.15):
        return layer | {"units": units}
    layer |= {"w": [draw.vector(inputs) for _ in range(units)], "b": draw.vector(units)}
    if draw.chance(0.2):
        layer["links"] = [[int(draw.chance(0.7)) for _ in range(inputs)] for _ in range(units)]
        layer["w"] = [[w if link else 0 for w, link in zip(*unit)] for unit in zip(layer["w"], layer["links"])]
    if draw.chance(0.2):
        layer["bias_input"] = draw.rng.choice([-1, 0.5, "sigmoid(1)"])
    return layer


GENERATORS = {"network": network}
