"""Seeded numbers and tables, for the generators beside this file."""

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
