"""Decision trees, and boosting with stumps."""

from itertools import pairwise

from ..calculator import over, total
from ..pieces import best

WORDS = [["sun", "rain", "fog"], ["hot", "cold"], ["calm", "windy"]]


def _impurity(labels, criterion, n, errs):
    shares = [n(labels.count(label)) / len(labels) for label in sorted(set(labels))]
    if criterion == "gini":
        squares = total([p * p for p in shares])
        return squares if errs("not-taken-from-one") else 1 - squares
    if errs("wrong-log-base"):
        return -total([p * p.ln() for p in shares])
    return -total([p * (p.ln() / n(2).ln()) for p in shares])


def tree(random):
    """The root's split, and the next one wherever a branch is mixed. The student stops there."""
    X = [[random.choice(words) for words in WORDS] for _ in range(random.randint(8, 16))]
    y = ["Yes", "No", *(random.choice(["Yes", "No"]) for _ in X[2:])]
    criterion, last_of_equals = random.choice(["entropy", "gini"]), random.random() < 0.5

    def parts(rows, j):
        return [part for word in dict.fromkeys(x[j] for x in X) if (part := [i for i in rows if X[i][j] == word])]

    def work(pen, n, errs):
        def split(node, rows):
            impurity = pen(f"node{node}.impurity", _impurity([y[i] for i in rows], criterion, n, errs))
            gains = {}
            for j in (j for j in range(len(WORDS)) if parts(rows, j)[1:]):
                branches = parts(rows, j)
                shares = [
                    n(1) / len(branches) if errs("branches-unweighted") else n(len(p)) / len(rows) for p in branches
                ]
                left = [share * _impurity([y[i] for i in p], criterion, n, errs) for share, p in zip(shares, branches)]
                remainder = pen(
                    f"node{node}.feature{j + 1}.remainder", total(left[:-1] if errs("term-dropped") else left)
                )
                gains[j] = pen(f"node{node}.feature{j + 1}.gain", impurity - remainder)
            chosen, equals = best(gains, last_of_equals)
            pen(f"node{node}.split", "ABC"[chosen], ties=["ABC"[j] for j in equals])
            return parts(rows, chosen)

        for node, rows in enumerate(split(1, range(len(X))), start=2):
            if len({y[i] for i in rows}) == 1:
                pen(f"node{node}.class", y[rows[0]])
            elif len({tuple(X[i]) for i in rows}) > 1:
                split(node, rows)

    return {"X": X, "y": y, "features": list("ABC"), "criterion": criterion, "max_depth": 2}, work


def adaboost(random):
    xs = sorted(random.sample(range(20), random.randint(6, 8)))
    y = [random.choice([1, -1]) for _ in xs]
    if sum(a != b for a, b in pairwise(y)) < 2:
        raise ArithmeticError  # one stump would do
    last_of_equals = random.random() < 0.5

    def work(pen, n, errs):
        weights = [n(1) / len(xs)] * len(xs)
        for r in (1, 2):
            stumps = {}
            for (low, high), sign in ((pair, sign) for pair in pairwise(xs) for sign in (1, -1)):
                says = [sign if x <= low else -sign for x in xs]
                stumps[low + high, tuple(says)] = -total([w for w, h, true in zip(weights, says, y) if h != true])
            (twice, says), equals = best(stumps, last_of_equals)
            pen(f"round{r}.threshold", str(twice / 2), ties=[str(other / 2) for other, _ in equals])
            wrong = sum(h != true for h, true in zip(says, y))
            error = pen(f"round{r}.error", n(wrong) / len(xs) if errs("error-unweighted") else -stumps[twice, says])
            odds = ((1 - error) / error).ln()
            odds = odds / n(10).ln() if errs("wrong-log-base") else odds
            alpha = pen(f"round{r}.alpha", odds if errs("half-dropped") else odds / 2)
            moved = [w * (-alpha * (h * true)).exp() for w, h, true in zip(weights, says, y)]
            weights = pen(f"round{r}.weights", moved if errs("not-normalised") else over(moved, total(moved)))

    return {"X": [[x] for x in xs], "y": y, "rounds": 2}, work


METHODS = [tree, adaboost]
