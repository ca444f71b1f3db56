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


GENERATORS = {"k-means": k_means}
