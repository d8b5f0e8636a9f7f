"""The list of games, kept up with the files. A file is only ever run in a worker."""

import asyncio
import json
import secrets

from perfectplay.api.options import Options
from perfectplay.render.page import Data, faulty_game_data
from perfectplay.web.api import Api
from perfectplay.web.workers import Workers

NEVER_LOADS = "it does not finish loading: is there an endless loop at its top?"


class Catalogue:
    def __init__(self, files: list[str], workers: Workers) -> None:
        api = Api(files, Options())
        self._shelf, self._workers = api.shelf, workers
        built_in = (name for name in self._shelf.paths if name not in self._shelf.files)
        self._built_in = [api.answer("outline", {"game": name}) | {"is_file": False} for name in built_in]
        self._run = secrets.token_hex(4)  # After a restart, an open page must ask anew.
        self._fingerprint = self._shelf.fingerprint()
        self._outlines: tuple[str, list[Data]] = "", []
        self._lock = asyncio.Lock()

    async def version(self) -> str:
        """Every request asks this first, so that none is answered from old rules."""
        if (now := self._shelf.fingerprint()) != self._fingerprint:
            self._fingerprint = now
            await self._workers.retire()
        return f"{self._run}-{now}"

    async def games(self) -> list[Data]:
        async with self._lock:
            if (version := await self.version()) != self._outlines[0]:
                self._outlines = version, [await self._outline(name) for name in self._shelf.files]
        return [*self._built_in, *self._outlines[1]]

    async def _outline(self, name: str) -> Data:
        data: Data = json.loads((await self._workers.ask("outline", {"game": name}))[1])
        if "name" not in data:
            data = faulty_game_data(name, data.get("error") or f"{name}: {NEVER_LOADS}") | {"warnings": []}
        return data | {"is_file": True}
