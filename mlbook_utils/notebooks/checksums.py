"""Exported files carry a checksum and an edition, so a reader's change is never lost.

This is a stored format, which docs/publishing.md describes.
"""

import hashlib
import json
import re
from pathlib import Path

import nbformat
from nbformat.v4.rwbase import rejoin_lines

BLANK_CHECKSUM = "mlbook-sha256:" + "0" * 64
CHECKSUM = re.compile(rb"mlbook-sha256:[0-9a-f]{64}")
EDITION = re.compile(rb"mlbook-edition:[0-9a-f]{16}")
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def edition_of(source: str) -> str:
    """What a copy records of the page that it was made from."""
    return f"mlbook-edition:{hashlib.sha256(source.encode()).hexdigest()[:16]}"


def with_checksum(content: bytes) -> bytes:
    """The content with its checksum set to that of everything else."""
    digest = hashlib.sha256(CHECKSUM.sub(b"", content)).hexdigest()
    return CHECKSUM.sub(f"mlbook-sha256:{digest}".encode(), content)


def before_viewing(content: bytes) -> bytes:
    """A notebook without the traces that opening, unfolding and saving it leave."""
    notebook = rejoin_lines(nbformat.from_dict(json.loads(content)))
    notebook.metadata.pop("language_info", None)
    notebook.metadata.kernelspec = KERNEL
    for cell in notebook.cells:
        if "cellView" in cell.metadata or "remove-cell" in cell.metadata.get(
            "tags", []
        ):
            cell.metadata.jupyter = {"source_hidden": True}
    return f"{nbformat.v4.writes(notebook)}\n".encode()


def untouched_content(path: Path) -> bytes | None:
    """The file as it was exported; None if it has been changed or is no export."""
    if path.is_symlink() or not path.is_file():
        return None
    content = path.read_bytes().replace(b"\r\n", b"\n")
    if path.suffix == ".ipynb":
        try:
            content = before_viewing(content)
        except (ValueError, AttributeError, TypeError):  # It isn't a whole notebook.
            return None
    is_whole = CHECKSUM.search(content) and with_checksum(content) == content
    return content if is_whole else None


def write_unless_changed(path: Path, text: str) -> bool:
    """Write text that holds `BLANK_CHECKSUM`; False if the reader's work is there."""
    found, fresh = untouched_content(path), with_checksum(text.encode("utf-8"))
    if found is None and (path.exists() or path.is_symlink()):
        return False
    if found != fresh:
        # Half a file would pass for the reader's work ever after.
        draft = path.with_name(f".{path.name}.mlbook-draft")
        draft.write_bytes(fresh)
        draft.replace(path)
    return True


def is_outdated(path: Path, text: str) -> bool:
    """Whether the file is an export of another edition than `text`."""
    content = path.read_bytes() if path.is_file() else b""
    editions = EDITION.findall(content), EDITION.findall(text.encode())
    return CHECKSUM.search(content) is not None and editions[0] != editions[1]
