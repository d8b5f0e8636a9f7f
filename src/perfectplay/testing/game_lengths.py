"""Whether all the games from one input are equally long, however the players choose."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any

from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.game import Game
from perfectplay.model.move import Move, Position
from perfectplay.model.rules import SHORTCUTS, Case, Rules
from perfectplay.testing.brute_force import BruteForce

MOST_POSITIONS = 500
LEAST_WITH_A_CHOICE, MOST_WALKED = 30, 300
"""How many inputs with a choice of moves must show that all games are equally long, and how many are tried."""


def equally_long_inputs(brute_force: BruteForce, cases: Sequence[Case], seconds: float) -> int:
    """Counts the inputs from which every game is equally long. It is 0 if they are few, or if any other is met."""
    walks: list[tuple[set[int], int]] = []

    def walk() -> None:
        for case in cases[:MOST_WALKED]:
            if found := lengths_of_games(brute_force.rules, case):
                walks.append(found)
                if len(found[0]) > 1:
                    return

    if "answer" not in brute_force.rules.hooks:
        with suppress(PerfectPlayError):
            brute_force.until(time.monotonic() + seconds, walk)
    with_a_choice = sum(first_moves > 1 and min(lengths) > 1 for lengths, first_moves in walks)
    return len(walks) if with_a_choice >= LEAST_WITH_A_CHOICE and all(len(lengths) == 1 for lengths, _ in walks) else 0


def asking_the_length(rules: Rules) -> Rules:
    """Returns a scoring game that follows one line of play, and whose score is that line's number of moves."""
    plain, keywords = rules.without(*SHORTCUTS), tuple(rules.playing_parameters)

    @lru_cache(1)
    def game_with(values: tuple[Any, ...]) -> Game:
        return Game(plain, dict.fromkeys(rules.arguments) | dict(zip(keywords, values, strict=True)))

    def moves(*fields: Any, player: int, **parameters: Any) -> list[Move]:
        game = game_with(tuple(parameters[name] for name in keywords))
        turn = game.turn(Position(fields if fields[1:] else fields[0], player))
        first = [] if isinstance(turn, int) else islice(turn, 1)
        return [Move(move.state, gain=1 if player == 1 else -1, again=move.again) for move in first]

    hook = replace(rules.hooks["moves"], function=moves, keywords=(*keywords, "player"))
    hooks = {**plain.without("outcome", "formula").hooks, "moves": hook}
    return replace(rules, hooks=hooks, scoring=True, ask="score", stuck="loss", endless="draw", names_winner=False)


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
