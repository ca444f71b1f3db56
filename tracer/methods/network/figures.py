"""A network's figures."""

from tracer.core.expr import Named, Place, apply, unknown
from tracer.methods.network.backpropagation import EpochFinished
from tracer.methods.network.weights_view import Weights
from tracer.render.figures.network import Layer, drawn_units
from tracer.render.figures.scenes import Space
from tracer.render.figures.sketch import Size
from tracer.render.page.view import Network, Page, Plot, signed


class Figures:
    def __init__(self, page: Page, weights: Weights) -> None:
        self._page, self._weights, self._depth = page, weights, len(page.options.layers)
        self._epochs = page.events(EpochFinished)
        self.is_long = bool(self._epochs) and self._epochs[-1].at["epoch"] > 30

    def diagram(self, place: Place | None) -> Network:
        pen, is_trained = self._page.pen, self._page.rows and self._page.options.epochs
        layers = []

        def label(w: Named, unit: int, source: int) -> str:
            is_drawn = unit in drawn_units(len(w)) and source in drawn_units(len(w.value[0]))
            return pen.label(w[unit][source], bare=True) if is_drawn else ""

        for count, layer in enumerate(self._page.options.layers, start=1):
            (w, b), at = self._weights.pair(place, count), {"layer": count}
            weights = [
                [label(w, j, i) if link else None for i, link in enumerate(links)]
                for j, links in enumerate(layer.links or [[1] * len(w[0])] * len(w))
            ]
            biases = [pen.label(bias, bare=True) if is_trained or b else None for bias in b]
            units = [*map(pen.lettered, Named("out", b.value, at))]
            constant = "1" if layer.bias_input == 1 else pen.lettered(Named("bias_input", 0, at))
            activation = _name(layer.activation) + (f" at {pen.label(layer.threshold)}" if layer.threshold else "")
            # The stepper lights up each layer of the first diagram as the first pass goes through it.
            step = w.id if place is not None else f"epoch1.row1.layer{count}" if is_trained else f"layer{count}"
            layers.append(Layer(units, weights, biases, constant, activation, step=step))
        return Network([*map(pen.lettered, unknown(self._page.width))], layers)

    def is_rounded(self, place: Place | None) -> bool:
        pairs = (self._weights.pair(place, layer) for layer in self._weights.layers)
        return not all(self._page.pen.tex("#0 #1", w, b).exact for w, b in pairs)

    def activations(self) -> list[Plot]:
        plots, layers = [], self._page.options.layers
        for kind, middle in dict.fromkeys((each.activation, float(each.threshold)) for each in layers):
            if kind not in ("linear", "softmax"):
                plots.append(plot := Plot(["s", f"{_name(kind)}(s)"], equal=False, size="small"))
                plot.curve(_graph(kind, middle), "bold")
        return plots[:3]

    def progress(self) -> list[Plot]:
        """By epochs: the first weight of the first and the last layer, each over its bias; and then the error."""
        page, plots, has_diverged = self._page, [], "diverged" in self._page.noted
        for layer in sorted({1, self._depth}) if page.options.train_bias and not has_diverged else ():
            pairs = {e.at["epoch"]: self._weights.pair(e.at, layer) for e in self._epochs}
            if ratios := [(epoch, float(w[0][0]) / float(b[0])) for epoch, (w, b) in pairs.items() if b[0]]:
                w, b = self._weights.pair(None, layer)
                title = f"{page.pen.lettered(w[0][0])} / {page.pen.lettered(b[0])}"
                plots.append(plot := Plot(["epoch", title], equal=False, size="small", log_x=self.is_long))
                plot.curve(ratios, 0, dots=not self.is_long)
        size: Size = "small" if plots else "normal"
        plot = Plot(["epoch", "mean error"], equal=False, size=size, log_x=self.is_long, log_y=has_diverged)
        plot.curve([(e.at["epoch"], e.loss) for e in self._epochs], 1, dots=not self.is_long)
        return [*plots, plot]

    def boundary(self) -> Plot | None:
        """Among the inputs, for one output."""
        page, scenes = self._page, self._page.scenes
        space: Space = "x" if scenes.drawable() and not page.data.mapping else "input"
        if not (page.rows + page.queries and (plot := scenes.plane(space, numbered=False))):
            return None
        plot.contour(scenes.function(page.record.formulas["score"], space), legend="boundary", tint=True)
        return plot

    def hidden_boundary(self) -> Plot | None:
        """Among the outputs of the one or two hidden units that feed the output."""
        page, scenes, hidden = self._page, self._page.scenes, self._depth - 1
        if not (page.rows and hidden) or len(outputs := page.at(row=1, layer=hidden)["out"]) > 2:
            return None
        plot = Plot([*map(page.pen.lettered, outputs)])
        for row in page.rows:
            legend = signed(scenes.class_of(row.label) or "")
            plot.point(page.at(row.x, layer=hidden)["out"], scenes.style_of(row.label), legend=legend)
        alone = page.record.formulas[f"layer{self._depth}.alone"]
        plot.contour(scenes.function(alone), 0.5, legend="boundary", tint=True)
        return plot

    def regions(self) -> Plot | None:
        if plot := self._page.scenes.plane("input", numbered=False):
            plot.regions(self._page.scenes.greatest(self._page.record.formulas["scores"], "input"))
        return plot


def _graph(activation: str, threshold: float) -> list[tuple[float, float]]:
    if activation == "step":
        return [(threshold - 3, 0), (threshold, 0), (threshold, 1), (threshold + 3, 1)]
    xs = [-6 + 12 * i / 60 for i in range(61)]
    return [(x, max(0, x) if activation == "relu" else float(apply(activation, x))) for x in xs]


def _name(activation: str) -> str:
    return activation.replace("relu", "ReLU")
