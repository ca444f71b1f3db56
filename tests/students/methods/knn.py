"""Nearest neighbors."""

from ..calculator import dot
from ..pieces import table


def knn(random):
    X, y, query = table(random)
    X = [[a + random.choice([0, 0.25, 0.7]), b] for a, b in X]

    def work(pen, n):
        gaps = [[n(a) - b for a, b in zip(x, query)] for x in X]
        distances = [pen(f"query1.row{i}.distance", dot(gap, gap).sqrt()) for i, gap in enumerate(gaps, start=1)]
        nearest = sorted(range(len(X)), key=lambda i: float(distances[i]))[:3]
        pen("query1.neighbors", tuple(i + 1 for i in nearest))
        pen("query1.class", 1 if sum(y[i] for i in nearest) > 0 else -1)

    return {"X": X, "y": y, "queries": [query], "k": 3}, work


METHODS = [knn]
