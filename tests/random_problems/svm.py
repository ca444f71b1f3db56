"""Random problems for support vector machines."""

from fractions import Fraction

from .draw import Draw


def hull_svm(draw):
    while draw.width > 3:
        draw = Draw(draw.rng)
    return draw.data(separable=0.85, most_rows=10 if draw.width == 3 else 7)


def svm(draw):
    rng = draw.rng
    kernel = rng.choice(["linear", "linear", "linear", "polynomial", "polynomial", "rbf", "spectrum"])
    problem = _texts(draw) if kernel == "spectrum" else draw.data(separable=0.6, most_rows=9)
    if kernel == "polynomial":
        problem |= draw.options(degree=[1, 3], gamma=[2, 0.5, "1/3"], coef0=[1, 1, 2, 0.5])
    if kernel == "rbf":
        problem |= draw.options(gamma=[2, 0.5, 0.1, "1/3"])
    labels, prices = problem["y"], [0.01, 0.1, "1/3", 1, 2, 1000]
    most = Fraction(2 * min(map(labels.count, labels)), len(labels))
    margins = [{}, {}, {"C": rng.choice(prices)}, {"C": rng.choice(prices)}, {"nu": str(most / rng.randint(1, 4))}]
    if len(labels) > 4:
        margins.append(draw.candidates("C", prices, len(labels)))
    if draw.chance(0.35):
        return problem | {"kernel": kernel} | _given_model(draw, labels, kernel)
    return problem | {"kernel": kernel} | rng.choice(margins)


def _given_model(draw, labels, kernel):
    if kernel == "linear" and draw.chance(0.6):
        return {"w": draw.vector(draw.width)} | draw.options(b=[draw.number()], C=[0.1, "1/3", 2])
    firsts = {labels.index(label) for label in labels}
    alpha = [draw.rng.choice([1, "1/4", 0.414, *[0, 0] * (i not in firsts)]) for i in range(len(labels))]
    return {"alpha": alpha} | draw.options(C=[1, 2]) | (draw.options(b=[draw.number()]) if draw.chance(0.5) else {})


def _texts(draw):
    rng = draw.rng
    letters, count = rng.choice(["ab", "ACGT", "01"]), rng.randint(2, 7)
    texts = [["".join(rng.choices(letters, k=rng.randint(1, 7)))] for _ in range(count + rng.randint(0, 2))]
    problem = {"X": texts[:count], "y": [("Yes", "No")[i % 2] for i in range(count)], "queries": texts[count:]}
    return problem | draw.options(length=[1, 3]) | ({"round_steps": rng.randint(0, 4)} if draw.chance(0.2) else {})


GENERATORS = {"hull-svm": hull_svm, "svm": svm}
