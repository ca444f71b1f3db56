"""Least squares, ridge and lasso. Some tables lie far from the origin, so that large numbers cancel."""

from itertools import product

from ..calculator import dot, solve, total
from .linear import inverted


def fit(random, weights_of, **options):
    """The question ends at the weights, at the squared errors, or at a prediction."""
    size, features = random.choice([4, 5]), random.choice([1, 1, 2])
    x_offset, y_offset = random.choice([(0, 0), (0, 0), (4, 10), (4, 40), (15, 100)])
    columns = [[x + x_offset for x in random.sample(range(-3, 8), size)] for _ in range(features)]
    ys = [(random.randint(5, 60) + 10 * (x + y_offset)) / 10 for x in columns[0]]
    X, query = [*map(list, zip(*columns))], [x_offset + random.randint(1, 9) for _ in columns]
    end, are_apart = random.choice(["weights", "rss", "prediction", "prediction"]), random.random() < 0.5

    def work(pen, n, errs):
        design = [[*map(n, column)] for column in ([1] * size, *columns)]
        targets = [*ys[:-1], 0] if errs("term-dropped") else ys
        b, *w = weights_of(pen, errs, design, [*map(n, targets)])
        if are_apart:
            b, w = pen("b", b), pen("w", w)
        else:
            b, *w = pen("weights", [b, *w])
        if end == "weights":
            return
        residuals = pen("residuals", [y - (dot(w, x) + b) for x, y in zip(X, ys)])
        pen("rss", dot(residuals, residuals) / size if errs("sum-vs-mean") else dot(residuals, residuals))
        if end == "prediction":
            pen("query1.score", dot(w, query) if errs("bias-dropped") else dot(w, query) + b)

    return {"X": X, "y": ys, "queries": [query], **options}, work


def normal_equations(pen, design, ys):
    return pen("gram", [[dot(u, v) for v in design] for u in design]), [dot(column, ys) for column in design]


def solved(pen, errs, matrix, sides):
    if len(matrix) > 2:
        return solve(matrix, sides)
    return [dot(row, sides) for row in pen("inverse", inverted(errs, matrix))]


def least_squares(random):
    """A line is also fitted as in a first course in statistics, from the distances to the means."""
    by_means = random.random() < 0.3

    def weights(pen, errs, design, ys):
        if not by_means or len(design) > 2:
            return solved(pen, errs, *normal_equations(pen, design, ys))
        xs = design[1]
        mean_x, mean_y = total(xs) / len(xs), total(ys) / len(ys)
        gaps = [x - mean_x for x in xs]
        slope = dot(gaps, [y - mean_y for y in ys]) / dot(gaps, gaps)
        return [mean_y - slope * mean_x, slope]

    return fit(random, weights)


def ridge(random):
    strength = random.choice([0.1, 0.5, 1, 1.5])

    def weights(pen, errs, design, ys):
        gram, moments = normal_equations(pen, design, ys)
        added = [2 * strength if errs("another-lambda") else strength] * len(gram)
        if errs("bias-not-penalised"):
            added[0] = 0
        regularised = [[x + added[i] if i == j else x for j, x in enumerate(row)] for i, row in enumerate(gram)]
        return solved(pen, errs, pen("regularised", regularised), pen("moments", moments))

    return fit(random, weights, lambda_=strength)


def lasso(random):
    strength = random.choice([0.5, 2, 5])

    def weights(pen, errs, design, ys):
        """Each weight is supposed positive, negative or 0, until the solution bears that out."""
        gram, moments = normal_equations(pen, design, ys)
        pull = strength if errs("another-lambda") else strength / 2
        for signs in product((1, -1, 0), repeat=len(gram)):
            free = [i for i, sign in enumerate(signs) if sign]
            matrix, sides = [[gram[i][j] for j in free] for i in free], [moments[i] - pull * signs[i] for i in free]
            found = dict(zip(free, solve(matrix, sides)))
            all_found = [found.get(i, moment * 0) for i, moment in enumerate(moments)]
            slopes = (float(moments[i] - dot(gram[i], all_found)) for i in range(len(gram)) if i not in free)
            if all(float(found[i]) * signs[i] > 0 for i in free) and all(abs(slope) <= pull for slope in slopes):
                return all_found
        raise ArithmeticError("no signs are borne out")

    return fit(random, weights, lambda_=strength)


METHODS = [least_squares, ridge, lasso]
