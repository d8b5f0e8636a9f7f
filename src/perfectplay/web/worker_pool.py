"""Searches run in processes of their own, so that no position can stall the server or outlive its limit."""

import asyncio
import json
import os
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

PROGRESS = 102
"""The status of a line that is not yet the answer."""
MOST_WORKERS = 8
IDLE_WORKERS = 3
WARM_WORKERS = 2
LONGEST_ANSWER = 2**26
GRACE = 3
"""Seconds past the limit after which a worker that has not stopped by itself is killed."""
TIDYING = 2
"""The seconds that a stopped worker gets to end the compiler or the program that it has started."""


class WorkerPool:
    def __init__(self, files: list[str], seconds: float, max_positions: int | None) -> None:
        self._settings = json.dumps({"files": files, "seconds": seconds, "max_positions": max_positions})
        self._seconds = seconds
        self._idle: list[Process] = []
        self._all: set[Process] = set()
        self._busy = self._generation = 0

    async def warm_up(self) -> None:
        self._idle = [await self._started() for _ in range(WARM_WORKERS)]

    async def retire(self) -> None:
        """Stops the workers after a rules file has changed, as each holds the old one."""
        self._generation += 1
        idle, self._idle = self._idle, []
        for worker in idle:
            await self._stop(worker)

    async def ask(self, question: str, body: dict[str, object]) -> tuple[int, bytes]:
        """The HTTP status and the JSON text of the answer."""
        return [line async for line in self.lines(question, body)][-1]

    async def lines(
        self, question: str, body: dict[str, object], own_seconds: float | None = None
    ) -> AsyncIterator[tuple[int, bytes]]:
        """Yields any progress, and then the answer. The work stops if the lines are no longer read.

        A question with seconds of its own is a long one, and its worker is not used again.
        """
        if self._busy >= MOST_WORKERS:
            yield 503, json.dumps({"error": "too many searches are running: try again", "field": None}).encode()
            return
        self._busy += 1
        worker, keep, generation = None, False, self._generation
        deadline = time.monotonic() + (own_seconds or self._seconds) + GRACE
        try:
            # The one that answered last still holds that game's table.
            worker = self._idle.pop() if self._idle else await self._started()
            assert worker.stdin and worker.stdout
            worker.stdin.write(json.dumps([question, body]).encode() + b"\n")
            status = PROGRESS
            while status == PROGRESS:
                line = await asyncio.wait_for(worker.stdout.readline(), deadline - time.monotonic())
                word, _, text = line.partition(b" ")
                status = int(word)
                keep = status != PROGRESS and not own_seconds and not text.startswith(b'{"unknown"')
                yield status, text
        except (TimeoutError, ValueError, OSError):
            yield 200, json.dumps({"unknown": "The search reached its limit of time or memory."}).encode()
        finally:
            self._busy -= 1
            if worker and keep and generation == self._generation and len(self._idle) < IDLE_WORKERS:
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
        _signal(worker.terminate)
        # By a timer, as a request that was cancelled cannot wait.
        asyncio.get_running_loop().call_later(TIDYING, _signal, worker.kill)
        self._all = {one for one in self._all if one.returncode is None}
        await worker.wait()


def _signal(send: Callable[[], None]) -> None:
    with suppress(ProcessLookupError):
        send()
