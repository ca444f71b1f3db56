"""The linear methods."""

from itertools import product

from ..calculator import dot, inverse, sigmoid, solve, total
from ..pieces import classify, table, tenths


def means(pen, n, X, y):
    sides = ([x for x, label in zip(X, y) if label == side] for side in (1, -1))
    found = ([total([n(x[j]) for x in rows]) / len(rows) for j in range(2)] for rows in sides)
    return [pen(f"centroid.{name}", mean) for name, mean in zip(("pos", "neg"), found)]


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


def multiclass_perceptron(random):
    X, start, rate = table(random, 3)[0], [tenths(random, 2) for _ in range(3)], random.choice([0.125, 0.35])

    def work(pen, n):
        w, b = [[*map(n, row)] for row in start], [n(0)] * 3
        for true, x in enumerate(X):
            at = f"epoch1.row{true + 1}"
            scores = [*map(float, pen(f"{at}.scores", [dot(row, x) + bias for row, bias in zip(w, b)]))]
            pushes = [(c == true) - (c == scores.index(max(scores))) for c in range(3)]
            w = pen(
                f"{at}.w", [[a + n(rate) * push * entry for a, entry in zip(row, x)] for row, push in zip(w, pushes)]
            )
            b = pen(f"{at}.b", [bias + n(rate) * push for bias, push in zip(b, pushes)])

    return {"X": X, "y": ["a", "b", "c"], "w": start, "rate": rate, "form": "multiclass", "max_epochs": 1}, work


def perceptron(random):
    if random.random() < 0.25:
        return multiclass_perceptron(random)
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


def normalised_lms(random):
    X, y, _ = table(random, 3)
    X, start, margins = [[a / 4, b / 5] for a, b in X], tenths(random, 3), [random.randint(1, 3) for _ in X]

    def work(pen, n):
        a = [*map(n, start)]
        for row, (x, label, margin) in enumerate(zip(X, y, margins), start=1):
            z, at = [label * entry for entry in (1, *x)], f"epoch1.row{row}"
            error = pen(f"{at}.signed_error", margin - pen(f"{at}.signed_score", dot(a, z)))
            a = pen(f"{at}.weights", [each + 0.15 * (error * entry) for each, entry in zip(a, z)])

    return {
        "X": X,
        "y": y,
        "b": start[0],
        "w": start[1:],
        "rate": 0.15,
        "margins": margins,
        "sign_normalised": True,
    }, work


def logistic_gradient(random):
    X, y, _ = table(random, 3)
    X, y, (b, *w) = [[a / 4, b / 5] for a, b in X], [max(label, 0) for label in y], tenths(random, 3)

    def work(pen, n):
        p = [pen(f"row{i}.probability", sigmoid(dot([*map(n, w)], x) + b)) for i, x in enumerate(X, start=1)]
        pen("loss", -total([(each if label else 1 - each).ln() for each, label in zip(p, y)]))
        errors = [each - label for each, label in zip(p, y)]
        pen("gradient_w", [dot(errors, column) for column in zip(*X)])
        pen("gradient_b", total(errors))

    return {"X": X, "y": y, "w": w, "b": b, "epochs": 0}, work


def lms(random):
    if random.random() < 0.3:
        return normalised_lms(random)
    return descent(random, -1, lambda _, __, label, score: label - score)


def logistic(random):
    if random.random() < 0.3:
        return logistic_gradient(random)
    return descent(random, 0, lambda pen, at, label, score: label - pen(f"{at}.probability", sigmoid(score)))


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


METHODS = [centroid, boundary, perceptron, least_squares, ridge, lasso, lms, fisher, logistic]
