"""What a network's page shows: which passes are written out, in which form, and what the tables hold."""

from typing import NamedTuple

from tracer.core.expr import Expr, Named, Place
from tracer.methods.network import NetworkBuilt
from tracer.methods.network.backpropagation import EpochFinished, LossComputed
from tracer.methods.network.figures import Figures
from tracer.methods.network.options import NetworkOptions
from tracer.methods.network.weights_view import Weights
from tracer.methods.shared.evaluation.assess import QueryClassified
from tracer.methods.shared.linear.training import WeightUpdated
from tracer.render.page.view import Page, Written, sampled


class Update(NamedTuple):
    at: Place
    visit: Place  # of the row whose δs it shows
    before: Place | None  # that of the update before it


class View:
    def __init__(self, page: Page) -> None:
        self._page, rows = page, page.rows
        options: NetworkOptions = page.options
        [built] = page.events(NetworkBuilt)
        self.classes, self.targets = built.classes, built.targets
        self.weights = weights = Weights(page)
        self.figures = Figures(page, weights)
        self.depth = depth = len(options.layers)
        self.backwards = weights.layers[::-1]
        self.units = {layer: len(weights.pair(None, layer)[1]) for layer in weights.layers}
        self.outputs = self.units[depth]
        self.output = Named("out", (0,) * self.outputs, {"layer": depth})  # for its symbol
        self.is_trained = bool(rows and options.epochs)
        self.has_drawn_weights = any(layer.w is None for layer in options.layers)
        self.has_bias_inputs = any(layer.bias_input != 1 for layer in options.layers)

        page.scenes.distinguish(self.classes)
        if self.outputs == 1:
            page.notation.adopt("one-output")
            if page.notation.name == "chapter" and depth <= 2:
                page.notation.adopt("one-unit" if depth == 1 else "one-hidden-layer")
        self.by_matrix = page.brief or page.look.augmented
        self.lines = 2 * page.detail.worked  # the units of a layer that are written out
        # Among sigmoids, books write even an exact 1/2 as a decimal.
        is_curved = any(layer.activation in ("sigmoid", "tanh", "softmax") for layer in options.layers)
        self.in_decimals = is_curved and page.look.numbers == "auto"

        is_online = options.form == "online"
        self.has_row_updates, self.has_mean_gradients = is_online and len(rows) > 1, not is_online and len(rows) > 1
        first = {"epoch": 1, "row": 1}
        second = {"epoch": 1, "row": 2} if self.has_row_updates else {"epoch": 2, "row": 1}
        self.first = Update(first if is_online else {"epoch": 1}, first, None)
        self.second = Update(second if is_online else {"epoch": 2}, second, self.first.at)
        self.shows_first = bool(page.event(WeightUpdated, layer=depth))
        is_batch_shown = self.has_mean_gradients and self.shows_first
        self.batch = [dict(event.at) for event in page.events(LossComputed, epoch=1)] if is_batch_shown else []
        self.worked_batch = self.batch[1 : page.detail.worked] if page.look.detail == "full" else []
        self.shows_second = bool(options.momentum and page.event(WeightUpdated, layer=depth, **self.second.at))
        last_shown = (self.second if self.shows_second else self.first).visit
        self.goes_on = options.epochs > last_shown["epoch"] or (is_online and len(rows) > 1 + self.shows_second)
        self.first_epoch = page.events(WeightUpdated, epoch=1, layer=depth)
        self.tabled_epochs = sampled(page.events(EpochFinished), page.detail.table_rows // 4)
        self.shows_final_weights = "loss" in page.v and self.goes_on and not (page.brief and weights.fit_the_answer)
        self.has_ratios = options.train_bias and all("relative_w" in page.at(layer=n) for n in weights.layers)

        self._tabled_layers = [depth - 1, depth] if depth > 1 and self.units[depth - 1] <= 3 else [depth]
        found, worked = page.events(QueryClassified), page.detail.worked
        cut = worked + (len(found) == worked + 1)  # a table of one line would be no shorter
        self.worked_queries, self.other_queries = found[:cut], found[cut:]

    def is_like_the_last(self, layer: int) -> bool:
        """Whether a layer has the activation of the one before it."""
        kinds = [(each.activation, each.threshold) for each in self._page.options.layers]
        return layer > 1 and kinds[layer - 1] == kinds[layer - 2]

    def bias_input(self, layer: int) -> Written:
        """As it was typed, such as sigmoid(1)."""
        constant = Named("bias_input", self._page.options.layers[layer - 1].bias_input, {"layer": layer})
        return self._page.pen.typed(constant, self._page.problem.spec.options["layers"][layer - 1]["bias_input"])

    def product(self, visit: Place, layer: int) -> Expr:
        """A layer's weighted sums as one product, with the weights that were in force."""
        is_first = visit == self.first.visit or visit in self.batch
        place = None if is_first else self.first.at if visit == self.second.visit else {}
        return self.weights.joined(place, layer) @ self.weights.inputs(visit, layer)

    def worked(self, vector: Named) -> list[Named]:
        return list(vector)[: self.lines]

    def worked_weights(self, place: Place, layer: int, kind: str) -> tuple[list[Named], list[Named]]:
        """Those that are written out; and, if they aren't all, the whole matrix and any trained biases."""
        each = self.weights.each(place, kind, layer)
        if len(each) <= self.lines + 2:
            return each, []
        w, b = self.weights.pair(place, layer, kind)
        return each[: self.lines - 1], [w, b] if self._page.options.train_bias else [w]

    def signals(self, visit: Place) -> list[Named]:
        """Each layer's outputs on the way forward, and its δs on the way back."""
        outputs = [self._page.at(visit, layer=layer)["out"] for layer in self.weights.layers]
        return outputs + [self._page.at(visit, layer=layer)["delta"] for layer in self.backwards]

    def batch_line(self, visit: Place) -> list[Named]:
        """A row's output, its error, and each layer's δs."""
        signals = self.signals(visit)
        return [signals[self.depth - 1], self._page.at(visit)["loss"], *signals[self.depth :]]

    @property
    def batch_titles(self) -> list[Written]:
        return [*map(self._page.pen.symbol, self.batch_line(self.first.visit))]

    def tabled_outputs(self, row: int) -> list[Named]:
        return [self._page.at(row=row, layer=layer)["out"] for layer in self._tabled_layers]

    @property
    def output_titles(self) -> list[Written]:
        return [*map(self._page.pen.symbol, self.tabled_outputs(1))]
