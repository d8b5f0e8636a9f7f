"""Telling a file that we wrote from one that has been edited since."""

import re
import zlib

_SEAL = re.compile(r"(.*) \(checksum ([0-9a-f]{8})\)")


def sealed(text: str) -> str:
    """Adds a checksum of the whole text to the end of its first line, which must be a comment."""
    first, _, rest = text.partition("\n")
    return f"{first} (checksum {_checksum(text)})\n{rest}"


def is_unedited(text: str) -> bool:
    first, _, rest = text.partition("\n")
    found = _SEAL.fullmatch(first)
    return found is not None and found[2] == _checksum(f"{found[1]}\n{rest}")


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"
