"""Telling a file that is as tracer wrote it from one that has been edited since."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

_COMMENTS = {
    ".html": "<!-- {} -->",
    ".md": "<!-- {} -->",
    ".xml": "<!-- {} -->",
    ".tex": "% {}",
    ".txt": "# {}",
    ".toml": "# {}",
}
_WORDS = "Once you edit this file, tracer won't overwrite it. Checksum "
_SEAL = re.compile(rb"(?:<!--|%|#) " + re.escape(_WORDS.encode()) + rb"(\w+)(?: -->)?\r?\n?")


def checksum(content: bytes) -> str:
    """Git and editors change the ends of lines by themselves, so those don't count."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n").rstrip()).hexdigest()[:16]


def sealed(content: bytes, ending: str) -> bytes:
    """With its checksum in a closing comment, if its format has comments."""
    if ending not in _COMMENTS:
        return content
    comment = _COMMENTS[ending].format(_WORDS + checksum(content))
    return content + b"\n" * (not content.endswith(b"\n")) + f"\n{comment}\n".encode()


def has_intact_seal(content: bytes) -> bool:
    return any(seal[1].decode() == checksum(content.replace(seal[0], b"")) for seal in _SEAL.finditer(content))


def has_broken_seal(content: bytes) -> bool:
    return bool(_SEAL.search(content)) and not has_intact_seal(content)


def remember_table(content: bytes) -> None:
    """A table has no place for a comment, so its checksum is kept on this computer."""
    with suppress(OSError):  # a copy of it will then be kept when it is replaced
        _tables().parent.mkdir(parents=True, exist_ok=True)
        with _tables().open("ab") as file:
            file.write(f"{checksum(content)}\n".encode())


def is_remembered_table(content: bytes) -> bool:
    try:
        return checksum(content).encode() in _tables().read_bytes()
    except OSError:
        return False


def _tables() -> Path:
    from platformdirs import user_state_path  # which a practice site goes without

    return user_state_path("tracer", appauthor=False) / "tables.txt"
