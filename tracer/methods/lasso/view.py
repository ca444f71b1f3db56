"""What a lasso's handout shows of its sweeps, and of the signs that it proposes."""

from markupsafe import Markup

from tracer.methods.lasso import SignsProposed, WeightThresholded
from tracer.methods.shared.by_hand.equations import Elimination, eliminate
from tracer.render.page.view import Page


class View:
    def __init__(self, page: Page) -> None:
        self._page = page
        [self.proposal] = page.events(SignsProposed)
        self.worked = page.events(WeightThresholded, sweep=1)[: 2 * page.detail.worked]
        self.sweeps = [each.at["sweep"] for each in page.events(WeightThresholded, entry=1)]

    def weights_by_sign(self) -> list[tuple[int, list[Markup]]]:
        """Each sign that is proposed, with the symbols of the weights that have it."""
        pen, signs = self._page.pen, self.proposal.signs
        symbols = [pen.value(pen.symbol(weight)) for weight in self._page.v["weights"]]
        present = (sign for sign in (1, -1, 0) if sign in signs)
        return [(sign, [symbol for symbol, own in zip(symbols, signs) if own == sign]) for sign in present]

    @property
    def elimination(self) -> Elimination | None:
        """How the nonzero weights are solved for, unless the sweeps found them or rounding would spoil it."""
        proposal = self.proposal
        needs_solving = self._page.options.round_steps is None and not proposal.reached_by_sweeps
        if not needs_solving or proposal.matrix is None or proposal.right_side is None:
            return None
        active = [j for j, sign in enumerate(proposal.signs) if sign]
        return eliminate(proposal.matrix.value, proposal.right_side.value, "weights", active)
