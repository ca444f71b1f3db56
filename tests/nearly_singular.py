"""Seeded problems whose equations are nearly singular, each with its true values from mpmath at 100 digits.

Each function gives the problem, as keyword arguments for `tracer.run`, and a function from its trace to the true values
by id. Those take only decisions from the trace, such as the support vectors, and then prove them right.
"""

from itertools import count

import mpmath

mp = mpmath.MPContext()
mp.dps = 100
MAPS = {
    "sigmoid(x1/{})": lambda x, k: mp.sigmoid(x / k),
    "exp(x1/{}.00001)": lambda x, k: mp.exp(x / (k + mp.mpf("0.00001"))),
    "sqrt(x1 + {})": lambda x, k: mp.sqrt(x + k),
    "ln(x1 + {})": lambda x, k: mp.ln(x + k),
}


def matrix(rows):
    return mp.matrix([[mp.mpf(str(entry)) for entry in row] for row in rows])


def with_ones(rows):
    return mp.matrix([[1, *row] for row in rows])


def _smooth_features(random):
    """A few slowly varying functions of one number, which are nearly dependent."""
    xs = random.sample(range(1, 20), random.randint(7, 10))
    chosen = [(random.choice(list(MAPS)), k) for k in random.sample([10, 20, 50, 100, 300], random.randint(2, 4))]
    keys = {"X": [[x] for x in xs], "map": [formula.format(k) for formula, k in chosen]}
    return keys, [[MAPS[formula](mp.mpf(x), k) for formula, k in chosen] for x in xs]


def _z_scores(random):
    """Columns that nearly copy each other."""
    size, near = random.randint(2, 4), 10 ** random.randint(2, 5)
    X = [[x * near + random.randint(-9, 9) for _ in range(size)] for x in random.sample(range(20), 8)]
    centred = [[x - mp.fsum(column) / 8 for x in column] for column in zip(*X)]
    scaled = [[x / mp.sqrt(mp.fdot(column, column) / 8) for x in column] for column in centred]
    return {"X": X, "standardise": "z-score", "deviation": "population"}, [list(row) for row in zip(*scaled)]


def _features(random):
    return random.choice([_smooth_features, _smooth_features, _z_scores])(random)


def _fit(method, random, strength):
    keys, rows = _features(random)
    y = [random.randint(-20, 20) for _ in rows]
    return (
        {"method": method, **keys, "y": y} | ({"lambda": strength} if strength else {}),
        with_ones(rows),
        mp.matrix(y),
    )


def least_squares(random, method="least-squares", strength=0):
    problem, X, y = _fit(method, random, strength)
    inverse = (X.T * X + mp.mpf(str(strength)) * mp.eye(X.cols)) ** -1
    weights = inverse * X.T * y
    return problem, lambda _: {"inverse": inverse, "weights": weights, "residuals": y - X * weights}


def ridge(random):
    return least_squares(random, "ridge", random.choice([1e-6, 1e-9, 1e-12]))


def lasso(random):
    strength = random.choice([1e-4, 1e-7, 1e-10])
    problem, X, y = _fit("lasso", random, strength)

    def truth(trace):
        signs, threshold = list(trace["signs"]), mp.mpf(str(strength)) / 2
        active = [j for j, sign in enumerate(signs) if sign]
        A = mp.matrix([[X[i, j] for j in active] for i in range(X.rows)])
        found = mp.lu_solve(A.T * A, A.T * y - threshold * mp.matrix([signs[j] for j in active]))
        weights = mp.matrix([dict(zip(active, found)).get(j, 0) for j in range(X.cols)])
        correlations = X.T * (y - X * weights)
        assert [mp.sign(w) for w in weights] == signs and mp.norm(correlations, mp.inf) < threshold + 1e-18 * threshold
        return {"weights": weights, "residuals": y - X * weights, "correlations": correlations}

    return problem, truth


def fisher(random):
    keys, rows = _features(random)
    classes = [[mp.matrix(row) for row in rows[side::2]] for side in (0, 1)]
    means = [sum(each[1:], each[0]) / len(each) for each in classes]
    within = sum((x - mean) * (x - mean).T for each, mean in zip(classes, means) for x in each)
    w = within**-1 * (means[0] - means[1])
    problem = {"method": "fisher", **keys, "y": [(-1) ** i for i in range(len(rows))]}
    return problem, lambda _: {"inverse": within**-1, "w": w, "b": -mp.fdot(w, means[0] + means[1]) / 2}


