"""Each method as a textbook has it: a function that draws a problem, and gives its settings and how to work it.

`pen(id, value)` writes an answer down, and gives the value to go on with. `n` keys a number into the calculator.
"""

from itertools import combinations, product

from .calculator import CAREFUL, N, dot, inverse, over, sigmoid, solve, total


def table(random, size=6):
    """Two classes that lie apart, and a query."""
    points = random.sample([[x, y] for x in range(10) for y in range(10)], 40)
    slope = random.choice([-1, 0, 1, 2])
    height = {tuple(p): p[1] - 4.5 - slope * (p[0] - 4.5) for p in points}
    pos, neg = ([p for p in points if side * height[tuple(p)] > 1] for side in (1, -1))
    rows = [(p, 1) for p in pos[: size // 2]] + [(p, -1) for p in neg[: size - size // 2]]
    random.shuffle(rows)
    return [p for p, _ in rows], [y for _, y in rows], points[-1]


def tenths(random, size):
    return [random.choice([-7, -4, -3, -1, 2, 3, 5, 6]) / 10 for _ in range(size)]


def classify(pen, w, b, query):
    score = pen("query1.score", dot(w, query) + b)
    pen("query1.class", 1 if float(score) > 0 else -1)


def means(pen, n, X, y):
    sides = ([x for x, label in zip(X, y) if label == side] for side in (1, -1))
    found = ([total([n(x[j]) for x in rows]) / len(rows) for j in range(2)] for rows in sides)
    return [pen(f"centroid.{name}", mean) for name, mean in zip(("pos", "neg"), found)]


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


def centroid(random):
    X, y, query = table(random, random.choice([6, 7]))

    def work(pen, n):
        pos, neg = means(pen, n, X, y)
        midpoint = pen("midpoint", [(a + b) / 2 for a, b in zip(pos, neg)])
        w = pen("w", [a - b for a, b in zip(pos, neg)])
        classify(pen, w, pen("b", -dot(w, midpoint)), query)

    return {"X": X, "y": y, "queries": [query]}, work


def fisher(random):
    X, y, query = table(random)

    def work(pen, n):
        centres = dict(zip((1, -1), means(pen, n, X, y)))
        gaps = [[a - m for a, m in zip(x, centres[label])] for x, label in zip(X, y)]
        scatter = {
            side: [[total([g[i] * g[j] for g, label in zip(gaps, y) if label == side]) for j in (0, 1)] for i in (0, 1)]
            for side in (1, -1)
        }
        within = pen("within", [[a + b for a, b in zip(*rows)] for rows in zip(scatter[1], scatter[-1])])
        difference = [a - b for a, b in zip(centres[1], centres[-1])]
        w = pen("w", [dot(row, difference) for row in pen("inverse", inverse(within))])
        classify(pen, w, pen("b", -dot(w, [(a + b) / 2 for a, b in zip(centres[1], centres[-1])])), query)

    return {"X": X, "y": y, "queries": [query]}, work


def boundary(random):
    w, b, query = tenths(random, 2), random.randint(-5, 5), [random.randint(-9, 9) / 4, random.randint(1, 9)]

    def work(pen, n):
        length = pen("norm", dot([*map(n, w)], w).sqrt())
        pen("unit_normal", [n(each) / length for each in w])
        pen("origin_distance", abs(n(b)) / length)
        pen("query1.distance", abs(pen("query1.score", dot([*map(n, w)], query) + b)) / length)

    return {"w": w, "b": b, "queries": [query]}, work


def perceptron(random):
    X, y, _ = table(random, 4)
    start, rate = tenths(random, 3), random.choice([0.125, 0.0625, 0.35])

    def work(pen, n):
        b, *w = map(n, start)
        for row, (x, label) in enumerate(zip(X, y), start=1):
            if (float(pen(f"epoch1.row{row}.score", dot(w, x) + b)) > 0) != (label > 0):
                w, b = [each + n(rate) * label * entry for each, entry in zip(w, x)], b + n(rate) * label
            w, b = pen(f"epoch1.row{row}.w", w), pen(f"epoch1.row{row}.b", b)

    return {"X": X, "y": y, "b": start[0], "w": start[1:], "rate": rate, "max_epochs": 1}, work


def descent(random, negative, error_of):
    X, y, _ = table(random, 3)
    X, y, start, rate = [[a / 4, b / 5] for a, b in X], [max(label, negative) for label in y], tenths(random, 3), 0.15

    def work(pen, n):
        b, *w = map(n, start)
        for row, (x, label) in enumerate(zip(X, y), start=1):
            at = f"epoch1.row{row}"
            error = pen(f"{at}.error", error_of(pen, at, label, pen(f"{at}.score", dot(w, x) + b)))
            w = pen(f"{at}.w", [each + rate * (error * entry) for each, entry in zip(w, x)])
            b = pen(f"{at}.b", b + rate * error)

    return {"X": X, "y": y, "b": start[0], "w": start[1:], "rate": rate}, work


def lms(random):
    return descent(random, -1, lambda _, __, label, score: label - score)


def logistic(random):
    return descent(random, 0, lambda pen, at, label, score: label - pen(f"{at}.probability", sigmoid(score)))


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


def line_fit(random, weights_of, **options):
    xs = random.sample(range(-3, 8), 4)
    ys, query = [(random.randint(5, 60) + 10 * x) / 10 for x in xs], random.randint(1, 9)

    def work(pen, n):
        columns = [[n(1)] * 4, [*map(n, xs)]]
        gram = pen("gram", [[dot(u, v) for v in columns] for u in columns])
        b, w = pen("weights", weights_of(pen, gram, [dot(column, ys) for column in columns]))
        residuals = pen("residuals", [y - (w * x + b) for x, y in zip(xs, ys)])
        pen("rss", dot(residuals, residuals))
        pen("query1.score", w * query + b)

    return {"X": xs, "y": ys, "queries": [query], **options}, work


def least_squares(random):
    return line_fit(random, lambda pen, gram, moments: [dot(row, moments) for row in pen("inverse", inverse(gram))])


def ridge(random):
    def weights(pen, gram, moments):
        regularised = pen("regularised", [[gram[0][0] + 1.5, gram[0][1]], [gram[1][0], gram[1][1] + 1.5]])
        moments = pen("moments", moments)
        return [dot(row, moments) for row in pen("inverse", inverse(regularised))]

    return line_fit(random, weights, lambda_=1.5)


def lasso(random):
    def weights(_, gram, moments):
        """Both weights are taken to be other than 0. Their signs are the ones that come out as assumed."""
        for signs in product((1, -1), repeat=2):
            found = solve(gram, [m - 0.25 * sign for m, sign in zip(moments, signs)])
            if all(float(weight) * sign > 0.1 for weight, sign in zip(found, signs)):
                return found
        raise ArithmeticError("a weight is 0")

    return line_fit(random, weights, lambda_=0.5)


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


def svm(random):
    X, y, query = table(random, 5)
    support, _ = support_of(X, y)
    chosen = random.choice(support)

    def work(pen, n):
        found = dict(zip(support, multipliers(n, X, y, support)[0]))
        alpha = pen("alpha", [found.get(i, n(0)) for i in range(len(X))])
        w = pen("w", [total([a * label * x[j] for a, label, x in zip(alpha, y, X)]) for j in (0, 1)])
        b = pen("b", y[chosen] - dot(w, X[chosen]))
        pen("margin", 2 / dot(w, w).sqrt())
        if b.habit.by_rote:
            classify(pen, alpha, b, [label * dot([*map(n, x)], query) for x, label in zip(X, y)])
        else:
            classify(pen, w, b, query)

    return {"X": X, "y": y, "queries": [query]}, work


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


def calculation(random):
    given = {"p": random.randint(1, 9) / 10, "hit": random.randint(60, 99) / 100, "alarm": random.randint(3, 30) / 100}
    steps = {"evidence": "p * hit + (1 - p) * alarm", "q": "p * hit / evidence", "bits": "-log2(q) * sqrt(evidence)"}

    def work(pen, n):
        p, hit, alarm = map(n, given.values())
        evidence = pen("evidence", p * hit + (1 - p) * alarm)
        pen("bits", -(pen("q", p * hit / evidence).ln() / n(2).ln()) * evidence.sqrt())

    return {"given": given, "steps": [{"name": name, "formula": text} for name, text in steps.items()]}, work


_ALL = (
    knn,
    centroid,
    hull_svm,
    boundary,
    perceptron,
    least_squares,
    ridge,
    lasso,
    lms,
    fisher,
    logistic,
    svm,
    network,
    calculation,
)
METHODS = {draw.__name__.replace("_", "-"): draw for draw in _ALL}
