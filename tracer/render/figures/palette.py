"""How each shape is painted: its style, looked up in the tables of `figures/styles.jinja`."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

from jinja2 import Environment

from tracer.render.figures.drawing import Fill, Marker, Stroke


class Palette:
    def __init__(self, jinja: Environment, classes: Sequence[str] = ()) -> None:
        self.styles: Any = jinja.get_template("figures/styles.jinja").module
        self.colours = _class_colours(self.styles, classes)

    def tint(self, fill: Fill) -> tuple[str, float]:
        """The colour and the opacity."""
        if isinstance(fill.style, int):
            return _nth(self.colours, fill.style), self.styles.hull_opacity
        colour, opacity = self.styles.tints[fill.style]
        follows_its_class = fill.style == "side" and self.colours != self.styles.colours
        return self.colours[0] if follows_its_class else colour, opacity

    def pen(self, stroke: Stroke) -> tuple[str, float, str | None]:
        """The colour, the width and the dashes."""
        if isinstance(stroke.style, int):
            dashes = _nth(self.styles.series_dashes, stroke.style)
            return _nth(self.colours, stroke.style), self.styles.series_width, dashes
        colour, width, dashes = self.styles.pens[stroke.style]
        return colour, width, dashes

    def symbol(self, marker: Marker) -> tuple[str, str, str, float]:
        """The outline as a path, the colours of its inside and its edge, and the width of that."""
        if isinstance(marker.style, int):
            colour, symbol = _nth(self.colours, marker.style), _nth(self.styles.class_symbols, marker.style)
        else:
            colour, symbol = self.styles.ink, self.styles.symbols[marker.style]
        outline, inside, width = symbol
        return outline, colour if inside == "ink" else "none" if marker.hollow else inside, colour, width


def _class_colours(styles: Any, classes: Sequence[str]) -> Sequence[str]:
    """A class that is named after a colour gets it, and the others keep clear of the one that it ousts."""
    usual: Sequence[str] = styles.colours
    own = [getattr(styles, "named_colours", {}).get(str(name).casefold()) for name in classes]
    if not any(own):
        return usual
    ousted = {each[1] for each in own if each}
    spare = cycle([colour for index, colour in enumerate(usual) if index not in ousted] or usual)
    return [each[0] if each else next(spare) for each in [*own, *[None] * len(usual)]]


def _nth(choices: Sequence[Any], index: int) -> Any:
    return choices[index % len(choices)]
