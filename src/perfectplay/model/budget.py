"""The limits of a search: time, positions and memory. Reaching one means "unknown", never a guess."""

import itertools
import mmap
import sys
import time
from collections.abc import Callable
from typing import TypeVar

from perfectplay.api.options import Options
from perfectplay.model.errors import LimitError
from perfectplay.model.watchdog import Watch

Result = TypeVar("Result")

SECONDS = 45
SLOW_SECONDS = 5
MAX_POSITIONS = 20_000_000
MAX_MEMORY = 3000


class Budget:
    """One for each command. Solvers add what they explore to `positions` through `count`."""

    def __init__(self, options: Options, metered: bool = False) -> None:
        self.seconds = options.seconds or SECONDS
        # Compiled tables are far smaller, so memory alone holds them.
        self.max_positions = int(options.max_positions or (sys.maxsize if options.compile else MAX_POSITIONS))
        self.max_memory = options.max_memory or MAX_MEMORY
        self.progress = options.progress
        self.count: Callable[[], int] = lambda: 0
        self.advice: Callable[[], str] = lambda: ""
        """What might make this search faster."""
        self._note = options.note
        self.meter = itertools.count(1) if metered else None
        """Counts moves: a measure of work that, unlike time, is the same on every run."""
        self.max_work = sys.maxsize
        self._added_work = 0
        self.began = time.monotonic()
        self._memory_before = _memory()
        self._running = False

    @property
    def work(self) -> int:
        return next(self.meter) + self._added_work if self.meter else 0

    def add_work(self, moves: int) -> None:
        self._added_work += moves

    @property
    def memory_left(self) -> float:
        """In MB."""
        return self.max_memory - (_memory() - self._memory_before)

    def run(self, work: Callable[[], Result]) -> Result:
        """Do `work` within the limits. The clock starts anew, unless this is inside another `run`."""
        if self._running:
            return work()
        self._running, self.began = True, time.monotonic()
        try:
            return Watch(self._poll).run(work)
        except MemoryError:
            raise self.reached("max_memory") from None
        finally:
            self._running = False

    def reached(self, limit: str) -> LimitError:
        size = {
            "seconds": f"{self.seconds:g} s",
            "max_positions": f"{self.max_positions:,} positions",
            "max_memory": f"{self.max_memory:,} MB",
        }[limit]
        positions = self.count()
        return LimitError(
            f"the limit of {size} was reached, after {positions:,} positions in {time.monotonic() - self.began:.1f} s. "
            f"Raise it with --{limit.replace('_', '-')}; if the game is infinite, give its rules a bound."
            + self.advice(),
            limit,
            positions,
        )

    def _poll(self) -> LimitError | None:
        elapsed = time.monotonic() - self.began
        if elapsed > self.seconds:
            return self.reached("seconds")
        if self.memory_left < 0:
            return self.reached("max_memory")
        if self._note and elapsed > SLOW_SECONDS and not self.meter:
            if advice := self.advice():
                self._note(advice.strip())
            self._note = None
        if self.progress and elapsed > 0.3:
            self.progress(f"searching: {self.count():,} positions, {elapsed:.0f} s")
        return None


def _memory() -> float:
    """This process's memory in MB: its size now on Linux, its peak on macOS, and unknown elsewhere."""
    if sys.platform == "linux":
        with open("/proc/self/statm", "rb") as status:
            return int(status.read().split()[1]) * mmap.PAGESIZE / 2**20
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return 0
