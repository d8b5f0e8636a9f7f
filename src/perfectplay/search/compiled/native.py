"""What the kernels share with the Python that drives them, and the few instructions that Numba lacks."""

# Numba's interface is untyped.
# mypy: disable-error-code="no-untyped-def,no-untyped-call,untyped-decorator"

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

# What a kernel returns.
DONE, PAUSED, CYCLE, FAULTY, TOO_LARGE, KEEPS_TURN = range(6)
TABLE_FULL, PACKED_FULL, STACK_FULL, MOVES_FULL, NODES_FULL, EDGES_FULL = range(6, 12)
# What it is to find.
WINNER, DISTANCE, SCORE, GRUNDY = range(4)
# The words of `shape`, which stays the same for a game. It starts with the addresses of the rules' entries, or 0.
OUTCOME, MOVES, PASS, WIDTH, KEY_AT, GAIN_AT, STRIDE = range(7)
PARTISAN, MODE, TOP, STUCK, ENDLESS, SCORING, FIELD_BITS = range(7, 14)
# The words of `run`, which holds the progress.
DEPTH, ROOT, OPENED, USED, PACKED, WORK, MOST_WORK, MOST_OPENED, SAMPLED, NEXT_SAMPLE, NODES, EDGES, RUN_WORDS = range(
    13
)
# The words of a stack frame. The fields and the key follow.
PLAYER, AT, COUNT, OFFSET, BEST, PLACE, FRAME = range(7)

UNKNOWN, OPEN = 0, 2
"""Any other entry is 2 * value + 1. It lives in the first of three tables that can take its key:

- dense: an array over a box of states;
- packed: one word a slot, if only the winner is asked and the fields fit: 8 * (fields and side) + entry + 2;
- general: the key's words, then 2 * entry + side. The side is 1 for P2 in a partisan game, else 0.
"""

OWN_SOURCE = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
inlined = njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)


def kernel(function: Callable[..., Any]) -> Any:
    """Numba's cache would miss a change to what a kernel calls, so the name that it files it under holds them all."""
    function.__qualname__ += f"_{zlib.crc32(OWN_SOURCE):x}"
    return njit(cache=True, nogil=True)(function)


@intrinsic
def prefetch(typing, where):
    def emit(context, builder, signature, args):
        bytes_, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [bytes_, flag, flag, flag])
        function = builder.module.declare_intrinsic("llvm.prefetch", fnty=kind)
        builder.call(function, [builder.inttoptr(args[0], bytes_), flag(0), flag(3), flag(1)])

    return types.none(types.int64), emit


@intrinsic
def pointer(typing, array):
    """An array as a bare pointer, which costs no reference counting to pass around."""

    def emit(context, builder, signature, args):
        return context.make_array(array)(context, builder, args[0]).data

    return types.CPointer(array.dtype)(array), emit


@intrinsic
def address(typing, words, at):
    def emit(context, builder, signature, args):
        return builder.ptrtoint(builder.gep(args[0], [args[1]]), ir.IntType(64))

    return types.int64(words, types.int64), emit
