"""Random problems for the linear methods."""

from .draw import RATES


def _notation(draw):
    return draw.rng.choice([{}, {}, {"augmented": True}, {"sign_normalised": True}])


def _several(draw):
    """Three classes, and weights for each."""
    weights = {"w": [draw.vector(draw.width) for _ in range(3)], "b": draw.vector(3)}
    return draw.data(("a", "b", "c")) | draw.options(classes=[["c", "a", "b"]]), weights


def _margins(draw, problem):
    has_classes = isinstance(problem["y"][0], str) and problem["y"][0].isalpha()
    return draw.options(margins=[[draw.rng.choice(RATES) for _ in problem["y"]]]) if has_classes else {}


def centroid(draw):
    return draw.data()


def boundary(draw):
    if draw.chance(0.2):
        problem, weights = _several(draw)
        return problem | weights
    problem = draw.data()
    if not draw.map and draw.chance(0.25):
        last = f"v{draw.features}"
        curves = [f"3 - (v1 - 1)^2 - ({last} + 2)^2", f"v1*{last} - 1/2", f"exp(-v1^2) - {last}/3", f"-(v1 - 2*{last})"]
        return problem | {"function": draw.rng.choice(curves)}
    return problem | {"w": draw.vector(draw.width), "b": draw.number()}


def perceptron(draw):
    if draw.chance(0.2):
        problem, weights = _several(draw)
        options = draw.options(rate=RATES, decay=["1/t"]) | draw.rng.choice([weights, {}, {"bias": False}])
        return problem | options | {"form": "multiclass", "max_epochs": draw.rng.randint(1, 6)}
    if draw.chance(0.12):
        return draw.data() | draw.start() | draw.options(zero=["mistake"], update=["error"]) | {"max_epochs": 0}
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
    problem = draw.targets_or_classes()
    if draw.chance(0.25):
        problem |= {"w": draw.vector(draw.width), "b": draw.number()}
        return problem | _margins(draw, problem) | draw.options(loss=["half-sum", "mean", "half-mean"])
    return problem | _margins(draw, problem) | draw.options(bias=[True, False])


def penalised(draw):
    problem = draw.targets_or_classes() | draw.options(bias=[True, False], loss=["half-sum", "mean", "half-mean"])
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
    problem = draw.targets_or_classes()
    return problem | _margins(draw, problem) | draw.start() | _descent(draw)


def fisher(draw):
    options = draw.options(scatter=["per-class", "mean", "pooled", "sample"], threshold=["roc", "roc", draw.number()])
    return draw.data(most_rows=9) | options


def logistic(draw):
    problem = draw.data(separable=0.2, most_rows=9) | draw.start()
    if draw.chance(0.4):
        return problem | {"solver": "newton"}
    problem |= _descent(draw)
    return problem | (draw.options(loss=["mean"]) if "form" in problem else {})


def _in_any_notation(generator):
    return lambda draw: generator(draw) | _notation(draw)


_LISTED = {
    **{each.__name__.replace("_", "-"): each for each in (centroid, boundary, perceptron, least_squares)},
    **{"ridge": penalised, "lasso": penalised, "lms": lms, "fisher": fisher, "logistic": logistic},
}
GENERATORS = {method: _in_any_notation(generator) for method, generator in _LISTED.items()}
