import math
import random
from fractions import Fraction
from itertools import combinations, pairwise
from xml.etree import ElementTree

import numpy as np
import pytest

from tracer.render.figures import Network, Plot
from tracer.render.figures.drawing import Fill, Marker, Oval, Stroke, Text
from tracer.render.figures.geometry import Box
from tracer.render.figures.labels import label_box
from tracer.render.figures.network import Layer
from tracer.render.figures.palette import Palette
from tracer.render.figures.scale import Scale
from tracer.render.figures.svg import to_svg
from tracer.render.page.environment import environment


def shapes(figure, kind, style=None):
    return [shape for shape in figure.draw().shapes if isinstance(shape, kind) and style in (None, shape.style)]


def svg(figure):
    return ElementTree.fromstring(to_svg(figure.draw(), Palette(environment()), "a <figure>"))


def plot_of(*points, **options):
    plot = Plot(["x", "y"][: len(points[0])], **options)
    for at in points:
        plot.point(at, 0)
    return plot


def network_of(*sizes):
    layers = [Layer(["h"] * n, [["−17.542"] * before] * n, ["−17.542"] * n) for before, n in pairwise(sizes)]
    return Network([f"x{i}" for i in range(sizes[0])], layers)


def test_equal_axes_keep_distances():
    origin, right, up = (marker.at for marker in shapes(plot_of((0, 0), (10, 0), (0, 2)), Marker))
    assert abs(right - origin) == pytest.approx(5 * abs(up - origin), rel=0.01)


@pytest.mark.parametrize("low, high", [(-3, 9), (1e-12, 7e-12), (1e9, 1e9 + 0.01), (-1e200, 1e200), (0.1, 0.1)])
def test_tick_labels_are_true(low, high):
    scale = Scale.covering([low, high], log=False, whole=False, margin=0.1).onto(0, 400)
    assert len(scale.ticks()) >= 2
    for position, label in scale.ticks():
        assert "-" not in label
        plain = label.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789"))
        if any(character in label for character in "⁰¹²³⁴⁵⁶⁷⁸⁹"):
            plain = plain.replace("×10", "e") if "×" in plain else plain.replace("10", "1e", 1)
        assert scale.place(float(plain)) == pytest.approx(position)


def test_whole_data_get_whole_ticks():
    assert {text.text for text in shapes(plot_of((0, 0), (1, 1)), Text, "tick")} == {"0", "1"}


def test_a_line_passes_through_its_points_and_needs_a_normal():
    plot = plot_of((1, 2), (3, 6))
    plot.line((2, -1), 0)
    plot.line((0, 0), 1)
    (line,) = shapes(plot, Stroke, "bold")
    a, b = line.polylines[0]
    assert all(abs(((marker.at - a) / (b - a)).imag) < 1e-3 for marker in shapes(plot, Marker))


@pytest.mark.parametrize("axes", [1, 2])
def test_a_distant_line_is_seen_only_when_included(axes):
    plot = plot_of([0] * axes, [1] * axes)
    plot.line([1] * axes, -50)
    assert not shapes(plot, Stroke, "bold")
    plot.include_line([1] * axes, -50)
    assert shapes(plot, Stroke, "bold")


def test_without_points_the_lines_are_framed():
    plot = Plot(["x", "y"])
    plot.line((3, 4), -120)
    ((a, b),) = shapes(plot, Stroke, "bold")[0].polylines
    assert abs(b - a) > 100


def test_coinciding_points_merge_labels_and_stay_visible():
    plot = Plot(["x", "y"])
    plot.point((1, 1), 0, label=1)
    plot.point((Fraction(1), "1"), 1, label=4)
    assert [text.text for text in shapes(plot, Text, "label")] == ["1, 4"]
    assert [(marker.style, marker.hollow) for marker in shapes(plot, Marker)] == [(0, False), (1, True)]


def test_labels_cover_neither_each_other_nor_markers():
    generator, plot = random.Random(1), Plot(["x", "y"])
    for row in range(30):
        plot.point((generator.random(), generator.random()), row % 3, label=f"row {row}")
    boxes = [label_box(text.text, text.at) for text in shapes(plot, Text, "label")]
    assert len(boxes) > 15
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(box.distance(marker.at) > 3 for box in boxes for marker in shapes(plot, Marker))


