"""How students get naive Bayes wrong."""

from collections.abc import Iterator, Sequence

from tracer.authoring import Expr, Mistake, Moment, number, product, sqrt
from tracer.core.arrays import Quantity
from tracer.core.expr import Named
from tracer.methods.naive_bayes.features import Category, Share, Word
from tracer.methods.naive_bayes.reading import read


def _prior_left_out(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "score":
        yield moment.redone(prior=lambda _: 1)


def _shares(moment: Moment) -> Sequence[Share]:
    """For a probability that is counted, its counts in every class."""
    if "feature" not in moment.at or moment.name not in ("probability", "likelihood") or moment.operand("part") is None:
        return []
    model, j = read(moment.data, moment.options), moment.at["feature"]
    feature = model.features[j]
    chances = feature.chances if isinstance(feature, Word) else []
    if isinstance(feature, Category):
        seen = model.queries[moment.at["query"] - 1].seen if "query" in moment.at else ()
        v = next(each.shows for each in seen if each.feature == j) if seen else moment.at["value"] - 1
        chances = [own[v] for own in feature.chances]
    return [chance for chance in chances if isinstance(chance, Share)]


def _over_all_rows(moment: Moment) -> Iterator[Quantity]:
    if shares := _shares(moment):
        yield moment.redone(whole=lambda _: sum(share.whole for share in shares))


def _turned_round(moment: Moment) -> Iterator[Quantity]:
    if (shares := _shares(moment)) and not moment.options.smoothing:
        yield moment.redone(whole=lambda _: sum(share.part for share in shares))


def _bottom_unsmoothed(moment: Moment) -> Iterator[Quantity]:
    if moment.operand("kinds") is not None:
        yield moment.redone(kinds=lambda _: 0)


def _wrong_number_of_kinds(moment: Moment) -> Iterator[Quantity]:
    if moment.operand("kinds") is not None and (shares := _shares(moment)):
        yield moment.redone(kinds=lambda _: 1)
        yield moment.redone(kinds=lambda _: len(shares))


def _not_normalised(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "posterior":
        yield moment.operand("score")


def _deviation_for_variance(moment: Moment) -> Iterator[Quantity]:
    if moment.name == "likelihood" and moment.operand("variance") is not None:
        yield moment.redone(variance=lambda variance: sqrt(variance).value)
        yield moment.redone(variance=lambda variance: (number(variance) ** 2).value)


def _root_for_variance(moment: Moment) -> Iterator[Expr]:
    if moment.name == "variance":
        yield sqrt(moment.value)


def _repeats_ignored(moment: Moment) -> Iterator[Expr]:
    if moment.name == "score" and moment.options.model == "multinomial" and moment.working is not None:
        yield product(leaf for leaf in moment.working.leaves() if isinstance(leaf, Named))


def _absent_words_ignored(moment: Moment) -> Iterator[Expr]:
    if moment.name == "score" and moment.options.model == "bernoulli":
        seen = read(moment.data, moment.options).queries[moment.at["query"] - 1].seen
        yield product(
            [moment.operand("prior"), *(moment.here("likelihood", feature=j) for j, shows, _ in seen if shows)]
        )


MISTAKES = [
    Mistake("prior-left-out", _prior_left_out),
    Mistake("divided-by-all-rows", _over_all_rows),
    Mistake("condition-turned-round", _turned_round),
    Mistake("smoothing-left-out", options=[{"smoothing": 0}]),
    Mistake("bottom-not-smoothed", _bottom_unsmoothed),
    Mistake("wrong-number-of-values", _wrong_number_of_kinds),
    Mistake("prior-smoothing", options=[{"smooth_prior": choice} for choice in (False, True)]),
    Mistake("not-normalised", _not_normalised),
    Mistake("variance-and-deviation", _deviation_for_variance),
    Mistake("deviation-as-variance", _root_for_variance),
    Mistake("variance-divisor", options=[{"variance": choice} for choice in ("sample", "population")]),
    Mistake("repeats-ignored", _repeats_ignored),
    Mistake("absent-words-ignored", _absent_words_ignored),
]
