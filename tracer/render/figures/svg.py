"""A drawing as inline SVG. No ids, clip paths or CSS, so that many can share a page and print as they display."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

from tracer.render.figures.drawing import Drawing, Fill, Marker, Oval, Shape, Stroke, Text
from tracer.render.figures.palette import Palette

_FINDINGS = ("side", "band", "bold", "accent", "dashed", "ring", "centroid")  # results, where no step says which


def to_svg(drawing: Drawing, palette: Palette, alt: str, is_for_print: bool = False) -> Markup:
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="drawing" role="img" aria-label="{escape(alt)}"'
        f' viewBox="0 0 {_n(drawing.width)} {_n(drawing.height)}"'
        f' width="{_n(drawing.width * drawing.zoom)}pt" height="{_n(drawing.height * drawing.zoom)}pt"'
        f' font-family="{escape(palette.styles.font)}" stroke-linejoin="round">'
    )
    title = f"<title>{escape(alt)}</title>" if is_for_print else ""
    return Markup("\n".join([opening + title, *(_shape(shape, palette) for shape in drawing.shapes), "</svg>"]))


def _shape(shape: Shape, palette: Palette) -> str:
    cue = ' class="finding"' if shape.style in _FINDINGS else ""
    if shape.step is not None:
        cue = f' data-step="{escape(shape.step)}"'
    match shape:
        case Fill(outlines):
            colour, opacity = palette.tint(shape)
            return (
                f'<path d="{_path(outlines, "z")}" fill="{colour}" fill-opacity="{opacity}" fill-rule="evenodd"{cue}/>'
            )
        case Stroke(polylines, solid=True):
            return f'<path d="{_path(polylines, "z")}" fill="{palette.pen(shape)[0]}"{cue}/>'
        case Stroke(polylines) if polylines:
            colour, width, dashes = palette.pen(shape)
            dashing = f' stroke-dasharray="{dashes}"' if dashes else ""
            return f'<path d="{_path(polylines)}" fill="none" stroke="{colour}" stroke-width="{width}"{dashing}{cue}/>'
        case Oval(at, rx, ry):
            inside, edge = palette.styles.nodes[shape.style]
            place = f'cx="{_n(at.real)}" cy="{_n(at.imag)}" rx="{_n(rx)}" ry="{_n(ry)}"'
            return f'<ellipse {place} fill="{inside}" stroke="{edge}" stroke-width="0.8"{cue}/>'
        case Marker(at):
            outline, inside, edge, width = palette.symbol(shape)
            paint = f'fill="{inside}" stroke="{edge}" stroke-width="{width}"'
            if shape.faded:
                opacity = palette.styles.faded_opacity
                paint += f' stroke-opacity="{opacity}" fill-opacity="{opacity}"'
            return f'<path d="{_path([[at]])}{outline}" {paint}{cue}/>'
        case Text(at, text):
            size, colour = palette.styles.letters[shape.style]
            drop = 0.32 * size  # renderers disagree about `dominant-baseline`
            place = f'x="{_n(at.real)}" y="{_n(at.imag + drop)}"'
            if shape.angle:
                place = f'transform="translate({_point(at)}) rotate({_n(shape.angle)})" y="{_n(drop)}"'
            look = f'font-size="{size}" fill="{colour}" text-anchor="{shape.anchor}"'
            return f"<text {place} {look}{cue}>{escape(text)}</text>"
    return ""


def _path(polylines: Iterable[Sequence[complex]], close: str = "") -> str:
    return "".join(f"M{' '.join(map(_point, polyline))}{close}" for polyline in polylines)


def _point(at: complex) -> str:
    return f"{_n(at.real)} {_n(at.imag)}"


def _n(number: float) -> str:
    return f"{round(number, 1):g}"
