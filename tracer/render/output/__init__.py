"""A finished page in each format: HTML, PDF, text, LaTeX and Markdown."""
