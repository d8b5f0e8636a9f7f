"""Retrograde analysis: exact values on a graph with cycles, in O(moves + exits log exits).

Values here are shifted so that endless play is worth 0. A player who can force more than that does so from the
exits inwards, the most valuable first, as in Dijkstra's algorithm; whatever nobody can force stays 0.

Nodes are numbered from `base`; lower numbers were solved earlier. The moves of node `base + i` are
`edge[start[i]:start[i + 1]]`, each 2 * target + (1 if it keeps the turn). Tested against a naive solver.

Below, `node`, `child` and `parent` count from `base`, and a `target` counts from 0. The loops are too hot for helpers.
"""

from array import array
from heapq import heappop, heappush
from typing import Any

from perfectplay.search.depth_first import GainOnCycle

Column = Any


def zeros(count: int) -> Column:
    return array("i", [0]) * count


def components(base: int, start: Column, edge: Column, label: Column, order: Column) -> None:
    """Tarjan's algorithm: label the strongly connected components, and list their nodes, last in play first."""
    count = len(label)
    number = zeros(count)  # The order of discovery, from 1; 0 until then.
    low = zeros(count)  # The lowest number that the node is known to reach, among nodes with no label yet.
    edges_done = zeros(count)
    path = zeros(count)  # The stack of the depth-first search, up to `depth`.
    unlabelled = zeros(count)  # Tarjan's stack: nodes whose component is not complete.
    unlabelled_count = 0
    discovered_count = 0
    labelled_count = 0
    for root in range(count):
        if number[root] != 0:
            continue
        depth = 0
        path[0] = root
        while depth >= 0:
            node = path[depth]
            if number[node] == 0:
                discovered_count += 1
                number[node] = discovered_count
                low[node] = discovered_count
                unlabelled[unlabelled_count] = node
                unlabelled_count += 1
            move = start[node] + edges_done[node]
            if move < start[node + 1]:
                child = (edge[move] >> 1) - base
                if child >= 0 and number[child] == 0:  # Visit it, then look at this edge again.
                    depth += 1
                    path[depth] = child
                    continue
                if child >= 0 and label[child] == 0:
                    low[node] = min(low[node], low[child])
                edges_done[node] += 1
                continue
            depth -= 1
            if low[node] == number[node]:  # It is the first of a component, which is all from it up the stack.
                while label[node] == 0:
                    unlabelled_count -= 1
                    member = unlabelled[unlabelled_count]
                    label[member] = number[node]
                    order[labelled_count] = member
                    labelled_count += 1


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
) -> None:
    """Fill in `value`, and `rank`: the moves until it is realised. With no gains, `gain` is empty
    and all nodes form one component.

    An exit is a way out of a component: an ending, or a move to a node that is solved already.

    Raises GainOnCycle, and solves nothing, if a move inside a component has a gain.
    """
    count = len(final)
    scoring = len(gain) > 0

    # Reverse the edges inside components, by counting sort. The moves into a node will be
    # `back_edge[back_start[node]:back_start[node + 1]]`, each 2 * parent + (1 if it keeps the turn).
    # Counts go in two places further on, and filling `back_edge` moves each start to its own place.
    back_start = zeros(count + 2)
    undecided = zeros(count)  # How many of a node's options have no value yet.
    for node in range(count):
        for move in range(start[node], start[node + 1]):
            child = (edge[move] >> 1) - base
            if child >= 0 and (not scoring or label[child] == label[node]):
                if scoring and gain[move] != 0:
                    raise GainOnCycle
                back_start[child + 2] += 1
                undecided[node] += 1
    for node in range(count):
        back_start[node + 2] += back_start[node + 1]
    back_edge = zeros(back_start[count + 1])
    for node in range(count):
        for move in range(start[node], start[node + 1]):
            child = (edge[move] >> 1) - base
            if child >= 0 and (not scoring or label[child] == label[node]):
                back_edge[back_start[child + 1]] = 2 * node + (edge[move] & 1)
                back_start[child + 1] += 1

    # `queue[head:tail]` holds the nodes that are settled, but whose parents have not been told.
    queue = zeros(count)
    head = 0
    tail = 0
    # A heap of (-abs(worth), steps, node, worth): the most at stake first, and of those the nearest.
    exits: list[tuple[int, int, int, int]] = []
    for turn in range(count):
        node = order[turn]

        # Find the node's best exit. All its exits together count as one option.
        move_count = start[node + 1] - start[node]
        has_exit = move_count == 0
        best = final[node]
        steps = 0
        if undecided[node] < move_count:  # Some moves leave the component.
            for move in range(start[node], start[node + 1]):
                target = edge[move] >> 1
                if target < base or (scoring and label[target - base] != label[node]):
                    worth = value[target] if edge[move] & 1 else -value[target]
                    if scoring:
                        worth += gain[move]
                    distance = rank[target] + 1
                    better_distance = distance < steps if worth > 0 else distance > steps  # Only a winner hurries.
                    if not has_exit or worth > best or (worth == best and better_distance):
                        has_exit = True
                        best = worth
                        steps = distance
        if has_exit:
            undecided[node] += 1
            if best != 0:  # An exit worth 0 is never decided, so its node can never be forced below 0.
                heappush(exits, (-abs(best), steps, node, best))
        if turn + 1 < count and label[order[turn + 1]] == label[node]:
            continue

        # The component is complete. A gain settles a node at once; a loss, when it is the last option left.
        while head < tail or len(exits) > 0:
            # The heap and the queue are in the same order: take from whichever is ahead.
            if head == tail:
                exit_is_next = True
            elif len(exits) == 0:
                exit_is_next = False
            else:
                target = base + queue[head]
                exit_is_next = (exits[0][0], exits[0][1]) < (-abs(value[target]), rank[target] + 1)

            if exit_is_next:
                _, steps, node, worth = heappop(exits)
                undecided[node] -= 1
                if value[base + node] == 0 and (worth > 0 or undecided[node] == 0):
                    value[base + node] = worth
                    rank[base + node] = steps
                    queue[tail] = node
                    tail += 1
            else:
                child = queue[head]
                head += 1
                target = base + child
                for move in range(back_start[child], back_start[child + 1]):
                    parent = back_edge[move] >> 1
                    worth = value[target] if back_edge[move] & 1 else -value[target]
                    undecided[parent] -= 1
                    if value[base + parent] == 0 and (worth > 0 or undecided[parent] == 0):
                        value[base + parent] = worth
                        rank[base + parent] = rank[target] + 1
                        queue[tail] = parent
                        tail += 1
