"""Gains on cycles, against every pair of strategies that look at the position alone."""

import math
from itertools import product
from random import Random

import pytest

from perfectplay import Move, RulesError, play, solve
from perfectplay.loading.rules import read_rules

NODES = 4


def payoffs(choice, start):
    """The lowest and the highest that P1's margin comes to again and again."""
    margins, seen, position = [0], {}, (start, 1)
    while position not in seen and choice[position]:
        seen[position] = len(margins) - 1
        target, gain, again = choice[position]
        margins.append(margins[-1] + (gain if position[1] == 1 else -gain))
        position = target, position[1] if again else 3 - position[1]
    cycle = margins[seen[position] :] if position in seen else margins[-1:]
    return (min(cycle), max(cycle)) if cycle[0] == cycle[-1] else (math.copysign(math.inf, cycle[-1] - cycle[0]),) * 2


def naive(graph, start):
    strategies = [
        [dict(zip(own, picks, strict=True)) for picks in product(*(graph[position] or [None] for position in own))]
        for own in ([position for position in graph if position[1] == player] for player in (1, 2))
    ]
    table = [[payoffs(first | second, start) for second in strategies[1]] for first in strategies[0]]
    return [max(min(cell[side] for cell in row) for row in table) for side in (0, 1)]


@pytest.mark.parametrize("seed", range(150))
def test_random_graphs(seed):
    rng = Random(seed)
    gains = rng.choice(
        [{1: (0, 0, 1, 3), 2: (0, 0, -1)}, {1: (0, -2), 2: (0, 1)}, dict.fromkeys((1, 2), (0, 0, 1, -2))]
    )
    graph = {
        (node, player): [(rng.randrange(NODES), rng.choice(gains[player]), rng.random() < 0.2) for _ in range(2)]
        for node, player in product(range(NODES), (1, 2))
    }
    for position in graph:  # Ways out, to an ending.
        graph[position] += [(NODES, rng.randint(-5, 5), False)] * (rng.random() < 0.4)
    graph |= {(NODES, 1): [], (NODES, 2): []}

    def moves(node: int, *, player):
        return [Move(target, gain, again=again) for target, gain, again in graph[node, player]]

    rules = read_rules({"FORMAT": 2, "SCORING": True, "moves": moves}, "graph")
    low, high = naive(graph, 0)
    if low != high or math.isinf(low):
        cause = "swing" if low != high else "P1 can go round" if low > 0 else "P2 can go round"
        with pytest.raises(RulesError, match=cause):
            solve(rules, 0)
        return
    solution = solve(rules, 0, options={"line": True, "moves": True})
    assert solution.answer == low
    assert sum(move.gain if move.player == "P1" else -move.gain for move in solution.line) == low
    assert play(rules, 0).reply().answer == low
