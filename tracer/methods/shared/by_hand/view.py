"""How an elimination and an inverse are written out."""

from typing import Any

from markupsafe import Markup

from tracer.core.expr import Named
from tracer.methods.shared.by_hand.equations import Elimination, Equation
from tracer.methods.shared.by_hand.inverse import ColumnCleared
from tracer.render.page.view import Page, Written


class View:
    def __init__(self, page: Page) -> None:
        self._page, self._pen = page, page.pen

    def derivation(self, equation: Equation) -> Markup:
        """Such as E2 − 3 × E1."""
        sign, size = "-" if equation.factor > 0 else "+", abs(equation.factor)
        times = r"#0 \times" if size != 1 else ""
        return self._pen.m(rf"\text{{E{equation.source}}} {sign} {times} \text{{E{equation.pivot}}}", size)

    def substitutions(self, elimination: Elimination) -> list[Written]:
        found = enumerate(elimination.found)
        return [self._pen.chain(each.unknown, working=each.working, formula=i > 0, between=0) for i, each in found]

    def shown_tableaux(self, matrix: Named) -> list[ColumnCleared]:
        return self._page.events(ColumnCleared)[: self._page.detail.worked] if len(matrix) <= 6 else []

    def pseudoinverse(self) -> Any:
        """From here on, the inverse has a pseudoinverse's symbol. A question mustn't give that away."""
        self._page.notation.adopt("singular")
        return self._page.v["inverse"]
