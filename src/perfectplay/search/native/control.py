"""What Python shares with any running native code."""

import ctypes
from enum import IntEnum

NO_LIMIT = 2**62
Status = IntEnum("Status", "DONE FAULT CYCLE INTERRUPTED OUT_OF_POSITIONS OUT_OF_WORK OUT_OF_MEMORY", start=0)
Poll = ctypes.CFUNCTYPE(None)


class Control(ctypes.Structure):
    """The counters and callbacks that Python shares with compiled code, laid out as in `context.hpp`."""

    _fields_ = (
        *((name, ctypes.c_int64) for name in ("positions", "most_positions", "work", "most_work")),
        *((name, ctypes.c_int64) for name in ("wanted_bytes", "may_go_on")),
        ("poll", Poll),
        ("output", ctypes.POINTER(ctypes.c_int64)),
        *((name, ctypes.c_int64) for name in ("output_size", "sample_count", "sample_gap")),
        ("hits", ctypes.POINTER(ctypes.c_uint8)),
    )
