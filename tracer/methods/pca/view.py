"""What a PCA page shows: how much of the working is written out, and where the tables and figures stand."""

from typing import Any

from tracer.authoring import Expr
from tracer.core.expr import Named
from tracer.methods.pca import CovarianceFound, VarianceShared
from tracer.methods.pca.eigen_view import Eigen
from tracer.methods.pca.figures import Figures
from tracer.methods.shared.by_hand.roots import has_roots
from tracer.render.page.lookup import Point
from tracer.render.page.view import Page


class View:
    def __init__(self, page: Page) -> None:
        self._page, options, v = page, page.options, page.v
        if len(page.data.classes) > 12 or page.data.targets:
            page.scenes.distinguish([])
        [shared] = page.events(VarianceShared)
        self.eigenvalues, self.kept, self.count = shared.eigenvalues, shared.kept, len(shared.eigenvalues)
        self.has_roots = has_roots(self.eigenvalues)
        self.divisor = len(page.rows) - (options.divisor == "sample")
        self.can_write_mean, self.can_write_rebuilding = page.width <= 4, self.kept * page.width <= 9
        self.lists_centred = len(page.rows) <= 10 and page.width <= 3
        self.centred_lines = list(enumerate(v.get("centred", ()), start=1))
        self.components: list[Named] = []
        if found := page.event(CovarianceFound):
            self.centre, self.covariance, self.eigen = found.centre, found.covariance, Eigen(page)
            self.components = [v[f"component{k}"] for k in range(1, self.kept + 1)]
        self.worked_components = min(self.kept, page.detail.worked + (page.width <= 3 and not page.brief))
        self.figures = Figures(page, self.components)

        is_drawn = page.look.figures and page.medium != "text" and not page.brief
        self.has_scree = is_drawn and 2 < self.count <= 14
        self.has_share_table = self.count > 2 and bool(options.share or not page.brief)
        self.worked_shares = list(v["explained"])[: 2 if self.count == 2 else 1]
        self.falls_short = options.share and v["cumulative"].drifted and v["cumulative"][self.kept - 1] < options.share

        self.points = page.rows + page.queries
        self.are_all_listed = len(page.rows) <= 8 and len(page.queries) <= 4 and self.kept <= 3
        self.is_table_beside = is_drawn and page.width == 2 and 1 < len(self.points) <= 14 and not options.reconstruct
        is_in_answer = page.brief and self.are_all_listed and not options.reconstruct
        self.has_projection_table = (len(self.points) > 1 or self.kept > page.detail.worked) and not is_in_answer
        self.row_projections = [page.at(row.x)["projection"] for row in page.rows]

    @property
    def worked_entries(self) -> list[tuple[Expr, Expr | None]]:
        """Of the covariance matrix, each with its working if that reads better as a sum of squares."""
        page, columns = self._page, self._page.v["centred"].T
        places = [(0, 0), (0, 1), (1, 1)][: 1 if page.width == 1 else 2 if page.brief or page.width > 2 else 3]
        return [(self.covariance[i][j], (columns[i] ** 2).sum() / self.divisor if i == j else None) for i, j in places]

    @property
    def example(self) -> Point:
        """The point whose projection is worked. One at the mean would show nothing."""
        return next((point for point in self.points if point.x != self.centre), self.points[0])

    def projection_cells(self, point: Point) -> list[Any]:
        here = self._page.at(point.x)
        projection = here["projection"]
        if self.kept == 1 and not isinstance(projection[0].value, float):  # a lone root has room for its decimal
            projection = self._page.pen.chain(projection[0], name=False, formula=False, numbers=False)
        rebuilt = [here["reconstruction"], here["squared_error"]] if self._page.options.reconstruct else []
        return [projection, *rebuilt]
