"""Which answers are right, which follow from a slip, and which are wrong."""
