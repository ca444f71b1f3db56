"""Trying a finished model on rows and queries, and choosing among models."""
