"""The things that a plot can show, in the coordinates of the data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from tracer.render.figures.drawing import Style

Vector = tuple[float, ...]


@dataclass(frozen=True)
class Affine:
    """The function w·x + b, where w ≠ 0."""

    w: Vector
    b: float

    def __call__(self, *x: Any) -> Any:
        return sum(weight * value for weight, value in zip(self.w, x)) + self.b

    def nearest_zero(self, to: Vector) -> Vector:
        excess = self(*to) / sum(weight**2 for weight in self.w)
        return tuple(value - excess * weight for value, weight in zip(to, self.w))


@dataclass(frozen=True, kw_only=True)
class Mark:
    style: Style
    label: str | None = None
    legend: str | None = None
    step: str | None = None


@dataclass(frozen=True)
class Point(Mark):
    at: Vector
    faded: bool = False


@dataclass(frozen=True)
class Segment(Mark):
    a: Vector
    b: Vector
    arrow: bool = False


@dataclass(frozen=True)
class Curve(Mark):
    points: Sequence[Vector]
    dots: bool = False


@dataclass(frozen=True)
class Polygon(Mark):
    points: Sequence[Vector]


@dataclass(frozen=True)
class RightAngle(Mark):
    at: Vector
    towards: tuple[Vector, Vector]


@dataclass(frozen=True)
class Line(Mark):
    """Where f = 0, and none of the bounds is negative."""

    f: Affine
    bounds: Sequence[Affine] = ()


@dataclass(frozen=True)
class Region(Mark):
    """Where none of the bounds is negative."""

    bounds: Sequence[Affine]


@dataclass(frozen=True)
class Contour(Mark):
    """Where f = 0, for an f that takes one array per axis; a tint covers f > 0."""

    f: Callable[..., Any]
    tint: bool = False


@dataclass(frozen=True)
class Territories(Mark):
    """Where each class wins. `winner` takes one array per axis, and gives each point's class index, or −1 for none."""

    winner: Callable[..., Any]
    names: Sequence[str] = ()
