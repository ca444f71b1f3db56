"""Puts a site into a folder. Files that aren't a site's, such as those of a Git repository, are never touched."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tracer.api.output import write_all
from tracer.core.checksums import checksum
from tracer.core.errors import InputError

LISTING = "site-files.txt"


def with_listing(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The listing tells a later build which files are its to replace or remove, unless they have been edited."""
    lines = [*(f"{name}\t{checksum(files[name])}\n" for name in sorted(files)), f"{LISTING}\n"]
    return {**files, LISTING: "".join(lines).encode()}


def check_folder(folder: Path, names: list[str], force: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError("this is a file. Name a folder for the site.", str(folder))
    earlier = _earlier(folder)
    for path in (folder / name for name in names):
        if path.exists() and path not in earlier and not force:
            fault = "this isn't part of an earlier site, or has been edited since."
            raise InputError(f"{fault} Choose another folder, or add --force.", str(path))


def write_site(files: Mapping[str, bytes], folder: Path, force: bool) -> None:
    check_folder(folder, list(files), force)
    contents = {folder / name: content for name, content in files.items()}
    left_over = _earlier(folder) - contents.keys()
    write_all(contents)
    for path in left_over:
        with suppress(OSError):
            path.unlink()


def _earlier(folder: Path) -> set[Path]:
    try:
        lines = [line.partition("\t") for line in (folder / LISTING).read_text(encoding="utf-8").splitlines()]
        listed = {folder / name: written for name, _, written in lines}
        inside = (path for path in listed if path.is_file() and path.resolve().is_relative_to(folder.resolve()))
        return {path for path in inside if listed[path] in ("", checksum(path.read_bytes()))}
    except (OSError, ValueError):
        return set()
