"""The kinds of answer. Each is one object that reads, compares and writes its values, and says how to ask for one."""

from tracer.kinds import counts, equations, quantities, rows, sets, words
from tracer.kinds.kind import Asked, Kind

Kind.NUMBER = quantities.Number()
Kind.VECTOR = quantities.Vector()
Kind.MATRIX = quantities.Matrix()
Kind.LIST = quantities.List()
Kind.GRID = quantities.Grid()
Kind.RAGGED = quantities.Ragged()
Kind.EQUATION = equations.Equation()
Kind.COUNT = counts.Count()
Kind.COUNTS = counts.Counts()
Kind.TRUTH = words.Truth()
Kind.CLASS = words.Class()
Kind.WORD = words.Word()
Kind.WORDS = words.Words()
Kind.WORD_SET = sets.WordSet()
Kind.WORD_SETS = sets.WordSets()
Kind.ROWS = rows.Rows()
Kind.ROW_SETS = rows.RowSets()

__all__ = ["Asked", "Kind"]
