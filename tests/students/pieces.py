"""What several students' problems and working share."""

from .calculator import dot


def table(random, size=6):
    """Two classes that lie apart, and a query."""
    points = random.sample([[x, y] for x in range(10) for y in range(10)], 40)
    slope = random.choice([-1, 0, 1, 2])
    height = {tuple(p): p[1] - 4.5 - slope * (p[0] - 4.5) for p in points}
    pos, neg = ([p for p in points if side * height[tuple(p)] > 1] for side in (1, -1))
    rows = [(p, 1) for p in pos[: size // 2]] + [(p, -1) for p in neg[: size - size // 2]]
    random.shuffle(rows)
    return [p for p, _ in rows], [y for _, y in rows], points[-1]


def tenths(random, size):
    return [random.choice([-7, -4, -3, -1, 2, 3, 5, 6]) / 10 for _ in range(size)]


def best(scores, last_of_equals=False):
    """The key with the greatest score, and all that are as good. Students break ties either way."""
    greatest = max(map(float, scores.values()))
    equals = [key for key, score in scores.items() if float(score) > greatest - 1e-12]
    return equals[-1 if last_of_equals else 0], equals


def classify(pen, w, b, query):
    score = pen("query1.score", dot(w, query) + b)
    pen("query1.class", 1 if float(score) > 0 else -1)
