import math
import random
from itertools import combinations, product

import pytest

from tracer.render.figures import Solid
from tracer.render.figures.camera import section
from tracer.render.figures.drawing import Fill, Marker, Stroke, Text
from tracer.render.figures.geometry import Box, unit
from tracer.render.figures.labels import label_box
from tracer.render.figures.marks import Affine

TITLES = ["z₁ = v₁²", "z₂ = v₂²", "z₃ = √2 v₁v₂"]


def shapes(figure, kind, style=None):
    return [shape for shape in figure.draw().shapes if isinstance(shape, kind) and style in (None, shape.style)]


def solid_of(points, **options):
    solid = Solid(TITLES, **options)
    for at in points:
        solid.point(at, 0)
    return solid


def cloud(count, size=1):
    rng = random.Random(count)
    return [[rng.gauss(0, size) for _ in range(3)] for _ in range(count)]


def test_classes_fall_on_either_side_of_the_plane():
    solid = Solid(TITLES)
    for a, b in product(range(1, 5), repeat=2):
        solid.point((a * a, b * b, math.sqrt(2) * a * b), int(max(a, b) > 2))
    solid.line((-2 / 3, -2 / 3, math.sqrt(2) / 3), 11 / 3)
    (outline,) = shapes(solid, Fill, "sheet")[0].outlines
    start, end = max(combinations(outline, 2), key=lambda pair: abs(pair[0] - pair[1]))
    sides = {(mark.style, ((mark.at - start) / unit(end - start)).imag > 0) for mark in shapes(solid, Marker)}
    assert len(sides) == 2 == len({side for _, side in sides})


def test_a_plane_through_the_middle_cuts_a_hexagon():
    outline = section(Affine((1, 1, 1), 0), (2, 2, 2))
    assert [math.dist(a, b) for a, b in zip(outline, outline[1:] + outline[:1])] == pytest.approx([math.sqrt(2)] * 6)


@pytest.mark.parametrize("w, b", [((0, 0, 0), 1), ((1, 0, 0), 99), ((math.nan, 1, 1), 0)])
def test_no_plane_is_drawn_where_there_is_none(w, b):
    solid = solid_of(cloud(5))
    solid.line(w, b)
    solid.band(w, b, 1)
    assert solid.draw() == solid_of(cloud(5)).draw()


def test_marks_keep_their_step():
    solid = Solid(TITLES)
    solid.point((0, 0, 0), 0, 1, "class", step="s")
    solid.polygon([(0, 0, 0), (4, 0, 1), (0, 4, 4)], 0, step="s")
    solid.line((1, 1, 1), -4, label="plane", step="s")
    solid.band((1, 1, 1), -4, 1, step="s")
    fixed = {shape.style for shape in solid.draw().shapes if shape.step is None}
    assert fixed == {"floor", "grid", "faint", "frame", "tick", "title"}


def test_a_short_segment_is_labelled_by_a_leader():
    solid = solid_of([(0, 0, 0), (9, 9, 9)])
    solid.segment((4, 4, 4), (4, 4, 5), "dotted", label="margin")
    ((a, b),) = shapes(solid, Stroke, "dotted")[0].polylines
    ((tail, tip),) = shapes(solid, Stroke, "thin")[0].polylines
    assert tip == pytest.approx((a + b) / 2)
    assert label_box("margin", shapes(solid, Text, "label")[0].at).distance(tail) < 0.1


def test_a_crowd_has_no_drop_lines():
    assert shapes(solid_of(cloud(40)), Stroke, "drop")
    assert not shapes(solid_of(cloud(41)), Stroke, "drop")


@pytest.mark.sweep(every=4)
@pytest.mark.parametrize("size", ["small", "large"])
@pytest.mark.parametrize("w", [(0, 0, 0), (0, 0, 1), (1, 0, 0), (1, -2, 3)])
@pytest.mark.parametrize("points", [[], [(1, 2, 3)], [(0, 0, 1), (1, 0, 1), (0, 1, 1)], cloud(150), cloud(6, 1e200)])
def test_lettering_stays_apart_and_on_the_page(points, w, size):
    solid = solid_of(points, size=size)
    solid.line(w, -1)
    drawing = solid.draw()
    texts = [shape for shape in drawing.shapes if isinstance(shape, Text)]
    assert {text.text for text in texts if text.style == "title"} == set(TITLES)
    boxes = [label_box(text.text, text.at) for text in texts if not text.angle]
    assert all(Box(0, 0, drawing.width, drawing.height).holds(at) for box in boxes for at in box.corners)
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
