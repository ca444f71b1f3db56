"""Turns a record into documents and figures. Every sentence, layout and style is in `templates/`."""
