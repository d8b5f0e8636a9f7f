"""The games that a page offers: the built-in ones, and the files as they are on disk now."""

import hashlib
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from perfectplay import games
from perfectplay.api.find import find_rules
from perfectplay.model.errors import InputError, RulesError, RulesWarning
from perfectplay.model.rules import Rules
from perfectplay.model.wording import brief

MOST_MODULES = 200
"""The most modules of one package that are watched for changes."""


class Loaded(NamedTuple):
    rules: Rules
    warnings: list[str]


class GameStore:
    """The games of a page. A file is run when it is first asked for, so that a faulty one holds up no other."""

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

    def fingerprint(self, name: str) -> str:
        """Returns a digest of a game's file, and of the modules in its folder that it imports."""
        digest = hashlib.sha256()
        paths = [Path(self.paths[name])]
        for path in paths:
            with suppress(OSError):
                digest.update(source := path.read_bytes())
                paths += [one for one in _imported(source, paths[0].parent) if one not in paths]
        return digest.hexdigest()[:16]


def _imported(source: bytes, folder: Path) -> Iterator[Path]:
    """Yields the modules that a file may import, from the words on its import lines: it may not even parse."""
    lines = (line for line in source.decode(errors="replace").splitlines() if "import" in line)
    for word in sorted({word for line in lines for word in re.findall(r"\w+", line)}):
        yield folder / f"{word}.py"
        yield from sorted(islice(folder.glob(f"{word}/**/*.py"), MOST_MODULES))
