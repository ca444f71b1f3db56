"""The Python interface, and the opening and saving of files."""
