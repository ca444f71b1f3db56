"""k-means and PCA."""

from ..calculator import dot, over, total


def k_means(random):
    """Some students number the clusters backwards. Exact ties are left to the tests of the method."""
    X = [[a + random.choice([0, 0.3, 0.55]), b] for a, b in random.sample(_GRID, 6)]
    numbers = random.choice([(1, 2), (2, 1)])

    def work(pen, n):
        rows, before = [[n(entry) for entry in x] for x in X], None
        centres, order = rows[:2], numbers
        for count in range(1, 9):
            joined = []
            for i, x in enumerate(rows, start=1):
                distances = [_squared(x, centre).sqrt() for centre in centres]
                first, second = map(float, pen(f"round1.row{i}.distances", distances) if count == 1 else distances)
                if first == second:
                    raise ArithmeticError("a tie")
                joined.append(order[first > second])
            groups = [[x for x, cluster in zip(rows, joined) if cluster == number] for number in (1, 2)]
            if not all(groups):
                raise ArithmeticError("an empty cluster")
            if joined == before:
                break
            centres, order, before = [_mean(group, n) for group in groups], (1, 2), joined
            if count == 1:
                pen("round1.assignment", joined)
                centres = pen("round1.centres", centres)
        pen("rounds", count)
        pen("assignment", joined)
        centres = pen("centres", centres)
        pen("sse", total([_squared(x, centres[cluster - 1]) for x, cluster in zip(rows, joined)]))

    return {"X": X, "start_rows": [1, 2]}, work


def pca(random):
    """Students work from either row of S − λI, and take either sign."""
    X, less = random.sample(_GRID, random.randint(4, 6)), random.choice([0, 1])
    by_first_row, signs = random.random() < 0.5, random.choices([1, -1], k=2)

    def work(pen, n):
        rows = [[n(entry) for entry in x] for x in X]
        centre = pen("centre", _mean(rows, n))
        centred = [[entry - m for entry, m in zip(x, centre)] for x in rows]
        columns = list(zip(*centred))
        (a, b), (c, d) = pen("covariance", [over([dot(u, v) for v in columns], n(len(X) - less)) for u in columns])
        if abs(float(b)) < 0.3:
            raise ArithmeticError("nearly diagonal")
        root = ((a + d) * (a + d) - 4 * (a * d - b * c)).sqrt()
        eigenvalues = pen("eigenvalues", [(a + d + root) / 2, (a + d - root) / 2])
        pen("explained", over(eigenvalues, total(eigenvalues)))
        components = []
        for k, (value, sign) in enumerate(zip(eigenvalues, signs), start=1):
            vector = [b * sign, (value - a) * sign] if by_first_row else [(value - d) * sign, c * sign]
            components.append(pen(f"component{k}", over(vector, dot(vector, vector).sqrt())))
        for i, x in enumerate(centred[:3], start=1):
            pen(f"row{i}.projection", [dot(u, x) for u in components])

    return {"X": X, "divisor": "sample" if less else "population"}, work


_GRID = [[a, b] for a in range(10) for b in range(10)]


def _mean(points, n):
    return over([total(column) for column in zip(*points)], n(len(points)))


def _squared(u, v):
    gaps = [a - b for a, b in zip(u, v)]
    return dot(gaps, gaps)


METHODS = [k_means, pca]
