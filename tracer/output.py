"""Writing files: every one of them whole, or none."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from tracer.errors import InputError
from tracer.render import handout
from tracer.render.walkthrough import Worked
from tracer.tracefile import to_json

_WRITERS: dict[str, Callable[[Sequence[Worked], str | None, Path | None], str | bytes]] = {
    ".html": handout.to_html,
    ".pdf": handout.to_pdf,
    ".json": lambda problems, *_: to_json(problems),
}


def check_paths(paths: Sequence[Path]) -> None:
    """Refuse a bad output before the work is done, not after."""
    for path in paths:
        if path.suffix.lower() not in _WRITERS:
            raise InputError(f"the ending doesn't name a format. End it in one of {', '.join(_WRITERS)}.", str(path))
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            raise InputError("this is a folder. Name a file.", str(path))


def save(
    problems: Sequence[Worked], paths: Sequence[Path], title: str | None = None, templates: Path | None = None
) -> None:
    check_paths(paths)
    contents = {}
    for path in paths:
        content = _WRITERS[path.suffix.lower()](problems, title, templates)
        contents[path] = content.encode(errors="replace") if isinstance(content, str) else content
    write_all(contents)


def write_all(contents: Mapping[Path, bytes]) -> None:
    """Write each file beside its target first, and move them into place only when all are written."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = path.resolve().with_name(f".{os.getpid()}-{len(drafts)}.tracer-draft")
            drafts[path].write_bytes(content)
        for path, draft in drafts.items():
            draft.replace(path.resolve())
    except OSError as error:
        mend = "Close it if it is open, or choose another place."
        raise InputError(f"this can't be written ({error.strerror}). {mend}", str(path)) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
