"""k-means and PCA."""

from ..calculator import dot, over, total
from ..habits import CAREFUL


def k_means(random):
    """Some students number the clusters backwards. Exact ties are left to the tests of the method."""
    X = [[a + random.choice([0, 0.3, 0.55]), b] for a, b in random.sample(_GRID, 6)]
    numbers = random.choice([(1, 2), (2, 1)])

    def work(pen, n, errs):
        rows, before = [[n(entry) for entry in x] for x in X], None
        centres, order = rows[:2], numbers
        for count in range(1, 9):
            joined = []
            for i, x in enumerate(rows, start=1):
                distances = [_distance(errs, x, centre) for centre in centres]
                first, second = map(float, pen(f"round1.row{i}.distances", distances) if count == 1 else distances)
                if first == second and x[0].paper.habit is CAREFUL:
                    raise ArithmeticError("a tie")
                joined.append(order[first > second])
            groups = [[x for x, cluster in zip(rows, joined) if cluster == number] for number in (1, 2)]
            if not all(groups):
                raise ArithmeticError("an empty cluster")
            if joined == before:
                break
            if errs("old-centre-counted"):
                olds = dict(zip(order, centres))
                groups = [[*group, olds[number]] for number, group in enumerate(groups, start=1)]
            centres, order, before = [_mean(group, n) for group in groups], (1, 2), joined
            if count == 1:
                pen("round1.assignment", joined)
                centres = pen("round1.centres", centres)
        pen("rounds", count)
        pen("assignment", joined)
        centres = pen("centres", centres)
        squares = [_squared(x, centres[cluster - 1]) for x, cluster in zip(rows, joined)]
        pen("sse", total([square.sqrt() for square in squares] if errs("sse-unsquared") else squares))

    return {"X": X, "start_rows": [1, 2]}, work


def pca(random):
    """Students work from either row of S − λI, and take either sign."""
    X, less = random.sample(_GRID, random.choice([4, 5, 6, 7, 10])), random.choice([0, 1])
    by_first_row, signs = random.random() < 0.5, random.choices([1, -1], k=2)
    ends_at_component = random.random() < 0.4

    def work(pen, n, errs):
        rows = [[n(entry) for entry in x] for x in X]
        centre = pen("centre", _mean(rows, n))
        centred = rows if errs("not-centred") else [[entry - m for entry, m in zip(x, centre)] for x in rows]
        columns = list(zip(*centred))
        divisor = n(len(X) - (1 - less if errs("wrong-divisor") else less))
        (a, b), (c, d) = pen("covariance", [over([dot(u, v) for v in columns], divisor) for u in columns])
        root = ((a + d) * (a + d) - 4 * (a * d - b * c)).sqrt()
        eigenvalues = pen("eigenvalues", [(a + d + root) / 2, (a + d - root) / 2])
        pen("explained", over(eigenvalues, total(eigenvalues)))
        components = []
        for k, (value, sign) in enumerate(
            zip(eigenvalues[::-1] if errs("least-eigenvalue") else eigenvalues, signs), start=1
        ):
            first, second = [b * sign, (value - a) * sign], [(value - d) * sign, c * sign]
            vector, other = (first, second) if by_first_row else (second, first)
            if not float(b):  # one row is then 0 = 0
                vector = max(vector, other, key=lambda row: max(abs(float(entry)) for entry in row))
            length = total(map(abs, vector)) if errs("entries-sum-to-one") else dot(vector, vector).sqrt()
            components.append(pen(f"component{k}", over(vector, length)))
            if ends_at_component:
                return
        for i, x in enumerate(centred[:3], start=1):
            pen(f"row{i}.projection", [dot(u, x) for u in components])

    return {"X": X, "divisor": "sample" if less else "population"}, work


_GRID = [[a, b] for a in range(10) for b in range(10)]


def _mean(points, n):
    return over([total(column) for column in zip(*points)], n(len(points)))


def _distance(errs, u, v):
    if errs("wrong-metric"):
        return total([abs(a - b) for a, b in zip(u, v)])
    return _squared(u, v) if errs("root-omitted") else _squared(u, v).sqrt()


def _squared(u, v):
    gaps = [a - b for a, b in zip(u, v)]
    return dot(gaps, gaps)


METHODS = [k_means, pca]
