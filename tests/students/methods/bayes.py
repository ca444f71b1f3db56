"""Naive Bayes, and a classifier's measures."""

import math

from ..calculator import total


def naive_bayes(random):
    labels = ["Yes"] * random.randint(3, 5) + ["No"] * random.randint(3, 6)
    words, alpha = ["low", "mid", "high"], random.choice([1, 1, 2])
    kinds = random.choice([("word", "word"), ("word", "word", "word"), ("word", "number")])
    X = [
        [words[(i + random.randrange(2)) % 3] if kind == "word" else random.randint(10, 40) / 10 for kind in kinds]
        for i in range(len(labels))
    ]
    query = [random.choice([row[j] for row in X]) for j in range(len(kinds))]

    def likelihood(pen, n, errs, c, j, own):
        if kinds[j] == "word":
            added = 0 if errs("smoothing-left-out") else alpha
            values = 0 if errs("bottom-not-smoothed") else len({row[j] for row in X})
            return (n(own.count(query[j])) + added) / (len(own) + added * values)
        mean = pen(f"class{c}.feature{j + 1}.mean", total([n(x) for x in own]) / len(own))
        variance = total([(x - mean) * (x - mean) for x in own]) / (
            len(own) if errs("variance-divisor") else len(own) - 1
        )
        variance, gap = pen(f"class{c}.feature{j + 1}.variance", variance), query[j] - mean
        return (-(gap * gap / (2 * variance))).exp() / (2 * n(math.pi) * variance).sqrt()

    def work(pen, n, errs):
        scores = []
        for c, label in enumerate(["Yes", "No"], start=1):
            score = pen(f"class{c}.prior", n(labels.count(label)) / len(labels))
            score = n(1) if errs("prior-left-out") else score
            for j in range(len(kinds)):
                own = [row[j] for row, its in zip(X, labels) if its == label]
                factor = pen(f"query1.class{c}.feature{j + 1}.likelihood", likelihood(pen, n, errs, c, j, own))
                score = score if j == 1 and errs("factor-dropped") else score * factor
            scores.append(pen(f"query1.class{c}.score", score))
        yes, no = (pen(f"query1.class{c}.posterior", score / total(scores)) for c, score in enumerate(scores, start=1))
        pen("query1.class", "Yes" if (float(yes), float(scores[0])) >= (float(no), float(scores[1])) else "No")

    return {"X": X, "y": labels, "queries": [query], "smoothing": alpha}, work


def metrics(random):
    return random.choice([_two_classes, _three_classes, _scores])(random)


def _f1(pen, place, n, errs, hits, predicted, true):
    if errs("matrix-transposed"):
        predicted, true = true, predicted
    precision, recall = pen(f"{place}precision", n(hits) / predicted), pen(f"{place}recall", n(hits) / true)
    if errs("plain-mean-for-f1"):
        return pen(f"{place}f1", (precision + recall) / 2)
    return pen(f"{place}f1", (1 if errs("two-dropped-from-f1") else 2) * precision * recall / (precision + recall))


def _two_classes(random):
    (tp, fn), (fp, tn) = matrix = [[random.randint(3, 90) for _ in range(2)] for _ in range(2)]

    def work(pen, n, errs):
        pen("accuracy", n(tp + tn) / (tp + fn + fp + tn))
        pen("specificity", n(tn) / (tn + fp))
        _f1(pen, "", n, errs, tp, tp + fp, tp + fn)

    return {"confusion": matrix}, work


def _three_classes(random):
    matrix = [[random.randint(5, 30) if i == j else random.randint(0, 9) for j in range(3)] for i in range(3)]

    def work(pen, n, errs):
        f1s = [
            _f1(pen, f"class{c + 1}.", n, errs, matrix[c][c], sum(matrix[c]), sum(row[c] for row in matrix))
            for c in range(3)
        ]
        pen("macro_f1", total(f1s) / 3)

    return {"confusion": matrix, "true_classes": "columns"}, work


def _scores(random):
    rows = [(random.randint(4, 9) / 10, 1) for _ in range(3)] + [(random.randint(1, 7) / 10, 0) for _ in range(7)]

    def work(pen, n, errs):
        fpr = tpr = area = n(0)
        for cut, least in enumerate(sorted({score for score, _ in rows}, reverse=True), start=2):
            passed = [
                label for score, label in rows if score > least or (score == least and not errs("threshold-side"))
            ]
            up, along = pen(f"cut{cut}.tpr", n(passed.count(1)) / 3), pen(f"cut{cut}.fpr", n(passed.count(0)) / 7)
            height = up if errs("tie-as-a-step") else (up + tpr) / 2
            area, fpr, tpr = area + (along - fpr) * height, along, up
        pen("auc", area)

    return {"X": [score for score, _ in rows], "y": [label for _, label in rows]}, work


METHODS = [naive_bayes, metrics]
