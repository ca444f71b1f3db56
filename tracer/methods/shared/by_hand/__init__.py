"""Linear algebra and arithmetic in the order of work on paper."""
