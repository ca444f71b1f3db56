"""What the handout shows of one query, from its likelihoods to its class."""

from collections.abc import Sequence
from typing import Any

from tracer.methods.naive_bayes.features import Category, Gaussian, Word
from tracer.methods.naive_bayes.model import ClassFitted, ClassScored, ModelRead, Seen
from tracer.render.page.view import Page

MOST_FACTORS_IN_A_LINE = 12


class Scoring:
    def __init__(self, page: Page, model: ModelRead, classes: Sequence[ClassFitted], number: int) -> None:
        self._page, self._model, self._classes, options = page, model, classes, page.options
        self.number, self.seen = number, model.queries[number - 1].seen
        self.scored, own = page.events(ClassScored, query=number), page.at(query=number)
        self.is_explained = number == 1 and not page.brief
        self.fits_in_a_line = len(self.seen) <= MOST_FACTORS_IN_A_LINE

        numeric = [seen.feature for seen in self.seen if isinstance(model.features[seen.feature], Gaussian)]
        self.densities = [page.at(self.scored[0], feature=j)["likelihood"] for j in numeric]
        self._are_counted_here = page.brief and not options.likelihoods  # as no earlier table has them
        has_working = self._are_counted_here or options.model == "bernoulli" or any(map(self._is_the_rest, self.seen))
        self.has_table = has_working or len(self.seen) > 4

        self.evidence, self.label = own.get("evidence"), own.get("class")
        self.posteriors = [page.at(each)["posterior"] for each in self.scored if self.label is not None]
        self.posterior = dict(zip(model.classes, self.posteriors)).get(self.label)
        self.is_level = self.posteriors.count(self.posterior) > 1

    def factor_line(self, i: int, classes: Sequence[ClassScored]) -> list[Any]:
        times = [self.seen[i].times] if self._page.options.model == "multinomial" else []
        return [self._model.told(self.seen[i]), *times, *(self._factor(i, each) for each in classes)]

    def _factor(self, i: int, scored: ClassScored) -> Any:
        """A likelihood, with any working that no earlier table shows."""
        pen, seen = self._page.pen, self.seen[i]
        likelihood: Any = scored.likelihoods[i]
        if isinstance(self._model.features[seen.feature], Gaussian):
            return pen.decimal(likelihood)
        if self._are_counted_here:
            return pen.chain(likelihood, name=False, formula=False, between=0)
        if self._is_the_rest(seen):
            other = self._classes[scored.at["class"] - 1].fits[seen.feature][0]
            return pen.chain(likelihood, name=False, working=1 - other, formula=False, between=0)
        return likelihood

    def _is_the_rest(self, seen: Seen) -> bool:
        """Whether its likelihood is 1 less another: that of a word that is present, or of a yes that is given."""
        feature, options = self._model.features[seen.feature], self._page.options
        if isinstance(feature, Category) and options.likelihoods:
            return feature.values[seen.shows] not in options.table.features[feature.name]
        return isinstance(feature, Word) and not seen.shows

    def normalised(self) -> list[Any]:
        """Each posterior's working. Only the first that is explained has the formula."""
        return [
            self._page.pen.chain(posterior, formula=c == 0 and self.is_explained, between=0, decimal=True)
            for c, posterior in enumerate(self.posteriors)
        ]
