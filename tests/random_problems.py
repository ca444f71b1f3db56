"""Seeded random problems, as keyword arguments for `tracer.run`. A new method needs one entry in `GENERATORS`."""

import random
from fractions import Fraction

NUMBERS = {
    "integer": lambda rng: rng.randint(0, 9),
    "small": lambda rng: rng.randint(-1, 2),  # ties, zeros and ones are common
    "negative": lambda rng: rng.randint(-9, 9),
    "decimal": lambda rng: round(rng.uniform(-5, 5), rng.choice([1, 1, 2, 4])),
    "fraction": lambda rng: f"{rng.randint(-9, 9)}/{rng.choice([1, 2, 3, 4, 7])}",
    "sqrt": lambda rng: rng.choice([rng.randint(-4, 4), rng.randint(-4, 4), "sqrt(2)", "-sqrt(3)", "1 + sqrt(2)"]),
    "wide": lambda rng: rng.choice([0.0004, -0.03, 1, 250, -12000, rng.randint(-99, 99)]),
}
RATES = [1, 1, 2, 0.1, 0.5, "1/3"]


def random_problem(method, seed):
    rng = random.Random(f"{method} {seed}")
    return {"method": method, **GENERATORS[method](Draw(rng)), **_display(rng)}


class Draw:
    """One problem's source of numbers, which are all of one kind."""

    def __init__(self, rng):
        self.rng = rng
        self.kind = rng.choice(list(NUMBERS))
        self.features = rng.choice([1, 2, 2, 2, 2, 3, 3, 4, 5])
        self.map = self._map() if self.chance(0.15) else None
        self.width = len(self.map) if self.map else self.features  # of what the method sees

    def chance(self, probability):
        return self.rng.random() < probability

    def number(self):
        return NUMBERS[self.kind](self.rng)

    def vector(self, length):
        return [self.number() for _ in range(length)]

    def options(self, **choices):
        """Each option is left at its default half of the time."""
        return {name: self.rng.choice(values) for name, values in choices.items() if self.chance(0.5)}

    def data(self, classes=("Yes", "No"), separable=0.5, most_rows=7):
        rng = self.rng
        X = self._points(rng.randint(len(classes), most_rows))
        y = [classes[i % len(classes)] for i in range(len(X))]
        if self.chance(separable):
            X.sort(key=lambda point: (isinstance(point[0], str), point[0]))
            y.sort()
        problem = {"X": X, "y": y, "queries": [self.vector(self.features) for _ in range(rng.choice([0, 1, 1, 2, 5]))]}
        if problem["queries"] and self.chance(0.25):
            problem["query_labels"] = [rng.choice(classes) for _ in problem["queries"]]
        if self.map:
            problem["map"] = self.map
        if self.chance(0.2):
            problem["standardise"] = rng.choice(["min-max", "z-score"])
            problem |= self.options(deviation=["sample"]) if problem["standardise"] == "z-score" else {}
        if self.chance(0.2):
            problem["round_steps"] = rng.randint(0, 4)
        return problem

    def targets_or_classes(self):
        problem = self.data(separable=0.3)
        if self.chance(0.5):
            problem.pop("query_labels", None)
            problem["y"] = self.vector(len(problem["X"]))
        return problem

    def start(self):
        """Starting weights, with or without a bias."""
        options = self.options(w=[self.vector(self.width)], bias=[True, False])
        return options | (self.options(b=[self.number()]) if options.get("bias", True) else {})

    def candidates(self, name, values, rows):
        """A list of values to cross-validate."""
        listed = self.rng.sample(values, min(len(values), self.rng.randint(2, 3)))
        return {name: listed} | self.options(folds=range(2, rows + 1))

    def _points(self, count):
        if self.chance(0.1):
            direction = [self.rng.randint(-2, 2) or 1 for _ in range(self.features)]
            return [[1 + t * step for step in direction] for t in self.rng.sample(range(-4, 6), count)]
        points = [self.vector(self.features) for _ in range(count)]
        if self.chance(0.15):
            points[-1] = list(points[0])
        if self.chance(0.08):
            constant = self.rng.choice([0, 3])
            points = [[*point[:-1], constant] for point in points]
        return points

    def _map(self):
        last = f"v{self.features}"
        formulas = ["v1", "v1^2", f"{last}^2", f"sqrt(2)*v1*{last}", f"1 - (v1 - 2*{last})", "-v1/3", f"(-{last})^3"]
        return self.rng.sample(formulas, self.rng.randint(1, 3))


def _display(rng):
    choices = {
        "numbers": ["fractions", "decimals"],
        "decimals": [0, 1, 2, 4, 6],
        "detail": ["brief", "full"],
        "notation": ["chapter", "slides"],
    }
    return {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.4}


