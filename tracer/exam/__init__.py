"""Draws fair versions of an exam, and writes their papers, keys and quizzes."""
