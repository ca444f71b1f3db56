"""Random problems for nearest neighbors."""


def knn(draw):
    problem = draw.data(classes=draw.rng.choice([("Yes", "No"), ("a", "b", "c")]))
    problem["queries"] = problem["queries"] or [draw.vector(draw.features)]
    problem["k"] = draw.rng.randint(1, len(problem["X"]))
    if len(problem["X"]) > 3 and draw.chance(0.3):
        problem |= draw.candidates("k", range(1, len(problem["X"]) // 2 + 1), len(problem["X"]))
    problem["metric"] = draw.rng.choice(["euclidean", "manhattan", "minkowski", "chebyshev", "hamming", "cosine"])
    if problem["metric"] == "minkowski":
        problem["p"] = draw.rng.choice([1, 2, 3, 4, 1.5])
    if draw.chance(0.2):
        problem = _with_distances(draw, problem)
    if draw.chance(0.3):
        problem |= {"regression": True, "y": draw.vector(len(problem["X"]))}
        problem |= {"query_labels": draw.vector(len(problem["queries"]))} if "query_labels" in problem else {}
    elif draw.width <= 2 and problem.get("metric", "hamming") != "hamming":
        problem |= draw.options(regions=[True])
    return problem | draw.options(distance_ties=["all"], vote_ties=["none"], weights=["distance", "squared-distance"])


def _with_distances(draw, problem):
    """The points become names. A list of k needs the square table."""
    rows, size = len(problem["X"]), len(problem["X"]) + len(problem["queries"])
    upper = [[draw.rng.choice([1, 2, 3, 5, 0.5, 2.25, "7/3", "sqrt(2)"]) for _ in range(size)] for _ in range(size)]
    table = [[upper[min(i, j)][max(i, j)] if i != j else 0 for j in range(size)] for i in range(size)]
    if isinstance(problem["k"], int) and draw.chance(0.6):
        table = [line[:rows] for line in table[rows:]]
    names = [[name] for name in "ABCDEFGHIJKL"[:size]]
    kept = {key: problem[key] for key in ("y", "k", "folds", "query_labels", "round_steps") if key in problem}
    return kept | {"X": names[:rows], "queries": names[rows:], "distances": table}


GENERATORS = {"knn": knn}
