"""Native searches on several cores. Only compiled code runs in the threads, so the rules need not be safe there."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from perfectplay.model.budget import QUIET_SECONDS, Budget
from perfectplay.search.native.calls import NativeCalls, Request
from perfectplay.search.native.control import Status

NAP_SECONDS = 0.02
"""How long the main thread waits at a time, so that Ctrl-C and the watchdog can reach it."""


@dataclass(eq=False)
class NativeJob:
    """The native search of one position, which leaves the value in its table."""

    calls: NativeCalls
    buffer: bytes
    status: Status | None = None
    """How the job ended, or None if it was never begun."""
    is_late: bool = False
    positions: int = 0
    work: int = 0


def run_in_threads(queues: Sequence[Sequence[NativeJob]], budget: Budget, work: int) -> None:
    """Runs each queue of jobs in a thread of its own. No two queues may share a table.

    Each job may use `work` moves and the budget's seconds. After an interruption the threads take a moment to end, so
    their tables must not be used again.
    """
    halt, began = threading.Event(), time.monotonic()
    positions_each = (budget.max_native_positions - budget.count()) // len(queues)
    jobs = [job for queue in queues for job in queue]
    tables = {job.calls for job in jobs}
    others = budget.count() - sum(calls.control.positions for calls in tables)
    run = partial(_run, budget=budget, halt=halt, work=work, positions_left=positions_each)
    threads = [threading.Thread(target=run, args=(queue,), name="perfectplay-worker", daemon=True) for queue in queues]
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            while thread.is_alive():
                thread.join(NAP_SECONDS)
                if budget.progress and (elapsed := time.monotonic() - began) > QUIET_SECONDS:
                    positions = others + sum(calls.control.positions for calls in tables)
                    budget.progress(f"searching on {len(queues)} cores: {positions:,} positions, {elapsed:.0f} s")
    finally:
        halt.set()
    budget.add_work(sum(job.work for job in jobs))


def _run(queue: Sequence[NativeJob], budget: Budget, halt: threading.Event, work: int, positions_left: int) -> None:
    def may_go_on(wanted_bytes: int) -> bool:
        job.is_late = time.monotonic() - began > budget.seconds
        # Half, so that a search which needs all the memory can have it afterwards.
        if job.is_late or budget.memory_left - wanted_bytes / 2**20 < budget.max_memory / 2:
            halt.set()
        return not halt.is_set()

    for job in queue:
        began, before = time.monotonic(), job.calls.control.positions
        if not may_go_on(0):
            break
        job.status = job.calls.ask_aside(Request.WORTHS, job.buffer, work, positions_left, may_go_on)
        job.positions, job.work = job.calls.control.positions - before, job.calls.work_done
        positions_left -= job.positions