def newton(random):
    sizes = random.choice([[1], [1, 1, 100], [0.01, 1, 1000]])
    X = [
        [round(random.randint(-9, 9) * random.choice(sizes), 2) for _ in range(2)] for _ in range(random.randint(6, 9))
    ]
    if random.random() < 0.4:
        X = [[x, round(x + random.randint(-9, 9) / 10**4, 4)] for x, _ in X]
    y = [1, 0] + [random.randint(0, 1) for _ in X[2:]]
    return newton_on(X, y, b=random.choice([0, -9, 5, 20]))


def newton_on(rows, labels, b):
    X, y = with_ones(matrix(rows).tolist()), mp.matrix(labels)

    def cost(weights):
        return mp.fsum(mp.log1p(mp.exp(-z if label else z)) for z, label in zip(X * weights, labels))

    def truth(trace):
        true, weights = {}, mp.matrix([b] + [0] * len(rows[0]))
        for epoch in range(1, trace["epochs"] + 1):
            p = (X * weights).apply(mp.sigmoid)
            hessian = X.T * mp.diag([mp.sigmoid(z) * mp.sigmoid(-z) for z in X * weights]) * X
            if abs(mp.det(hessian)) <= 1e-70 * mp.norm(hessian) ** X.cols:  # even these digits can't go on
                break
            step = mp.lu_solve(hessian, X.T * (p - y))
            tries = (weights - step / 2**halvings for halvings in range(20))
            weights = next((w for w in tries if cost(w) <= cost(weights) * (1 + mp.mpf("1e-12"))), 0 * weights)
            true |= {f"epoch{epoch}.weights": weights, f"epoch{epoch}.probabilities": p}
        return true

    return {"method": "logistic", "X": rows, "y": labels, "positive": 1, "b": b, "solver": "newton"}, truth


def rbf(random, size=None):
    size = size or random.randint(4, 10)
    *points, query = random.sample([[i / 2, j / 2] for i in range(size) for j in range(size)], size + 1)
    y = [1, -1] + [random.choice([1, -1]) for _ in points[2:]]
    gamma, C = random.choice([0.03, 0.01, 1e-3, 1e-4, 1e-5]), random.choice([None, 10**4, 10**6, 10**8])
    return rbf_on(points, y, query, gamma, C)


def rbf_on(points, y, query, gamma, C):
    def kernel(x, z):
        return mp.exp(-mp.mpf(str(gamma)) * mp.norm(matrix([x]).T - matrix([z]).T) ** 2)

    def truth(trace):
        alpha = [C if a == C else 0 for a in map(float, trace["alpha"])]
        free = [i for i, a in enumerate(map(float, trace["alpha"])) if a not in (0, C)]

        def product(x):
            return mp.fsum(a * label * kernel(z, x) for a, label, z in zip(alpha, y, points) if a)

        if not free:
            return {}
        system = [[*(y[j] * kernel(points[i], points[j]) for j in free), 1] for i in free]
        sides = [y[i] - product(points[i]) for i in free]
        *found, b = mp.lu_solve([*system, [*(y[j] for j in free), 0]], [*sides, -mp.fdot(alpha, y)])
        alpha = [dict(zip(free, found)).get(i, a) for i, a in enumerate(alpha)]
        scores = [label * (product(x) + b) for label, x in zip(y, points)]
        assert all(0 < a < (C or mp.inf) for a in found)
        assert all((not a or s < 1 + 1e-15) and (a == C or s > 1 - 1e-15) for a, s in zip(alpha, scores))
        true = {"alpha": alpha, "b": b, "query1.score": product(query) + b}
        true["norm_squared"] = mp.fsum(a * (score - label * b) for a, score, label in zip(alpha, scores, y))
        return true | {f"row{row}.signed_score": score for row, score in zip(count(1), scores)}

    problem = {"method": "svm", "X": points, "y": y, "queries": [query], "kernel": "rbf", "gamma": gamma}
    return problem | ({"C": C} if C else {}), truth


def pca(random):
    size, near = random.randint(2, 6), 10 ** random.randint(2, 6)
    X = [[x * near + random.randint(-9, 9) for _ in range(size)] for x in random.sample(range(20), 9)]
    centred = matrix(X) - mp.ones(9, 9) * matrix(X) / 9
    values, vectors = mp.eigsy(centred.T * centred / 8)
    units = [vectors[:, j] * mp.sign(vectors[0, j]) for j in reversed(range(size))]
    true = {f"component{k}": unit for k, unit in enumerate(units, start=1)}
    true |= {"eigenvalues": list(values)[::-1], "row1.projection": [mp.fdot(unit, centred[0, :]) for unit in units]}
    return {"method": "pca", "X": X, "divisor": "sample"}, lambda _: true


FAMILIES = [newton, rbf, least_squares, ridge, lasso, fisher, pca]
