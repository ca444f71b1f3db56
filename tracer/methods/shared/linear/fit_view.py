"""What is shown of a fit to targets, which may be classes coded as ±1, or numbers."""

from tracer.authoring import Expr, given
from tracer.core.expr import Named
from tracer.methods.shared.evaluation.selection import CrossValidated
from tracer.methods.shared.linear import view as linear
from tracer.methods.shared.linear.fitting import DesignBuilt
from tracer.render.page.view import Page, Plot

# For each way of totalling squared errors: the factor of their sum, that of its gradient, and λ beside the plain sum.
_LOSSES = {
    "sum": ("", "2", "@lambda"),
    "half-sum": (r"\frac12", "", "2 @lambda"),
    "mean": (r"\frac1n", r"\frac2n", "n @lambda"),
    "half-mean": (r"\frac{1}{2n}", r"\frac1n", "2 n @lambda"),
}


class View(linear.View):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.is_regression = page.data.targets is not None
        if self.is_regression:
            page.notation.adopt("regression")
        self.is_small = len(page.rows) <= 8 and page.width <= 4
        self.design, self.tried = page.event(DesignBuilt), page.event(CrossValidated)
        margins = getattr(page.options, "margins", None)
        self.margins = given("margins", margins) if margins else None
        self.targets_tex = "@margins" if self.form.signs else "@targets"

        loss = getattr(page.options, "loss", "half-sum")
        self.is_averaged = loss.endswith("mean")
        self.factor_tex, self.gradient_factor_tex, self.strength_tex = _LOSSES[loss]
        self.spares_bias = self.has_bias and not getattr(page.options, "penalise_bias", True)
        self.penalised_tex = "@w" if self.spares_bias else "@weights"

    def matrices(self, design: DesignBuilt, signed: bool) -> list[Named]:
        """Once these are shown sign-normalised, margins stand for the targets. A key doesn't show them, so keeps y."""
        if signed and self.form.signs:
            self.page.notation.adopt("signed")
        return [self.form.step(design.X, signed), self.form.step(design.y, signed)]

    def products(self) -> list[Named]:
        return [self.form.step(self.page.v[name], True) for name in ("gram", "moments") if name in self.page.v]

    def target(self, row: int) -> Expr:
        data = self.page.data
        if data.targets is not None:
            return given("y", data.targets[row - 1][0])
        size = given("y", self.margins.value[row - 1] if self.margins else 1)
        return size if data.labels[row - 1] == data.positive else -size

    def fit_figure(self) -> Plot:
        """Of a regression on one feature."""
        page, plot = self.page, self.page.scenes.responses()
        plot.curve(page.scenes.fitted(page.record.formulas["prediction"]), "bold", legend="fit", step="b")
        if len(page.rows) <= 30:
            for row in page.rows:
                x, score = row.input[0], page.at(row.x)["score"]
                plot.segment((x, self.target(row.number)), (x, score), "dotted", legend="residual", step=score.id)
        return plot

    def predictions_figure(self, target_title: str) -> Plot:
        plot = Plot([target_title, "prediction"])
        for row in self.page.rows:
            plot.point((self.target(row.number), self.page.at(row.x)["score"]), "dot", row.number)
        plot.line((1, -1), 0, "dashed", legend="perfect fit")
        return plot

    def paths_figure(self, tried: CrossValidated) -> Plot:
        """The first eight weights, against the strength of the penalty."""
        page, plot = self.page, self.page.scenes.against(tried.choices, "weight")
        fits = [page.at(choice=count)["weights"] for count in range(1, len(tried.choices) + 1)]
        weights = [page.v["b"], *page.v["w"]] if self.has_bias else list(page.v["w"])
        for j, weight in enumerate(weights[:8]):
            path = page.scenes.ordered(tried.choices, (fit[j] for fit in fits))
            plot.curve(path, j, legend=page.pen.lettered(weight), dots=True)
        return plot
