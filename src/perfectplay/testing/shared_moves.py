"""The impartial game within a partisan one: that of the moves which both players have."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from perfectplay.compiler.syntax.source import function_from
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.game import Game
from perfectplay.model.hook import Hook
from perfectplay.model.move import Move
from perfectplay.model.rules import SHORTCUTS, Case, Rules

TRIED_INPUTS, MOST_MOVES = 200, 500
LEAST_SHARING = 0.5
"""The share of the inputs that must have a shared move."""
_MOVES = """
def moves({arguments}):
    theirs = set(own__({passed}, player=2))
    return [state for state in own__({passed}, player=1) if state in theirs]
"""
"""The source of the hook. A closure could not be compiled."""


def with_shared_moves(rules: Rules, cases: Sequence[Case]) -> Rules | None:
    """Returns the rules with only the moves that both players have, unless those are few or the game is not plain."""
    own = rules.hooks["moves"]
    if "player" not in own.keywords or rules.global_state:
        return None
    keywords = [name for name in own.keywords if name != "player"]
    fields = [f"field_{at}__" for at in range(len(rules.fields))]
    arguments = [*fields, "*", *keywords] if keywords else fields
    passed = [*fields, *(f"{name}={name}" for name in keywords)]
    source = _MOVES.format(arguments=", ".join(arguments), passed=", ".join(passed))
    moves = Hook.of("moves", function_from(source, "moves", "the shared moves", {"own__": own.function}))
    shared = replace(rules, hooks={**rules.without(*SHORTCUTS, "formula").hooks, "moves": moves})
    if shared.no_grundy or not shared.asks_winner:
        return None
    sharing, tried = 0, cases[:TRIED_INPUTS]
    with suppress(PerfectPlayError):
        for case in tried:
            game = Game(rules, case)
            fields_now = game.fields(game.start(case).state)
            first, second = (set(islice(game.call("moves", fields_now, player) or (), MOST_MOVES)) for player in (1, 2))
            if any(isinstance(move, Move) for move in first):  # Two of those never compare equal.
                return None
            sharing += bool(first & second)
    return shared if sharing > LEAST_SHARING * len(tried) else None
