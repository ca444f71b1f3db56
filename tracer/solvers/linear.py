"""Linear algebra. sympy reduces rational matrices; `eliminate` is for steps that are shown, and for other numbers."""

import math
from collections.abc import Iterator, Sequence
from operator import mul
from typing import Any, cast

from tracer.core import arrays, sympy
from tracer.core.arrays import Matrix, Quantity, Vector, entries, entrywise, identity, is_exact, matmul, transpose
from tracer.core.expr import leaf
from tracer.core.numbers import Rational, Scalar, as_rational, divide, multiply, subtract
from tracer.core.precision import sharpened, solved
from tracer.core.rationals import parts

RationalMatrix = Sequence[Sequence[int | Rational]]

_NOISE = 1e-11
_NEARLY_SINGULAR = 1e-5  # the product of two pivots, each as a share of its entry: losses compound
_MOST_FLOATS_ELIMINATED = 60  # unknowns; numpy solves for more, if there is one clear solution
_FEW_UNKNOWNS = 8
_MOST_LONG_FRACTIONS_ELIMINATED = 40
_MOST_CORRECTIONS = 30
_CLOSE = 1e-40


class IllConditionedError(ArithmeticError):
    """Floats are too coarse for this system."""


def exactly(value: Quantity) -> Quantity:
    """The value with fractions standing in for floats, for solvers whose every comparison must be exact."""
    return value if is_exact(value) else entrywise(lambda x: as_rational(x) if isinstance(x, float) else x)(value)


def in_fractions(value: Quantity) -> Quantity:
    """The same, but roots beside floats become fractions too: they would only slow a result that can't be exact."""
    return value if is_exact(value) else entrywise(as_rational)(value)


def like(source: Quantity, result: Quantity) -> Quantity:
    """A result is only as exact as the source that it was solved from."""
    return result if is_exact(source) else entrywise(_solved if _is_fine(source) else float)(result)


def _solved(x: Scalar) -> Scalar:
    return solved(x) or 0.0


def is_rational(value: Vector | Matrix) -> bool:
    rows = value if value and type(value[0]) is tuple else (value,)
    return all({int, Rational}.issuperset(map(type, row)) for row in rows)


def is_nearly_singular(gram: Sequence[Sequence[Scalar]]) -> bool:
    """Whether floats would lose digits in solving with this matrix of dot products, as its Cholesky factor shows."""
    factor: list[list[float]] = []
    least = 1.0
    for i, row in enumerate(gram):
        line: list[float] = []
        for entry, above in zip(row, factor):
            line.append((float(entry) - sum(map(mul, line, above))) / above[-1])
        pivot = float(row[i]) - sum(map(mul, line, line))
        if not pivot * least > _NEARLY_SINGULAR * float(row[i]):
            return True
        least = min(least, pivot / float(row[i]))
        factor.append([*line, math.sqrt(pivot)])
    return False


def are_nearly_dependent(rows: Sequence[Vector], weights: Sequence[float] = ()) -> bool:
    """The same of XᵀX, where the rows of X may be weighted."""
    columns = [[*map(float, column)] for column in zip(*rows)]
    weighted = [[*map(mul, column, weights)] for column in columns] if weights else columns
    return is_nearly_singular([[sum(map(mul, a, b)) for b in columns[: i + 1]] for i, a in enumerate(weighted)])


def for_sympy(matrix: Matrix) -> Any:
    """As a `DomainMatrix`. It must be rational."""
    rows = [[sympy.QQ(*parts(entry)) for entry in row] for row in cast(RationalMatrix, matrix)]
    return sympy.polys.matrices.DomainMatrix(rows, (len(rows), len(rows[0])), sympy.QQ)


def eliminate(matrix: Matrix, columns: int) -> Iterator[tuple[int, int, Matrix]]:
    """Clear the first `columns` columns in turn. Gives each pivot's column, its row before any swap, and the result."""
    rows = list(matrix)
    done = 0
    normalised, cleared = (_finely_normalised, _finely_cleared) if _is_fine(matrix) else (_normalised, _cleared)
    for column in range(columns):
        found = _pivot_row(rows, done, column)
        if found is None:
            continue
        rows[done], rows[found] = rows[found], rows[done]
        pivot = tuple(1 if j == column else entry for j, entry in enumerate(normalised(rows[done], column)))
        rows = [pivot if i == done else cleared(row, pivot, column) for i, row in enumerate(rows)]
        done += 1
        yield column, found, tuple(rows)


def _pivot_row(rows: Sequence[Vector], start: int, column: int) -> int | None:
    """The first row that will do, as by hand; among floats, the largest, for accuracy."""
    usable = [i for i in range(start, len(rows)) if rows[i][column]]
    if any(isinstance(rows[i][column], float) for i in usable):
        return max(usable, key=lambda i: abs(float(rows[i][column])))
    return usable[0] if usable else None


def _normalised(row: Vector, column: int) -> Vector:
    scale = divide(1, row[column])
    return tuple(multiply(scale, entry) for entry in row)


