"""The three-heap game in easyAI, by its depth-first solver with a transposition table: easy_ai.py A B C."""

import sys
from pathlib import Path

from easyAI import TranspositionTable, TwoPlayerGame, solve_with_depth_first_search

sys.path.insert(0, str(Path(__file__).parents[2] / "problems"))
from three_heaps import moves


class ThreeHeaps(TwoPlayerGame):
    def __init__(self, heaps):
        self.players, self.current_player, self.history = [None, None], 1, [heaps]

    def possible_moves(self):
        return list(moves(*self.history[-1]))

    def make_move(self, heaps):
        self.history.append(heaps)

    def unmake_move(self, heaps):
        self.history.pop()

    def is_over(self):
        return not any(self.history[-1])

    def scoring(self):
        return -100 if self.is_over() else 0

    def ttentry(self):
        return self.history[-1]


game = ThreeHeaps(tuple(map(int, sys.argv[1:])))
print("P1" if solve_with_depth_first_search(game, 100, maxdepth=500, tt=TranspositionTable()) == 1 else "P2")
