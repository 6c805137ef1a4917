"""Files that carry a checksum of themselves, so a reader's change is never lost."""

import hashlib
import re
from pathlib import Path

BLANK_SEAL = "mlbook-sha256:" + "0" * 64
SEAL = re.compile(rb"mlbook-sha256:[0-9a-f]{64}")


def sealed(content: bytes) -> bytes:
    """The content with its seal set to the checksum of everything else."""
    digest = hashlib.sha256(SEAL.sub(b"", content)).hexdigest()
    return SEAL.sub(f"mlbook-sha256:{digest}".encode(), content)


def is_untouched(path: Path) -> bool:
    """Whether the file is as `write_sealed` left it, but for its line endings."""
    if path.is_symlink() or not path.is_file():
        return False
    content = path.read_bytes().replace(b"\r\n", b"\n")
    return SEAL.search(content) is not None and sealed(content) == content


def write_sealed(path: Path, text: str) -> bool:
    """Write text that holds `BLANK_SEAL`; False if the reader's work is in the way."""
    if (path.exists() or path.is_symlink()) and not is_untouched(path):
        return False
    # Half a file would pass for the reader's work ever after.
    draft = path.with_name(f".{path.name}.mlbook-draft")
    draft.write_bytes(sealed(text.encode("utf-8")))
    draft.replace(path)
    return True
