"""Fills the templates with a worked problem."""
