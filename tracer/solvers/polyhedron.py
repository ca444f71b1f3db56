"""The convex hull of points in space, by gift wrapping. Coplanar points make one face, however many they are."""

from collections.abc import Sequence
from itertools import combinations

from tracer.core.arrays import Vector, dot, subtract
from tracer.solvers.outline import outline

Face = tuple[tuple[int, ...], Vector]  # its corners, anticlockwise from outside, and its outward normal


def faces_of(points: Sequence[Vector]) -> list[Face]:
    """None for points in a line, and one for points in a plane."""
    first = _first_face(points)
    if first is None or all(not _height(points, first, p) for p in points):
        return [first] if first else []
    faces, unwrapped = {frozenset(first[0]): first}, [first]
    while unwrapped:
        corners, _ = unwrapped.pop()
        for start, end, after in zip(corners, corners[1:] + corners[:1], corners[2:] + corners[:2]):
            face = _wrap(points, end, start, after)
            if frozenset(face[0]) not in faces:
                faces[frozenset(face[0])] = face
                unwrapped.append(face)
    return list(faces.values())


def _first_face(points: Sequence[Vector]) -> Face | None:
    """The least point is a corner, so some plane through it and two others has all the points on one side."""
    least = min(points)
    offsets = [subtract(point, least) for point in dict.fromkeys(points)]
    for u, v in combinations(offsets, 2):
        for normal in (_cross(u, v), _cross(v, u)):
            if any(normal) and all(dot(normal, offset) <= 0 for offset in offsets):
                return _face(points, least, normal)
    return None


def _wrap(points: Sequence[Vector], start: int, end: int, behind: int) -> Face:
    """Swing a plane about an edge, from the face that holds `behind`, until no point is outside it."""
    anchor, edge = points[start], subtract(points[end], points[start])
    normal = _cross(edge, subtract(points[behind], anchor))
    for point in points:
        if dot(normal, offset := subtract(point, anchor)) > 0:
            normal = _cross(edge, offset)
    return _face(points, anchor, normal)


def _face(points: Sequence[Vector], anchor: Vector, normal: Vector) -> Face:
    level = dot(normal, anchor)
    members = [i for i, point in enumerate(points) if dot(normal, point) == level]
    axis = next(k for k, entry in enumerate(normal) if entry)
    shadow = [(points[i][(axis + 1) % 3], points[i][(axis + 2) % 3]) for i in members]
    corners = tuple(members[i] for i in outline(shadow))
    return corners if normal[axis] > 0 else corners[::-1], normal


def _height(points: Sequence[Vector], face: Face, point: Vector) -> object:
    return dot(face[1], subtract(point, points[face[0][0]]))


def _cross(u: Vector, v: Vector) -> Vector:
    return tuple(u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3))
