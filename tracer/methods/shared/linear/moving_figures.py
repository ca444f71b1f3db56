"""A linear boundary through its training, which only the stepper shows.

A mark with the step "a/b" is there from value a until value b.
"""

from collections.abc import Sequence
from typing import Any

from tracer.render.page.view import Page, Plot, sampled


class View:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._most = 2 * page.detail.table_rows  # visits that are followed singly

    @property
    def is_shown(self) -> bool:
        page, scenes = self._page, self._page.scenes
        return (
            page.stepped
            and page.look.figures
            and scenes.has_classes
            and scenes.drawable()
            and "diverged" not in page.noted
        )

    def boundary(self, start: Any, visits: Sequence[Any]) -> Plot:
        """From the `w` and `b` of the start. Each of the visits circles its row."""
        plot = self._page.scenes.scatter(queries=False)
        assert isinstance(plot, Plot), "only a plane or a line is drawn"
        states = [start, *self._updates()]
        ids = ["", *(state.w.id for state in states[1:]), ""]
        for i, state in enumerate(states):
            span = f"{ids[i]}/{ids[i + 1]}"
            plot.side(state.w, state.b, step=span)
            if i:
                plot.line(states[i - 1].w, states[i - 1].b, "dotted", step=span)
            plot.line(state.w, state.b, step=span)
            if i < 6 or i == len(states) - 1:
                plot.include_line(state.w, state.b)

        ends = [*(visit.score.id for visit in visits[1:]), "w"]
        for visit, end in zip(visits[: self._most], ends):
            row = visit.at.get("row") or visit.row
            plot.ring(self._page.rows[row - 1].x, step=f"asked {visit.score.id}/{end}")
        return plot

    def _updates(self) -> list[Any]:
        """The first ones, and then the ends of the epochs that the table shows."""
        events = self._page.reader.events
        early = events("weight_updated", "epoch_finished")[: self._most]
        reached = early[-1].at.get("epoch", 0) if early else 0
        late = sampled(events("epoch_finished"), self._page.detail.table_rows // 4)
        return early + [event for event in late if event.at["epoch"] > reached]