def knn(draw):
    problem = draw.data(classes=draw.rng.choice([("Yes", "No"), ("a", "b", "c")]))
    problem["queries"] = problem["queries"] or [draw.vector(draw.features)]
    problem["k"] = draw.rng.randint(1, len(problem["X"]))
    if len(problem["X"]) > 3 and draw.chance(0.3):
        problem |= draw.candidates("k", range(1, len(problem["X"]) // 2 + 1), len(problem["X"]))
    problem["metric"] = draw.rng.choice(["euclidean", "manhattan", "minkowski", "chebyshev", "hamming"])
    if problem["metric"] == "minkowski":
        problem["p"] = draw.rng.choice([1, 2, 3, 4, 1.5])
    return problem | draw.options(distance_ties=["all"], vote_ties=["none"])


def centroid(draw):
    return draw.data()


def hull_svm(draw):
    while draw.width > 3:
        draw = Draw(draw.rng)
    return draw.data(separable=0.85, most_rows=10 if draw.width == 3 else 7)


def svm(draw):
    rng = draw.rng
    kernel = rng.choice(["linear", "linear", "linear", "polynomial", "polynomial", "rbf", "spectrum"])
    problem = _texts(draw) if kernel == "spectrum" else draw.data(separable=0.6, most_rows=9)
    if kernel == "polynomial":
        problem |= draw.options(degree=[1, 3], gamma=[2, 0.5, "1/3"], coef0=[1, 1, 2, 0.5])
    if kernel == "rbf":
        problem |= draw.options(gamma=[2, 0.5, 0.1, "1/3"])
    labels, prices = problem["y"], [0.01, 0.1, "1/3", 1, 2, 1000]
    most = Fraction(2 * min(map(labels.count, labels)), len(labels))
    margins = [{}, {}, {"C": rng.choice(prices)}, {"C": rng.choice(prices)}, {"nu": str(most / rng.randint(1, 4))}]
    if len(labels) > 4:
        margins.append(draw.candidates("C", prices, len(labels)))
    return problem | {"kernel": kernel} | rng.choice(margins)


def _texts(draw):
    rng = draw.rng
    letters, count = rng.choice(["ab", "ACGT", "01"]), rng.randint(2, 7)
    texts = [["".join(rng.choices(letters, k=rng.randint(1, 7)))] for _ in range(count + rng.randint(0, 2))]
    problem = {"X": texts[:count], "y": [("Yes", "No")[i % 2] for i in range(count)], "queries": texts[count:]}
    return problem | draw.options(length=[1, 3]) | ({"round_steps": rng.randint(0, 4)} if draw.chance(0.2) else {})


def boundary(draw):
    problem = draw.data()
    if not draw.map and draw.chance(0.25):
        last = f"v{draw.features}"
        curves = [f"3 - (v1 - 1)^2 - ({last} + 2)^2", f"v1*{last} - 1/2", f"exp(-v1^2) - {last}/3", f"-(v1 - 2*{last})"]
        return problem | {"function": draw.rng.choice(curves)}
    return problem | {"w": draw.vector(draw.width), "b": draw.number()}


def perceptron(draw):
    rng, problem = draw.rng, draw.data(separable=0.7)
    form = rng.choice(["online", "online", "batch", "dual"])
    problem |= draw.options(rate=RATES, zero=["positive", "mistake"], update=["error"], pocket=[True, False])
    problem |= draw.options(bias=[True, False]) if form == "dual" else draw.start()
    if draw.chance(0.25):
        problem["dead_zone"] = rng.choice([0, 0.5, 1, "7/3"])
    rows = range(1, len(problem["X"]) + 1)
    if form != "batch" and draw.chance(0.2):
        return problem | {"form": form, "visits": rng.choices(rows, k=rng.randint(1, 8))}
    if form != "batch" and draw.chance(0.25):
        problem["order"] = rng.sample(rows, len(rows))
    return problem | draw.options(decay=["none", "1/t"]) | {"form": form, "max_epochs": rng.randint(1, 6)}


def least_squares(draw):
    return draw.targets_or_classes() | draw.options(bias=[True, False])


def penalised(draw):
    problem = least_squares(draw) | draw.options(loss=["half-sum", "mean", "half-mean"])
    if problem.get("bias", True):
        problem |= draw.options(penalise_bias=[False])
    strengths = [0, 0.01, 0.5, "1/3", 1, 4, 1000]
    if draw.chance(0.3):
        return problem | draw.candidates("lambda", strengths, len(problem["X"]))
    return problem | {"lambda": draw.rng.choice(strengths)}


def _descent(draw):
    """Some of the rates diverge, and some of the runs are too long to print in full."""
    return draw.options(rate=[*RATES, 0.01, 50], epochs=[0, 2, 2, 3, 60], form=["batch"])


def lms(draw):
    return draw.targets_or_classes() | draw.start() | _descent(draw)


def fisher(draw):
    options = draw.options(scatter=["per-class", "mean", "pooled"], threshold=["roc", "roc", draw.number()])
    return draw.data(most_rows=9) | options


def logistic(draw):
    problem = draw.data(separable=0.2, most_rows=9) | draw.start()
    if draw.chance(0.4):
        return problem | {"solver": "newton"}
    problem |= _descent(draw)
    return problem | (draw.options(loss=["mean"]) if "form" in problem else {})


def network(draw):
    rng = draw.rng
    options = draw.options(
        rate=RATES,
        epochs=[0, 1, 2],
        form=["batch"],
        loss=["squared", "cross-entropy"],
        train_bias=[False],
        hidden_gradient=["without-output-weight"],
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


GENERATORS = {
    "knn": knn,
    "centroid": centroid,
    "hull-svm": hull_svm,
    "boundary": boundary,
    "perceptron": perceptron,
    "least-squares": least_squares,
    "ridge": penalised,
    "lasso": penalised,
    "lms": lms,
    "fisher": fisher,
    "logistic": logistic,
    "svm": svm,
    "network": network,
}
