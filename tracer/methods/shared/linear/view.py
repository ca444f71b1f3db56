"""How a score w·x + b is written, in the course's own notation, and drawn."""

from markupsafe import Markup

from tracer.core.expr import Expr, Named
from tracer.methods.shared.evaluation.assess import QueryClassified
from tracer.methods.shared.linear import sides
from tracer.methods.shared.linear.multiclass import ClassesOrdered
from tracer.render.figures.scenes import Space
from tracer.render.lines.augmenting import Augmenting
from tracer.render.page.view import Page, Plot, Solid, as_class


class View:
    """It tells the page's figures which the two classes are. A method's own view may extend it."""

    def __init__(self, page: Page) -> None:
        self.page, data = page, page.data
        if not page.event(ClassesOrdered):
            page.scenes.distinguish(sides(data, page.options) if data.targets is None else ())
        self.positive, self.negative = as_class(data.positive or ""), as_class(data.negative or "")
        self.has_bias: bool = getattr(page.options, "bias", True)
        if not self.has_bias:
            page.notation.adopt("unbiased")

        is_flat = "w" in page.v or "diverged" in page.noted
        self.form = form = Augmenting(page.notation.augmented, data, page.pen, self.has_bias, is_flat)
        self.bias_apart = self.has_bias and not form.joins
        self.w_tex, self.x_tex = ("@weights", "@augmented") if form.joins else ("@w", "@x")
        self.row_tex = "@normalised_row" if form.signs else self.x_tex
        self.score_tex = rf"{self.w_tex} \cdot {self.x_tex}"
        if self.bias_apart:
            self.score_tex = f"@b + {self.score_tex}" if page.notation.bias_first else f"{self.score_tex} + @b"

        queries, worked = page.events(QueryClassified), page.detail.worked
        self.tabled_queries = queries if len(queries) > worked + 1 else []
        self.worked_queries = queries[:worked] if self.tabled_queries else queries

    @property
    def state_head(self) -> list[Markup]:
        """The headings of the weights and the bias, or of the one vector that holds both."""
        return [self.page.pen.m(tex) for tex in ([self.w_tex, "@b"] if self.bias_apart else [self.w_tex])]

    def update_rule(self, factor: str, signed_factor: str) -> Markup:
        """w ← w + factor × x, and its like for the bias."""
        rule = rf"{self.w_tex} \gets {self.w_tex} + {signed_factor if self.form.signs else factor} {self.row_tex}"
        return self.page.pen.display(rf"{rule}, \qquad @b \gets @b + {factor}" if self.bias_apart else rule)

    def score_of(
        self, point: Named, name: str = "score", step: Named | None = None, compared: bool = True, signed: bool = False
    ) -> Markup:
        """The working of a point's score. If `signed`, of the sign-normalised row's, where rows are written so."""
        pen, width = self.page.pen, self.page.width
        of_point = pen.tex(f"@{name}(#0)" if width == 1 else f"@{name}#0", point)
        left = of_point if of_point.exact and width <= 4 else pen.tex(f"@{name}(@x)")
        score = self.form.step(self.page.at(point)[name] if step is None else step, signed, point.at.get("row"))
        versus = 0 if compared else None
        return pen.work(score, name=(signed and self.form.signs) or left, formula=False, versus=versus)

    @property
    def solved_line(self) -> Expr:
        return self.page.pen.linear([self.page.v["slope"]], self.page.v["intercept"])

    def gains_by_decimals(self, formula: Expr) -> bool:
        """Whether it is written exactly, in fractions or roots that decimals can only approach."""
        return self.page.pen.tex("#0", formula).exact and not self.page.pen.decimal(formula).exact

    def draw_boundary(self, plot: Plot | Solid, w: Expr, b: Expr) -> None:
        plot.side(w, b, step="b")
        plot.line(w, b, legend="boundary", step="b")
        plot.include_line(w, b)
        if not self.page.rows and isinstance(plot, Plot):
            plot.frame_line(w, b)

    def boundary_figure(self) -> Plot | Solid | None:
        if not (self.page.scenes.drawable(most=3) and self.page.v.get("w")):
            return None
        plot = self.page.scenes.scatter()
        self.draw_boundary(plot, self.page.v["w"], self.page.v["b"])
        return plot

    def zeros_figure(self, space: Space) -> Plot | None:
        """A boundary of any shape."""
        scenes, score = self.page.scenes, self.page.record.formulas.get("score")
        if score is None or not (plot := scenes.plane(space)):
            return None
        plot.contour(scenes.function(score, space), legend="boundary", tint=True)
        return plot

    def original_space_figure(self) -> Plot | None:
        """A boundary that is flat among mapped features is curved among the given ones."""
        return self.zeros_figure("input") if self.page.data.mapping and self.page.rows else None
