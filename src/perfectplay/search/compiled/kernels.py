"""The compiled solvers. They know a game only by the addresses of its entries, so one compilation serves all games.

The exception is `box`, the dense table's (low, size) for each field. Its length is part of its type, so that each
number of fields has a kernel of its own with the loops over fields unrolled, which saves a quarter of the time.

Each works for a slice of time and returns, with all its state in arrays. Python then grows whatever is full,
checks the limits and Ctrl-C, and calls again.
"""

# Numba's interface is untyped.
# mypy: disable-error-code="no-untyped-def,no-untyped-call,untyped-decorator"

import numpy as np

from perfectplay.search.compiled.lookup import get, place_of, prefetch_slot, put
from perfectplay.search.compiled.native import (
    AT,
    BEST,
    COUNT,
    CYCLE,
    DEPTH,
    DISTANCE,
    DONE,
    EDGES,
    EDGES_FULL,
    FAULTY,
    FRAME,
    GAIN_AT,
    GRUNDY,
    KEEPS_TURN,
    KEY_AT,
    MODE,
    MOST_OPENED,
    MOST_WORK,
    MOVES_FULL,
    NODES,
    NODES_FULL,
    OFFSET,
    OPEN,
    OPENED,
    PACKED,
    PACKED_FULL,
    PARTISAN,
    PAUSED,
    PLACE,
    PLAYER,
    ROOT,
    SCORING,
    STACK_FULL,
    STRIDE,
    TABLE_FULL,
    TOO_LARGE,
    TOP,
    UNKNOWN,
    USED,
    WORK,
    kernel,
    pointer,
)
from perfectplay.search.compiled.translate import ENDED, FULL, WON
from perfectplay.search.compiled.turns import expand, note

LARGEST = 1 << 59
KEPT_WORDS = 1 << 23
"""Past this, the moves of positions on the stack are made again when they are needed, instead of being kept."""


@kernel
def depth_first(box, shape_, run_, given_, samples_, dense_, small_, table_, stack_, moves_, roots_, results):
    """Solve each root: a row of the player, the fields and the key. The same order of moves as the plain engine."""
    shape, run, given, samples = pointer(shape_), pointer(run_), pointer(given_), pointer(samples_)
    dense, stack, moves, roots = pointer(dense_), pointer(stack_), pointer(moves_), pointer(roots_)
    width, key_at, gain_at, stride = len(box), shape[KEY_AT], shape[GAIN_AT], shape[STRIDE]
    mode, top, partisan = shape[MODE], shape[TOP], shape[PARTISAN]
    slots, size = len(table_) // (width + 1), FRAME + 2 * width
    tables = dense, pointer(small_), len(small_), pointer(table_), slots
    kept_samples, spare = len(samples_) // (width + 1), stride - 1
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
            side = partisan & (roots[root] - 1)
            stack[PLACE] = place_of(shape, box, roots, root + 1 + width, side)
            entry = get(tables, stack[PLACE], width, roots, root + 1 + width, side)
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
        new = at < 0
        if new or count < 0:
            room = (len(moves_) - offset) // stride
            count, extra = expand(shape, width, given, stack, frame + FRAME, player, moves, offset, room)
            if count < WON:
                return MOVES_FULL if count == FULL else FAULTY
            run[WORK] += 20 + (count + (extra >> 2) if count != ENDED else 0)
            if new:
                note(run, samples, kept_samples, width, given)
            at, best = 0, -1 if extra else -2 * LARGEST
            if count == WON:
                count, best = 0, 1
            elif count == ENDED:
                best = extra
                if abs(best) > LARGEST or (mode == GRUNDY and best != -1):
                    return TOO_LARGE
                count, best = 0, best * (top + 1) if mode == DISTANCE else best
            for move in range(count):
                row = offset + move * stride
                side = partisan & (player - 1 if gain_at != 0 and moves[row + gain_at + 1] != 0 else 2 - player)
                moves[row + spare] = place = place_of(shape, box, moves, row + key_at, side)
                if move < 12:  # The moves' slots are far apart, so they are all sent for at once.
                    prefetch_slot(tables, place, width, moves, row + key_at, side)
        entry = 1
        while at < count and best < top:
            row = offset + at * stride
            again = gain_at != 0 and moves[row + gain_at + 1] != 0
            mover = player if again else 3 - player
            entry = get(tables, moves[row + spare], width, moves, row + key_at, partisan & (mover - 1))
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
            if new:
                put(run, tables, stack[frame + PLACE], width, stack, key, partisan & (player - 1), OPEN)
            child = frame + size
            stack[child + PLAYER], stack[child + AT], stack[child + OFFSET] = mover, -1, end if kept else offset
            stack[child + PLACE] = moves[row + spare]
            for field in range(width):
                stack[child + FRAME + field] = moves[row + field]
                stack[child + FRAME + width + field] = moves[row + key_at + field]
            run[DEPTH] += 1
            continue
        if mode == GRUNDY:
            reached = np.zeros(count + 1, np.bool_)
            for row in range(offset, offset + count * stride, stride):
                reached[min(count, get(tables, moves[row + spare], width, moves, row + key_at, 0) >> 1)] = True
            best = 0
            while best < count and reached[best]:
                best += 1
        elif mode == DISTANCE and best != 0:
            best += 1 if best < 0 else -1
        if abs(best) > LARGEST:
            return TOO_LARGE
        put(run, tables, stack[frame + PLACE], width, stack, key, partisan & (player - 1), 2 * best + 1)
        run[DEPTH] -= 1
    return PAUSED


