"""Random problems for nearest neighbors."""


def knn(draw):
    problem = draw.data(classes=draw.rng.choice([("Yes", "No"), ("a", "b", "c")]))
    problem["queries"] = problem["queries"] or [draw.vector(draw.features)]
    problem["k"] = draw.rng.randint(1, len(problem["X"]))
    if len(problem["X"]) > 3 and draw.chance(0.3):
        problem |= draw.candidates("k", range(1, len(problem["X"]) // 2 + 1), len(problem["X"]))
    problem["metric"] = draw.rng.choice(["euclidean", "manhattan", "minkowski", "chebyshev", "hamming"])
    if problem["metric"] == "minkowski":
        problem["p"] = draw.rng.choice([1, 2, 3, 4, 1.5])
    return problem | draw.options(distance_ties=["all"], vote_ties=["none"])


GENERATORS = {"knn": knn}
