"""The key under a plot."""

from collections.abc import Iterable, Sequence

from tracer.render.figures import marks
from tracer.render.figures.drawing import Marker, Shape, Stroke, Text, arrow
from tracer.render.figures.lettering import shorten, text_width

_ROW, _GAP, _MARGIN = 13, 10, 3


def legend(content: Iterable[marks.Mark], width: float, top: float, centre: float) -> tuple[list[Shape], float]:
    """The shapes of a legend, in rows about `centre`, and the height that they take."""
    entries: dict[str, marks.Mark] = {}
    for mark in content:
        # A faded point is a poor sample of its class, so a later one may replace it.
        if mark.legend and (mark.legend not in entries or _is_faded(entries[mark.legend])):
            entries[mark.legend] = mark
    room = width - 2 * _MARGIN
    rows: list[list[tuple[str, marks.Mark]]] = []
    for text, mark in entries.items():
        entry = shorten(text, room - _sample_width(mark)), mark
        if rows and _row_width([*rows[-1], entry]) <= room:
            rows[-1].append(entry)
        else:
            rows.append([entry])

    shapes: list[Shape] = []
    for i, row in enumerate(rows):
        length = _row_width(row)
        at = complex(max(_MARGIN, min(centre - length / 2, width - _MARGIN - length)), top + _ROW * (i + 0.5) + 1)
        for text, mark in row:
            shapes += [*_sample(mark, at), Text(at + _sample_width(mark), text, step=mark.step, anchor="start")]
            at += _row_width([(text, mark)]) + _GAP
    return shapes, _ROW * len(rows) + 2 * bool(rows)


def _is_faded(mark: marks.Mark) -> bool:
    return isinstance(mark, marks.Point) and mark.faded


def _row_width(row: Sequence[tuple[str, marks.Mark]]) -> float:
    return sum(_sample_width(mark) + text_width(text) + _GAP for text, mark in row) - _GAP


def _sample_width(mark: marks.Mark) -> float:
    if isinstance(mark, marks.Point):
        return 16 if mark.style == "ring" else 12
    return 24


def _sample(mark: marks.Mark, at: complex) -> Sequence[Shape]:
    end = at + _sample_width(mark) - 3
    match mark:
        case marks.Point():
            return [Marker((at + end) / 2, mark.style, mark.step, mark.faded)]
        case marks.Segment(arrow=True):
            return arrow([at, end], mark.style, mark.step)
        case _:
            return [Stroke([[at, end]], mark.style, mark.step)]
