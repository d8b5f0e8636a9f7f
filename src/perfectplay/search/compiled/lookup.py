"""The compiled tables of positions: dense, packed and general."""

# Numba's interface is untyped.
# mypy: disable-error-code="no-untyped-def,no-untyped-call,untyped-decorator"

import numpy as np

from perfectplay.search.compiled.native import (
    FIELD_BITS,
    PACKED,
    UNKNOWN,
    USED,
    address,
    inlined,
    kernel,
    pointer,
    prefetch,
)

GENERAL = -1


@inlined
def place_of(shape, box, key, at, side):
    """Which table takes the key: its 61 bits if the packed one, -2 - its cell if the dense one, else GENERAL."""
    bits, cell, packed, outside, spill = shape[FIELD_BITS], side, side, False, shape[FIELD_BITS] == 0
    for field in range(len(box)):
        offset, size = key[at + field] - box[field][0], box[field][1]
        outside |= (offset < 0) | (offset >= size)
        spill |= key[at + field] >> bits != 0
        cell, packed = cell * size + offset, packed << bits | key[at + field]
    return (GENERAL if spill else packed) if outside else -2 - cell


@inlined
def _home(width, slots, key, at, side):
    mixed = np.uint64(side)
    for field in range(width):
        mixed = (mixed ^ np.uint64(key[at + field])) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(32)
    return np.int64(mixed * np.uint64(0xD6E8FEB86659FD93) >> np.uint64(20)) & (slots - 1)


@inlined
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


@inlined
def _packed_home(slots, packed):
    mixed = np.uint64(packed) * np.uint64(0x9E3779B97F4A7C15)
    return np.int64((mixed ^ mixed >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93) >> np.uint64(20)) & (slots - 1)


@inlined
def _packed_slot(table, slots, packed):
    slot = _packed_home(slots, packed)
    while table[slot] != 0 and (table[slot] ^ packed << 3) >> 3 != 0:
        slot = (slot + 1) & (slots - 1)
    return slot


@inlined
def get(tables, place, width, key, at, side):
    dense, small, small_slots, table, slots = tables
    if place < GENERAL:
        return np.int64(dense[-2 - place])
    if place > GENERAL:
        word = small[_packed_slot(small, small_slots, place)]
        return (word & 7) - 2 if word else UNKNOWN
    return table[_slot(table, width, slots, key, at, side)] >> 1


@inlined
def put(run, tables, place, width, key, at, side, entry):
    dense, small, small_slots, table, slots = tables
    if place < GENERAL:
        dense[-2 - place] = entry
    elif place > GENERAL:
        slot = _packed_slot(small, small_slots, place)
        run[PACKED] += small[slot] == 0
        small[slot] = place << 3 | (entry + 2)
    else:
        last = _slot(table, width, slots, key, at, side)
        run[USED] += table[last] == UNKNOWN
        for field in range(width):
            table[last - width + field] = key[at + field]
        table[last] = 2 * entry + side


@inlined
def prefetch_slot(tables, place, width, key, at, side):
    _, small, small_slots, table, slots = tables
    if place > GENERAL:
        home = _packed_home(small_slots, place)
        prefetch(address(small, home))
        prefetch(address(small, home + 7))  # Probes often run on into the next cache line.
    elif place == GENERAL:
        prefetch(address(table, _home(width, slots, key, at, side) * (width + 1)))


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
