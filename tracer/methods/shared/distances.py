"""How far apart two points are, by each metric."""

from tracer.authoring import Expr, maximum, norm, number, sqrt, total
from tracer.core.expr import root
from tracer.core.numbers import Scalar

MOST_EXACT_ROOTS = 10  # in a sum; more are slow, and too long to be kept exact


def distance(u: Expr, v: Expr, metric: str, p: Scalar | None = None) -> Expr:
    match metric:
        case "hamming":
            return total(int(a != b) for a, b in zip(u.value, v.value))
        case "squared-euclidean":
            return squared_distance(u, v)
        case "manhattan":
            return abs(u - v).sum()
        case "chebyshev":
            return maximum(abs(u - v))
        case "minkowski" if p:
            return root(_powers(abs(u - v), p).sum(), p)
        case "cosine":
            return 1 - similarity(u, v)
    return sqrt(squared_distance(u, v))


def _powers(gaps: Expr, p: Scalar) -> Expr:
    if isinstance(p, int) or len(set(gaps.value)) <= MOST_EXACT_ROOTS:
        return gaps**p
    return Expr("power", (gaps, number(p)), tuple(float(gap) ** float(p) if gap else 0 for gap in gaps.value))


def squared_distance(u: Expr, v: Expr) -> Expr:
    return ((u - v) ** 2).sum()


def similarity(u: Expr, v: Expr) -> Expr:
    return u @ v / (norm(u) * norm(v))