def test_a_contour_is_one_closed_curve_in_the_right_place():
    plot = plot_of((0, 0), (2, 0), (-3, -3), (3, 3))
    plot.contour(lambda x, y: x**2 + y**2, level=4)
    centre, rim, *_ = (marker.at for marker in shapes(plot, Marker))
    (curve,) = shapes(plot, Stroke, "bold")[0].polylines
    assert curve[0] == curve[-1]
    assert all(abs(at - centre) == pytest.approx(abs(rim - centre), abs=0.2) for at in curve)


@pytest.mark.parametrize("axes", [1, 2])
@pytest.mark.parametrize(
    "f, drawn",
    [
        (lambda x, *_: 0.5 - (x > 0.3), True),
        (lambda x, *_: 1 / (x - 0.3), False),
        (lambda x, *_: 1 / x, False),
        (lambda x, *_: np.sqrt(x) + 1, False),
        (lambda *_: 1, False),
    ],
)
def test_a_contour_follows_jumps_but_not_poles_or_gaps(axes, f, drawn):
    plot = plot_of([-1] * axes, [1] * axes)
    plot.contour(f, tint=True)
    assert bool(shapes(plot, Stroke, "bold")) == drawn
    assert shapes(plot, Fill, "side")


def test_a_curve_breaks_where_it_cannot_be_shown():
    plot = Plot(["epoch", "error"], log_y=True)
    plot.curve(enumerate([1, 2, 0, 3, 4, math.inf, 5, 6, 10**400]))
    assert len(shapes(plot, Stroke, 0)[0].polylines) == 3


@pytest.mark.parametrize("axes", [1, 2])
@pytest.mark.parametrize("size", ["small", "normal", "wide"])
@pytest.mark.parametrize("scale", [0, 1e-200, 1, 1e200])
def test_every_mark_stays_on_the_page(axes, size, scale):
    a, b, c, w = (vector[:axes] for vector in [(0, 0), (3 * scale, scale), (scale, 2 * scale), (1, -1)])
    plot = Plot(["長い名前" * 30] * axes, size=size)
    plot.point(a, 40, label="<long> " * 30, legend="& long " * 30, step="one")
    plot.point(b, "query", faded=True)
    plot.ring(b, legend="neighbor")
    plot.arrow(a, b, 9, label="w", legend="normal")
    plot.polygon([a], 0)
    plot.polygon([a, b, c], 1)
    plot.right_angle(a, b, c)
    plot.side(w, 0)
    plot.band(w, 0, scale)
    plot.curve([a, b, c], dots=True)
    drawing = plot.draw()
    page = Box(0, 0, drawing.width, drawing.height)
    assert all(page.holds(at) for stroke in shapes(plot, Stroke) for line in stroke.polylines for at in line)
    assert all(page.holds(text.at) for text in shapes(plot, Text))
    root = svg(plot)
    assert root.get("aria-label") == "a <figure>"
    assert root.findall("*[@data-step='one']")


@pytest.mark.parametrize("sizes", [(8, 1), (2, 2, 1), (2, 2, 2), (3, 4, 2), (2, 3, 3, 2, 1)])
def test_small_networks_label_every_edge(sizes):
    network = network_of(*sizes)
    weights = [text for text in shapes(network, Text) if text.text == "−17.542"]
    assert network.labelled
    assert len(weights) == sum((before + 1) * size for before, size in pairwise(sizes))
    assert all(abs(a.at - b.at) > 9 for a, b in combinations(weights, 2))


@pytest.mark.parametrize("sizes", [(8, 8, 8), (30, 30), (2,) * 14])
def test_large_networks_drop_labels_and_fit_the_column(sizes):
    network = network_of(*sizes)
    assert not network.labelled
    assert float(svg(network).get("width").removesuffix("pt")) <= 460


def test_missing_edges_and_biases_are_not_drawn():
    network = Network(["a", "b"], [Layer(["c", "d"], [["u", None], [None, "v"]], [None, None], outputs=["y", "z"])])
    assert not shapes(network, Oval, "bias")
    assert {text.text for text in shapes(network, Text, "label")} == set("abcduvyz")
