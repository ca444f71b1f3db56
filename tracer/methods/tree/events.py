"""What happens as a tree grows. Rows and nodes count from 1, and a condition is given by its `facts`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tracer.authoring import Event, Expr

Facts = Mapping[str, Any]


@dataclass(frozen=True)
class NodeReached(Event):
    parent: int | None
    conditions: tuple[Facts, ...]  # on the way from the root
    rows: tuple[int, ...]  # none, if only counts were given
    size: int
    stop: str | None  # why it is a leaf: "pure", "depth", "rows" or "alike"


@dataclass(frozen=True)
class SplitScored(Event):
    """At a feature, its best split. At a candidate, one of several that it has."""

    conditions: tuple[Facts, ...]
    sizes: tuple[int, ...]
    gain: Expr


@dataclass(frozen=True)
class CandidateChosen(Event):
    candidate: int
    out_of: int  # with those that weren't worth working out


@dataclass(frozen=True)
class NodeSplit(Event):
    feature: int
    children: tuple[int, ...]


@dataclass(frozen=True)
class TreeGrown(Event):
    classes: tuple[str, ...]
    misclassified: tuple[int, ...]


@dataclass(frozen=True)
class PathFollowed(Event):
    nodes: tuple[int, ...]
