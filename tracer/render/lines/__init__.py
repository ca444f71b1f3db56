"""A step's working as a line of mathematics: symbol, formula, numbers and result."""
