"""How a score for each class is written, and the regions that it makes."""

from itertools import combinations
from typing import NamedTuple

from tracer.authoring import Expr
from tracer.methods.shared.linear.multiclass import ClassesOrdered
from tracer.render.lines.augmenting import Augmenting
from tracer.render.page.view import Page, Plot, signed


class Border(NamedTuple):
    names: tuple[str, str]
    difference: Expr  # of the two classes' scores


class View:
    def __init__(self, page: Page) -> None:
        self._page = page
        [self.start] = page.events(ClassesOrdered)
        self.names = list(map(signed, self.start.classes))
        page.notation.adopt("multiclass")
        page.scenes.distinguish(self.start.classes)
        self.has_bias: bool = getattr(page.options, "bias", True)
        self.form = Augmenting(page.notation.augmented, page.data, page.pen, self.has_bias, has_two_sides=False)
        self.score_tex = "@weights @augmented" if self.form.joins else "@w @x"
        if self.has_bias and not self.form.joins:
            self.score_tex = "@b + @w @x" if page.notation.bias_first else "@w @x + @b"

    @staticmethod
    def is_tied(scores: Expr) -> bool:
        return list(scores).count(max(scores)) > 1

    def borders(self) -> list[Border]:
        found = []
        for (i, first), (j, second) in combinations(enumerate(self.names, start=1), 2):
            if (boundary := self._page.at({"class": i, "rival": j}).get("boundary")) is not None:
                b, *w = boundary
                found.append(Border((first, second), self._page.pen.linear(w, b)))
        return found

    def regions_figure(self) -> Plot | None:
        page, data = self._page, self._page.data
        if "diverged" in page.noted:
            return None
        plot = page.scenes.plane("input") if page.rows or not (data.mapping or data.standardise) else None
        if plot:
            for corner in () if page.rows else (-4, 4):
                plot.include([corner] * len(data.features))
            winner = page.scenes.greatest(page.record.formulas["scores"], "input")
            plot.regions(winner, [] if page.rows else self.names, step="b")
        return plot
