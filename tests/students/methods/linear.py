"""The linear classifiers."""

from ..calculator import dot, inverse, sigmoid, total
from ..pieces import classify, table, tenths


def means(pen, n, errs, X, y):
    sides = ([x for x, label in zip(X, y) if label == side] for side in (1, -1))
    divisor = 1 if errs("sum-not-mean") else len(X) if errs("divided-by-all-rows") else None
    found = ([total([n(x[j]) for x in rows]) / (divisor or len(rows)) for j in range(2)] for rows in sides)
    return [pen(f"centroid.{name}", mean) for name, mean in zip(("pos", "neg"), found)]


def inverted(errs, matrix):
    (a, b), (c, d) = matrix
    return inverse([[d, b], [c, a]] if errs("diagonal-not-swapped") else matrix)


def centroid(random):
    X, y, query = table(random, random.choice([6, 7]))

    def work(pen, n, errs):
        pos, neg = means(pen, n, errs, X, y)
        midpoint = pen("midpoint", [(a + b) / 2 for a, b in zip(pos, neg)])
        w = pen("w", [a - b for a, b in zip(pos, neg)])
        classify(pen, w, pen("b", -dot(w, pos if errs("through-a-centroid") else midpoint)), query)

    return {"X": X, "y": y, "queries": [query]}, work


def fisher(random):
    X, y, query = table(random)

    def work(pen, n, errs):
        centres = dict(zip((1, -1), means(pen, n, errs, X, y)))
        gaps = [[a - m for a, m in zip(x, centres[label])] for x, label in zip(X, y)]
        scatter = {
            side: [[total([g[i] * g[j] for g, label in zip(gaps, y) if label == side]) for j in (0, 1)] for i in (0, 1)]
            for side in (1, -1)
        }
        within = [[a + b for a, b in zip(*rows)] for rows in zip(scatter[1], scatter[-1])]
        within = pen("within", scatter[1] if errs("one-class-only") else within)
        difference = [a - b for a, b in zip(centres[1], centres[-1])]
        w = pen("w", [dot(row, difference) for row in pen("inverse", inverted(errs, within))])
        classify(pen, w, pen("b", -dot(w, [(a + b) / 2 for a, b in zip(centres[1], centres[-1])])), query)

    return {"X": X, "y": y, "queries": [query]}, work


def boundary(random):
    w, b, query = tenths(random, 2), random.randint(-5, 5), [random.randint(-9, 9) / 4, random.randint(1, 9)]

    def work(pen, n, errs):
        squares = dot([*map(n, w)], w) + b * b if errs("bias-in-norm") else dot([*map(n, w)], w)
        length = pen("norm", squares if errs("root-omitted") else squares.sqrt())
        pen("unit_normal", [n(each) / length for each in w])
        pen("origin_distance", abs(n(b)) / length)
        score = pen("query1.score", dot([*map(n, w)], query) + (0 if errs("bias-dropped") else b))
        pen("query1.distance", abs(score) if errs("score-as-distance") else abs(score) / length)

    return {"w": w, "b": b, "queries": [query]}, work


def multiclass_perceptron(random):
    X, start, rate = table(random, 3)[0], [tenths(random, 2) for _ in range(3)], random.choice([0.125, 0.35])

    def work(pen, n, errs):
        w, b = [[*map(n, row)] for row in start], [n(0)] * 3
        for true, x in enumerate(X):
            at = f"epoch1.row{true + 1}"
            scores = [*map(float, pen(f"{at}.scores", [dot(row, x) + bias for row, bias in zip(w, b)]))]
            pushes = [(c == true) - (c == scores.index(max(scores))) for c in range(3)]
            pushes = [max(push, 0) for push in pushes] if errs("winner-not-lowered") else pushes
            step = n(1 if errs("rate-left-out") else rate)
            w = pen(f"{at}.w", [[a + step * push * entry for a, entry in zip(row, x)] for row, push in zip(w, pushes)])
            b = pen(f"{at}.b", [bias + step * push for bias, push in zip(b, pushes)])

    return {"X": X, "y": ["a", "b", "c"], "w": start, "rate": rate, "form": "multiclass", "max_epochs": 1}, work


