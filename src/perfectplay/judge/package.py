"""Writing test files in the layout of a Kattis problem package, all at once or not at all."""

import os
import re
import shutil
import tempfile
from pathlib import Path

from perfectplay.model.errors import InputError

_OURS = re.compile(r"[0-9]{2,}-(sample|edge|balanced|large|against)\.(in|ans)")


class Package:
    def __init__(self, out: str | os.PathLike[str], force: bool) -> None:
        self.data = Path(out) / "data"
        self._files: dict[Path, str] = {}
        for path in (self.data, *self.data.parents):
            if path.exists() and not path.is_dir():
                raise InputError(f"cannot write tests: {path} is not a folder")
        if not force and any(path.is_file() for path in self.data.rglob("*")):
            raise InputError(
                f"{self.data} already holds files. --force replaces the tests that perfectplay wrote there."
            )

    def add(self, kind: str, cases: str, answers: str) -> str:
        folder = Path("sample" if kind == "sample" else "secret")
        number = 1 + sum(path.parent == folder and path.suffix == ".in" for path in self._files)
        name = folder / f"{number:02}-{kind}.in"
        self._files |= {name: cases, name.with_suffix(".ans"): answers}
        return str(self.data / name)

    def write(self) -> None:
        """Build the new folder beside its place, with the user's own files, and then swap it in."""
        data = self.data.resolve()
        top = next(path for path in (*data.parents[::-1], data) if not path.exists() or path == data)
        with tempfile.TemporaryDirectory(prefix=".perfectplay-", dir=top.parent) as scratch:
            staged, old = Path(scratch, "new"), Path(scratch, "old")
            new = staged / data.relative_to(top)
            if data.exists():
                shutil.copytree(data, new, symlinks=True)
            for folder in (new / "sample", new / "secret"):
                if folder.is_symlink():
                    raise InputError(f"cannot write tests: {self.data / folder.name} is a link")
                folder.mkdir(parents=True, exist_ok=True)
                for path in folder.iterdir():
                    if _OURS.fullmatch(path.name):
                        path.unlink()
            for name, text in self._files.items():
                (new / name).write_text(text, encoding="utf-8", newline="\n")
            try:
                if top.exists():
                    top.rename(old)
                staged.rename(top)
            finally:
                if old.exists() and not top.exists():
                    old.rename(top)
