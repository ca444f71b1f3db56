"""Support vector machines."""

from itertools import combinations

from ..calculator import CAREFUL, N, dot, over, solve, total
from ..pieces import classify, table, tenths


def hull_svm(random):
    X, y, query = table(random, 5)
    support, alpha = support_of(X, y)

    def work(pen, n):
        shares = {i: n(f"{2 * a / sum(alpha):.12f}") + 0 for i, a in zip(support, alpha)}
        p, q = ([total([shares[i] * X[i][j] for i in support if y[i] == side]) for j in (0, 1)] for side in (1, -1))
        p, q = pen("closest.pos", p), pen("closest.neg", q)
        gap = pen("gap", [a - b for a, b in zip(p, q)])
        w = pen("w", over([2 * entry for entry in gap], dot(gap, gap)))
        b = pen("b", 1 - dot(w, p))
        pen("margin", 2 / dot(w, w).sqrt())
        classify(pen, w, b, query)

    return {"X": X, "y": y, "queries": [query]}, work


def multipliers(n, X, y, support):
    matrix = [[*(y[j] * dot([*map(n, X[i])], X[j]) for j in support), n(1)] for i in support]
    *alpha, b = solve([*matrix, [*(n(y[j]) for j in support), n(0)]], [*(n(y[i]) for i in support), n(0)])
    return alpha, b


def support_of(X, y):
    """The rows that a picture would suggest, found by trying all. No other row may touch the margin."""
    for support in (*combinations(range(len(X)), 2), *combinations(range(len(X)), 3)):
        try:
            alpha, b = multipliers(lambda x: N(x, CAREFUL), X, y, support)
        except ArithmeticError:
            continue
        w = [sum(float(a) * y[i] * X[i][j] for a, i in zip(alpha, support)) for j in (0, 1)]
        others = (y[i] * (w[0] * X[i][0] + w[1] * X[i][1] + float(b)) for i in range(len(X)) if i not in support)
        if min(map(float, alpha)) > 1e-6 and min(others) > 1 + 1e-6:
            return support, [*map(float, alpha)]
    raise ArithmeticError("the optimum isn't unique")


def given_line(random):
    X, y, query = table(random, 5)
    w, b, C = [tenth / 3 for tenth in tenths(random, 2)], random.randint(-9, 9) / 7, random.choice([0.5, 2, 10])
    w, b = [round(entry, 4) for entry in w], round(b, 4)

    def work(pen, n):
        weights = [*map(n, w)]
        shortfalls = [1 - label * (dot(weights, x) + b) for x, label in zip(X, y)]
        slack = pen("slack", [each if float(each) > 0 else n(0) for each in shortfalls])
        hinge_loss = pen("hinge_loss", total(slack))
        pen("margin", 2 / dot(weights, weights).sqrt())
        pen("objective", dot(weights, weights) / 2 + C * hinge_loss)
        classify(pen, weights, b, query)

    return {"X": X, "y": y, "queries": [query], "w": w, "b": b, "C": C}, work


def svm(random):
    start = random.choice(["data", "data", "multipliers", "line"])
    if start == "line":
        return given_line(random)
    X, y, query = table(random, 5)
    support, optimum = support_of(X, y)
    chosen = random.choice(support)
    given = [round(dict(zip(support, optimum)).get(i, 0), 4) for i in range(len(X))] if start == "multipliers" else None

    def work(pen, n):
        found = {} if given else dict(zip(support, multipliers(n, X, y, support)[0]))
        alpha = [*map(n, given)] if given else pen("alpha", [found.get(i, n(0)) for i in range(len(X))])
        w = pen("w", [total([a * label * x[j] for a, label, x in zip(alpha, y, X)]) for j in (0, 1)])
        b = pen("b", y[chosen] - dot(w, X[chosen]))
        pen("margin", 2 / dot(w, w).sqrt())
        if b.habit.by_rote:
            classify(pen, alpha, b, [label * dot([*map(n, x)], query) for x, label in zip(X, y)])
        else:
            classify(pen, w, b, query)

    return {"X": X, "y": y, "queries": [query]} | ({"alpha": given} if given else {}), work


METHODS = [hull_svm, svm]
