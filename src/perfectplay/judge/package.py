"""Writing a Kattis problem package. The tests appear all at once or not at all, and the user's own files stay."""

import hashlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from perfectplay.model.errors import InputError

KINDS = ("sample", "edge", "balanced", "large", "many", "extreme", "against")
_OUR_TEST = re.compile(rf"[0-9]{{2,}}-({'|'.join(KINDS)})\.(in|ans)")
_OUR_GROUP = re.compile(rf"[0-9]{{2}}-({'|'.join(KINDS)})")
RECORD = "perfectplay.json"
"""The digest of each other file as it was written. One that has been edited since is the user's."""


class Package:
    """With `in_groups`, each kind of secret test has a folder."""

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
        self._others[name] = content.encode(errors="replace") if isinstance(content, str) else content

    def write(self, tell: Callable[[str], None]) -> tuple[str, ...]:
        """Returns the files that were written beside the tests."""
        self._write_tests()
        recorded = self._recorded()
        for name in (name for name, digest in recorded.items() if _digest_of(self.folder / name) == digest):
            (self.folder / name).unlink()
        written = {}
        for name, content in self._others.items():
            path = self.folder / name
            if os.path.lexists(path):
                if _digest_of(path) != hashlib.sha256(content).hexdigest():
                    tell(f"kept your {path}. To have it written anew, remove it")
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            written[name] = _digest_of(path)
        (self.folder / RECORD).write_text(json.dumps(written, indent=1) + "\n", encoding="utf-8")
        return tuple(str(self.folder / name) for name in written)

    def _recorded(self) -> dict[str, str]:
        try:
            recorded = dict(json.loads((self.folder / RECORD).read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}
        inside = self.folder.resolve()
        return {
            name: digest
            for name, digest in recorded.items()
            if digest and (inside / name).resolve().is_relative_to(inside)
        }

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
                self._clear(folder)
            for name, text in self._tests.items():
                (new / name).parent.mkdir(parents=True, exist_ok=True)
                (new / name).write_text(text, encoding="utf-8", newline="\n")
            try:
                if top.exists():
                    top.rename(old)
                staged.rename(top)
            finally:
                if old.exists() and not top.exists():
                    old.rename(top)

    def _clear(self, folder: Path) -> None:
        """Of the tests that were written before."""
        if folder.is_symlink():
            raise InputError(f"cannot write tests: {folder.name}, in {self.data}, is a link")
        for path in folder.iterdir() if folder.is_dir() else ():
            if _OUR_TEST.fullmatch(path.name):
                path.unlink()
            elif _OUR_GROUP.fullmatch(path.name) and path.is_dir():
                self._clear(path)
                if not any(path.iterdir()):
                    path.rmdir()


def _digest_of(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None
