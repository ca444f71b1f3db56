"""Working in augmented notation: the constant term inside its vector and, if asked, the negative rows negated.

It restates what was recorded, as the `[augmented]` table of a notation.toml says, and changes no number.
"""

from collections.abc import Mapping
from typing import Any

from tracer.authoring.data import Dataset
from tracer.core.arrays import Quantity, entries, multiply, shape
from tracer.core.expr import NOWHERE, Expr, Named, Place, apply, number
from tracer.core.numbers import same
from tracer.render.lines.cues import Restated
from tracer.render.lines.math_writer import MathWriter


class Augmenting:
    def __init__(
        self,
        table: Mapping[str, Any],
        data: Dataset,
        pen: MathWriter,
        has_constant: bool = True,
        is_flat: bool = True,
        has_two_sides: bool = True,
    ) -> None:
        """Only a score that `is_flat` can be written as one product."""
        self._joins, self._signed, self._by_columns = table["joins"], table["signed"], table["by_columns"]
        self._pen, self._has_constant = pen, has_constant
        self._signs = [1 if label == data.positive else -1 for label in data.labels]
        self.joins = is_flat and data.augmented and has_constant
        self.signs = (
            is_flat and has_two_sides and data.sign_normalised and data.positive is not None and bool(data.rows)
        )

    @property
    def joinable(self) -> set[str]:
        """The names of the vectors and the constants that may be written as one."""
        return {*self._joins, *(constant for _, constant in self._joins.values())}

    @property
    def joined_names(self) -> set[str]:
        return {name for name, _ in self._joins.values()}

    def constant_of(self, vector: Named) -> str:
        """The name of the value that stands at its start when they are joined, if there is one."""
        constant = self._joins.get(vector.name, ["", ""])[1]
        return constant if isinstance(constant, str) else ""

    def signed_name(self, value: Named) -> str:
        return str(self._signed.get(value.name, value.name))

    def state(self, vector: Named, constant: Named, signed: bool = True) -> list[Named]:
        """A vector and its constant term, as they are to be written: as two values, or as one."""
        signed = signed and self.signs
        if not self.joins:
            return [self.step(vector, signed), *[self.step(constant, signed)] * self._has_constant]
        working, beside = self._pen.working(vector), self._pen.working(constant)
        operands = (
            {leaf.name: leaf for leaf in beside.leaves() if isinstance(leaf, Named)} if beside is not None else {}
        )
        rewritten = None if working is None else self._rewritten(working, operands, signed)
        joined = self._joined(vector, constant)
        return [self._restated(joined, rewritten if _fits(rewritten, joined) else None, vector, constant)]

    def point(self, x: Named) -> Named:
        return self._joined(x, number(1)) if self.joins else x

    def row(self, x: Named) -> Named:
        return self._turned(self.point(x), x.at["row"]) if self.signs else self.point(x)

    def step(self, result: Named, signed: bool = False, row: int | None = None) -> Named:
        """A step whose working has a vector and its constant together, or is to be told of sign-normalised rows."""
        signed = signed and self.signs
        if not (self.joins or signed):
            return result
        working = self._pen.working(result)
        rewritten = None if working is None else self._rewritten(working, {}, signed, apart=True)
        turned = self._turned(result, row or result.at.get("row")) if signed else result
        return self._restated(turned, rewritten, result)

    def _restated(self, value: Named, working: Expr | None, *recorded: Named) -> Restated:
        restated = Restated(value.name, value.value, value.at, value.index, value.drifted)
        restated.working, restated.stands_for = working, recorded
        return restated

    def _rewritten(self, expr: Expr, constants: Mapping[str, Expr], signed: bool, apart: bool = False) -> Expr:
        """If `apart`, a vector takes in its constant only where the two stand in one sum."""
        if self.joins and (terms := self._as_one_product(expr)):
            vector, point, constant = terms
            return self._joined(vector, constant) @ (self.row(point) if signed else self.point(point))
        if isinstance(expr, Named):
            if self.joins and not apart and expr.name in self._joins and expr.rank:
                constant = self._joins[expr.name][1]
                expr = self._joined(expr, number(constant) if constant == 1 else constants.get(constant, number(0)))
            turned = self._turned(expr, expr.at.get("row")) if signed else expr
            return turned if turned.name else number(turned.value)
        if not expr.args:
            return expr
        args = [self._rewritten(arg, constants, signed, apart) for arg in expr.args]
        kept = [arg for arg, old in zip(args, expr.args) if not (arg.op == "number" and arg == 1 and old.op == "name")]
        return kept[0] if expr.op == "multiply" and len(kept) == 1 else apply(expr.op, *args)

    def _as_one_product(self, expr: Expr) -> tuple[Named, Named, Named] | None:
        if expr.op != "add" or expr.args[0].op != "matmul":
            return None
        (vector, point), constant = expr.args[0].args, expr.args[1]
        if isinstance(vector, Named) and isinstance(point, Named) and isinstance(constant, Named):
            is_pair = vector.name in self._joins and self._joins[vector.name][1] == constant.name
            return (vector, point, constant) if is_pair and point.name in self._joins else None
        return None

    def _joined(self, vector: Named, constant: Expr) -> Named:
        name = self._joins[vector.name][0]
        joined = headed(vector, constant, name, vector.at)
        joined.index = vector.index
        return joined

    def _turned(self, value: Named, row: int | None) -> Named:
        """What belongs to a negative row is negated, and goes by another name. With none, it is a bare number."""
        if value.name not in self._signed:
            return value
        turned: Quantity
        if row:
            turned = multiply(self._signs[row - 1], value.value)
        elif value.name in self._by_columns:
            turned = tuple(tuple(map(multiply, self._signs, line)) for line in value.value)
        else:
            turned = tuple(map(multiply, self._signs, value.value))
        return Named(self._signed[value.name], turned, value.at, value.index, value.drifted)


def headed(rest: Expr, first: Expr | int, name: str, at: Place = NOWHERE) -> Named:
    """A vector with one more entry in front, or a matrix with one more column, under a name of its own."""
    value: Any = first.value if isinstance(first, Expr) else first
    joined = tuple((a, *line) for a, line in zip(value, rest.value)) if rest.rank == 2 else (value, *rest.value)
    return Named(name, joined, at, drifted=any(getattr(part, "drifted", False) for part in (first, rest)))


def _fits(working: Expr | None, joined: Named) -> bool:
    """A vector that was built otherwise than its constant has no one working with it, and is only stated."""
    if working is None or shape(working.value) != shape(joined.value):
        return False
    return joined.drifted or all(map(same, entries(working.value), entries(joined.value)))
