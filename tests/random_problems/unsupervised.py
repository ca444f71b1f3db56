"""Random problems for k-means and PCA."""


def _unlabelled(draw):
    problem = draw.data(classes=("a", "b"))
    problem.pop("query_labels", None)
    if draw.chance(0.8):
        del problem["y"]
    return problem


def k_means(draw):
    problem, rng = _unlabelled(draw), draw.rng
    size = len(problem["X"])
    k = rng.randint(1, min(size, 4)) if draw.chance(0.3) else 2
    starts = {
        "k": k,
        "centres": [draw.vector(draw.width) for _ in range(k)],
        "start_rows": rng.sample(range(1, size + 1), k),
        "assignment": rng.sample([1 + row % k for row in range(size)], size),
    }
    metrics = ["squared-euclidean", "manhattan", "chebyshev"]
    options = draw.options(metric=metrics, max_rounds=[1, 2, 5], ties=["stay"], numbering=["free", "fixed"])
    return problem | dict([rng.choice(list(starts.items()))]) | options


def pca(draw):
    rng, size = draw.rng, draw.features
    match rng.choice(["table", "table", "covariance", "eigenvalues"]):
        case "table":
            problem, size = _unlabelled(draw) | draw.options(divisor=["population"]), draw.width
        case "covariance":
            factor = [[rng.randint(-2, 2) for _ in range(size)] for _ in range(rng.randint(1, size + 1))]
            floor, scale, span = rng.randint(0, 2), rng.choice([1, 1, 2, 10]), range(size)
            products = [[sum(v[i] * v[j] for v in factor) + floor * (i == j) for j in span] for i in span]
            problem = {"covariance": [[x / scale if x % scale else x // scale for x in row] for row in products]}
            problem |= draw.options(centre=[draw.vector(size)], queries=[[draw.vector(size)]])
        case _:
            return {"eigenvalues": [rng.randint(0, 40) / 4 for _ in range(size + 1)]} | draw.options(share=[0.8, 1])
    kept = rng.choice([{}, {"components": rng.randint(1, size)}, {"share": rng.choice([0.5, 0.9])}])
    return problem | kept | draw.options(reconstruct=[True])


GENERATORS = {"k-means": k_means, "pca": pca}
