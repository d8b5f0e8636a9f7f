"""What to type for each move of a position, and the move that a typed text stands for."""

import re
from collections import Counter
from collections.abc import Sequence

from perfectplay.model.errors import InputError
from perfectplay.model.move import Move
from perfectplay.model.wording import brief, plural

_LOOKS_LIKE_A_NUMBER = re.compile(r"\s*[+-]?[0-9]+\s*")
_RESERVED = re.compile(r"\*|#[0-9]+|\?|q|hint|moves|help|undo|quit|exit|", re.IGNORECASE)
"""The texts that mean something else to `play` or to the page."""


def texts_for(moves: Sequence[Move]) -> list[str]:
    """Returns each move's place in the list, or the moves' names if one of those could be taken for a place."""
    names = [None if move.name is None else str(move.name).strip() for move in moves]
    if not any(name and _LOOKS_LIKE_A_NUMBER.fullmatch(name) for name in names):
        return [str(place) for place in range(1, len(moves) + 1)]
    times = Counter(names)
    return [
        name if name and times[name] == 1 and not _RESERVED.fullmatch(name) else f"#{place}"
        for place, name in enumerate(names, 1)
    ]


def move_named(text: str, named: Sequence[tuple[str, Move]]) -> Move | None:
    """Finds the one move of this name. An exact name wins, and otherwise letter case is ignored."""
    for spelling in (str.strip, str.lower):
        found = [move for name, move in named if spelling(name) == spelling(text)]
        if len({(move.state, move.gain, move.again) for move in found}) > 1:
            raise InputError(f"{plural(len(found), 'move')} are called {brief(text)}: type what stands before one")
        if found:
            return found[0]
    return None
