"""Connect Four by OpenSpiel's exact solver, value iteration: spiel.py COLUMNS ROWS."""

import sys

import pyspiel
from open_spiel.python.algorithms import value_iteration

game = pyspiel.load_game("connect_four", {"columns": int(sys.argv[1]), "rows": int(sys.argv[2])})
values = value_iteration.value_iteration(game, -1, 0.01)
print({1: "P1", 0: "draw", -1: "P2"}[round(values[str(game.new_initial_state())])])
