"""Geometry in a box that is centred on the origin, and the choice of a direction from which to look at it."""

import cmath
import heapq
import math
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from tracer.render.figures.geometry import unit
from tracer.render.figures.marks import Affine, Vector

_OPENING = math.radians(3)  # How far from edge-on a plane is best seen.
_ELEVATION = 20
_SHORTLIST = 160
_SAMPLE = 150  # The most points that have a say in the view.
_ELBOW_ROOM = 0.07  # A marker and its label, as a share of the box.
_CLEARANCE = 0.025  # A marker's radius, likewise.


class Camera:
    """An orthographic view. Angles are in degrees: anticlockwise from the first axis, and up from the floor."""

    def __init__(self, azimuth: float, elevation: float) -> None:
        self.azimuth, self.elevation = azimuth, elevation
        turn, rise = (cmath.rect(1, math.radians(angle)) for angle in (azimuth, elevation))
        self.eye = (turn.real * rise.real, turn.imag * rise.real, rise.imag)
        self.axes = (
            complex(-turn.imag, turn.real * rise.imag),
            complex(turn.real, turn.imag * rise.imag),
            complex(0, -rise.real),
        )

    def __call__(self, at: Vector) -> complex:
        return at[0] * self.axes[0] + at[1] * self.axes[1] + at[2] * self.axes[2]


def corners(sides: Sequence[float]) -> list[Vector]:
    return list(product(*((-side / 2, side / 2) for side in sides)))


def section(f: Affine, sides: Sequence[float]) -> list[Vector]:
    """The corners, in order, of the polygon in which the plane f = 0 cuts the box."""
    found = [corner for corner in corners(sides) if f(*corner) == 0]
    for a, b in combinations(corners(sides), 2):
        start, end = f(*a), f(*b)
        if sum(p != q for p, q in zip(a, b)) == 1 and min(start, end) < 0 < max(start, end):
            found.append(tuple(p + (q - p) * start / (start - end) for p, q in zip(a, b)))
    if len(found) < 3:
        return []
    u, v, _ = sorted(range(3), key=lambda axis: abs(f.w[axis]))  # The wall on which its shadow is largest.
    centre = sum(complex(at[u], at[v]) for at in found) / len(found)
    return sorted(found, key=lambda at: cmath.phase(complex(at[u], at[v]) - centre))


def best_view(points: Iterable[Vector], plane: Affine | None, sides: Sequence[float]) -> Camera:
    """The view that best shows the points, and which side they are on of a plane whose w has length 1."""
    sample = list(dict.fromkeys(points))
    sample = sample[:: math.ceil(len(sample) / _SAMPLE) or 1]
    outline = section(plane, sides) if plane else []
    # Seen straight along a wall, the box would look flat.
    azimuths = [azimuth for azimuth in range(0, 360, 1 if plane else 5) if 5 <= azimuth % 90 <= 85]
    cameras = (Camera(*angles) for angles in product(azimuths, range(6, 39, 1 if plane else 4)))

    def pose(camera: Camera) -> float:
        cost = ((camera.elevation - _ELEVATION) / 14) ** 2 + ((camera.azimuth % 90 - 45) / 28) ** 4
        cost += 0.4 * (camera.eye[1] > 0) + 0.2 * (camera.eye[0] < 0)  # Floor axes had best grow to the right.
        if plane:
            tilt = abs(sum(weight * towards for weight, towards in zip(plane.w, camera.eye)))
            cost += 4 * (tilt / _OPENING - 1) ** 2
        return cost

    def total(camera: Camera) -> float:
        clutter = 30 * _overlap([camera(at) for at in sample])
        if plane:
            clutter += 20 * _straying(camera, sample, plane, outline)
        return pose(camera) + clutter / max(len(sample), 1)

    return min(heapq.nsmallest(_SHORTLIST, cameras, key=pose), key=total)


def _overlap(positions: Sequence[complex]) -> float:
    gaps = (abs(a - b) for a, b in combinations(positions, 2))
    return sum((1 - gap / _ELBOW_ROOM) ** 2 for gap in gaps if gap < _ELBOW_ROOM)


def _straying(camera: Camera, points: Sequence[Vector], plane: Affine, outline: Sequence[Vector]) -> float:
    """Roughly, how many points fail to stand clear of the plane's picture on their own side of it."""
    normal = unit(camera(plane.w))
    levels = [(camera(at) / normal).real for at in outline]
    low, high = min(levels, default=0), max(levels, default=0)
    gaps = ((camera(at) / normal).real - high if plane(*at) > 0 else low - (camera(at) / normal).real for at in points)
    return sum(min(max(1 - gap / _CLEARANCE, 0), 2) for gap in gaps)
