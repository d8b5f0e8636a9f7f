"""Writing a Kattis problem package. The tests appear all at once or not at all, and the user's own files stay."""

import hashlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable
from functools import cached_property
from itertools import chain, count
from pathlib import Path, PurePosixPath

from perfectplay.model.errors import InputError

KINDS = ("sample", "edge", "balanced", "large", "many", "extreme", "against")
_OUR_TEST = re.compile(rf"[0-9]{{2,}}-({'|'.join(KINDS)})\.(in|ans)")
_OUR_GROUP = re.compile(rf"[0-9]{{2}}-({'|'.join(KINDS)})")
RECORD = "perfectplay.json"
"""The file that holds a digest of each written file. Any but a test is the user's once it has been edited."""


class Package:
    """The files of a package, until they are written. With `in_groups`, each kind of secret test has a folder."""

    def __init__(self, out: str | os.PathLike[str], force: bool, in_groups: bool) -> None:
        self.folder, self.data, self.in_groups = Path(out), Path(out) / "data", in_groups
        self._tests: dict[Path, str] = {}
        self._others: dict[str, bytes] = {}
        for path in (self.data, *self.data.parents):
            if path.exists() and not path.is_dir():
                raise InputError(f"cannot write tests: {path} is not a folder")
        if not force and any(path.is_file() for path in self.data.rglob("*")):
            raise InputError(
                f"{self.data} already holds files. --force replaces the tests that perfectplay wrote there."
            )

    def add_test(self, kind: str, cases: str, answers: str) -> str:
        top = "sample" if kind == "sample" else "secret"
        number = 1 + sum(path.parts[0] == top and path.suffix == ".in" for path in self._tests)
        group = f"{KINDS.index(kind):02}-{kind}" if self.in_groups and top == "secret" else ""
        name = Path(top, group, f"{number:02}-{kind}.in")
        self._tests |= {name: cases, name.with_suffix(".ans"): answers}
        return str(self.data / name)

    def add_file(self, name: str, content: str | bytes) -> None:
        """Adds a file, under a numbered name if its own is taken."""
        path = PurePosixPath(name)
        names = (str(path.with_stem(f"{path.stem}_{number}")) for number in count(2))
        free = next(one for one in chain([name], names) if one not in self._others)
        self._others[free] = content.encode(errors="replace") if isinstance(content, str) else content

    def write(self, tell: Callable[[str], None]) -> tuple[str, ...]:
        """Writes the package, and returns the names of the files beside the tests."""
        self._write_tests()
        record = {name: digest for name, digest in (self._record or {}).items() if not name.startswith("data/")}
        record |= {f"data/{name.as_posix()}": _digest(text.encode()) for name, text in self._tests.items()}
        written = []
        for name, content in self._others.items():
            path = self.folder / name
            if os.path.lexists(path) and not (
                path.is_file() and _digest(path.read_bytes()) in (record.get(name), _digest(content))
            ):
                tell(f"kept your {path}. To have it written anew, remove it")
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            record[name] = _digest(content)
            written.append(str(path))
        (self.folder / RECORD).write_text(json.dumps(record, indent=1, sort_keys=True) + "\n", encoding="utf-8")
        return tuple(written)

    @cached_property
    def _record(self) -> dict[str, str] | None:
        """The digests from the last write, or None for a folder that has no record."""
        try:
            return {str(name): digest for name, digest in dict(json.loads((self.folder / RECORD).read_bytes())).items()}
        except (OSError, ValueError, TypeError):
            return None

    def _write_tests(self) -> None:
        """Build the new folder beside its place, with the user's own files, and then swap it in."""
        data = self.data.resolve()
        top = next(path for path in (*data.parents[::-1], data) if not path.exists() or path == data)
        with tempfile.TemporaryDirectory(prefix=".perfectplay-", dir=top.parent) as scratch:
            staged, old = Path(scratch, "new"), Path(scratch, "old")
            new = staged / data.relative_to(top)
            if data.exists():
                shutil.copytree(data, new, symlinks=True)
            for folder in (new / "sample", new / "secret"):
                self._clear(new, folder)
            for name, text in self._tests.items():
                if (new / name).exists():
                    raise InputError(f"your own {self.data / name} is in the way of a test. Give it another name.")
                (new / name).parent.mkdir(parents=True, exist_ok=True)
                (new / name).write_text(text, encoding="utf-8", newline="\n")
            try:
                if top.exists():
                    top.rename(old)
                staged.rename(top)
            finally:
                if old.exists() and not top.exists():
                    old.rename(top)

    def _clear(self, data: Path, folder: Path) -> None:
        """Removes from a folder the tests that were written there before."""
        if folder.is_symlink():
            raise InputError(f"cannot write tests: {folder.name}, in {self.data}, is a link")
        for path in folder.iterdir() if folder.is_dir() else ():
            is_recorded = self._record is None or f"data/{path.relative_to(data).as_posix()}" in self._record
            if _OUR_TEST.fullmatch(path.name) and is_recorded:
                path.unlink()
            elif _OUR_GROUP.fullmatch(path.name) and path.is_dir():
                self._clear(data, path)
                if not any(path.iterdir()):
                    path.rmdir()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
