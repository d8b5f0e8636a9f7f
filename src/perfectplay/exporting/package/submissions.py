"""The source files behind the commands of a package's solutions."""

import os
from collections.abc import Sequence
from pathlib import Path

SOURCES = (".cpp", ".cc", ".cxx", ".c", ".py", ".java", ".kt", ".rs", ".go", ".cs", ".hs", ".js", ".rb")
FOLDERS = {"answer": "wrong_answer", "output": "wrong_answer", "crash": "run_time_error", "hang": "time_limit_exceeded"}
"""The folder of a wrong solution, by the kind of its first failure."""


def source_of_command(argv: Sequence[str]) -> Path | None:
    """A file that the command names, or the source beside a program that it names."""
    paths = [Path(word) for word in argv if word and Path(word).name and os.path.isfile(word)]
    beside = [path.with_suffix(suffix) for path in paths for suffix in SOURCES]
    return next((path for path in [*paths, *beside] if path.suffix in SOURCES and path.is_file()), None)
