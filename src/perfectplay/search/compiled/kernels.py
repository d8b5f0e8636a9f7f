"""The compiled solvers. They know a game only as the address of its `expand`, so they are compiled just once.

Each works for a slice of time and returns, with all its state in arrays. Python then grows whatever is full,
checks the limits and Ctrl-C, and calls again.
"""

# Numba's interface is untyped.
# mypy: disable-error-code="no-untyped-def,no-untyped-call,untyped-decorator"

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

from perfectplay.search.compiled.translate import ENDED, FULL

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
LARGEST = 1 << 59
KEPT_WORDS = 1 << 23
"""Past this, the moves of positions on the stack are made again when they are needed, instead of being kept."""

kernel = njit(cache=True, nogil=True)


@intrinsic
def _call(typing, address, given, out, room):
    def emit(context, builder, signature, args):
        word = ir.IntType(64)
        function = builder.inttoptr(args[0], ir.FunctionType(word, [word.as_pointer()] * 2 + [word]).as_pointer())
        return builder.call(function, [*(builder.inttoptr(arg, word.as_pointer()) for arg in args[1:3]), args[3]])

    return types.int64(types.int64, types.int64, types.int64, types.int64), emit


@intrinsic
def _prefetch(typing, address):
    def emit(context, builder, signature, args):
        pointer, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
        function = builder.module.declare_intrinsic("llvm.prefetch", fnty=kind)
        builder.call(function, [builder.inttoptr(args[0], pointer), flag(0), flag(3), flag(1)])

    return types.none(types.int64), emit


@intrinsic
def _words(typing, array):
    """An array as a bare pointer, which costs no reference counting to pass around."""

    def emit(context, builder, signature, args):
        return context.make_array(array)(context, builder, args[0]).data

    return types.CPointer(array.dtype)(array), emit


@intrinsic
def _address(typing, pointer, at):
    def emit(context, builder, signature, args):
        return builder.ptrtoint(builder.gep(args[0], [args[1]]), ir.IntType(64))

    return types.int64(pointer, types.int64), emit


@njit
def _cell(shape, width, key, at, side):
    """The key's place in the dense table, or -1 if it lies outside the box."""
    cell = side
    for field in range(width):
        offset, size = key[at + field] - shape[BOX + 2 * field], shape[BOX + 2 * field + 1]
        if np.uint64(offset) >= np.uint64(size):
            return -1
        cell = cell * size + offset
    return cell


@njit
def _home(width, slots, key, at, side):
    mixed = np.uint64(side)
    for field in range(width):
        mixed = (mixed ^ np.uint64(key[at + field])) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(32)
    return np.int64(mixed * np.uint64(0xD6E8FEB86659FD93) >> np.uint64(20)) & (slots - 1)


@njit
def _slot(table, width, slots, key, at, side):
    """Where the key's entry is in the hash table, or would go. Linear probing."""
    slot = _home(width, slots, key, at, side)
    while True:
        first = slot * (width + 1)
        if table[first + width] == UNKNOWN:
            return first + width
        same = table[first + width] & 1 == side
        for field in range(width):
            same &= table[first + field] == key[at + field]
        if same:
            return first + width
        slot = (slot + 1) & (slots - 1)


@njit
def _pack(shape, width, key, at, side):
    """The key in 61 bits, or -1 if it does not fit."""
    bits, packed, spill = shape[FIELD_BITS], side, shape[FIELD_BITS] == 0
    for field in range(width):
        spill |= key[at + field] >> bits != 0
        packed = packed << bits | key[at + field]
    return -1 if spill else packed


@njit
def _packed_home(slots, packed):
    mixed = np.uint64(packed) * np.uint64(0x9E3779B97F4A7C15)
    return np.int64((mixed ^ mixed >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93) >> np.uint64(20)) & (slots - 1)


@njit
def _packed_slot(table, slots, packed):
    slot = _packed_home(slots, packed)
    while table[slot] != 0 and (table[slot] ^ packed << 3) >> 3 != 0:
        slot = (slot + 1) & (slots - 1)
    return slot


