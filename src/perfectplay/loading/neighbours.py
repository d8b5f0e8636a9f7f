"""Importing the modules that lie beside a rules file. Each load gets its own copies of them."""

import ast
import builtins
import itertools
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    ModuleSpec,
    PathFinder,
    SourceFileLoader,
)
from types import ModuleType
from typing import Any

from perfectplay.compiler.syntax.call_graph import LIBRARY_FOLDERS
from perfectplay.compiler.syntax.source import INTERRUPTIONS, SOURCE, letting_through
from perfectplay.formats.files import open_file, utf8_blocks
from perfectplay.model.watchdog import Interrupted

PACKAGE = "_perfectplay_neighbours_"
"""The prefix of the package that holds the modules of one load. A serial number follows it."""
_serial = itertools.count()


class Neighbours:
    """An importer that prefers the folder of a rules file to any other place but the installed libraries."""

    def __init__(self, folder: str) -> None:
        self.folders = [folder]
        self.builtins = vars(builtins) | {"__import__": self._import, INTERRUPTIONS: (Interrupted, KeyboardInterrupt)}
        self._package = f"{PACKAGE}{next(_serial)}"
        self._is_neighbour: dict[str, bool] = {}
        package = ModuleType(self._package)
        vars(package).update(__path__=self.folders, __neighbours__=self)
        sys.modules[self._package] = package
        if _Finder not in sys.meta_path:
            sys.meta_path.insert(0, _Finder)

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Undoes, after the load, whatever the file has added to sys.path or imported by way of it."""
        path_before, modules_before = list(sys.path), set(sys.modules)
        sys.path.append(self.folders[0])
        try:
            yield
        finally:
            added = [os.path.abspath(entry) for entry in sys.path if entry not in path_before]
            self.folders += [folder for folder in added if folder not in self.folders]
            sys.path[:] = path_before
            new_names = sys.modules.keys() - modules_before
            for name in [name for name in new_names if self._lies_beside(name.partition(".")[0])]:
                del sys.modules[name]

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
    ) -> ModuleType:
        top = name.partition(".")[0]
        if top not in self._is_neighbour:
            self._is_neighbour[top] = self._lies_beside(top)
        if level or not self._is_neighbour[top]:
            return builtins.__import__(name, globals, locals, fromlist, level)
        module = builtins.__import__(f"{self._package}.{name}", fromlist=fromlist)
        return module if fromlist else import_module(f"{self._package}.{top}")

    def _lies_beside(self, name: str) -> bool:
        if name == "perfectplay" or name in sys.stdlib_module_names or not _find(name, self.folders, self):
            return False
        libraries = [entry for entry in sys.path if os.path.basename(entry) in LIBRARY_FOLDERS]
        return PathFinder.find_spec(name, libraries) is None


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not name.startswith(PACKAGE) or path is None:
            return None
        return _find(name, path, sys.modules[name.partition(".")[0]].__neighbours__)


def _find(name: str, folders: Iterable[str], neighbours: Neighbours) -> ModuleSpec | None:
    class Loader(SourceFileLoader):
        def exec_module(self, module: ModuleType) -> None:
            # From the source each time: cached bytecode misses an edit that keeps the file's size and second.
            run_source(self.path, vars(module), neighbours)

    loaders = (Loader, [".py"]), (ExtensionFileLoader, EXTENSION_SUFFIXES)
    specs = (FileFinder(folder, *loaders).find_spec(name) for folder in folders)
    return next(filter(None, specs), None)


def run_source(path: str, scope: dict[str, Any], neighbours: Neighbours) -> None:
    with open_file(path) as stream:
        source = b"".join(utf8_blocks(iter(stream.read, b""), path))
    file = os.path.abspath(path)
    scope.update({"__file__": file, "__builtins__": neighbours.builtins, SOURCE: source})
    # A bare `except` would swallow a limit or Ctrl-C, and in a loop it would do so for ever.
    program = letting_through(ast.parse(source, file)) if b"except" in source else source
    exec(compile(program, file, "exec", dont_inherit=True), scope)
