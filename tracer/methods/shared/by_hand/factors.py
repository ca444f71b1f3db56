"""Books write a mean as 1/n times a sum, so a student may round the 1/n first."""

from tracer.authoring import Expr, Sheet, stack
from tracer.core.expr import Named


def factor_first(working: Expr) -> Expr:
    """The same value, with the last division of the whole, or of each row, as a factor."""
    match working.op, working.args:
        case "divide", (top, bottom):
            return 1 / bottom * top
        case "negate", (inner,):
            return -factor_first(inner)
        case "stack", rows:
            return stack(map(factor_first, rows))
    return working


def let_quotient(sheet: Sheet, name: str, working: Expr) -> Named:
    return sheet.let(name, working, routes=lambda: [factor_first(working)])
