"""Connect Four by OpenSpiel's alpha-beta solver: spiel.py COLUMNS ROWS."""

import sys

import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search

game = pyspiel.load_game("connect_four", {"columns": int(sys.argv[1]), "rows": int(sys.argv[2])})
value, _ = alpha_beta_search(game, maximum_depth=game.max_game_length())
print({1: "P1", 0: "draw", -1: "P2"}[round(value)])
