"""What the nearest rows say at every point of a figure. It only tints regions: no number that it gives is printed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

_DIGITS = 11  # lengths that agree this far are tied, as whole areas are on a city grid
_AT_ONCE = 100_000  # lengths, to bound the memory


@dataclass(frozen=True)
class Poll:
    """`measure` takes the coordinates of a place and then those of a row. A voter's say is length ** -falloff."""

    points: Sequence[Sequence[float]]
    measure: Callable[..., Any]
    voters: int
    falloff: int = 0
    takes_all_tied: bool = False

    def winner(self, sides: Sequence[int], breaks_ties: bool = True) -> Callable[..., Any]:
        """Given each row's side, the side with most say. A tie goes to the one with the nearest row, or is -1."""

        def at(*grids: Any) -> Any:
            places = np.array([np.ravel(grid) for grid in grids])
            blocks = np.array_split(places, places.shape[1] * len(self.points) // _AT_ONCE + 1, axis=1)
            return np.concatenate([*map(in_block, blocks)]).reshape(np.shape(grids[0]))

        def in_block(grids: Any) -> Any:
            order, say = self._ranked(grids)
            ranked = np.asarray(sides)[order]
            totals = np.stack([(say * (ranked == side)).sum(axis=-1) for side in range(max(sides) + 1)], axis=-1)
            leads = np.isclose(totals, totals.max(axis=-1, keepdims=True), rtol=1e-9, atol=0)
            first = np.take_along_axis(leads, ranked, axis=-1).argmax(axis=-1)
            found = np.take_along_axis(ranked, first[..., None], axis=-1)[..., 0]
            return found if breaks_ties else np.where(leads.sum(axis=-1) > 1, -1, found)

        return at

    def graph(self, heights: Iterable[Any], through: Iterable[Any] = ()) -> list[tuple[float, float]]:
        """With one feature, points on the graph of the voters' mean height, across the rows and these places."""
        ends = [x for (x,) in self.points] + [*map(float, through)]
        spare = 0.05 * (max(ends) - min(ends)) or 1
        xs = np.linspace(min(ends) - spare, max(ends) + spare, 400)
        order, say = self._ranked([xs])
        return list(zip(xs, (say * np.array([*map(float, heights)])[order]).sum(axis=-1) / say.sum(axis=-1)))

    def _ranked(self, grids: Sequence[Any]) -> tuple[Any, Any]:
        """Along a further axis: the rows' indices, nearest first, and the say of each."""
        places = (np.asarray(grid)[..., None] for grid in grids)
        lengths = np.nan_to_num(self.measure(*places, *np.transpose(self.points)), nan=1.0)
        lengths = np.round(lengths / (lengths.max(axis=-1, keepdims=True) + 1e-300), _DIGITS)
        order = np.argsort(lengths, axis=-1, kind="stable")[..., : None if self.takes_all_tied else self.voters]
        lengths = np.take_along_axis(lengths, order, axis=-1)
        has_say = lengths <= lengths[..., self.voters - 1, None]
        return order, has_say / np.maximum(lengths, 1e-30) ** self.falloff
