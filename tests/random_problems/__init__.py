"""Seeded random problems, as keyword arguments for `tracer.run`. Each module here lists its own `GENERATORS`."""

import random
from importlib import import_module
from pkgutil import iter_modules

from .draw import Draw

_MODULES = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__) if found.name != "draw"]
GENERATORS = {method: generator for module in _MODULES for method, generator in module.GENERATORS.items()}


def random_problem(method, seed):
    rng = random.Random(f"{method} {seed}")
    return {"method": method, **GENERATORS[method](Draw(rng)), **_display(rng)}


def _display(rng):
    choices = {
        "numbers": ["fractions", "decimals"],
        "decimals": [0, 1, 2, 4, 6],
        "detail": ["brief", "full"],
        "notation": ["chapter", "slides"],
    }
    return {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.4}
