"""Writes an expression as mathematics, in symbols or in numbers. `Level` alone decides the brackets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from tracer.core.arrays import Quantity, entries
from tracer.core.expr import Expr, Named, Place, Unknown
from tracer.render.lines.exact_forms import MINUS, Level
from tracer.render.lines.notation import Notation
from tracer.render.lines.numerals import NumberStyle
from tracer.render.lines.rearranging import SUMS, continues
from tracer.render.typeset import (
    APPLY_FUNCTION,
    INVISIBLE_TIMES,
    Fenced,
    Frac,
    Grid,
    Ident,
    Node,
    Num,
    Op,
    Root,
    Scripts,
    Text,
    row,
)
from tracer.render.typeset.nodes import items_of, separated

T = TypeVar("T")

MOST_TERMS = 12
MOST_MATRIX_SIDE = 16

_COMMA = Op(",", "punctuation")
_TRANSPOSED = Ident("⊤", "upright")


class Printed(NamedTuple):
    node: Node
    level: Level = Level.ATOM
    symbolic: bool = False

    def at_least(self, level: Level) -> Node:
        return self.node if self.level >= level else Fenced("(", self.node, ")")


@dataclass
class Printer:
    notation: Notation
    style: NumberStyle
    symbols: bool = False  # write named values as their symbols, not as their numbers
    seen_from: Place | None = None
    columns: bool = False  # write vectors as columns, as they must be beside a matrix
    rounded: bool = False  # set once a number has been written that isn't exactly its value
    drifted: bool = False  # set once a number has been written that rests on rounding on the sheet

    def __call__(self, expr: Expr) -> Node:
        return self.print(expr).node

    def print(self, expr: Expr) -> Printed:
        if not expr.args:
            return self._leaf(expr)
        if expr.op in SUMS:
            return self._sum(expr)
        if expr.op == "where":
            return self.print(expr.args[0])
        if expr.op == "transpose" and not self.symbols and not expr.args[0].args:
            return self._leaf(Named("", expr.value, drifted=getattr(expr.args[0], "drifted", False)))
        operands = [self.print(arg) for arg in expr.args]
        node, level = self._operation(expr, operands)
        return Printed(node, level, any(operand.symbolic for operand in operands))

    def _operation(self, expr: Expr, operands: list[Printed]) -> tuple[Node, Level]:
        first, last = operands[0], operands[-1]
        match expr.op:
            case "multiply":
                return self._product(expr, first, last)
            case "divide":
                return Frac(first.node, last.node), Level.POWER
            case "negate":
                return row(MINUS, first.at_least(Level.DOT)), Level.NEGATIVE
            case "power":
                return _raised(first, last.node), Level.POWER
            case "exp":
                return Scripts(Ident("e"), sup=first.node), Level.POWER
            case "sqrt" | "root":
                index = None if expr.op == "sqrt" or expr.args[1].value == 2 else last.node
                return Root(first.node, index), Level.POWER
            case "abs" | "norm":
                bar = "|" if expr.op == "abs" else "‖"
                return Fenced(bar, first.node, bar), Level.ATOM
            case "transpose":
                return _raised(first, _TRANSPOSED), Level.POWER
            case "outer" if self.columns and not self.symbols and not expr.args[1].args:
                across = self.value((expr.args[1].value,)).node  # a transposed column of numbers is a row
                return row(first.at_least(Level.PRODUCT), Op(INVISIBLE_TIMES), across), Level.PRODUCT
            case "outer":
                left = first.at_least(Level.PRODUCT)
                return row(left, Op(INVISIBLE_TIMES), _raised(last, _TRANSPOSED)), Level.PRODUCT
            case "matmul" if expr.rank:
                left = first.at_least(Level.PRODUCT) if expr.args[0].rank == 2 else _raised(first, _TRANSPOSED)
                return row(left, Op(INVISIBLE_TIMES), last.at_least(Level.POWER)), Level.PRODUCT
            case "matmul":
                return row(first.at_least(Level.PRODUCT), Op("⋅"), last.at_least(Level.POWER)), Level.DOT
            case "sum":
                return row(Op("∑", "large"), first.at_least(Level.POWER)), Level.DOT
            case "stack" if expr.rank == 2:
                return _matrix([[self(entry) for entry in line] for line in expr]), Level.ATOM
            case "stack":
                return self._vector(operands)[:2]
            case "step":
                name: Node = Ident("step", "upright")
                return _call(Scripts(name, sub=last.node) if expr.args[1] else name, [first]), Level.POWER
            case "log":
                return _call(Scripts(Ident("log", "upright"), sub=last.node), [first]), Level.POWER
            case "sigmoid":
                return _call(self.notation.symbol(Named("sigmoid", 0)), operands), Level.POWER
        return _call(Ident(expr.op, "upright"), operands), Level.POWER

    def _sum(self, expr: Expr) -> Printed:
        terms = list(_terms(expr))
        (_, first), (last_sign, last) = terms[0], terms[-1]
        if self.notation.bias_first and last_sign == "+" and self._is_constant(last) and not self._is_constant(first):
            terms.insert(0, terms.pop())
        parts: list[Node] = []
        symbolic = False
        for term in elided(terms, MOST_TERMS, kept=3):
            if term is None:
                parts += [Op("+"), Ident("⋯", "upright")]
                continue
            sign, printed = term[0], self.print(term[1])
            symbolic |= printed.symbolic
            lead, *rest = items_of(printed.node)
            if not parts:
                parts.append(printed.node)
            elif sign == "−":
                parts += [Op("−"), printed.at_least(Level.DOT)]
            elif lead == MINUS:  # a + −b is written a − b
                parts += [Op("−"), *rest]
            else:
                parts += [Op("+"), printed.node]
        return Printed(row(*parts), Level.SUM, symbolic) if len(terms) > 1 else printed

    def _is_constant(self, term: Expr) -> bool:
        first = term.args[0] if term.op == "multiply" else term
        return isinstance(first, Named) and self.notation.is_constant_term(first.name)

    @staticmethod
    def _product(expr: Expr, left: Printed, right: Printed) -> tuple[Node, Level]:
        factor = right.at_least(Level.PRODUCT)
        lead = _unscripted(items_of(factor)[0])
        looks_joined = isinstance(lead, Num) or (isinstance(lead, Frac) and not left.symbolic)  # 2 ½ would read as 2.5
        looks_joined |= _is_word(lead) or _is_word(items_of(left.node)[-1])
        if all(arg.rank and len(arg) > 1 for arg in expr.args):
            sign = "⊙"
        elif (right.symbolic or expr.args[1].rank == 2) and not looks_joined:
            sign = INVISIBLE_TIMES
        else:
            sign = "×"
        if left.level == Level.NEGATIVE:
            return row(left.node, Op(sign), factor), Level.NEGATIVE
        return row(left.at_least(Level.PRODUCT), Op(sign), factor), Level.PRODUCT

    def _leaf(self, leaf: Expr) -> Printed:
        if isinstance(leaf, Named):
            if self.symbols or isinstance(leaf, Unknown):
                node = self.notation.symbol(leaf, self.seen_from)
                return Printed(node, Level.POWER if isinstance(node, Frac) else Level.ATOM, symbolic=True)
            self.drifted |= leaf.drifted
        return self.value(leaf.value)

    def value(self, value: Quantity) -> Printed:
        if isinstance(value, str):
            return Printed(Text(value))
        if not isinstance(value, tuple):
            numeral = self.style.write(value)
            self.rounded |= not numeral.exact
            return Printed(numeral.node, numeral.level)
        is_matrix = bool(value) and isinstance(value[0], tuple)
        if is_matrix:
            value = tuple(line[: MOST_MATRIX_SIDE + 1] for line in value[: MOST_MATRIX_SIDE + 1])
        numerals = (self.style.write(x) for x in entries(value) if not isinstance(x, str))
        if self.style.numbers == "auto" and not all(numeral.exact for numeral in numerals):
            self.rounded = True  # where one entry must be a decimal, fractions beside it would only distract
            return replace(self, style=self.style.in_decimals()).value(value)
        if is_matrix:
            return Printed(_matrix([[self.value(entry).node for entry in line] for line in value]))
        return self._vector([self.value(entry) for entry in value])

    def _vector(self, parts: Sequence[Printed]) -> Printed:
        if len(parts) == 1 and not self.columns:
            return parts[0]
        if self.columns:
            return Printed(_matrix([[entry.node] for entry in parts]))
        return Printed(_bracketed([entry.node for entry in parts]))


def elided(items: Sequence[T], most: int, kept: int, tail: int = 1) -> list[T | None]:
    """All the items or, past `most`, the first `kept`, then None, then the last `tail`."""
    return list(items) if len(items) <= most else [*items[:kept], None, *items[len(items) - tail :]]


def _terms(expr: Expr) -> Iterator[tuple[str, Expr]]:
    for position, arg in enumerate(expr.args):
        if continues(expr, position):
            yield from _terms(arg)
        else:
            yield "−" if (expr.op, position) == ("subtract", 1) else "+", arg


def _unscripted(node: Node) -> Node:
    return _unscripted(node.base) if isinstance(node, Scripts) else node


def _is_word(node: Node) -> bool:
    return isinstance(_unscripted(node), Text)


def _raised(base: Printed, exponent: Node) -> Node:
    if isinstance(base.node, Scripts) and base.symbolic and base.level == Level.ATOM:
        if base.node.sup is None:
            return Scripts(base.node.base, base.node.sub, exponent)
        return Scripts(Fenced("(", base.node, ")"), sup=exponent)
    return Scripts(base.at_least(Level.ATOM), sup=exponent)


def _bracketed(nodes: Sequence[Node]) -> Node:
    return Fenced("(", separated(nodes, _COMMA), ")")


def _call(name: Node, arguments: Sequence[Printed]) -> Node:
    return row(name, Op(APPLY_FUNCTION, "plain"), _bracketed([argument.node for argument in arguments]))


def _matrix(lines: Sequence[Sequence[Node]]) -> Node:
    """A matrix too large to read shows its top left corner, and dots."""

    def across(line: Sequence[Node], dots: str) -> tuple[Node, ...]:
        return tuple(cell or Ident(dots, "upright") for cell in elided(line, MOST_MATRIX_SIDE, kept=6, tail=0))

    below = [Ident("⋮", "upright")] * max(map(len, lines))
    shown = elided(lines, MOST_MATRIX_SIDE, kept=6, tail=0)
    return Fenced("[", Grid(tuple(across(line, "⋯") if line else across(below, "⋱") for line in shown)), "]")
