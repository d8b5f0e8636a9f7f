"""Writing a problem package. The tests appear all at once or not at all, and the user's own files stay."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Callable
from functools import cached_property
from itertools import chain, count
from pathlib import Path, PurePosixPath

from perfectplay.exporting.package.package_format import PackageFormat, Test
from perfectplay.model.errors import InputError

RECORD = "perfectplay.json"
"""The file that holds a digest of each written file. Any but a test is the user's once it has been edited."""


class Package:
    """The files of a package, until they are written."""

    def __init__(self, out: str | os.PathLike[str], force: bool, package_format: PackageFormat) -> None:
        self.folder, self.format, self.data = Path(out), package_format, Path(out) / package_format.tests_folder
        self.tests: list[Test] = []
        self._tests: dict[str, str] = {}
        self._others: dict[str, bytes] = {}
        for path in (self.data, *self.data.parents):
            if path.exists() and not path.is_dir():
                raise InputError(f"cannot write tests: {path} is not a folder")
        if not force and any(path.is_file() for path in self.data.rglob("*")):
            raise InputError(
                f"{self.data} already holds files. --force replaces the tests that perfectplay wrote there."
            )

    def add_test(self, test: Test) -> str:
        """Adds a test, and returns the path of its input."""
        cases, answers = self.format.paths_of_test(test.kind, self.tests)
        self.tests.append(test)
        self._tests |= {cases: test.cases, answers: test.answers}
        return str(self.data / cases)

    def add_file(self, name: str, content: str | bytes) -> str:
        """Adds a file, and returns its name, which is numbered if its own is taken."""
        path = PurePosixPath(name)
        names = (str(path.with_stem(f"{path.stem}_{number}")) for number in count(2))
        free = next(one for one in chain([name], names) if one not in self._others)
        self._others[free] = content.encode(errors="replace") if isinstance(content, str) else content
        return free

    def write(self, tell: Callable[[str], None]) -> tuple[str, ...]:
        """Writes the package, and returns the names of the files beside the tests."""
        self._write_tests()
        record = {name: digest for name, digest in (self._record or {}).items() if not self._is_a_test(name)}
        record |= {f"{self.data.name}/{name}": _digest(text.encode()) for name, text in self._tests.items()}
        for name in self.format.replaces:
            path = self.folder / name
            if path.is_file() and _digest(path.read_bytes()) == record.get(name):
                path.unlink()
                _remove_if_empty(path.parent)
                del record[name]
            elif path.exists():
                tell(f"your {path} belongs to another format, and is no longer used. Move what you wrote in it")
        written = []
        for name, content in self._others.items():
            path = self.folder / name
            if os.path.lexists(path) and not (
                path.is_file() and _digest(path.read_bytes()) in (record.get(name), _digest(content))
            ):
                warning = ", which may no longer list the right tests" if name == self.format.list_of_tests else ""
                tell(f"kept your {path}{warning}. To have it written anew, remove it")
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            record[name] = _digest(content)
            written.append(str(path))
        (self.folder / RECORD).write_text(
            json.dumps(record, indent=1, sort_keys=True) + "\n", encoding="utf-8", newline="\n"
        )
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
                self._clear(new)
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

    def _is_a_test(self, name: str) -> bool:
        folder, _, within = name.partition("/")
        return folder == self.data.name and self.format.our_tests.fullmatch(within) is not None

    def _clear(self, data: Path) -> None:
        """Removes from a copy of the folder of tests those that were written there before."""
        for parent in {parent for name in self._tests for parent in PurePosixPath(name).parents[:-1]}:
            if (data / parent).is_symlink():
                raise InputError(f"cannot write tests: {parent}, in {self.data}, is a link")
        for path in list(data.rglob("*")):
            name = f"{self.data.name}/{path.relative_to(data).as_posix()}"
            # The first release kept no record, and wrote only Kattis packages.
            is_recorded = name in self._record if self._record is not None else name.startswith("data/")
            if self._is_a_test(name) and is_recorded and not path.is_dir():
                path.unlink()
                _remove_if_empty(path.parent)


def _remove_if_empty(folder: Path) -> None:
    if not any(folder.iterdir()):
        folder.rmdir()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
