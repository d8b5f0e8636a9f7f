"""The games that a page offers: the built-in ones, and the files as they are on disk now."""

import hashlib
import os
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from perfectplay import games
from perfectplay.api.find import find_rules
from perfectplay.model.errors import InputError, RulesError, RulesWarning
from perfectplay.model.rules import Rules
from perfectplay.model.wording import brief

MOST_NEIGHBOURS = 500


class Loaded(NamedTuple):
    rules: Rules
    warnings: list[str]


class Shelf:
    """A file is run when its game is first asked for, so that a faulty one holds up no other."""

    def __init__(self, files: Sequence[str]) -> None:
        self.paths = {name: name for name in games.NAMES}
        """The only games that a request can name."""
        for file in dict.fromkeys(files):
            if file not in games.NAMES:
                name = os.path.basename(file)
                self.paths[f"{name} ({len(self.paths)})" if name in self.paths else name] = file
        self.files = [name for name in self.paths if name not in games.NAMES]
        self._loaded: dict[str, Loaded] = {}

    def load(self, name: object) -> Loaded:
        if not isinstance(name, str) or name not in self.paths:
            raise InputError(f"there is no game {brief(name)} on this page")
        if name not in self._loaded:
            with warnings.catch_warnings(record=True, action="always", category=RulesWarning) as caught:
                try:
                    rules = find_rules(self.paths[name])
                except InputError as error:
                    raise RulesError(str(error)) from None
            self._loaded[name] = Loaded(
                rules, [str(one.message) for one in caught or () if one.category is RulesWarning]
            )
        return self._loaded[name]

    def fingerprint(self) -> str:
        """It changes with any of the files, or with a module beside one."""
        digest = hashlib.sha256()
        for path in (Path(self.paths[name]) for name in self.files):
            with suppress(OSError):
                digest.update(path.read_bytes())
            for neighbour in sorted(path.parent.glob("*.py"))[:MOST_NEIGHBOURS]:
                with suppress(OSError):
                    digest.update(f"{neighbour} {neighbour.stat().st_mtime_ns}".encode(errors="replace"))
        return digest.hexdigest()[:16]
