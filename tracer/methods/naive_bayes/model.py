"""The model: its classes and features, what each query shows of them, and the events of fitting and scoring."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tracer.authoring import Event, Expr
from tracer.methods.naive_bayes.features import Chance, Feature, Fit


class Seen(NamedTuple):
    """One factor of a query's score."""

    feature: int  # from 1
    shows: Any  # a category's position, a number, or whether a word is present
    times: int = 1


class Query(NamedTuple):
    seen: Sequence[Seen]
    unknown: Sequence[str] = ()  # the words or values that no row has


@dataclass(frozen=True)
class ModelRead(Event):
    classes: Sequence[str]
    priors: Sequence[Chance]
    features: Mapping[int, Feature]  # by their numbers, from 1
    queries: Sequence[Query]
    constant: Sequence[str] = field(default=(), kw_only=True)  # the features that are the same in every row
    vocabulary: int = field(default=0, kw_only=True)
    counts_words: bool = field(default=False, kw_only=True)  # each column of the table counts one word

    def told(self, seen: Seen) -> str:
        return self.features[seen.feature].told(seen.shows)


@dataclass(frozen=True)
class ClassFitted(Event):
    index: int
    label: str
    prior: Expr
    fits: dict[int, Fit]  # by feature


@dataclass(frozen=True)
class ModelFitted(Event):
    priors: Sequence[Expr]
    fits: Sequence[dict[int, Fit]]  # by class, and then by feature


@dataclass(frozen=True)
class ClassScored(Event):
    label: str
    prior: Expr
    likelihoods: Sequence[Expr]
    likelihood: Expr  # of them all together
    score: Expr


def words_in(text: str) -> list[str]:
    """Spaces and punctuation part words, but don't and 3.5 are one each."""
    runs = (run.strip(".'‘’") for run in re.findall(r'[^\s,;:!?"“”()\[\]]+', text))
    return [run for run in runs if run]


def text_query(bag: Counter[str], vocabulary: Sequence[str], model: str) -> Query:
    """A multinomial model has a factor for each word of the query, and a Bernoulli model one for each known word."""
    known = {word.casefold(): j for j, word in enumerate(vocabulary, start=1)}
    times: Counter[int] = Counter()
    for word, count in bag.items():
        times[known.get(word.casefold(), 0)] += count
    unknown = list({word.casefold(): word for word in bag if word.casefold() not in known}.values())
    if model == "bernoulli":
        return Query([Seen(j, j in times) for j in known.values()], unknown)
    return Query([Seen(j, True, count) for j, count in times.items() if j], unknown)
