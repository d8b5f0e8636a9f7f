"""The list of games, kept up with the files. A file is only ever run in a worker."""

import asyncio
import json
import secrets

from perfectplay.api.options import Options
from perfectplay.render.page import Data, faulty_game_data
from perfectplay.web.api import Api
from perfectplay.web.worker_pool import WorkerPool

NEVER_LOADS = "it does not finish loading: is there an endless loop at its top?"


class Catalogue:
    def __init__(self, files: list[str], workers: WorkerPool) -> None:
        api = Api(files, Options())
        self._store, self._workers = api.store, workers
        self._run = secrets.token_hex(4)  # After a restart, an open page must ask anew.
        self._outlines = {
            name: api.answer("outline", {"game": name}) | {"is_file": False, "version": self._run}
            for name in self._store.paths
            if name not in self._store.files
        }
        self._versions = self._file_versions()
        self._lock = asyncio.Lock()

    async def version(self) -> str:
        """Returns a text that changes with any rules file. Every request calls this, so that none gets old rules."""
        if (now := self._file_versions()) != self._versions:
            self._versions = now
            await self._workers.retire()
        return " ".join([self._run, *now.values()])

    async def games(self) -> list[Data]:
        async with self._lock:
            await self.version()
            for name, version in self._versions.items():
                known = self._outlines.get(name)
                if not known or known["version"] != version or known["error"]:  # An error may have been a passing one.
                    self._outlines[name] = await self._outline(name) | {"is_file": True, "version": version}
        return list(self._outlines.values())

    def _file_versions(self) -> dict[str, str]:
        return {name: f"{self._run}-{self._store.fingerprint(name)}" for name in self._store.files}

    async def _outline(self, name: str) -> Data:
        data: Data = json.loads((await self._workers.ask("outline", {"game": name}))[1])
        return data if "name" in data else faulty_game_data(name, data.get("error") or f"{name}: {NEVER_LOADS}")
