"""The source files behind the commands of a package's solutions."""

import os
from collections.abc import Sequence
from pathlib import Path

SOURCES = (".cpp", ".cc", ".cxx", ".c", ".py", ".java", ".kt", ".rs", ".go", ".cs", ".hs", ".js", ".rb")
FOLDERS = {"answer": "wrong_answer", "output": "wrong_answer", "crash": "run_time_error", "hang": "time_limit_exceeded"}
"""By the kind of a solution's first failure."""


def source_of_command(words: Sequence[str]) -> Path | None:
    """A file that the command names, or the source beside a program that it names."""
    paths = [Path(word) for word in words if word and Path(word).name and os.path.isfile(word)]
    beside = [path.with_suffix(suffix) for path in paths for suffix in SOURCES]
    return next((path for path in [*paths, *beside] if path.suffix in SOURCES and path.is_file()), None)
