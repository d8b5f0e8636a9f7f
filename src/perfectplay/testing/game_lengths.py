"""Whether all the games from one input are equally long, however the players choose."""

from perfectplay.model.game import Game
from perfectplay.model.move import Position
from perfectplay.model.rules import Case, Rules

MOST_POSITIONS = 500


def lengths_of_games(rules: Rules, case: Case) -> tuple[set[int], int] | None:
    """Returns the lengths of the games from a case, and its number of first moves. None means too many positions."""
    game = Game(rules, case)
    start = game.start(case)
    layer: set[Position] = {start}
    lengths: set[int] = set()
    moves = positions = first_moves = 0
    while layer and len(lengths) < 2:
        following: set[Position] = set()
        for position in layer:
            if isinstance(turn := game.turn(position), int):
                lengths.add(moves)
                continue
            for move in turn:
                following.add(position.after(move))
                if positions + len(following) > MOST_POSITIONS:
                    return None
        first_moves = first_moves or len(following)
        layer, moves, positions = following, moves + 1, positions + len(following)
    return lengths, first_moves
