"""What the handout of naive Bayes shows of the model, and which queries it works in full."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tracer.core.expr import Named
from tracer.methods.naive_bayes.features import Category, Gaussian
from tracer.methods.naive_bayes.figures import Figures
from tracer.methods.naive_bayes.model import ClassFitted, ModelRead
from tracer.methods.naive_bayes.query_view import Scoring
from tracer.render.page.view import Page, as_class, signed

_WORKING_ORDER = "prior probability mean variance deviation likelihood score log_score evidence posterior"


class GivenLine(NamedTuple):
    feature: str  # none, for the classes' priors or sizes
    value: str  # or the name of a normal curve's parameter
    numbers: list[Any]
    is_parameter: bool = False
    new_group: bool = False


class ShareLine(NamedTuple):
    titles: list[str]
    counts: list[tuple[int, int]]  # a part and its whole, for each class
    shares: list[Any]
    new_group: bool


class View:
    def __init__(self, page: Page) -> None:
        self._page, options, features = page, page.options, page.data.features
        [self.model], self.classes = page.events(ModelRead), page.events(ClassFitted)
        self.priors = [each.prior for each in self.classes]
        self.names = [feature.name for feature in self.model.features.values()]
        self.gaussians = {j: f.name for j, f in self.model.features.items() if isinstance(f, Gaussian)}
        self.counted = {j: f for j, f in self.model.features.items() if not isinstance(f, Gaussian)}
        self.has_values = any(isinstance(feature, Category) for feature in self.counted.values())
        self.listed = [f for f in self.counted.values() if f.name in options.categories]
        self.is_prose = options.takes_text and len(features) == 1
        self.is_of_evidence = bool(self.model.queries) and not page.data.queries  # only its likelihoods are given
        self.is_one_sign = self.is_of_evidence and len(self.names) == 1
        self.is_drawn = len(self.gaussians) == len(features) <= 2
        self.classes_in_a_table = 3 if max(map(len, self.model.classes)) <= 10 else 2
        self.figures = Figures(page, self.classes, self.gaussians)

        lacks_a_column = bool(page.rows) and not options.takes_text and len(self.names) < len(features)
        self.leaves_out = "unseen-value" in page.noted or lacks_a_column
        self.is_in_part = self.leaves_out or options.model == "multinomial"  # so the scores don't add up to P(x)
        schemes = {"densities": self.gaussians, "one-sign": self.is_one_sign, "in-part": self.is_in_part}
        for scheme in filter(schemes.get, schemes):
            page.notation.adopt(scheme)

        count = len(self.model.queries)
        in_full = count if count <= page.detail.worked + (not page.brief) else page.detail.worked
        self.worked, self.others = range(1, in_full + 1), page.queries[in_full:]
        self.scored_labels = self.model.classes if len(self.classes) <= 3 else ()  # in the table of the others

    def scoring(self, number: int) -> Scoring:
        return Scoring(self._page, self.model, self.classes, number)

    def given_lines(self, classes: Sequence[ClassFitted]) -> list[GivenLine]:
        options, pen = self._page.options, self._page.pen

        def of_these(numbers: Sequence[Any]) -> list[Any]:
            return [pen.tex("#0", numbers[each.index]) for each in classes]

        lines = [GivenLine("", "", of_these(list((options.class_sizes or options.priors).values())))]
        for name, values in options.table.features.items():
            for place, (value, cells) in enumerate(values.items()):
                numbers, is_first = of_these([cell.number for cell in cells]), place == 0 and options.table.has_values
                lines.append(GivenLine(name, value, numbers, name in self.gaussians.values(), is_first))
        return lines

    def share_heads(self, classes: Sequence[ClassFitted]) -> list[str]:
        letter = "v" if self.has_values else "w"
        return [self._page.pen.m(rf"P({letter} \mid #0)", as_class(each.label)) for each in classes]

    def share_lines(self, classes: Sequence[ClassFitted]) -> Iterator[ShareLine]:
        """A line for each value, or each word. In a table that is cut short, every line names its feature."""
        places = [(j, v) for j in self.counted for v in range(len(classes[0].fits[j]))]
        for j, v in places:
            feature: Any = self.counted[j]
            chances = [feature.chances[each.index] for each in classes]
            titles = [feature.name if v == 0 or len(places) > self._page.detail.table_rows else ""]
            if self.has_values:
                titles, chances = [*titles, feature.values[v]], [own[v] for own in chances]
            counts, shares = [(each.part, each.whole) for each in chances], [each.fits[j][v] for each in classes]
            yield ShareLine(titles, counts, shares, self.has_values and v == 0 and j != places[0][0])

    def bell_lines(self, most: int) -> Iterator[tuple[list[Any], bool]]:
        """The cells for each feature and class, and whether they start a group."""
        is_cut = len(self.gaussians) * len(self.classes) > most
        for j, name in self.gaussians.items():
            for each in self.classes:
                (mean, variance, deviation), title = each.fits[j], name if each.index == 0 or is_cut else ""
                cells = [title, signed(each.label), mean, variance, self._page.pen.decimal(deviation)]
                yield cells, each.index == 0 and j != min(self.gaussians)

    def for_the_key(self, steps: Sequence[Named]) -> Iterator[tuple[list[Named], int]]:
        """The steps of each name, and how many fit in a line. What is given is left out, unless it is all there is."""
        options = self._page.options
        for name in _WORKING_ORDER.split():
            is_looked_up = name == "likelihood" and not self.gaussians
            is_given = (name == "prior" and options.priors) or (is_looked_up and options.likelihoods)
            if not is_given or len(steps) == 1:
                is_short = is_looked_up or name in ("prior", "probability", "mean")
                yield [step for step in steps if step.name == name], 2 if is_short else 1
