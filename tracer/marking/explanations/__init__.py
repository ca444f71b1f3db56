"""What went wrong in a wrong answer."""
