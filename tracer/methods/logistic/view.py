"""What a logistic regression's handout shows of Newton's steps, and its figure of the probability."""

from tracer.methods.logistic.newton import NewtonStepTaken
from tracer.methods.shared.by_hand.equations import Elimination, eliminate
from tracer.methods.shared.linear import view as linear
from tracer.render.page.view import Page, Plot, sampled, signed


class View(linear.View):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.by_newton = page.options.solver == "newton"
        self.by_descent = not self.by_newton and page.options.epochs > 0
        self.is_trained = self.by_newton or self.by_descent
        self.steps, self.first = page.events(NewtonStepTaken), page.at(epoch=1)
        self.listed_steps = sampled(self.steps, page.detail.table_rows // 4)
        self.restarts_later = any(step.halvings is None for step in self.steps[1:])
        self.labels = [int(row.label == page.data.positive) for row in page.rows]

    @property
    def elimination(self) -> Elimination | None:
        """How the first step is solved for, where that is short enough to show."""
        hessian, gradient = self.first["hessian"].value, self.first["gradient"].value
        is_shown = len(gradient) <= 4 and not self.page.brief
        return eliminate(hessian, gradient, "step", range(len(gradient))) if is_shown else None

    @property
    def has_one_feature_to_draw(self) -> bool:
        return bool(self.page.width == 1 and self.page.v["w"] and self.page.rows and not self.page.data.mapping)

    def probability_figure(self) -> Plot:
        scenes = self.page.scenes
        plot = Plot([scenes.axes("input")[0], "probability"], equal=False)
        for row, y in zip(self.page.rows, self.labels):
            plot.point((row.input[0], y), scenes.style_of(row.label), legend=signed(scenes.class_of(row.label) or ""))
        plot.curve(scenes.fitted(self.page.record.formulas["probability"]), "bold")
        return plot
