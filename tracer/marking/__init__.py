"""Marks hand calculations by replaying the method with the student's own values."""
