"""Draws the versions of an exam, and keeps those that are fair."""
