"""What an SVM's handout shows: which parts of the dual are written out, and where each row stands."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tracer.authoring import Expr, given
from tracer.methods.shared.evaluation.selection import CrossValidated
from tracer.methods.shared.linear import view as linear
from tracer.methods.svm.bias import BiasFound
from tracer.methods.svm.dual import SupportVectorsProposed
from tracer.methods.svm.figures import Figures
from tracer.methods.svm.kernels import SubstringsCounted
from tracer.methods.svm.proof import ConditionChecked
from tracer.render.page.view import Page, Written


class Text(NamedTuple):
    name: str
    letters: str
    substrings: list[str]


class Standing(NamedTuple):
    """A row in a table. Its `position` is one of `ConditionChecked`'s, or "boundary"."""

    row: int
    y: Expr
    signed_score: Expr
    slack: Expr
    position: str
    multiplier: str
    near_miss: Expr | None  # its distance from the margin, where rounding would hide that


class View(linear.View):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        options, size, tex = page.options, len(page.rows), page.pen.tex
        if page.look.notation == "slides":
            page.notation.adopt("lambda-multipliers")
        self.kind = "nu" if options.nu else "soft" if options.C else "hard"
        self.is_linear, self.is_line = options.kernel == "linear", options.w is not None
        self.is_rounded = options.round_steps is not None
        self.in_floats = any(remark.code == "solved-in-floats" for remark in page.record.remarks)
        self.level, self.cap = map(tex, ("@rho", r"\frac{1}{n}") if options.nu else ("1", "@C"))
        self.point, self.row = (tex(x if self.is_linear else f"@map({x})") for x in ("@x", "@row.x"))
        self.shows_small_matrices, self.lists_every_row = size <= 8, size <= 16
        self.has_short_proof = page.brief and size <= 12
        self.support = page.v.get("support_vectors", ())
        self.has_few_support_vectors, self.lists_kernels = len(self.support) <= 4, 0 < len(self.support) <= 12
        self.works_kernels = len(self.support) <= 3 and not options.reads_strings
        self.works_weights = len(self.support) <= 100
        self.tried, self.proposal = page.event(CrossValidated), page.event(SupportVectorsProposed)
        self.bias_rows = [row for found in page.events(BiasFound) for row in found.rows]
        self.checks = page.events(ConditionChecked)
        self.positions = Counter(check.position for check in self.checks)
        self.short_rows = page.v.get("violators") or [
            check.at["row"] for check in self.checks if check.position in ("inside", "wrong side")
        ]
        self.is_crowded = size > page.detail.table_rows and bool(self.checks or self.short_rows)
        self.figures = Figures(page, self.short_rows)

    @property
    def unknowns(self) -> list[str]:
        """What is to be found from given multipliers."""
        return [*["weights"] * self.is_linear, *["bias"] * (self.page.options.b is None), "margin"]

    def texts(self) -> Iterator[Text]:
        for point, e in zip(self.page.rows + self.page.queries, self.page.events(SubstringsCounted)):
            yield Text(point.name, e.text, [piece if n == 1 else f"{piece} ×{n}" for piece, n in e.counts.items()])

    def constraints(self) -> Iterator[Written]:
        pen = self.page.pen
        for row in self.page.rows[: 4 * self.page.detail.worked]:
            score, negated = ("#0 + @b", "-(#0 + @b)") if row.x else ("@b", "-@b")
            left = score if self._y(row.number) > 0 else negated
            slack = "" if self.kind == "hard" else rf" - \xi_{{{row.number}}}"
            yield pen.tex(rf"{left} \ge #1{slack}", pen.linear(row.x, of="w"), self.level)

    def support_of(self, y: int) -> list[int]:
        return [row for row in self.support if self._y(row) == y]

    def needed_kernels(self, free: tuple[int, ...]) -> list[Expr]:
        """The entries of the Gram matrix that the equations use, if they are few."""
        gram = self.page.v["gram"]
        needed = [gram[i - 1][j - 1] for i in free for j in self.support if j >= i or j not in free]
        return needed if len(needed) <= 10 else []

    def unknowns_column(self, free: tuple[int, ...]) -> Written:
        names = [*(f"@alpha[{row}]" for row in free), "@b", *["@rho"] * (self.kind == "nu")]
        return self.page.pen.tex(r"\begin{bmatrix}" + r" \\ ".join(names) + r"\end{bmatrix}")

    def biases(self) -> Iterator[Written]:
        pen = self.page.pen
        for row, bias in zip(self.bias_rows[:6], self.page.v["biases"]):
            yield pen.chain(bias, pen.tex(f"{{@b}}^{{[{row}]}}"), formula=False, between=0)

    @property
    def conditions(self) -> list[Standing]:
        """Of many rows, only those that bear on the margin."""
        listed = (e for e in self.checks if not self.is_crowded or e.position != "outside" or e.alpha)
        return [self._standing(e.at["row"], e.position, e.multiplier) for e in listed]

    def slacks(self) -> Iterator[Standing]:
        """Under a given line. Of many rows, only those that have slack."""
        for row in self.short_rows if self.is_crowded else range(1, len(self.page.rows) + 1):
            if row in self.page.v["on_margin"]:
                yield self._standing(row, "on")
            elif row in self.short_rows:
                yield self._standing(row, "wrong side" if self.page.at(row=row)["signed_score"] < 0 else "inside")
            else:
                yield self._standing(row, "outside")

    @property
    def worked_rows(self) -> list[int]:
        """The first rows, and among them one that has slack."""
        rows = dict.fromkeys([*self.short_rows[:1], *(row.number for row in self.page.rows)])
        return sorted(list(rows)[: self.page.detail.worked])

    def _standing(self, row: int, position: str, multiplier: str = "") -> Standing:
        score, v = self.page.at(row=row)["signed_score"], self.page.v
        gap = None if position == "on" else abs(score - v.get("rho", 1))  # on the margin, it cancels slowly
        near_miss = given("gap", gap.value) if gap is not None and gap < 0.005 else None
        position = "boundary" if position == "inside" and not score else position
        return Standing(row, self._y(row), score, v["slack"][row - 1], position, multiplier, near_miss)

    def _y(self, row: int) -> Expr:
        return given("y", 1 if self.page.rows[row - 1].label == self.page.data.positive else -1)