@kernel
def explore(
    box, shape_, run_, given_, samples_, dense_, small_, table_, moves_, nodes_, root_, base, start, edge, gain, final
):
    """Number the root and all that it leads to, breadth first. A node is the player and the fields.

    Returns the root's number in root_[0] once it is DONE. The columns are those that `retrograde` describes.
    """
    shape, run, given, samples = pointer(shape_), pointer(run_), pointer(given_), pointer(samples_)
    moves, nodes, root = pointer(moves_), pointer(nodes_), pointer(root_)
    width, key_at, gain_at, stride = len(box), shape[KEY_AT], shape[GAIN_AT], shape[STRIDE]
    slots, partisan = len(table_) // (width + 1), shape[PARTISAN]
    tables = pointer(dense_), pointer(small_), len(small_), pointer(table_), slots
    kept_samples, room, side = len(samples_) // (width + 1), len(moves_) // stride, partisan & (root[0] - 1)
    place = place_of(shape, box, root, 1 + width, side)
    entry = get(tables, place, width, root, 1 + width, side)
    if entry == UNKNOWN:
        if 4 * run[USED] > 3 * slots:
            return TABLE_FULL
        if (base + 1) * (width + 1) > len(nodes_):
            return NODES_FULL
        entry, run[NODES] = 2 * base + 1, base + 1
        put(run, tables, place, width, root, 1 + width, side, entry)
        for word in range(width + 1):
            nodes[base * (width + 1) + word] = root[word]
    while run[ROOT] < run[NODES]:
        node = run[ROOT]
        if run[WORK] >= run[MOST_WORK] or run[NODES] > run[MOST_OPENED]:
            return PAUSED
        player = nodes[node * (width + 1)]
        count, extra = expand(shape, width, given, nodes, node * (width + 1) + 1, player, moves, 0, room)
        if count < ENDED:
            return MOVES_FULL if count == FULL else FAULTY
        if (run[NODES] + count + 1) * (width + 1) > len(nodes_) or node - base + 2 > len(start):
            return NODES_FULL
        if run[EDGES] + count > len(edge):
            return EDGES_FULL
        if 4 * (run[USED] + count) > 3 * slots:
            return TABLE_FULL
        note(run, samples, kept_samples, width, given)
        final[node - base] = extra if count == ENDED else 0
        # Sums of these stay far inside 64 bits.
        if abs(final[node - base]) >= 1 << 32:
            return TOO_LARGE
        for move in range(count):
            row = move * stride
            again = gain_at != 0 and moves[row + gain_at + 1] != 0
            mover = player if again else 3 - player
            side = partisan & (mover - 1)
            place = place_of(shape, box, moves, row + key_at, side)
            target = get(tables, place, width, moves, row + key_at, side)
            if target == UNKNOWN:
                target = 2 * run[NODES] + 1
                put(run, tables, place, width, moves, row + key_at, side, target)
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
