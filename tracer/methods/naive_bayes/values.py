"""The values of naive Bayes, their names in the user's words, and what to ask."""

import math
from collections.abc import Iterator, Mapping, Sequence
from textwrap import shorten

from tracer.authoring import Claim, Dataset, Expr, Kind, Moment, Run, Value
from tracer.core.numbers import Scalar
from tracer.methods.naive_bayes.features import Category, Feature, Gaussian, Sample
from tracer.methods.naive_bayes.model import ModelRead
from tracer.methods.naive_bayes.options import BayesOptions
from tracer.methods.naive_bayes.reading import read
from tracer.methods.shared.cells import as_class
from tracer.methods.shared.evaluation import assess

MOST_ASKED = 12  # of one kind of value, such as the likelihoods


def likeliest(classes: Sequence[str], scores: Sequence[Expr], posteriors: Sequence[Expr]) -> list[str]:
    """The posteriors decide, so that a student may go by their own. Where rounding has tied them, the scores do."""
    best = _leaders(classes, [posterior.value for posterior in posteriors])
    return _leaders(best, [score.value for label, score in zip(classes, scores) if label in best])


def _leaders(classes: Sequence[str], scores: Sequence[Scalar]) -> list[str]:
    """Those with the greatest score. Scores may be tiny, so only a float's last digits are put down to noise."""
    best = max(scores)
    is_rough = float in map(type, scores)
    return [c for c, s in zip(classes, scores) if s == best or (is_rough and math.isclose(s, best, rel_tol=1e-12))]


def _as_likely(moment: Moment, claim: Claim, _: Run) -> bool:
    """Any class with the greatest score is right."""
    classes = read(moment.data, moment.options).classes
    return claim.value in _leaders(classes, [moment.here("score", **{"class": c + 1}) for c in range(len(classes))])


VALUES = [
    Value("classC.prior", Kind.NUMBER, "the prior of class C"),
    Value(
        "classC.featureJ.valueV.probability", Kind.NUMBER, "the probability that feature J is value V, given class C"
    ),
    Value("classC.featureJ.probability", Kind.NUMBER, "the probability of feature J, given class C"),
    Value("classC.featureJ.mean", Kind.NUMBER, "the mean of feature J in class C"),
    Value("classC.featureJ.variance", Kind.NUMBER, "the variance of feature J in class C"),
    Value("classC.featureJ.deviation", Kind.NUMBER, "the standard deviation of feature J in class C"),
    Value("queryQ.classC.featureJ.likelihood", Kind.NUMBER, "the likelihood of feature J, given class C"),
    Value("queryQ.classC.likelihood", Kind.NUMBER, "the likelihood of query Q, given class C"),
    Value("queryQ.classC.score", Kind.NUMBER, "the score of class C for query Q"),
    Value("queryQ.classC.log_score", Kind.NUMBER, "the natural logarithm of the score of class C for query Q"),
    Value("queryQ.evidence", Kind.NUMBER, "the sum of the scores for query Q"),
    Value("queryQ.classC.posterior", Kind.NUMBER, "the posterior of class C, given query Q"),
    Value(
        "queryQ.class",
        Kind.CLASS,
        "the likeliest class, given query Q",
        choices=lambda data, options: read(data, options).classes,
        accepts=_as_likely,
    ),
    *assess.TEST_SET,
]


def names(data: Dataset, options: BayesOptions, at: Mapping[str, int]) -> dict[str, str]:
    model, found = read(data, options), {}
    if 0 < at.get("class", 0) <= len(model.classes):
        found["class"] = as_class(model.classes[at["class"] - 1])
    if feature := model.features.get(at.get("feature", 0)):
        found["feature"] = feature.name
        if isinstance(feature, Category) and 0 < at.get("value", 0) <= len(feature.values):
            found["value"] = feature.values[at["value"] - 1]
    if 0 < at.get("query", 0) <= len(model.queries):
        seen = model.queries[at["query"] - 1].seen
        found |= next(({"feature": model.told(each)} for each in seen if each.feature == at.get("feature")), {})
        if not data.queries:
            found["query"] = "the evidence" if seen[1:] else model.told(seen[0])
        elif len(data.queries) == 1:
            found["query"] = "the query"
        elif options.takes_text and len(data.features) == 1:
            found["query"] = f"“{shorten(data.queries[at['query'] - 1].value[0], 60, placeholder=' …')}”"
    if options.takes_text and feature:
        found["feature"] = found["feature"].removesuffix(feature.name) + f"“{feature.name}”"
    return found


def asked(run: Run) -> list[str]:
    """The first query is worked through. Of the others, only the outcome is asked."""
    model, options = read(run.data, run.options), run.options
    classes = [f"class{c}" for c in range(1, len(model.classes) + 1)]
    ids = [] if options.priors else [f"{c}.prior" for c in classes]
    fitted = [(j, id) for j, feature in model.features.items() for id in _estimates(feature, model)]
    ids += _some([f"{c}.feature{j}.{id}" for c in classes for j, id in fitted], len(classes))

    for q, query in enumerate(model.queries, start=1):
        worked = [j for j, *_ in query.seen if not options.likelihoods or isinstance(model.features[j], Gaussian)]
        if q == 1:
            ids += _some([f"query1.{c}.feature{j}.likelihood" for c in classes for j in worked], len(classes))
        if q == 1 or len(model.queries) * len(classes) <= MOST_ASKED:
            ids += [f"query{q}.{c}.score" for c in classes]
        ids += [*(f"query1.{c}.posterior" for c in classes if q == 1), f"query{q}.class"]
    return ids + assess.asked_of_test_set(run)


def _estimates(feature: Feature, model: ModelRead) -> Iterator[str]:
    """A table of probabilities is asked only where there is no query to pick from it."""
    if isinstance(feature, Gaussian):
        yield from ("mean", "variance") if isinstance(feature.classes[0], Sample) else ()
    elif not model.queries and isinstance(feature, Category):
        yield from (f"value{v}.probability" for v in range(1, len(feature.values) + 1))
    elif not model.queries:
        yield "probability"


def _some(ids: list[str], classes: int) -> list[str]:
    """Of too many, those of the first class."""
    return ids if len(ids) <= MOST_ASKED else ids[: min(len(ids) // classes, MOST_ASKED)]
