"""The source files behind the commands of a package's solutions."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from perfectplay.formats.files import utf8_blocks

SOURCES = (".cpp", ".cc", ".cxx", ".c", ".py", ".java", ".kt", ".rs", ".go", ".cs", ".hs", ".js", ".rb")


def source_of_command(argv: Sequence[str]) -> Path | None:
    """A file that the command names, or the source beside a program that it names."""
    paths = [Path(word) for word in argv if word and Path(word).name and os.path.isfile(word)]
    beside = [path.with_suffix(suffix) for path in paths for suffix in SOURCES]
    return next((path for path in [*paths, *beside] if path.suffix in SOURCES and path.is_file()), None)


def file_name_for(source: Path) -> str:
    """Returns a source's name, with only the signs that every format allows."""
    return (re.sub(r"[^a-zA-Z0-9_.-]", "_", source.stem).lstrip("_.-") or "solution") + source.suffix


def with_plain_line_ends(source: Path) -> bytes:
    """Reads a source as the formats want it: in UTF-8 with no byte order mark, and with LF after each line."""
    text = b"".join(utf8_blocks(iter([source.read_bytes()]), str(source)))
    return text if text.endswith(b"\n") else text + b"\n"
