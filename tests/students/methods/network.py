"""Backpropagation, with either sign of δ, and at times with momentum or weight decay."""

from ..calculator import dot, sigmoid
from ..pieces import tenths
from .linear import rate_used


def network(random):
    momentum, decay, sign = random.choice([0, 0, 0.9]), random.choice([0, 0, 0.1]), random.choice([1, 1, -1])
    X = [[random.randint(1, 9) / 5 for _ in range(2)] for _ in range(2 if momentum else 1)]
    rate = random.choice([0.5, 0.5, 0.1])
    targets = [random.choice([0, 1]) for _ in X]
    layers = [
        {"w": [tenths(random, 2), tenths(random, 2)], "b": tenths(random, 2)},
        {"w": [tenths(random, 2)], "b": tenths(random, 1)},
    ]

    def work(pen, n, errs):
        now = [{"w": [[*map(n, row)] for row in layer["w"]], "b": [*map(n, layer["b"])]} for layer in layers]
        last_change = {}

        def moved(old, slope, decay, *weight):
            change = -rate_used(errs, rate) * (slope + decay * old if decay and not errs("decay-forgotten") else slope)
            is_carried = weight in last_change and not errs("momentum-forgotten")
            last_change[weight] = change + momentum * last_change[weight] if is_carried else change
            return old + last_change[weight]

        for row, (x, y) in enumerate(zip(X, targets), start=1):
            at, signals = f"epoch1.row{row}.layer", [[*map(n, x)]]
            for count, layer in enumerate(now, start=1):
                net = pen(f"{at}{count}.net", [dot(signals[-1], w) + b for w, b in zip(layer["w"], layer["b"])])
                signals.append(pen(f"{at}{count}.out", [*map(sigmoid, net)]))
            _, hidden, [out] = signals
            pen(f"epoch1.row{row}.loss", (y - out) * (y - out) / 2)
            error = out - y if sign > 0 else y - out
            last = pen(f"{at}2.delta", [error if errs("derivative-dropped") else out * (1 - out) * error])
            onward = [1, 1] if errs("output-weight-omitted") else now[1]["w"][0]
            first = pen(f"{at}1.delta", [h * (1 - h) * (last[0] * w) for h, w in zip(hidden, onward)])
            for count, (layer, deltas, inputs) in enumerate(zip(now, (first, last), signals), start=1):
                slopes = list(enumerate(sign * delta for delta in deltas))
                w = [[moved(layer["w"][i][j], d * inputs[j], decay, count, i, j) for j in (0, 1)] for i, d in slopes]
                layer["w"] = pen(f"{at}{count}.w", w)
                layer["b"] = pen(f"{at}{count}.b", [moved(layer["b"][i], d, 0, count, i) for i, d in slopes])

    options = {"momentum": momentum, "weight_decay": decay, "delta": "gradient" if sign > 0 else "negative-gradient"}
    return {"X": X, "y": targets, "layers": layers, "rate": rate, **options}, work


METHODS = [network]
