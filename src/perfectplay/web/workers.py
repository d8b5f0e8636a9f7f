"""Searches run in processes of their own, so that no position can stall the server or outlive its limit."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

MOST_WORKERS = 8
IDLE_WORKERS = 3
WARM_WORKERS = 2
LONGEST_ANSWER = 2**26
GRACE = 3
"""Seconds past the limit after which a worker that has not stopped by itself is killed."""


class Workers:
    def __init__(self, files: list[str], seconds: float, max_positions: int | None) -> None:
        self._settings = json.dumps({"files": files, "seconds": seconds, "max_positions": max_positions})
        self._seconds = seconds
        self._idle: list[Process] = []
        self._all: set[Process] = set()
        self._busy = 0

    async def warm_up(self) -> None:
        self._idle = [await self._started() for _ in range(WARM_WORKERS)]

    async def ask(self, question: str, body: dict[str, object]) -> tuple[int, bytes]:
        """The HTTP status and the JSON text of the answer."""
        if self._busy >= MOST_WORKERS:
            return 503, json.dumps({"error": "too many searches are running: try again", "field": None}).encode()
        self._busy += 1
        worker, keep = None, False
        try:
            # The one that answered last still holds that game's table.
            worker = self._idle.pop() if self._idle else await self._started()
            assert worker.stdin and worker.stdout
            worker.stdin.write(json.dumps([question, body]).encode() + b"\n")
            status, _, text = (await asyncio.wait_for(worker.stdout.readline(), self._seconds + GRACE)).partition(b" ")
            keep = len(self._idle) < IDLE_WORKERS and bool(text) and not text.startswith(b'{"unknown"')
            return int(status), text
        except (TimeoutError, ValueError, OSError):
            return 200, json.dumps({"unknown": "The search reached its limit of time or memory."}).encode()
        finally:
            self._busy -= 1
            if worker and keep:
                self._idle.append(worker)
            elif worker:
                await self._stop(worker)

    async def close(self) -> None:
        for worker in list(self._all):
            await self._stop(worker)

    async def _started(self) -> Process:
        command = sys.executable, "-P", "-m", "perfectplay.web.worker", self._settings
        env = os.environ | {"PYTHONHASHSEED": "0"}  # Moves go by their places, which in a set depend on the seed.
        worker = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, limit=LONGEST_ANSWER, env=env)
        self._all.add(worker)
        return worker

    async def _stop(self, worker: Process) -> None:
        self._all.discard(worker)
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.wait()
