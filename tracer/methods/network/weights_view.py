"""A network's weights as the page writes them: one by one, or as matrices, which may hold the biases too."""

from functools import partial

from markupsafe import Markup

from tracer.core.expr import Expr, Named, Place, given, number, outer
from tracer.methods.network.options import NetworkOptions
from tracer.methods.shared.linear.training import TrainingStarted
from tracer.render.lines.augmenting import headed
from tracer.render.page.view import Page, Written


class Weights:
    """A `place` of None is the start, and {} the end. A `kind` such as "grad_" asks for that of each weight."""

    def __init__(self, page: Page) -> None:
        self._page, self._pen, self._start = page, page.pen, page.events(TrainingStarted)
        self._options: NetworkOptions = page.options
        self.layers = range(1, len(self._start) + 1)
        self.carry_bias = page.look.augmented and self._options.train_bias
        self.names_gradients = not self._options.is_downhill or self._options.form == "batch"
        count = len(self.each(None))
        self.are_few, self.fit_the_answer = count <= 9, count <= 30

    @property
    def titles(self) -> list[Written]:
        return [*map(self._pen.symbol, self.cells(None))]

    def pair(self, place: Place | None, layer: int, kind: str = "") -> tuple[Named, Named]:
        """A layer's weights and its biases."""
        if place is None:
            start = self._start[layer - 1]
            return Named("w", start.w.value, start.at), Named("b", start.b.value, start.at)
        here = self._page.at(place, layer=layer)
        return here[f"{kind}w"], here.get(f"{kind}b")

    def each(self, place: Place | None, kind: str = "", only: int | None = None) -> list[Named]:
        """Every weight that exists and is trained, output layer first. Each unit's bias leads its weights."""
        found = []
        for layer in [only] if only else reversed(self.layers):
            (w, b), links = self.pair(place, layer, kind), self._options.layers[layer - 1].links
            for unit, line in enumerate(w):
                found += [b[unit]] if self._options.train_bias else []
                found += [weight for source, weight in enumerate(line) if not links or links[unit][source]]
        return found

    def cells(self, place: Place | None) -> list[Named]:
        """For a table's line, under the `titles`."""
        return self.each(place) if self.are_few else []

    def matrices(self, place: Place | None) -> list[Named]:
        if self._page.look.augmented:
            return [self.joined(place, layer) for layer in self.layers]
        return [each for layer in self.layers for each in self.pair(place, layer)]

    def joined(self, place: Place | None, layer: int, kind: str = "") -> Named:
        return headed(*self.pair(place, layer, kind), f"{kind}weights", {"layer": layer})

    def tag(self, place: Place, layer: int, kind: str = "") -> Markup:
        """Tells the stepper which recorded values a joined matrix stands for."""
        return self._pen.tag(*(each.id for each in self.pair(place, layer, kind)))

    def unbiased(self, place: Place | None, layer: int) -> Named:
        w, b = self.pair(place, layer)
        return headed(w, 0 * b, "unbiased", {"layer": layer})

    def inputs(self, visit: Place, layer: int) -> Named:
        """A layer's input, with the bias's constant in front."""
        page, constant = self._page, self._options.layers[layer - 1].bias_input
        if layer > 1:
            return headed(page.at(visit, layer=layer - 1)["out"], number(constant), "extended", {"layer": layer - 1})
        point = page.queries[visit["query"] - 1] if "query" in visit else page.rows[visit["row"] - 1]
        return headed(point.x, number(constant), "extended_x")

    def gradient(self, place: Place, layer: int, is_worked: bool = True) -> Markup:
        """With missing links, the product of δ and the input isn't the whole story, so only the result is given."""
        pen, (w, b) = self._pen, self.pair(place, layer, "grad_")
        is_worked = is_worked and not self._options.layers[layer - 1].links
        if not self.carry_bias:
            weights = pen.chain(
                w, formula=is_worked, numbers=is_worked and not self._page.brief, columns=True, between=0
            )
            biases = [] if b is None else [pen.chain(b, formula=is_worked, numbers=False, columns=True)]
            return pen.together(weights, *biases)
        product = self._push(place, layer) if is_worked else None
        working = -product if product is not None and self._options.is_downhill else product
        line = pen.work(self.joined(place, layer, "grad_"), working=working, between=0)
        return Markup("<div{}>{}</div>").format(self.tag(place, layer, "grad_"), line)

    def update(self, place: Place, layer: int) -> Markup:
        """With the weights and the biases apart."""
        options, brief, here = self._options, self._page.brief, self._page.at(place, layer=layer)
        chain, chains = partial(self._pen.chain, columns=True, between=0), []
        for name in ("w", "b") if options.train_bias else ("w",):
            if options.names_changes:
                is_whole = name == "b" or self.names_gradients or not options.layers[layer - 1].links
                chains.append(chain(here[f"change_{name}"], formula=is_whole, numbers=is_whole and not brief))
            if not (brief and options.names_changes):
                chains.append(chain(here[name]))
        return self._pen.together(*chains)

    def joined_update(self, place: Place, visit: Place, before: Place | None, layer: int) -> Markup:
        """The recorded update of the weights and that of the biases, restated as one."""
        pen, options = self._pen, self._options
        old, new = self.joined(before, layer), self.joined(place, layer)
        climb: Expr = self.joined(place, layer, "grad_")
        rate, push = given("rate", options.rate), self._push(visit, layer)
        if options.weight_decay:
            decay = given("weight_decay", options.weight_decay) * self.unbiased(before, layer)
            climb, push = climb + decay, push - decay
        if not options.names_changes:
            return pen.work(new, working=old - rate * climb, between=0)
        change = self.joined(place, layer, "change_")
        step = -rate * climb if self.names_gradients or options.layers[layer - 1].links else rate * push
        if before is not None:
            step += given("momentum", options.momentum) * self.joined(before, layer, "change_")
        changed = pen.chain(change, working=step, numbers=not self._page.brief, between=0)
        return pen.together(changed, pen.chain(new, working=old + change, numbers=False))

    def _push(self, visit: Place, layer: int) -> Expr:
        return outer(self._page.at(visit, layer=layer)["delta"], self.inputs(visit, layer))
