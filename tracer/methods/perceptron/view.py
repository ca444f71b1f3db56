"""What a perceptron's handout shows: which visits are worked in full, and what its tables hold."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from tracer.core.expr import Named
from tracer.methods.perceptron.figures import Figures
from tracer.methods.perceptron.training import EpochFinished, RowScored
from tracer.methods.shared.linear import view as linear
from tracer.methods.shared.linear.multiclass import ClassesOrdered
from tracer.methods.shared.linear.training import TrainingStarted
from tracer.render.lines.augmenting import headed
from tracer.render.page.view import Page, Written, sampled, signed


class Line(NamedTuple):
    visit: RowScored
    number: int  # of its epoch, or its own among the listed visits
    is_first: bool  # with that number
    opens_group: bool


class View(linear.View):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        options, most, tex = page.options, page.detail.table_rows, page.pen.tex
        self.is_batch, self.is_dual = options.form == "batch", options.form == "dual"
        self.signs = self.form.signs and not self.is_dual
        self.rate_tex = "@rate" if options.decay == "none" else "@epoch_rate"
        self.twice = tex("2" if options.update == "error" else "")  # after a mistake, y − o = 2y
        self.label = tex("" if self.form.signs else "@y")  # a sign-normalised row has it already
        self.push = self.twice if self.signs else tex("@y" if options.update == "label" else "(@y - @output)")
        self.start, self.visits = page.event(TrainingStarted), page.events(RowScored)
        self.first_epochs = page.events(EpochFinished)[: page.detail.worked]
        self.checks_rows = bool(page.v.get("errors") or options.visits or options.order)
        self.figures = Figures(page)

        room = 0 if self.is_batch else most // 2 if options.form == "multiclass" else most
        self.lists_all = not page.record.abridged and len(self.visits) <= room
        mistakes = [visit for visit in self.visits if visit.mistake and not self.is_batch]
        self.listed = self.visits if self.lists_all else mistakes[: most // 3]
        self.lists_every_mistake = not page.record.abridged and len(self.listed) == len(mistakes)
        self.epochs = sampled(page.events(EpochFinished), most // 4)
        self._lists_shares = self.is_dual and len(page.rows) <= 8

    def first_visits(self) -> Iterator[tuple[int, RowScored]]:
        """The first few, and on to the first few mistakes. Each comes with how many were skipped before it."""
        worked, mistakes, last = self.page.detail.worked, 0, -1
        for i, visit in enumerate(self.visits):
            if mistakes < worked and (visit.mistake or i < worked):
                yield i - last - 1, visit
                mistakes, last = mistakes + visit.mistake, i

    def scores(self, epoch: EpochFinished) -> list[Named]:
        """Those of a batch, if all are recorded and they fit in a sentence."""
        visits = self.page.events(RowScored, epoch=epoch.at["epoch"])
        fits = len(visits) == len(self.page.options.order or self.page.rows) <= 12
        return [self.form.step(visit.score, signed=True) for visit in visits] if fits else []

    def lines(self) -> Iterator[Line]:
        numbers = [visit.at.get("visit") or visit.at["epoch"] for visit in self.listed]
        for visit, number, before in zip(self.listed, numbers, [0, *numbers]):
            yield Line(visit, number, number != before, before not in (0, number) and "epoch" in visit.at)

    @property
    def scored_head(self) -> list[Markup]:
        x = "@x" if self.is_dual else self.x_tex
        return [*map(self.page.pen.m, ["@normalised_row", "@signed_score"] if self.signs else [x, "@y", "@score"])]

    def scored(self, visit: RowScored) -> list[Named]:
        if self.signs:
            return [self.form.row(visit.x), self.form.step(visit.score, signed=True, row=visit.row)]
        return [visit.x if self.is_dual else self.form.point(visit.x), visit.y, visit.score]

    @property
    def learned_head(self) -> list[Markup]:
        m = self.page.pen.m
        return [m("@alpha"), *[m("@b")] * self.has_bias] if self._lists_shares else self.state_head

    def learned(self, visit: RowScored) -> list[Named] | list[str]:
        here = self.page.at(visit)
        if "b" not in here:  # the run diverged here
            return [""] * len(self.learned_head)
        if self._lists_shares:
            return [here["alpha"], *[here["b"]] * self.has_bias]
        return self.form.state(here["w"], here["b"])

    @property
    def has_few_shares(self) -> bool:
        return sum(map(bool, self.page.v["alpha"])) <= 4

    # With weights for each class.

    @property
    def classes(self) -> Sequence[str]:
        return self.page.events(ClassesOrdered)[0].classes

    @property
    def tabled_classes(self) -> Sequence[str]:
        return self.classes if len(self.classes) <= 4 and self.page.width <= 3 else []

    def changes(self, visit: RowScored) -> list[Named | str]:
        moved = {label: headed(w, b, "weights") if self.has_bias else w for label, w, b in self._moved(visit)}
        return [moved.get(label, "") for label in self.tabled_classes]

    def moves(self, visit: RowScored) -> Iterator[list[Written]]:
        """The working of the true class's new weights, and then of the predicted one's."""
        pen, letter = self.page.pen, r"\tilde{\mathbf w}" if self.form.joins else r"\mathbf w"
        for label, w, b in self._moved(visit):
            names = (pen.tex(f"{each}_{{#0}}", signed(label)) for each in (letter, "b"))
            yield [
                pen.chain(part, name, formula=False, between=0)
                for part, name in zip(self.form.state(w, b, signed=False), names)
            ]

    def _moved(self, visit: RowScored) -> Iterator[tuple[str, Named, Named]]:
        here = self.page.at(visit)
        for label in (visit.y.value, here["predicted"]) if visit.mistake and "b" in here else ():
            i = self.classes.index(label)
            yield label, here["w"][i], here["b"][i]
