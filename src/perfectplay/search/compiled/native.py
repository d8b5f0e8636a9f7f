"""What the kernels share with the Python that drives them, and the few instructions that Numba lacks."""

# Numba's interface is untyped.
# mypy: disable-error-code="no-untyped-def,no-untyped-call,untyped-decorator"

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

# What a kernel returns.
DONE, PAUSED, CYCLE, FAULTY, TOO_LARGE, KEEPS_TURN = range(6)
TABLE_FULL, PACKED_FULL, STACK_FULL, MOVES_FULL, NODES_FULL, EDGES_FULL = range(6, 12)
# What it is to find.
WINNER, DISTANCE, SCORE, GRUNDY = range(4)
# The words of `shape`, which stays the same for a game. The box of the dense table follows: a low and a size a field.
ADDRESS, WIDTH, KEY_AT, GAIN_AT, STRIDE, PARTISAN, MODE, TOP, ENDLESS, SCORING, FIELD_BITS, BOX = range(12)
# The words of `run`, which holds the progress.
DEPTH, ROOT, OPENED, USED, PACKED, WORK, MOST_WORK, MOST_OPENED, SAMPLED, NEXT_SAMPLE, NODES, EDGES, RUN_WORDS = range(
    13
)
# The words of a stack frame. The fields and the key follow.
PLAYER, AT, COUNT, OFFSET, BEST, FRAME = range(6)

UNKNOWN, OPEN = 0, 2
"""Any other entry is 2 * value + 1. It lives in the first of three tables that can take its key:

- dense: an array over a box of states;
- packed: one word a slot, if only the winner is asked and the fields fit: 8 * (fields and side) + entry + 2;
- general: the key's words, then 2 * entry + side. The side is 1 for P2 in a partisan game, else 0.
"""

# Numba's cache watches only a kernel's own file: after a change to what it calls, touch that file.
kernel = njit(cache=True, nogil=True)


@intrinsic
def call(typing, where, given, out, room):
    def emit(context, builder, signature, args):
        word = ir.IntType(64)
        function = builder.inttoptr(args[0], ir.FunctionType(word, [word.as_pointer()] * 2 + [word]).as_pointer())
        return builder.call(function, [*(builder.inttoptr(arg, word.as_pointer()) for arg in args[1:3]), args[3]])

    return types.int64(types.int64, types.int64, types.int64, types.int64), emit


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