@njit
def _get(shape, tables, width, key, at, side):
    dense, small, small_slots, table, slots = tables
    cell = _cell(shape, width, key, at, side)
    if cell >= 0:
        return np.int64(dense[cell])
    packed = _pack(shape, width, key, at, side)
    if packed >= 0:
        word = small[_packed_slot(small, small_slots, packed)]
        return (word & 7) - 2 if word else UNKNOWN
    return table[_slot(table, width, slots, key, at, side)] >> 1


@njit
def _put(shape, run, tables, width, key, at, side, entry):
    dense, small, small_slots, table, slots = tables
    cell, packed = _cell(shape, width, key, at, side), _pack(shape, width, key, at, side)
    if cell >= 0:
        dense[cell] = entry
    elif packed >= 0:
        slot = _packed_slot(small, small_slots, packed)
        run[PACKED] += small[slot] == 0
        small[slot] = packed << 3 | (entry + 2)
    else:
        last = _slot(table, width, slots, key, at, side)
        run[USED] += table[last] == UNKNOWN
        for field in range(width):
            table[last - width + field] = key[at + field]
        table[last] = 2 * entry + side


@njit
def _prefetch_slot(shape, tables, width, key, at, side):
    _, small, small_slots, table, slots = tables
    packed = _pack(shape, width, key, at, side)
    if packed >= 0:
        _prefetch(_address(small, _packed_home(small_slots, packed)))
    else:
        _prefetch(_address(table, _home(width, slots, key, at, side) * (width + 1)))


@njit
def _losing_moves(shape, dense, moves, row, most, side):
    """How many moves in a row lead to cells that are won for the opponent: the hot loop of most tables.

    It is written out for up to three fields. Fewer are padded with the first, under a mask of 0.
    """
    width, stride = shape[WIDTH], shape[STRIDE]
    b, c = min(1, width - 1), 2 * (width > 2)
    mask_b, mask_c = -b, -(c >> 1)
    low_a, low_b, low_c = shape[BOX], shape[BOX + 2 * b], shape[BOX + 2 * c]
    size_a, size_b, size_c = shape[BOX + 1], shape[BOX + 3] if b else 1, shape[BOX + 5] if c else 1
    for done in range(most):
        x, y, z = moves[row] - low_a, (moves[row + b] - low_b) & mask_b, (moves[row + c] - low_c) & mask_c
        if np.uint64(x) >= np.uint64(size_a) or np.uint64(y) >= np.uint64(size_b) or np.uint64(z) >= np.uint64(size_c):
            return done
        if dense[((side * size_a + x) * size_b + y) * size_c + z] != 3:
            return done
        row += stride
    return most


