"""Backpropagation."""

from ..calculator import dot, sigmoid
from ..pieces import tenths


def network(random):
    x, y = [random.randint(1, 9) / 5 for _ in range(2)], random.choice([0, 1])
    layers = [
        {"w": [tenths(random, 2), tenths(random, 2)], "b": tenths(random, 2)},
        {"w": [tenths(random, 2)], "b": tenths(random, 1)},
    ]

    def work(pen, n):
        at, signals = "epoch1.row1.layer", [[*map(n, x)]]
        for count, layer in enumerate(layers, start=1):
            net = pen(f"{at}{count}.net", [dot(signals[-1], row) + b for row, b in zip(layer["w"], layer["b"])])
            signals.append(pen(f"{at}{count}.out", [*map(sigmoid, net)]))
        _, hidden, [out] = signals
        pen("epoch1.row1.loss", (y - out) * (y - out) / 2)
        last = pen(f"{at}2.delta", [out * (1 - out) * (out - y)])
        first = pen(f"{at}1.delta", [h * (1 - h) * (last[0] * w) for h, w in zip(hidden, layers[1]["w"][0])])
        for count, (layer, deltas, inputs) in enumerate(zip(layers, (first, last), signals), start=1):
            pen(
                f"{at}{count}.w", [[w - 0.5 * d * a for w, a in zip(row, inputs)] for row, d in zip(layer["w"], deltas)]
            )
            pen(f"{at}{count}.b", [b - 0.5 * d for b, d in zip(layer["b"], deltas)])

    return {"X": [x], "y": [y], "layers": layers, "rate": 0.5}, work


METHODS = [network]
