"""What is shown of a cross-validation."""

from tracer.methods.shared.evaluation.selection import CrossValidated
from tracer.render.page.view import Page, Plot


class View:
    def __init__(self, page: Page) -> None:
        self._page = page
        [tried] = page.events(CrossValidated)
        self._choices, self._errors = tried.choices, tried.errors
        self.best, self._least = tried.choices[tried.best - 1], tried.errors[tried.best - 1]
        self.is_tied = list(tried.errors).count(self._least) > 1
        self.holds_out_rows = len(tried.folds) == len(page.rows)
        self.symbol = page.pen.symbol(self.best)
        self._listed_folds = len(tried.folds) if len(tried.folds) <= 6 else 0

    def fold_head(self, noun: str) -> list[str]:
        return [f"{noun} {count}" for count in range(1, self._listed_folds + 1)]

    def cells(self, index: int) -> list[object]:
        """A choice, its errors on the listed folds, and its mean error."""
        on_folds = self._page.at(choice=index + 1)["fold_errors"] if self._listed_folds else []
        return [self._choices[index], *map(self._page.pen.decimal, [*on_folds, self._errors[index]])]

    def figure(self, title: str) -> Plot:
        plot = self._page.scenes.against(self._choices, title)
        plot.curve(self._page.scenes.ordered(self._choices, self._errors), dots=True)
        plot.ring((self.best, self._least), "chosen")
        return plot
