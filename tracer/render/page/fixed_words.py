"""The fixed words of a paper, which a teacher may replace."""

from collections.abc import Mapping
from pathlib import Path

from tracer.render.page.environment import folders
from tracer.render.page.toml_tables import merged


def fixed_words(templates: Path | None = None, own: Mapping[str, str] = {}) -> dict[str, str]:
    return {**merged(folders(templates), ["exam/words.toml"]), **own}
