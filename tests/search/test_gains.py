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
    if low != high:
        with pytest.raises(RulesError, match="swing"):
            solve(rules, 0)
        return
    if math.isinf(low):
        assert solve(rules, 0).answer == ("P1" if low > 0 else "P2")
        return
    solution = solve(rules, 0, options={"line": True, "moves": True})
    assert solution.answer == low
    assert sum(move.gain if move.player == "P1" else -move.gain for move in solution.line) == low
    assert play(rules, 0).reply().answer == low


def by_ever_longer_games(graph, endless):
    """P1's margin where play that has not ended after many moves counts as endless."""
    values = dict.fromkeys(graph, endless)
    history = []
    for _ in range(400):
        values = {
            (node, player): (max if player == 1 else min)(
                [gain * (3 - 2 * player) + values[to, player if again else 3 - player] for to, gain, again in moves]
                or [0]
            )
            for (node, player), moves in graph.items()
        }
        history.append(values[0, 1])
    return history[-1] if history[-1] == history[200] else -endless


@pytest.mark.parametrize("seed", range(120))
def test_a_player_who_wins_endless_play(seed):
    rng, winner = Random(seed), ("P1", "P2")[seed % 2]
    gains = rng.choice([(0,), (0, 1, 3), (0, -2), (0, 0, 1, -2)])
    graph = {
        (node, player): [(rng.randrange(NODES + 1), rng.choice(gains), rng.random() < 0.2) for _ in range(2)]
        for node, player in product(range(NODES), (1, 2))
    } | {(NODES, 1): [], (NODES, 2): []}

    def moves(node: int, *, player):
        return [Move(target, gain, again=again) for target, gain, again in graph[node, player]]

    rules = read_rules({"FORMAT": 2, "SCORING": True, "ENDLESS": winner, "moves": moves}, "graph")
    margin = by_ever_longer_games(graph, math.inf if winner == "P1" else -math.inf)
    solution = solve(rules, 0, options={"line": True})
    assert solution.answer == (margin if math.isfinite(margin) else "P1" if margin > 0 else "P2")
    if math.isfinite(margin):
        assert solution.line_end == "over"
        assert sum(move.gain if move.player == "P1" else -move.gain for move in solution.line) == margin
