"""What happens in naive Bayes."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracer.authoring import Event, Expr
from tracer.methods.naive_bayes.features import Fit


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
