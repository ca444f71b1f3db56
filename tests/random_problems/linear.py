"""Random problems for the linear methods."""

from .draw import RATES


def centroid(draw):
    return draw.data()


def boundary(draw):
    problem = draw.data()
    if not draw.map and draw.chance(0.25):
        last = f"v{draw.features}"
        curves = [f"3 - (v1 - 1)^2 - ({last} + 2)^2", f"v1*{last} - 1/2", f"exp(-v1^2) - {last}/3", f"-(v1 - 2*{last})"]
        return problem | {"function": draw.rng.choice(curves)}
    return problem | {"w": draw.vector(draw.width), "b": draw.number()}


def perceptron(draw):
    rng, problem = draw.rng, draw.data(separable=0.7)
    form = rng.choice(["online", "online", "batch", "dual"])
    problem |= draw.options(rate=RATES, zero=["positive", "mistake"], update=["error"], pocket=[True, False])
    problem |= draw.options(bias=[True, False]) if form == "dual" else draw.start()
    if draw.chance(0.25):
        problem["dead_zone"] = rng.choice([0, 0.5, 1, "7/3"])
    rows = range(1, len(problem["X"]) + 1)
    if form != "batch" and draw.chance(0.2):
        return problem | {"form": form, "visits": rng.choices(rows, k=rng.randint(1, 8))}
    if form != "batch" and draw.chance(0.25):
        problem["order"] = rng.sample(rows, len(rows))
    return problem | draw.options(decay=["none", "1/t"]) | {"form": form, "max_epochs": rng.randint(1, 6)}


def least_squares(draw):
    return draw.targets_or_classes() | draw.options(bias=[True, False])


def penalised(draw):
    problem = least_squares(draw) | draw.options(loss=["half-sum", "mean", "half-mean"])
    if problem.get("bias", True):
        problem |= draw.options(penalise_bias=[False])
    strengths = [0, 0.01, 0.5, "1/3", 1, 4, 1000]
    if draw.chance(0.3):
        return problem | draw.candidates("lambda", strengths, len(problem["X"]))
    return problem | {"lambda": draw.rng.choice(strengths)}


def _descent(draw):
    """Some of the rates diverge, and some of the runs are too long to print in full."""
    return draw.options(rate=[*RATES, 0.01, 50], epochs=[0, 2, 2, 3, 60], form=["batch"])


def lms(draw):
    return draw.targets_or_classes() | draw.start() | _descent(draw)


def fisher(draw):
    options = draw.options(scatter=["per-class", "mean", "pooled"], threshold=["roc", "roc", draw.number()])
    return draw.data(most_rows=9) | options


def logistic(draw):
    problem = draw.data(separable=0.2, most_rows=9) | draw.start()
    if draw.chance(0.4):
        return problem | {"solver": "newton"}
    problem |= _descent(draw)
    return problem | (draw.options(loss=["mean"]) if "form" in problem else {})


GENERATORS = {
    "centroid": centroid,
    "boundary": boundary,
    "perceptron": perceptron,
    "least-squares": least_squares,
    "ridge": penalised,
    "lasso": penalised,
    "lms": lms,
    "fisher": fisher,
    "logistic": logistic,
}
