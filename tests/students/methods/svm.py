"""Support vector machines."""

from itertools import combinations

from ..calculator import dot, over, solve, total
from ..habits import CAREFUL
from ..papers import Paper
from ..pieces import classify, table, tenths


def margin(pen, errs, w):
    pen("margin", (1 if errs("half-margin") else 2) / dot(w, w).sqrt())


def hull_svm(random):
    X, y, query = table(random, 5)
    support, alpha = support_of(X, y)

    def work(pen, n, errs):
        shares = {i: n(2 * a) / sum(alpha) for i, a in zip(support, alpha)}
        p, q = ([total([shares[i] * X[i][j] for i in support if y[i] == side]) for j in (0, 1)] for side in (1, -1))
        p, q = pen("closest.pos", p), pen("closest.neg", q)
        gap = pen("gap", [a - b for a, b in zip(p, q)])
        square = dot(gap, gap)
        w = pen("w", over([2 * entry for entry in gap], square.sqrt() if errs("length-unsquared") else square))
        b = pen("b", (0 if errs("one-dropped") else 1) - dot(w, p))
        margin(pen, errs, w)
        classify(pen, w, b, query)

    return {"X": X, "y": y, "queries": [query]}, work


def multipliers(n, X, y, support):
    matrix = [[*(y[j] * dot([*map(n, X[i])], X[j]) for j in support), n(1)] for i in support]
    *alpha, b = solve([*matrix, [*(n(y[j]) for j in support), n(0)]], [*(n(y[i]) for i in support), n(0)])
    return alpha, b


def support_of(X, y):
    """The rows that a picture would suggest, found by trying all. No other row may touch the margin."""
    careful = Paper(lambda *_: None, CAREFUL)
    for support in (*combinations(range(len(X)), 2), *combinations(range(len(X)), 3)):
        try:
            alpha, b = multipliers(careful.n, X, y, support)
        except ArithmeticError:
            continue
        w = [sum(float(a) * y[i] * X[i][j] for a, i in zip(alpha, support)) for j in (0, 1)]
        others = (y[i] * (w[0] * X[i][0] + w[1] * X[i][1] + float(b)) for i in range(len(X)) if i not in support)
        if min(map(float, alpha)) > 1e-6 and min(others) > 1 + 1e-6:
            return support, [a.x for a in alpha]
    raise ArithmeticError("the optimum isn't unique")


def given_line(random):
    X, y, query = table(random, 5)
    w, b, C = [tenth / 3 for tenth in tenths(random, 2)], random.randint(-9, 9) / 7, random.choice([0.5, 2, 10])
    w, b = [round(entry, 4) for entry in w], round(b, 4)

    def work(pen, n, errs):
        weights = [*map(n, w)]
        shortfalls = [
            1 - (1 if errs("slack-without-label") else label) * (dot(weights, x) + b) for x, label in zip(X, y)
        ]
        slack = pen("slack", [each if float(each) > 0 else n(0) for each in shortfalls])
        hinge_loss = pen("hinge_loss", total(slack) / len(X) if errs("hinge-averaged") else total(slack))
        margin(pen, errs, weights)
        pen("objective", dot(weights, weights) / (1 if errs("half-dropped") else 2) + C * hinge_loss)
        classify(pen, weights, b, query)

    return {"X": X, "y": y, "queries": [query], "w": w, "b": b, "C": C}, work


def svm(random):
    start = random.choice(["data", "data", "multipliers", "line"])
    if start == "line":
        return given_line(random)
    X, y, query = table(random, 5)
    support, optimum = support_of(X, y)
    chosen = random.choice(support)
    given = (
        [round(float(dict(zip(support, optimum)).get(i, 0)), 4) for i in range(len(X))]
        if start == "multipliers"
        else None
    )

    def work(pen, n, errs):
        found = {} if given else dict(zip(support, multipliers(n, X, y, support)[0]))
        alpha = [*map(n, given)] if given else pen("alpha", [found.get(i, n(0)) for i in range(len(X))])
        signs = [1] * len(y) if errs("label-dropped") else y
        w = pen("w", [total([a * sign * x[j] for a, sign, x in zip(alpha, signs, X)]) for j in (0, 1)])
        b = pen("b", (0 if errs("one-dropped") else y[chosen]) - dot(w, X[chosen]))
        margin(pen, errs, w)
        if b.paper.by_rote:
            classify(pen, alpha, b, [label * dot([*map(n, x)], query) for x, label in zip(X, y)])
        else:
            classify(pen, w, b, query)

    return {"X": X, "y": y, "queries": [query]} | ({"alpha": given} if given else {}), work


METHODS = [hull_svm, svm]
