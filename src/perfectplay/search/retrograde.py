"""Retrograde analysis: exact values on a graph with cycles, in O(moves + exits log exits).

Values here are shifted so that endless play is worth 0. A player who can force more than that does so from the
exits inwards, the most valuable first, as in Dijkstra's algorithm; whatever nobody can force stays 0.

Nodes are numbered from `base`; lower numbers were solved earlier. The moves of node `base + i` are
`edge[start[i]:start[i + 1]]`, each 2 * target + (1 if it keeps the turn). These functions use only flat
arrays of integers, so that the compiled engine runs this very code. Tested against a naive solver.
"""

from array import array
from heapq import heappop, heappush
from typing import Any

Column = Any


def zeros(count: int) -> Column:
    return array("i", bytes(4 * count))


def components(base: int, start: Column, edge: Column, label: Column, order: Column) -> None:
    """Tarjan's algorithm: label the strongly connected components, and list their nodes, last in play first."""
    count = len(label)
    number, low, cursor, path, held = zeros(count), zeros(count), zeros(count), zeros(count), zeros(count)
    seen = done = holding = 0
    for root in range(count):
        depth = 0 if number[root] == 0 else -1
        path[0] = root
        while depth >= 0:
            i = path[depth]
            if number[i] == 0:
                seen += 1
                number[i] = low[i] = seen
                held[holding] = i
                holding += 1
            if start[i] + cursor[i] < start[i + 1]:
                j = (edge[start[i] + cursor[i]] >> 1) - base
                if j >= 0 and number[j] == 0:
                    depth += 1
                    path[depth] = j
                    continue
                if j >= 0 and label[j] == 0:
                    low[i] = min(low[i], low[j])
                cursor[i] += 1
                continue
            depth -= 1
            while low[i] == number[i] and label[i] == 0:
                holding -= 1
                label[held[holding]] = number[i]
                order[done] = held[holding]
                done += 1


def retrograde(
    base: int,
    start: Column,
    edge: Column,
    gain: Column,
    final: Column,
    label: Column,
    order: Column,
    value: Column,
    rank: Column,
) -> int:
    """Fill in `value`, and `rank`: the moves until it is realised. With no gains, `gain` is empty
    and all nodes form one component.

    Returns the index of an edge that gains inside a component, and then solves nothing; else -1.
    """
    count, scoring = len(final), len(gain) > 0
    first, waiting = zeros(count + 2), zeros(count)
    for i in range(count):
        for e in range(start[i], start[i + 1]):
            j = (edge[e] >> 1) - base
            if j >= 0 and (not scoring or label[j] == label[i]):
                if scoring and gain[e] != 0:
                    return e
                first[j + 2] += 1
                waiting[i] += 1
    for i in range(count):
        first[i + 2] += first[i + 1]
    back = zeros(first[count + 1])
    for i in range(count):
        for e in range(start[i], start[i + 1]):
            j = (edge[e] >> 1) - base
            if j >= 0 and (not scoring or label[j] == label[i]):
                back[first[j + 1]] = 2 * i + (edge[e] & 1)
                first[j + 1] += 1

    queue = zeros(count)
    exits = [(0, 0, 0, 0)][:0]  # Numba needs to see what the list will hold.
    head = tail = 0
    for at in range(count):
        i = order[at]
        best, steps, has_exit = final[i], 0, start[i] == start[i + 1]
        if waiting[i] < start[i + 1] - start[i]:
            for e in range(start[i], start[i + 1]):
                j = edge[e] >> 1
                if j < base or (scoring and label[j - base] != label[i]):
                    worth = (gain[e] if scoring else 0) + (value[j] if edge[e] & 1 else -value[j])
                    better = rank[j] + 1 < steps if worth > 0 else rank[j] + 1 > steps
                    if not has_exit or worth > best or (worth == best and better):
                        best, steps, has_exit = worth, rank[j] + 1, True
        if has_exit:
            waiting[i] += 1
            if best != 0:
                heappush(exits, (-abs(best), steps, i + 0, best))
        if at + 1 < count and label[order[at + 1]] == label[i]:
            continue
        # The component is complete. A gain settles a node at once; a loss, when it is the last move left.
        while head < tail or len(exits) > 0:
            j = base + queue[head if head < tail else 0]
            if head == tail or (len(exits) > 0 and (exits[0][0], exits[0][1]) < (-abs(value[j]), rank[j] + 1)):
                _, steps, i, worth = heappop(exits)
                waiting[i] -= 1
                if value[base + i] == 0 and (worth > 0 or waiting[i] == 0):
                    value[base + i], rank[base + i], queue[tail] = worth, steps, i
                    tail += 1
                continue
            head += 1
            for e in range(first[j - base], first[j - base + 1]):
                i, worth = back[e] >> 1, value[j] if back[e] & 1 else -value[j]
                waiting[i] -= 1
                if value[base + i] == 0 and (worth > 0 or waiting[i] == 0):
                    value[base + i], rank[base + i], queue[tail] = worth, rank[j] + 1, i
                    tail += 1
    return -1