def _cleared(row: Vector, pivot: Vector, column: int) -> Vector:
    factor = row[column]
    return tuple(_difference(entry, multiply(factor, above)) for entry, above in zip(row, pivot)) if factor else row


def _difference(a: Scalar, b: Scalar) -> Scalar:
    """a − b, where floats that differ only by rounding noise count as equal."""
    difference = subtract(a, b)
    return 0.0 if isinstance(difference, float) and abs(difference) <= _NOISE * abs(float(a)) else difference


def _is_fine(value: Quantity) -> bool:
    """Whether it holds more than fractions, and every entry has more digits than a float."""
    kinds = set(map(type, entries(value)))
    return float not in kinds and not kinds <= {int, Rational}


def _finely_normalised(row: Vector, column: int) -> Vector:
    return cast(Vector, sharpened(leaf(row) / row[column]))


def _finely_cleared(row: Vector, pivot: Vector, column: int) -> Vector:
    """Before its column, the pivot's row is all 0."""
    return row[:column] + cast(Vector, sharpened(leaf(row[column:]) - leaf(pivot[column:]) * row[column]))


def row_reduce(matrix: Matrix) -> tuple[Matrix, list[int]]:
    """The reduced row echelon form, and the columns of its pivots."""
    if is_rational(matrix):
        form, columns = for_sympy(matrix).clear_denoms_rowwise(convert=True)[1].rref()  # quicker in whole numbers
        return tuple(tuple(divide(*parts(entry)) for entry in row) for row in form.to_list()), list(columns)
    reduced, pivots = matrix, []
    for column, _, result in eliminate(matrix, len(matrix[0])):
        reduced = result
        pivots.append(column)
    return reduced, pivots


def rank(matrix: Matrix) -> int:
    return len(row_reduce(matrix)[1]) if matrix else 0


def determinant(matrix: Matrix) -> Scalar:
    """The product of the pivots, with a change of sign for each swap of rows."""
    found: Scalar = 1
    before, pivots = matrix, 0
    for column, row, after in eliminate(matrix, len(matrix)):
        found = multiply(found, before[row][column] if row == pivots else -before[row][column])
        before, pivots = after, pivots + 1
    return found if pivots == len(matrix) else 0


def solve(matrix: Matrix, target: Vector) -> Vector | None:
    """A solution of matrix · x = target, with 0 for any free unknown; None if there is none."""
    size = len(matrix[0])
    if size == len(matrix) > _MOST_FLOATS_ELIMINATED and not is_exact(matrix) and not _is_fine(matrix):
        import numpy

        if numpy.linalg.cond(floats := numpy.array(matrix, dtype=float)) < 1e9:
            return tuple(numpy.linalg.solve(floats, numpy.array(target, dtype=float)).tolist())
    reduced, pivots = row_reduce(tuple((*row, entry) for row, entry in zip(matrix, target)))
    if size in pivots:
        return None
    known = {column: row[size] for column, row in zip(pivots, reduced)}
    return tuple(known.get(column, 0) for column in range(size))


def solve_closely(matrix: Matrix, target: Vector) -> Vector | None:
    """As `solve`, for long fractions. A large system is solved in floats, and then again for what that leaves over."""
    if len(matrix) <= _FEW_UNKNOWNS:
        return solve(matrix, target)
    import numpy

    inverse = numpy.linalg.pinv(numpy.array(matrix, dtype=float))
    solution: Vector = (0,) * len(matrix)
    for _ in range(_MOST_CORRECTIONS):
        left_over = arrays.subtract(target, matmul(matrix, solution))
        if max(map(abs, left_over)) <= _CLOSE:
            return solution
        solution = arrays.add(solution, tuple(map(Rational, inverse @ numpy.array(left_over, dtype=float))))
    if len(matrix) > _MOST_LONG_FRACTIONS_ELIMINATED:
        raise IllConditionedError
    return solve(matrix, target)


def null_space(matrix: Matrix) -> list[Vector]:
    """A basis of the vectors that the matrix sends to 0."""
    reduced, pivots = row_reduce(matrix)
    row_of, columns = dict(zip(pivots, reduced)), range(len(matrix[0]))
    return [
        tuple(-row_of[j][free] if j in row_of else int(j == free) for j in columns)
        for free in columns
        if free not in row_of
    ]


def beside_identity(matrix: Matrix) -> Matrix:
    return tuple(row + unit for row, unit in zip(matrix, identity(len(matrix))))


def pseudoinverse(matrix: Matrix) -> Matrix:
    """The Moore–Penrose inverse of a symmetric matrix: C (CᵀMC)⁻¹ Cᵀ, where C holds its independent columns."""
    independent = tuple(matrix[j] for j in row_reduce(matrix)[1])
    if not independent:
        return matrix
    basis = transpose(independent)
    reduced, _ = row_reduce(beside_identity(matmul(independent, matmul(matrix, basis))))
    result: Matrix = matmul(basis, matmul(tuple(row[len(independent) :] for row in reduced), independent))
    return result
