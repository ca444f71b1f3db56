"""Zip files whose bytes depend on their content alone."""

from collections.abc import Mapping
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "x") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)  # dated 1980, whenever it is made
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # a plain Unix file, wherever it is made
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()
