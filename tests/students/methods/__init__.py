"""Each method as a textbook has it: a function that draws a problem, and gives its settings and how to work it.

`pen(id, value)` writes an answer down, and gives the value to go on with. `n` keys a number into the calculator.
`errs(name)` says whether this student makes that mistake, which tracer may or may not have a name for.
Each module here lists its own `METHODS`.
"""

from importlib import import_module
from pkgutil import iter_modules

_MODULES = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
METHODS = {draw.__name__.replace("_", "-"): draw for module in _MODULES for draw in module.METHODS}