def perceptron(random):
    if random.random() < 0.25:
        return multiclass_perceptron(random)
    X, y, _ = table(random, 4)
    start, rate = tenths(random, 3), random.choice([0.125, 0.0625, 0.35])

    def work(pen, n, errs):
        b, *w = map(n, start)
        for row, (x, label) in enumerate(zip(X, y), start=1):
            if (float(pen(f"epoch1.row{row}.score", dot(w, x) + b)) > 0) != (label > 0):
                step = n(1 if errs("rate-left-out") else rate) * (-label if errs("update-reversed") else label)
                w = [each + step * entry for each, entry in zip(w, x)]
                b = b if errs("bias-not-updated") else b + step
            w, b = pen(f"epoch1.row{row}.w", w), pen(f"epoch1.row{row}.b", b)

    return {"X": X, "y": y, "b": start[0], "w": start[1:], "rate": rate, "max_epochs": 1}, work


def rate_used(errs, rate):
    return 0 if errs("start-handed-back") else 1 if errs("rate-left-out") else rate


def descent(random, negative, error_of):
    X, y, _ = table(random, 3)
    X, y = [[a / 4, b / 5] for a, b in X], [max(label, negative) for label in y]
    start, rate = tenths(random, 3), random.choice([0.15, 0.15, 0.05, 0.01])

    def work(pen, n, errs):
        b, *w = map(n, start)
        for row, (x, label) in enumerate(zip(X, y), start=1):
            at = f"epoch1.row{row}"
            error = pen(f"{at}.error", error_of(pen, errs, at, label, pen(f"{at}.score", dot(w, x) + b)))
            step = rate_used(errs, rate)
            w = pen(f"{at}.w", [each + step * (error * entry) for each, entry in zip(w, x)])
            b = pen(f"{at}.b", b if errs("bias-not-updated") else b + step * error)

    return {"X": X, "y": y, "b": start[0], "w": start[1:], "rate": rate}, work


def normalised_lms(random):
    X, y, _ = table(random, 3)
    X, start, margins = [[a / 4, b / 5] for a, b in X], tenths(random, 3), [random.randint(1, 3) for _ in X]

    def work(pen, n, errs):
        a = [*map(n, start)]
        for row, (x, label, margin) in enumerate(zip(X, y, margins), start=1):
            z, at = [label * entry for entry in (1, *x)], f"epoch1.row{row}"
            target = 1 if errs("margins-ignored") else margin
            error = pen(f"{at}.signed_error", target - pen(f"{at}.signed_score", dot(a, z)))
            a = pen(f"{at}.weights", [each + rate_used(errs, 0.15) * (error * entry) for each, entry in zip(a, z)])

    return {
        "X": X,
        "y": y,
        "b": start[0],
        "w": start[1:],
        "rate": 0.15,
        "margins": margins,
        "sign_normalised": True,
    }, work


def probability(errs, score):
    return sigmoid(-score if errs("exponent-sign") else score)


def logistic_gradient(random):
    X, y, _ = table(random, 3)
    X, y, (b, *w) = [[a / 4, b / 5] for a, b in X], [max(label, 0) for label in y], tenths(random, 3)

    def work(pen, n, errs):
        scores = [dot([*map(n, w)], x) + (0 if errs("bias-dropped") else b) for x in X]
        p = [pen(f"row{i}.probability", probability(errs, score)) for i, score in enumerate(scores, start=1)]
        loss = -total([(each if label else 1 - each).ln() for each, label in zip(p, y)])
        pen("loss", loss / n(10).ln() if errs("log-base-10") else loss)
        errors = [each - label for each, label in zip(p, y)]
        pen("gradient_w", [dot(errors, column) for column in zip(*X)])
        pen("gradient_b", total(errors))

    return {"X": X, "y": y, "w": w, "b": b, "epochs": 0}, work


def lms(random):
    if random.random() < 0.3:
        return normalised_lms(random)

    def error(_, errs, __, label, score):
        return score - label if errs("update-reversed") else label - score

    return descent(random, -1, error)


def logistic(random):
    if random.random() < 0.3:
        return logistic_gradient(random)

    def error(pen, errs, at, label, score):
        return label - pen(f"{at}.probability", probability(errs, score))

    return descent(random, 0, error)


METHODS = [centroid, boundary, perceptron, lms, fisher, logistic]
