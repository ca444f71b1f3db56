"""Whether rounding on the way accounts for an answer."""
