"""Which visits and epochs of a gradient descent are worked in full, and which are listed."""

from markupsafe import Markup

from tracer.authoring import Expr, sigmoid
from tracer.core.expr import Named
from tracer.methods.shared.linear import view as linear
from tracer.methods.shared.linear.descent import EpochFinished, ErrorMeasured, GradientComputed
from tracer.methods.shared.linear.training import TrainingStarted
from tracer.render.page.view import Page, Plot, sampled


class View(linear.View):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.start, self.first_gradient = page.event(TrainingStarted), page.event(GradientComputed, epoch=1)
        self.is_online = page.options.form == "online"
        self.visits, self.first_visits = page.events(ErrorMeasured), page.events(ErrorMeasured, epoch=1)
        self.worked = self.visits[: page.detail.worked if self.is_online else 1]
        listable = self.visits if len(self.visits) <= page.detail.table_rows // 2 else self.first_visits
        self.listed = listable if self.is_online and len(listable) > len(self.worked) else []
        self.lists_whole_run = len(self.listed) == len(self.visits) and not page.record.abridged
        self._epochs = page.events(EpochFinished)
        self.listed_epochs = sampled(self._epochs, page.detail.table_rows // 4)
        # A sign-normalised row's error is worked from its score alone.
        is_logistic = "probability" in page.at(epoch=1, row=1)
        self.shows_probability = is_logistic and not self.form.signs
        self.errs_by_sigmoid = is_logistic and self.form.signs

    def sigmoid_error(self, score: Named) -> Expr:
        """A sign-normalised row should have a probability of 1."""
        return 1 - sigmoid(self.form.step(score, True))

    def head(self) -> list[Markup]:
        """Of a table of visits."""
        signed = ["@normalised_row", "@signed_score", "@signed_error"]
        plain = [self.x_tex, "@y", "@score", *(["@probability"] if self.shows_probability else []), "@error"]
        head = [self.page.pen.m(tex) for tex in (signed if self.form.signs else plain)]
        return head + self.state_head if self.is_online else head

    def cells(self, visit: ErrorMeasured) -> list[object]:
        here, form = self.page.at(visit), self.form
        x, score, error = form.row(visit.x), form.step(visit.score, True), form.step(visit.error, True)
        probability = [here["probability"]] if self.shows_probability else []
        cells: list[object] = [x, score, error] if form.signs else [x, visit.y, score, *probability, error]
        if self.is_online:
            cells += form.state(here["w"], here["b"]) if "b" in here else [""] * len(self.state_head)
        return cells

    def cost_figure(self) -> Plot | None:
        if len(self._epochs) <= 3 or self.page.brief:
            return None
        has_grown = bool(self.page.noted & {"diverged", "cost-rose"})
        plot = Plot(["epoch", "cost"], equal=False, log_x=self._epochs[-1].at["epoch"] > 30, log_y=has_grown)
        plot.curve([(each.at["epoch"], each.loss) for each in self._epochs], dots=len(self._epochs) <= 30)
        return plot
