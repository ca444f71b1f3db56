"""Where the bundled files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent

# A wheel carries the templates inside the package; in a checkout they stand beside it.
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"
EXAMPLES = _PACKAGE / "examples"
