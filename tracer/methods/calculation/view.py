"""What a calculation's page shows."""

from tracer.authoring import given
from tracer.core.expr import Named
from tracer.render.page.view import Page


class View:
    def __init__(self, page: Page) -> None:
        pen = page.pen
        self.givens = [given(name, amount) for name, amount in page.options.given.items()]
        self.symbols = {step.name: pen.symbol(page.v[step.name]) for step in page.options.steps}
        workings = (step.working for step in page.record.steps.values() if step.working is not None)
        used = {leaf.name for working in workings for leaf in working.leaves() if isinstance(leaf, Named)}
        # The results are the steps that no later one uses.
        self.results = {name: symbol for name, symbol in self.symbols.items() if name not in used}
