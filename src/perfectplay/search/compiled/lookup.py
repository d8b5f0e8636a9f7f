"""The compiled tables of positions: dense, packed and general."""

# Numba's interface is untyped.
# mypy: disable-error-code="no-untyped-def,no-untyped-call,untyped-decorator"

import numpy as np
from numba import njit

from perfectplay.search.compiled.native import (
    BOX,
    FIELD_BITS,
    PACKED,
    STRIDE,
    UNKNOWN,
    USED,
    WIDTH,
    address,
    kernel,
    pointer,
    prefetch,
)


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
def get(shape, tables, width, key, at, side):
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
def put(shape, run, tables, width, key, at, side, entry):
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
def prefetch_slot(shape, tables, width, key, at, side):
    _, small, small_slots, table, slots = tables
    packed = _pack(shape, width, key, at, side)
    if packed >= 0:
        prefetch(address(small, _packed_home(small_slots, packed)))
    else:
        prefetch(address(table, _home(width, slots, key, at, side) * (width + 1)))


@njit
def losing_moves(shape, dense, moves, row, most, side):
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


@kernel
def rehash(old, new, width):
    slots, source, target = len(new) // (width + 1), pointer(old), pointer(new)
    for first in range(0, len(old), width + 1):
        if source[first + width] != UNKNOWN:
            last = _slot(target, width, slots, source, first, source[first + width] & 1)
            for word in range(width + 1):
                target[last - width + word] = source[first + word]


@kernel
def repack(old, new):
    target = pointer(new)
    for word in old:
        if word != 0:
            target[_packed_slot(target, len(new), word >> 3 & (1 << 61) - 1)] = word
