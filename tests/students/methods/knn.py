"""Nearest neighbors: by length or by angle, weighted or not, for a class or for a number."""

from ..calculator import dot, total
from ..pieces import table


def knn(random):
    X, y, query = table(random)
    X = [[a + random.choice([0, 0.25, 0.7]), b] for a, b in X]
    weights = random.choice(["uniform", "uniform", "distance", "squared-distance"])
    source, regression = random.choice(["euclidean", "euclidean", "cosine", "given"]), random.random() < 0.3
    if source == "cosine":
        X, query = [[a - 4, b - 5] for a, b in X], [query[0] - 4.5, query[1] - 4]
        X = [[round(a, 2), b] for a, b in X]
    if regression:
        y = random.sample(range(2, 40), len(X))
    given = [tenths / 10 for tenths in random.sample(range(3, 70), len(X))]

    def distance(pen, n, errs, row, x):
        if source == "given":
            return n(given[row - 1])
        if source == "cosine":
            u, v = [*map(n, query)], [*map(n, x)]
            lengths = dot(u, u) * dot(v, v) if errs("root-omitted") else dot(u, u).sqrt() * dot(v, v).sqrt()
            cosine = pen(f"query1.row{row}.similarity", dot(u, v) / lengths)
            return pen(f"query1.row{row}.distance", 1 - cosine)
        gap = [n(a) - b for a, b in zip(x, query)]
        if errs("wrong-metric"):
            return pen(f"query1.row{row}.distance", total(map(abs, gap)))
        return pen(f"query1.row{row}.distance", dot(gap, gap) if errs("root-omitted") else dot(gap, gap).sqrt())

    def work(pen, n, errs):
        distances = [distance(pen, n, errs, row, x) for row, x in enumerate(X, start=1)]
        nearest = sorted(range(len(X)), key=lambda i: float(distances[i]))[: 4 if errs("one-too-many") else 3]
        pen("query1.neighbors", frozenset(i + 1 for i in nearest))
        say = dict.fromkeys(nearest, n(1))
        for i, d in ((i, distances[i]) for i in nearest if weights != "uniform"):
            say[i] = pen(
                f"query1.row{i + 1}.weight", 1 / (d if (weights == "distance") != errs("wrong-weights") else d * d)
            )
        if regression:
            divisor = 3 if errs("not-divided-by-weights") else total(say.values())
            pen("query1.value", total([say[i] * y[i] for i in nearest]) / divisor)
            return
        votes = [total([n(0), *(say[i] for i in nearest if y[i] == label)]) for label in (1, -1)]
        pos, neg = votes if (weights, source) == ("uniform", "euclidean") else pen("query1.votes", votes)
        pen("query1.class", 1 if float(pos) > float(neg) else -1)

    measured = {"distances": [given]} if source == "given" else {"metric": source}
    return {"X": X, "y": y, "queries": [query], "k": 3, "weights": weights, "regression": regression, **measured}, work


METHODS = [knn]
