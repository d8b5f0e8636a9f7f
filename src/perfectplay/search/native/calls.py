"""One native search: a table in a compiled library, and the questions that Python puts to it."""

import ctypes
import weakref
from collections.abc import Callable, Iterator
from enum import IntEnum

from perfectplay.model.budget import Budget, too_much_work
from perfectplay.model.watchdog import Interrupted
from perfectplay.search.depth_first import CycleFound
from perfectplay.search.faults import NativeFault
from perfectplay.search.native.control import NO_LIMIT, Control, Poll, Status

NO_RANK = -1
STEPS_IN_A_MOVE = 60
"""How many steps of compiled code take about as long as a move in Python, which is the unit of work."""

Request = IntEnum("Request", "START WORTHS CELLS KNOWN LATER DEPTH SAMPLES TURN REDUCED", start=0)


class NativeCalls:
    """The requests of `requests.hpp`, made within a budget. They take and give buffers of 64-bit integers."""

    def __init__(self, library: ctypes.CDLL, budget: Budget, hits: bytearray | None = None) -> None:
        self.budget = budget
        self.control = Control()
        if hits:
            self.control.hits = (ctypes.c_uint8 * len(hits)).from_buffer(hits)
        library.open_search.restype = ctypes.c_void_p
        library.ask_search.argtypes = ctypes.c_void_p, ctypes.c_int, ctypes.c_char_p
        self._ask = library.ask_search
        self._handle = ctypes.c_void_p(library.open_search(ctypes.byref(self.control)))
        if not self._handle:
            raise MemoryError
        weakref.finalize(self, library.close_search, self._handle).atexit = False
        self._listen()

    def ask(self, request: Request, buffer: bytes, is_free: bool = False) -> None:
        """Makes a request, and raises if it does not finish. Work that `is_free` is not counted."""
        budget = self.budget
        is_metered = budget.meter and not is_free
        work = budget.max_work - budget.work if is_metered else NO_LIMIT
        status = self._within(request, buffer, work, budget.max_native_positions - budget.count())
        if is_metered:
            budget.add_work(self.work_done)
        if status:
            raise self._error(Status(status))

    def ask_aside(
        self, request: Request, buffer: bytes, work: int, positions: int, may_go_on: Callable[[int], bool]
    ) -> Status:
        """Makes a request in a worker thread. `may_go_on` is asked now and then, with the bytes that are wanted."""

        def poll() -> None:
            self.control.may_go_on = may_go_on(self.control.wanted_bytes)

        self.control.poll = Poll(poll)
        try:
            return Status(self._within(request, buffer, work, positions))
        finally:
            self._listen()

    @property
    def work_done(self) -> int:
        return int(self.control.work) // STEPS_IN_A_MOVE

    def output(self) -> list[int]:
        buffer: list[int] = self.control.output[: self.control.output_size]
        return buffer

    def output_bytes(self) -> bytes:
        return ctypes.string_at(self.control.output, self.control.output_size * ctypes.sizeof(ctypes.c_int64))

    def _within(self, request: Request, buffer: bytes, work: int, positions: int) -> int:
        control = self.control
        control.most_positions = min(control.positions + positions, NO_LIMIT)
        control.work, control.most_work = 0, min(work * STEPS_IN_A_MOVE, NO_LIMIT)
        status: int = self._ask(self._handle, request, buffer)
        return status

    def _error(self, status: Status) -> BaseException:
        match status:
            case Status.FAULT:
                return NativeFault("met what only Python can do, such as raising or a number past 64 bits")
            case Status.CYCLE:
                return CycleFound()
            case Status.OUT_OF_POSITIONS:
                return self.budget.reached("max_positions")
            case Status.OUT_OF_WORK:
                return too_much_work()
            case Status.OUT_OF_MEMORY:
                return self.budget.reached("max_memory")
        error = self._caught.pop() if self._caught else Interrupted()
        self._listen()
        return error

    def _listen(self) -> None:
        self._caught: list[BaseException] = []
        polls = _polls(self.control, self.budget, self._caught)
        next(polls)
        self.control.poll = Poll(polls.__next__)


def _polls(control: Control, budget: Budget, caught: list[BaseException]) -> Iterator[None]:
    """Compiled code resumes this now and then, which lets Ctrl-C and the watchdog's interruptions land.

    A generator resumes inside its `try`. A function could be interrupted before it got there.
    """
    try:
        yield
        while True:
            if control.wanted_bytes and control.wanted_bytes / 2**20 > budget.memory_left:
                raise budget.reached("max_memory")
            control.may_go_on = 1
            yield
    except GeneratorExit:
        raise
    except BaseException as error:
        control.may_go_on = 0
        caught.append(error)
    yield
