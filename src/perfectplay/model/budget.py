"""The budget of a search, in time, positions and memory. Running out means "unknown", never a guess."""

import itertools
import sys
import time
from collections.abc import Callable, Iterator
from copy import copy
from functools import cache, partial
from itertools import chain, islice, repeat
from types import ModuleType
from typing import Any, TypeVar

from perfectplay.model.errors import LimitError
from perfectplay.model.watchdog import Watch, require_uninterrupted

Result = TypeVar("Result")

SECONDS = 45
UNWEIGHED_SECONDS = 0.1
"""Work that is shorter than this cannot fill much memory, so it is spared the import of psutil."""
QUIET_SECONDS = 0.3
METER_BLOCK = 4096
MAX_POSITIONS = 20_000_000
MAX_MEMORY = 3000


class Budget:
    """The time, positions and memory that one command may use. Solvers report their positions through `count`."""

    def __init__(
        self,
        seconds: float | None = None,
        max_positions: int | None = None,
        max_memory: int | None = None,
        *,
        progress: Callable[[str], None] | None = None,
        note: Callable[[str], None] | None = None,
    ) -> None:
        self.seconds = seconds or SECONDS
        self.max_positions = int(max_positions or MAX_POSITIONS)
        self.max_native_positions = int(max_positions or sys.maxsize)
        """The limit for native tables. They are far smaller, so by default only memory holds them."""
        self.max_memory = max_memory or MAX_MEMORY
        self.progress = progress
        self.count: Callable[[], int] = lambda: 0
        self.advice = ""
        """What might make this search faster."""
        self.diagnosis = ""
        """Whether the game looks infinite, where search has found that out."""
        self.postpones = False
        """Whether a position of a game that looks infinite is soon given up, because others are waiting."""
        self.meter: Iterator[int] | None = None
        """A counter of moves. Unlike time, this measure of work is the same on every run."""
        self.max_work = sys.maxsize
        self.began = time.monotonic()
        self._note = note
        self._told: set[str] = set()
        self._memory_before: float | None = None
        self._running = False

    def silent(self) -> "Budget":
        """Returns a copy that passes no notes to the user."""
        budget = copy(self)
        budget._note = None
        return budget

    def metered(self) -> "Budget":
        """Returns a budget of the same size that counts moves, and reports no progress."""
        budget = Budget(self.seconds, self.max_positions, self.max_memory, note=self._note)
        budget.max_native_positions = self.max_native_positions
        # It counts at the speed of C, and calls Python only between blocks. A generator would not survive an error.
        starts, ends = itertools.count(1, METER_BLOCK), itertools.count(1 + METER_BLOCK, METER_BLOCK)
        checks = map(partial, repeat(budget._require_work_left), itertools.count(METER_BLOCK, METER_BLOCK))
        blocks: Iterator[tuple[Any, Any]]
        blocks = zip(map(range, starts, ends), map(iter, checks, repeat(None)), strict=False)
        budget.meter = chain.from_iterable(chain.from_iterable(blocks))
        return budget

    @property
    def work(self) -> int:
        return self.add_work(0)

    def add_work(self, moves: int) -> int:
        """Counts these moves, and returns the work so far."""
        if not self.meter:
            return 0
        most, self.max_work = self.max_work, sys.maxsize
        try:
            return next(islice(self.meter, moves, None))
        finally:
            self.max_work = most

    def _require_work_left(self, work: int) -> None:
        if work > self.max_work:
            raise too_much_work()

    def tell(self, message: str) -> None:
        """Passes a note to the user, unless the same one has been passed before."""
        if self._note and message not in self._told:
            self._told.add(message)
            self._note(message)

    @property
    def memory_left(self) -> float:
        """The MB that may still be used. What the process held when it was first measured does not count."""
        held = _memory()
        if self._memory_before is None:
            self._memory_before = held
        return self.max_memory - (held - self._memory_before)

    def run(self, work: Callable[[], Result]) -> Result:
        """Do `work` within the limits. The clock starts anew, unless this is inside another `run`."""
        if self._running:
            result = work()
            require_uninterrupted()
            return result
        self._running, self.began = True, time.monotonic()
        try:
            return Watch(self._poll).run(work)
        except MemoryError:
            raise self.reached("max_memory") from None
        finally:
            self._running = False

    def reached(self, limit: str, elapsed: float | None = None) -> LimitError:
        elapsed = elapsed or time.monotonic() - self.began
        size = {
            "seconds": f"{self.seconds:g} s",
            "max_positions": f"{self.max_positions:,} positions",
            "max_memory": f"{self.max_memory:,} MB",
        }[limit]
        # Native search has by now dropped the positions that were open.
        positions = self.max_positions + 1 if limit == "max_positions" else self.count()
        if_infinite = f". {self.diagnosis}" if self.diagnosis else "; if the game is infinite, give its rules a bound."
        error = LimitError(
            f"the limit of {size} was reached, after {positions:,} positions in {elapsed:.1f} s. "
            f"Raise it with --{limit.replace('_', '-')}{if_infinite}"
            + (f" {self.advice}" if self.advice and self.advice not in self._told else ""),
            limit,
            positions,
        )
        error.diagnosis = self.diagnosis
        return error

    def _poll(self) -> LimitError | None:
        elapsed = time.monotonic() - self.began
        if elapsed > self.seconds:
            return self.reached("seconds")
        if elapsed > UNWEIGHED_SECONDS and self.memory_left < 0:
            return self.reached("max_memory")
        if self.progress and elapsed > QUIET_SECONDS:
            self.progress(f"searching: {self.count():,} positions, {elapsed:.0f} s")
        return None


def too_much_work() -> LimitError:
    return LimitError("this input takes too much work", "work")


def _memory() -> float:
    """Returns this process's memory in MB."""
    return float(_psutil().Process().memory_info().rss / 2**20)


@cache
def _psutil() -> ModuleType:
    """Imports psutil. The watchdog's thread calls this, so that small searches never wait for it."""
    # Each file that the import touches would else wait a whole turn of the search for the GIL.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(usual / 100)
    try:
        import psutil
    finally:
        sys.setswitchinterval(usual)
    return psutil
