"""What a method declares."""
