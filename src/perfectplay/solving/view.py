"""The position of a match as it is seen: its board, the pieces that each move touches, and why play has ended."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from perfectplay.model.board import Board
from perfectplay.model.errors import InputError, RulesError
from perfectplay.model.move import Move, Position
from perfectplay.model.results import Advice
from perfectplay.model.rules import Case
from perfectplay.notation.boards import Boards
from perfectplay.solving.advisor import Advisor, Standing, listing_limit

SEARCHED_MOVES = 20_000
"""A filter looks among so many. Any other can be typed in full."""


class Listed(NamedTuple):
    text: str
    advice: Advice
    pieces: list[str]


class View:
    """`typed_moves` gives each move with what to type for it."""

    def __init__(
        self,
        advisor: Advisor,
        standing: Standing,
        boards: Boards,
        typed_moves: Callable[[], Iterator[tuple[str, Move]]],
    ) -> None:
        self._advisor, self._game, self._standing, self._position = advisor, advisor.game, standing, standing.position
        self.boards, self._typed_moves = boards, typed_moves

    @cached_property
    def board(self) -> Board:
        return self.boards.of(self._position)

    def pieces(self, move: Move | Advice) -> list[str]:
        return self.boards.pieces(self.board, self._position, self._position.after(Move(move.state, again=move.again)))

    def moves(self, most: int, words: Sequence[str] = (), piece: str | None = None) -> list[Listed]:
        """The first whose names hold these words, in order, and that touch the piece."""
        advisor, value = self._advisor, self._advisor.value(self._position)
        typed = islice(self._typed_moves(), listing_limit(self._standing, SEARCHED_MOVES))
        named = (one for one in typed if not words or _holds(advisor.name(self._position, one[1]), words))
        wanted = islice((one for one in named if piece is None or piece in self.pieces(one[1])), most)
        return [Listed(text, advisor.advice(self._standing, move, value), self.pieces(move)) for text, move in wanted]

    def why_ended(self, end: str) -> str:
        game, position = self._game, self._position
        if said := game.expert("ending", game.fields(position.state), position.player):
            return str(said)
        if end != "over":
            return "The same position has come up three times."
        if game.outcome(position) is not None:
            return "The rules end the game in this position."
        return "Neither player has a move." if game.rules.stuck == "pass" else f"P{position.player} has no move."

    def doubt(self, start: Case) -> str | None:
        """Where the file's formula disagrees with its rules: at the start, or here if this position is an input too."""
        game, rules = self._game, self._game.rules
        if "formula" not in rules.hooks or rules.expert or not rules.asks_value:
            return None
        places = [("at the start", start, game.start(start))]
        if "start" not in rules.hooks and (self._position.player == 1 or not rules.partisan):
            inputs = dict(zip((one.name for one in rules.inputs), game.fields(self._position.state), strict=True))
            places.append(("for this position, with P1 to move,", start | inputs, Position(self._position.state)))
        for where, case, position in places:
            with suppress(InputError, RulesError, TypeError):  # The position is no input.
                right = self._advisor.answer(Standing(position)) if game.valid(case) else None
                if right is not None and (claimed := game.formula(case)) != right:
                    said, true = (f"{one} wins" if one in ("P1", "P2") else one for one in (claimed, right))
                    return f"The formula in {rules.name} is wrong: {where} it says {said}, and the rules say {true}."
        return None


def _holds(name: str, words: Sequence[str]) -> bool:
    """A number must be whole: 3 is not in 13."""
    rest = name.casefold()
    for word in words:
        found = re.search(
            rf"(?<![0-9]){re.escape(word.casefold())}(?![0-9])" if word.isdigit() else re.escape(word.casefold()), rest
        )
        if not found:
            return False
        rest = rest[found.end() :]
    return True
