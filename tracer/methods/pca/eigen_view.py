"""What the page shows of finding the eigenvalues, and then each eigenvector."""

from typing import NamedTuple

from markupsafe import Markup

from tracer.authoring import Expr, given
from tracer.core.expr import Named
from tracer.core.numbers import Irrational
from tracer.methods.pca import CovarianceFound
from tracer.methods.pca.eigenvalues import EigenvaluesFound, RootApproached, cubic
from tracer.methods.pca.eigenvectors import EigenvectorFound
from tracer.render.lines.math_writer import Written
from tracer.render.page.view import Page


class Search(NamedTuple):
    """For one eigenvector."""

    eigenvalue: Named
    found: EigenvectorFound
    solution: Named  # before it is simplified
    equations: list[Markup]  # that elimination leaves
    axis: int  # along which it lies, if the matrix is diagonal


class Eigen:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.way = page.events(EigenvaluesFound)[0].way
        self.guesses = page.events(RootApproached)
        self._coefficients = [page.v[name] for name in ("trace", "minors", "determinant") if name in page.v]

    def determinant(self) -> Written:
        """Of S − λI, with λ left as a letter."""
        matrix = self._page.events(CovarianceFound)[0].covariance
        places = range(len(matrix))
        lines = (" & ".join(f"#{i * len(matrix) + j}" + " - @eigenvalue" * (i == j) for j in places) for i in places)
        source = r"\begin{vmatrix}" + r" \\ ".join(lines) + r"\end{vmatrix}"
        return self._page.pen.tex(source, *(entry for line in matrix for entry in line))

    def polynomial(self) -> Written:
        """λⁿ − c₁λⁿ⁻¹ + c₂λⁿ⁻² − …, as a person writes it."""
        degree = len(self._coefficients)
        source, holes = f"@eigenvalue^{degree}", list[Named]()
        for place, c in enumerate(self._coefficients, start=1):
            power = ["", "@eigenvalue", "@eigenvalue^2"][degree - place]
            if not c:
                continue
            source += " - " if (c > 0) == (place % 2 == 1) else " + "
            if abs(c) != 1 or not power:
                is_sum = isinstance(c.value, Irrational) and len(c.value.terms) > 1
                source += f"(#{len(holes)}) " if is_sum else f"#{len(holes)} "
                holes.append(Named("size", abs(c).value, drifted=c.drifted))
            source += power
        return self._page.pen.tex(source, *holes)

    def at_root(self) -> Written:
        """The cubic's left side, at the root that trial found."""
        root = self._page.v["root"]
        height = cubic(root, *self._coefficients)
        result = Named("height", height.value, drifted=root.drifted)
        return self._page.pen.chain(result, name=False, working=height, formula=False)

    def at_guess(self, name: Written, working: Expr) -> Written:
        return self._page.pen.chain(given("height", working.value), name, working, formula=False, between=0)

    @property
    def by_formula(self) -> list[Named]:
        """The two eigenvalues that the quadratic formula gives."""
        eigenvalues, root = list(self._page.v["eigenvalues"]), self._page.v.get("root")
        if root in eigenvalues:
            eigenvalues.remove(root)
        return eigenvalues[:2]

    def search(self, k: int) -> Search:
        [found] = self._page.events(EigenvectorFound, component=k)
        eigenvalues, vector = self._page.v["eigenvalues"], found.vector.value
        lines = (Named("line", line, drifted=eigenvalues.drifted) for line in found.reduced)
        equations = [self._page.pen.m("#0 = 0", self._page.pen.linear(line, of="unknown")) for line in lines]
        solution = Named("raw", vector, drifted=eigenvalues.drifted)
        return Search(eigenvalues[k - 1], found, solution, equations, axis=vector.index(max(vector)) + 1)
