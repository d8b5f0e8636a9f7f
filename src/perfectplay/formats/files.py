"""Opening a user's file, and its bytes as text."""

import codecs
import io
import json
import os
from collections.abc import Iterator
from itertools import chain
from typing import IO

from perfectplay.model.errors import InputError
from perfectplay.model.wording import brief


def open_file(path: str | os.PathLike[str]) -> IO[bytes]:
    try:
        return open(path, "rb")
    except OSError as error:
        raise InputError(f"cannot read {os.fspath(path)}: {error.strerror}") from None
    except ValueError:
        raise InputError(f"{brief(os.fspath(path))} is no path") from None


def utf8_blocks(blocks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """Recodes text as UTF-8 with plain line ends. Bytes of a code page pass through as they are."""
    first = next(blocks, b"")
    encoding = json.detect_encoding(first)  # UTF-8, UTF-16 or UTF-32, with a byte order mark or without.
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("surrogateescape"), translate=True)
    try:
        for block in chain([first], blocks, [b""]):
            yield decoder.decode(block, final=not block).encode(errors="surrogateescape")
    except UnicodeError:
        raise InputError(f"{name} starts as {encoding.upper()}, but is not. Save it as UTF-8.") from None


def read_text(path: str | os.PathLike[str], most_bytes: int) -> str:
    """Reads a short file whole. A byte that is no UTF-8, as in a comment saved in a code page, is replaced."""
    with open_file(path) as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise InputError(f"{os.fspath(path)} has more than {most_bytes:,} bytes")
    return b"".join(utf8_blocks(iter([data]), os.fspath(path))).decode(errors="replace")
