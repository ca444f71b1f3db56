"""Long runs through the sheet, beside plain Python loops that make the same updates on lists of floats."""

import math
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from operator import mul
from random import Random
from typing import Any

from measuring import Figure, timed

from tracer.problem import Problem, read_problem, work
from tracer.problem.arguments import problem_table

Rows = list[tuple[list[float], float]]

CARS = read_problem("car-network").data
ROWS = [
    ([float(entry) for entry in x.value], float(label == CARS.positive)) for x, label in zip(CARS.rows, CARS.labels)
]
EPOCHS = 1000


def sigmoid(x: float) -> float:
    return 1 / (1 + math.exp(-x))


def plain_network() -> list[float]:
    """Backpropagation through a list of layers, as the method itself does."""
    layers = [
        ([[0.0, 0.0], [0.0, 0.0]], [0.0, 0.0], [[1, 0], [0, 1]], 1.0),
        ([[0.0, 0.0]], [0.0], [[1, 1]], sigmoid(1)),
    ]
    for _ in range(EPOCHS):
        for x, y in ROWS:
            signals = [x]
            for w, b, _links, constant in layers:
                signals.append(
                    [sigmoid(sum(map(mul, unit, signals[-1])) + bias * constant) for unit, bias in zip(w, b)]
                )
            blame = [out - y for out in signals[-1]]
            for w, b, links, constant in reversed(layers):
                delta = [share * out * (1 - out) for share, out in zip(blame, signals.pop())]
                if len(signals) > 1:
                    blame = [sum(map(mul, column, delta)) for column in zip(*w)]
                for j, d in enumerate(delta):
                    w[j] = [weight - d * entry * link for weight, entry, link in zip(w[j], signals[-1], links[j])]
                    b[j] -= d * constant
    return layers[-1][0][0]


def unrolled_network() -> list[float]:
    """The same for this one shape of network, with no loop over layers."""
    links, h0 = [[1, 0], [0, 1]], sigmoid(1)
    hidden_w, hidden_b, w, b = [[0.0, 0.0], [0.0, 0.0]], [0.0, 0.0], [0.0, 0.0], 0.0
    for _ in range(EPOCHS):
        for x, y in ROWS:
            h = [sigmoid(sum(map(mul, unit, x)) + bias) for unit, bias in zip(hidden_w, hidden_b)]
            out = sigmoid(sum(map(mul, w, h)) + b * h0)
            delta = (out - y) * out * (1 - out)
            deltas = [weight * delta * a * (1 - a) for weight, a in zip(w, h)]
            w, b = [weight - delta * a for weight, a in zip(w, h)], b - delta * h0
            hidden_b = [bias - d for bias, d in zip(hidden_b, deltas)]
            hidden_w = [
                [weight - d * entry * link for weight, entry, link in zip(unit, x, linked)]
                for unit, d, linked in zip(hidden_w, deltas, links)
            ]
    return w


def plain_linear(step: Callable[[float, float], float], rows: Rows = ROWS) -> list[float]:
    """`step(y, score)` is the multiple of the row that is added."""
    w, b = [0.0, 0.0], 0.0
    for _ in range(EPOCHS):
        for x, y in rows:
            if push := step(y, sum(map(mul, w, x)) + b):
                w, b = [weight + push * entry for weight, entry in zip(w, x)], b + push
    return w


def on_cars(method: str, **options: Any) -> Problem:
    data = read_problem("car-network").to_table()["data"]
    return Problem.from_table({"method": method, "data": data, "options": options})


def without_a_cycle(step: Callable[[float, float], float]) -> Figure:
    """On the cars the perceptron's weights soon repeat, and whole cycles are skipped. On these rows they never do."""
    random = Random(0)
    rows = [([round(random.gauss(0, 1), 6) for _ in range(2)], float(row % 2)) for row in range(len(ROWS))]
    settings = {"positive": "1", "max_epochs": EPOCHS}
    problem = Problem.from_table(problem_table("perceptron", [x for x, _ in rows], [int(y) for _, y in rows], settings))
    record = work(problem)
    assert all(remark.code != "cycle" for remark in record.remarks)
    assert all(map(math.isclose, record.steps["w"].result, plain_linear(step, rows))), "the loops must agree"
    times = timed(partial(work, problem), partial(plain_linear, step, rows), runs=5)
    return Figure("1,000 epochs of `perceptron` on 16 rows that never cycle, against a float loop", *times, 10)


def peak_megabytes(epochs: int) -> float:
    problem = read_problem("car-network", {"options": {"epochs": epochs}})
    tracemalloc.start()
    work(problem)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def figures() -> Iterator[Figure]:
    steps: dict[str, Callable[[float, float], float]] = {
        "perceptron": lambda y, score: y - (score > 0),
        "lms": lambda y, score: 0.01 * (2 * y - 1 - score),
        "logistic": lambda y, score: 0.1 * (y - sigmoid(score)),
    }
    problems = {
        "network": read_problem("car-network"),
        "perceptron": on_cars("perceptron", max_epochs=EPOCHS),
        "lms": on_cars("lms", rate=0.01, epochs=EPOCHS),
        "logistic": on_cars("logistic", rate=0.1, epochs=EPOCHS),
    }
    for name, problem in problems.items():
        plain = plain_network if name == "network" else partial(plain_linear, steps[name])
        ours = work(problem).steps["layer2.w" if name == "network" else "w"].result
        assert all(map(math.isclose, ours[0] if name == "network" else ours, plain())), "the loops must agree"
        times = timed(partial(work, problem), plain, runs=5)
        yield Figure(f"1,000 epochs of `{name}` on 16 rows, against a float loop", *times, 10)
    yield without_a_cycle(steps["perceptron"])
    times = timed(partial(work, problems["network"]), unrolled_network, runs=5)
    yield Figure("The same network, against a float loop written for its one shape", *times)
    yield Figure(
        "Peak memory of 10,000 network epochs, against 1,000", peak_megabytes(10_000), peak_megabytes(1000), 1.2, "MB"
    )
