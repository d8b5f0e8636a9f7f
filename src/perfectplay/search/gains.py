"""Scoring games with a gain on a cycle. A score is the limit of the points so far, and may be infinite.

Here all values are P1's points minus P2's. Components are solved last in play first. One whose gains all favour the
same player is solved as in Dijkstra's algorithm; any other by the nested iteration of Brihaye, Geeraerts, Haddad and
Monmege (2015), which takes time in proportion to the gains. Tested against all pairs of strategies on random graphs.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from heapq import heapify, heappop, heappush
from typing import NamedTuple

Value = float
"""A whole number, or an infinity."""


class ComponentNode(NamedTuple):
    maximises: bool
    exit: Value
    """The worth of the node's best way out of the component, or the worst for its player if there is none."""
    inner: list[tuple[int, int]]
    """The gain and the target of each move inside the component."""


def component_values(nodes: Sequence[ComponentNode], swings_count_low: bool, endless: Value = 0) -> list[Value]:
    """Solves one component. Points that swing for ever count at their lowest, or at their highest.

    If `endless` is infinite, that is the score of all play that never ends.
    """
    gains = [gain for node in nodes for gain, _ in node.inner]
    if endless:
        return _until_the_end(nodes) if endless > 0 else _mirrored(_until_the_end, nodes)
    if min(gains, default=0) >= 0:
        return _rising(nodes)
    if max(gains) <= 0:
        return _mirrored(_rising, nodes)
    return _swinging(nodes) if swings_count_low else _mirrored(_swinging, nodes)


def _mirrored(solve: Callable[[Sequence[ComponentNode]], list[Value]], nodes: Sequence[ComponentNode]) -> list[Value]:
    mirror = [ComponentNode(not node.maximises, -node.exit, [(-gain, to) for gain, to in node.inner]) for node in nodes]
    return [-value for value in solve(mirror)]


def _until_the_end(nodes: Sequence[ComponentNode]) -> list[Value]:
    """Solves a component that the minimiser has to leave."""
    if all(gain >= 0 for node in nodes for gain, _ in node.inner):
        return _rising(nodes, may_idle=False)
    return _lowered(nodes, [math.inf] * len(nodes))


def _rising(nodes: Sequence[ComponentNode], may_idle: bool = True) -> list[Value]:
    """Solves a component with no negative gain, lowest value first. What cannot be held down is infinite."""
    values: list[Value] = [math.inf] * len(nodes)
    parents: list[list[tuple[int, int]]] = [[] for _ in nodes]
    for number, node in enumerate(nodes):
        for gain, target in node.inner:
            parents[target].append((gain, number))
    # An offer is one option of a node, with its worth. The minimiser takes the first, the maximiser the last.
    waiting = [len(node.inner) + 1 if node.maximises else 1 for node in nodes]
    offers = [(node.exit, number) for number, node in enumerate(nodes) if node.exit < math.inf]
    offers.append((0, -1))  # From this level on, endless play without a gain is good enough for the minimiser.
    heapify(offers)
    idle = _able_to_idle(nodes, parents, set(range(len(nodes)) if may_idle else ()), lambda number: True)

    def settle(number: int, level: Value) -> None:
        values[number], waiting[number] = level, 0
        idle.discard(number)
        for gain, parent in parents[number]:
            heappush(offers, (level + gain, parent))

    def has_no_better_way_out(level: Value, number: int) -> bool:
        node = nodes[number]
        return node.exit <= level and all(
            gain + values[to] <= level or (not gain and to in idle) for gain, to in node.inner
        )

    while offers:
        level, number = heappop(offers)
        if number >= 0 and waiting[number]:
            waiting[number] -= 1
            if not waiting[number]:
                settle(number, level)
        if idle and level >= 0 and not (offers and offers[0][0] == level):
            for number in _able_to_idle(nodes, parents, set(idle), partial(has_no_better_way_out, level), trapped=True):
                settle(number, level)
    return values


def _able_to_idle(
    nodes: Sequence[ComponentNode],
    parents: Sequence[list[tuple[int, int]]],
    among: set[int],
    maximiser_may: Callable[[int], bool],
    trapped: bool = False,
) -> set[int]:
    """The nodes from which play can stay `among` them for ever, by moves that gain nothing.

    If the maximiser is to be `trapped`, none of that player's moves may lead to a node that is dropped.
    """
    stays = {number: sum(not gain and to in among for gain, to in nodes[number].inner) for number in among}
    dropped = [
        number for number in among if not stays[number] or (nodes[number].maximises and not maximiser_may(number))
    ]
    among.difference_update(dropped)
    for gone in dropped:
        for gain, parent in parents[gone]:
            if not gain and parent in among:
                stays[parent] -= 1
                if not stays[parent] or (trapped and nodes[parent].maximises):
                    among.remove(parent)
                    dropped.append(parent)
    return among


def _swinging(nodes: Sequence[ComponentNode]) -> list[Value]:
    """Solves a component with gains of both signs. In each round, the minimiser may stop once."""
    outer: list[Value] = [-math.inf] * len(nodes)
    bound = _bound(nodes)
    while True:
        inner = _lowered(nodes, [max(0, value) for value in outer])
        inner = [math.inf if value > bound else value for value in inner]
        if inner == outer:
            return outer
        outer = inner


def _lowered(nodes: Sequence[ComponentNode], stops: Sequence[Value]) -> list[Value]:
    """Lowers the values from infinity until they hold. The minimiser may end play at a node for its stop value."""
    values: list[Value] = [math.inf] * len(nodes)
    bound, is_changing = _bound(nodes), True
    while is_changing:
        is_changing = False
        for number, node in enumerate(nodes):
            options = [node.exit, *(gain + min(values[to], stops[to]) for gain, to in node.inner)]
            value = max(options) if node.maximises else min(options)
            value = -math.inf if value < -bound else value
            is_changing = is_changing or value != values[number]
            values[number] = value
    return values


def _bound(nodes: Sequence[ComponentNode]) -> Value:
    """Returns a magnitude that no finite value passes."""
    exits = [abs(node.exit) for node in nodes if abs(node.exit) < math.inf]
    return max(exits, default=0) + len(nodes) * max(abs(gain) for node in nodes for gain, _ in node.inner)