@njit
def _expand(shape, given, given_words, state, at, player, out, offset, room):
    given[0], given[given_words - 1] = player, shape[ENDLESS] * (3 - 2 * player)
    for field in range(shape[WIDTH]):
        given[1 + field] = state[at + field]
    return _call(shape[ADDRESS], _address(given, 0), _address(out, offset), (room - offset) // shape[STRIDE])


@njit
def _note(run, samples, most, width, given):
    """Count a new position, and keep it for replay if it is due or has a field at a new extreme."""
    run[OPENED] += 1
    for kept in range(2 * width + 1):
        first, field = kept * (width + 1), 1 + kept // 2
        if kept < 2 * width:
            due = samples[first] == 0 or (given[field] - samples[first + field]) * (2 * (kept & 1) - 1) > 0
        else:
            first = (kept + run[SAMPLED] % (most - kept)) * (width + 1)
            due = run[OPENED] >= run[NEXT_SAMPLE]
            if due:
                run[SAMPLED] += 1
                run[NEXT_SAMPLE] = run[OPENED] + 1 + run[OPENED] // 16
        if due:
            for word in range(width + 1):
                samples[first + word] = given[word]


@kernel
def rehash(old, new, width):
    slots, source, target = len(new) // (width + 1), _words(old), _words(new)
    for first in range(0, len(old), width + 1):
        if source[first + width] != UNKNOWN:
            last = _slot(target, width, slots, source, first, source[first + width] & 1)
            for word in range(width + 1):
                target[last - width + word] = source[first + word]


@kernel
def repack(old, new):
    target = _words(new)
    for word in old:
        if word != 0:
            target[_packed_slot(target, len(new), word >> 3 & (1 << 61) - 1)] = word


@kernel
def depth_first(shape_, run_, given_, samples_, dense_, small_, table_, stack_, moves_, roots_, results):
    """Solve each root: a row of the player, the fields and the key. The same order of moves as the plain engine."""
    shape, run, given, samples = _words(shape_), _words(run_), _words(given_), _words(samples_)
    dense, stack, moves, roots = _words(dense_), _words(stack_), _words(moves_), _words(roots_)
    width, key_at, gain_at, stride = shape[WIDTH], shape[KEY_AT], shape[GAIN_AT], shape[STRIDE]
    mode, top, partisan = shape[MODE], shape[TOP], shape[PARTISAN]
    slots, size = len(table_) // (width + 1), FRAME + 2 * width
    tables = dense, _words(small_), len(small_), _words(table_), slots
    simple = mode == WINNER and gain_at == 0 and width <= 3
    while run[WORK] < run[MOST_WORK] and run[OPENED] <= run[MOST_OPENED]:
        if 4 * run[USED] > 3 * slots:
            return TABLE_FULL
        if 4 * run[PACKED] > 3 * len(small_):
            return PACKED_FULL
        if (run[DEPTH] + 1) * size > len(stack_):
            return STACK_FULL
        if run[DEPTH] == 0:
            if run[ROOT] == len(results):
                return DONE
            root = run[ROOT] * (1 + 2 * width)
            entry = _get(shape, tables, width, roots, root + 1 + width, partisan & (roots[root] - 1))
            if entry != UNKNOWN:
                results[run[ROOT]] = entry >> 1
                run[ROOT] += 1
                continue
            stack[PLAYER], stack[AT], stack[OFFSET], run[DEPTH] = roots[root], -1, 0, 1
            for word in range(2 * width):
                stack[FRAME + word] = roots[root + 1 + word]
        frame = (run[DEPTH] - 1) * size
        player, at, offset = stack[frame + PLAYER], stack[frame + AT], stack[frame + OFFSET]
        count, best, key = stack[frame + COUNT], stack[frame + BEST], frame + FRAME + width
        if at < 0 or count < 0:
            count = _expand(shape, given, len(given_), stack, frame + FRAME, player, moves, offset, len(moves_))
            if count < ENDED:
                return MOVES_FULL if count == FULL else FAULTY
            run[WORK] += count + 20
            if at < 0:
                _note(run, samples, len(samples_) // (width + 1), width, given)
                at, best = 0, -2 * LARGEST
            if count == ENDED:
                best = moves[offset]
                if abs(best) > LARGEST or (mode == GRUNDY and best != -1):
                    return TOO_LARGE
                count, best = 0, best * (top + 1) if mode == DISTANCE else best
            elif run[USED] + run[PACKED] > 50_000:  # The moves' slots are far apart, so they are all sent for at once.
                for row in range(offset + at * stride, offset + min(count, at + 12) * stride, stride):
                    _prefetch_slot(shape, tables, width, moves, row + key_at, partisan & (2 - player))
        if simple and at < count and best < top:
            lost = _losing_moves(
                shape, dense, moves, offset + at * stride + key_at, count - at, partisan & (2 - player)
            )
            at, best = at + lost, max(best, -1) if lost else best
        entry = 1
        while at < count and best < top:
            row = offset + at * stride
            again = gain_at != 0 and moves[row + gain_at + 1] != 0
            mover = player if again else 3 - player
            entry = _get(shape, tables, width, moves, row + key_at, partisan & (mover - 1))
            if gain_at != 0:
                if abs(moves[row + gain_at]) > LARGEST * shape[SCORING]:
                    return TOO_LARGE
                if again and mode == GRUNDY:
                    return KEEPS_TURN
            if entry & 1 == 0:
                break
            value = (moves[row + gain_at] if gain_at != 0 else 0) + (entry >> 1 if again else -(entry >> 1))
            best = -1 if mode == GRUNDY else max(best, value)
            at += 1
        if entry == OPEN:
            return CYCLE
        if entry == UNKNOWN:
            end = offset + count * stride
            kept = end <= KEPT_WORDS or run[DEPTH] == 1
            stack[frame + AT], stack[frame + BEST], stack[frame + COUNT] = at, best, count if kept else -1
            _put(shape, run, tables, width, stack, key, partisan & (player - 1), OPEN)
            child = frame + size
            stack[child + PLAYER], stack[child + AT], stack[child + OFFSET] = mover, -1, end if kept else offset
            for field in range(width):
                stack[child + FRAME + field] = moves[row + field]
                stack[child + FRAME + width + field] = moves[row + key_at + field]
            run[DEPTH] += 1
            continue
        if mode == GRUNDY:
            reached = np.zeros(count + 1, np.bool_)
            for row in range(offset, offset + count * stride, stride):
                reached[min(count, _get(shape, tables, width, moves, row + key_at, 0) >> 1)] = True
            best = 0
            while best < count and reached[best]:
                best += 1
        elif mode == DISTANCE and best != 0:
            best += 1 if best < 0 else -1
        if abs(best) > LARGEST:
            return TOO_LARGE
        _put(shape, run, tables, width, stack, key, partisan & (player - 1), 2 * best + 1)
        run[DEPTH] -= 1
    return PAUSED


@kernel
def explore(
    shape_, run_, given_, samples_, dense_, small_, table_, moves_, nodes_, root_, base, start, edge, gain, final
):
    """Number the root and all that it leads to, breadth first. A node is the player and the fields.

    Returns the root's number in root_[0] once it is DONE. The columns are those that `retrograde` describes.
    """
    shape, run, given, samples = _words(shape_), _words(run_), _words(given_), _words(samples_)
    moves, nodes, root = _words(moves_), _words(nodes_), _words(root_)
    width, key_at, gain_at, stride = shape[WIDTH], shape[KEY_AT], shape[GAIN_AT], shape[STRIDE]
    slots, partisan = len(table_) // (width + 1), shape[PARTISAN]
    tables = _words(dense_), _words(small_), len(small_), _words(table_), slots
    entry = _get(shape, tables, width, root, 1 + width, partisan & (root[0] - 1))
    if entry == UNKNOWN:
        if 4 * run[USED] > 3 * slots:
            return TABLE_FULL
        if (base + 1) * (width + 1) > len(nodes_):
            return NODES_FULL
        entry, run[NODES] = 2 * base + 1, base + 1
        _put(shape, run, tables, width, root, 1 + width, partisan & (root[0] - 1), entry)
        for word in range(width + 1):
            nodes[base * (width + 1) + word] = root[word]
    while run[ROOT] < run[NODES]:
        node = run[ROOT]
        if run[WORK] >= run[MOST_WORK] or run[NODES] > run[MOST_OPENED]:
            return PAUSED
        player = nodes[node * (width + 1)]
        count = _expand(shape, given, len(given_), nodes, node * (width + 1) + 1, player, moves, 0, len(moves_))
        if count < ENDED:
            return MOVES_FULL if count == FULL else FAULTY
        if (run[NODES] + count + 1) * (width + 1) > len(nodes_) or node - base + 2 > len(start):
            return NODES_FULL
        if run[EDGES] + count > len(edge):
            return EDGES_FULL
        if 4 * (run[USED] + count) > 3 * slots:
            return TABLE_FULL
        _note(run, samples, len(samples_) // (width + 1), width, given)
        final[node - base] = moves[0] if count == ENDED else 0
        # Sums of these stay far inside 64 bits.
        if abs(final[node - base]) >= 1 << 32:
            return TOO_LARGE
        for row in range(0, count * stride, stride):
            again = gain_at != 0 and moves[row + gain_at + 1] != 0
            mover = player if again else 3 - player
            target = _get(shape, tables, width, moves, row + key_at, partisan & (mover - 1))
            if target == UNKNOWN:
                target = 2 * run[NODES] + 1
                _put(shape, run, tables, width, moves, row + key_at, partisan & (mover - 1), target)
                nodes[run[NODES] * (width + 1)] = mover
                for field in range(width):
                    nodes[run[NODES] * (width + 1) + 1 + field] = moves[row + field]
                run[NODES] += 1
            if gain_at != 0 and abs(moves[row + gain_at]) > shape[SCORING] << 32:
                return TOO_LARGE
            if shape[SCORING]:
                gain[run[EDGES]] = moves[row + gain_at]
            edge[run[EDGES]] = target - 1 + again
            run[EDGES] += 1
        start[node - base + 1] = run[EDGES]
        run[WORK] += count + 20
        run[ROOT] += 1
    root[0] = entry >> 1
    return DONE
