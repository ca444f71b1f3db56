"""Exact linear algebra and geometry: pure functions of tuples of numbers, which record nothing."""
