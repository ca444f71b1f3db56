"""The builder with which a view describes a figure in three dimensions."""

from collections.abc import Sequence

from tracer.render.figures.drawing import Drawing
from tracer.render.figures.legend import legend as lay_out_legend
from tracer.render.figures.scale import Scale
from tracer.render.figures.sketch import Coordinates, Number, Size, Sketch, as_float
from tracer.render.figures.stage import Stage

_MARGIN = 0.07  # Between the outermost mark and a wall, as a share of the range.
_ALIKE = 2  # Axes share one scale if no range is more than this many times another.


class Solid(Sketch):
    """Marks in a box with three axes, the last of them upright. Each method means what it does in `Plot`.

    The box is turned so that a plane, if there is one, is seen nearly edge-on, and so that points overlap little.
    A dashed plane is only outlined.
    """

    def __init__(self, axes: Sequence[str], *, size: Size = "large") -> None:
        if len(axes) != 3:
            raise ValueError(f"a solid has three axes, not {len(axes)}")
        super().__init__(axes, [False] * 3, size)

    def side(self, w: Coordinates, b: Number, *, step: str | None = None) -> None:
        """Draws nothing: a tinted half of the box would veil the points in it."""

    def band(self, w: Coordinates, b: Number, half: Number, *, step: str | None = None) -> None:
        """Dash the outlines of the planes w·x + b = ±half."""
        normal = self._vector(w)
        for sign in 1, -1:
            self.line(normal, as_float(b) + sign * as_float(half), "dashed", step=step)

    def draw(self) -> Drawing:
        view = Stage(self.titles, *self._box(), self._room, self._marks)
        for mark in self._marks:
            view.paint(mark)
        key, key_height = lay_out_legend(self._marks, view.width, view.height, view.width / 2)
        return Drawing(view.width, view.height + key_height, [*view.canvas.finish(), *key])

    def _box(self) -> tuple[list[Scale], list[float]]:
        """The scales, and the length of the box along each, the longest being 1."""
        extent = self._with_wanted_lines(self._extent or [(0.0, 0.0, 0.0)])
        scales = [
            Scale.covering(
                [at[axis] for at in extent],
                log=False,
                whole=bool(self._data) and all(at[axis].is_integer() for at in self._data),
                margin=_MARGIN,
            )
            for axis in range(3)
        ]
        spans = [scale.span for scale in scales]
        equal = max(spans) <= _ALIKE * min(spans)
        return scales, [span / max(spans) if equal else 1 for span in spans]
