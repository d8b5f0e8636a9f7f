"""The position of a match as it is seen: its board, the pieces that each move touches, and why play has ended."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from perfectplay.model.board import Board
from perfectplay.model.errors import InputError, RulesError
from perfectplay.model.move import Move, Position, backed_up
from perfectplay.model.results import Advice
from perfectplay.model.rules import Case
from perfectplay.solving.advisor import Advisor, ScoredPosition, listing_limit
from perfectplay.solving.boards import Boards
from perfectplay.solving.touched_pieces import shared_out

SEARCHED_MOVES = 20_000
"""How many moves a filter looks among. Any other can be typed in full."""
COMPARED_MOVES = 500
MARKED_MOVES = 5000
"""How many moves the best of each piece is looked for among."""


class Listed(NamedTuple):
    text: str
    advice: Advice
    pieces: list[str]


class Listing(NamedTuple):
    moves: list[Listed]
    is_cut: bool


class PositionView:
    """A position of a match, for drawing. `typed_moves` gives each move with what to type for it."""

    def __init__(
        self,
        advisor: Advisor,
        scored: ScoredPosition,
        boards: Boards,
        typed_moves: Callable[[], Iterator[tuple[str, Move]]],
    ) -> None:
        self._advisor, self._game, self._scored, self._position = advisor, advisor.game, scored, scored.position
        self.boards, self._typed_moves = boards, typed_moves

    @cached_property
    def board(self) -> Board:
        return self.boards.of(self._position)

    def pieces(self, move: Move | Advice) -> list[str]:
        after = self._after(move)
        if after in self._all_pieces:
            return self._all_pieces[after]
        return self.boards.pieces(self._position, self.board, after, self.boards.of(after))

    def moves(self, most: int, terms: Sequence[str] = (), piece: str | None = None) -> Listing:
        """Lists the first moves whose names hold these search terms, in order, and that touch the piece."""
        searched, listed = listing_limit(self._scored, SEARCHED_MOVES), list[Listed]()
        for count, (text, move) in enumerate(self._typed_moves()):
            found = self._matching([(text, move)], terms, piece)
            if count == searched or len(listed) + len(found) > most:
                names = {one.advice.name for one in listed}
                notable = [
                    one for one in self._matching(self._notable_moves(), terms, piece) if one.advice.name not in names
                ]
                return Listing([*listed, *notable], is_cut=True)
            listed += found
        return Listing(listed, is_cut=False)

    def best_moves(self) -> list[Listed]:
        """Lists the best among more moves than a page shows, so that each piece that has one can be marked."""
        moves = islice(self._typed_moves(), listing_limit(self._scored, MARKED_MOVES))
        value = self._advisor.value(self._position)
        best = (
            pair for pair in moves if backed_up(pair[1], self._advisor.value(self._position.after(pair[1]))) == value
        )
        return self._matching(islice(best, COMPARED_MOVES), (), None)

    def _notable_moves(self) -> Iterator[tuple[str, Move]]:
        """Yields, each with its name, the moves that a built-in game offers where they are too many to list."""
        moves = self._game.expert("notable_moves", self._game.fields(self._position.state), self._position.player)
        return ((self._advisor.name(self._position, move), move) for move in islice(moves or (), COMPARED_MOVES))

    def _matching(self, moves: Iterable[tuple[str, Move]], terms: Sequence[str], piece: str | None) -> list[Listed]:
        advisor, listed = self._advisor, []
        for text, move in moves:
            if terms and not _holds(advisor.name(self._position, move), terms):
                continue
            pieces = self.pieces(move)
            if piece is None or piece in pieces:
                listed.append(Listed(text, advisor.advice(self._scored, move, advisor.value(self._position)), pieces))
        return listed

    def _after(self, move: Move | Advice) -> Position:
        return self._position.after(Move(move.state, again=move.again))

    @cached_property
    def _all_pieces(self) -> dict[Position, list[str]]:
        """The pieces of each move, by the position that it leads to. It is empty if there are too many moves."""
        moves = [move for _, move in islice(self._typed_moves(), COMPARED_MOVES)]
        afters = list(dict.fromkeys(map(self._after, moves))) if len(moves) < COMPARED_MOVES else []
        boards = list(map(self.boards.of, afters))
        pieces = [self.boards.pieces(self._position, self.board, *pair) for pair in zip(afters, boards, strict=True)]
        return dict(zip(afters, shared_out(self.board, boards, pieces), strict=True))

    def why_ended(self, end: str) -> str:
        game, position = self._game, self._position
        if end == "endless":
            return "The same position has come up three times."
        if said := game.expert("ending", game.fields(position.state), position.player):
            return str(said)
        if game.outcome(position) is not None:
            return "The rules end the game in this position."
        return "Neither player has a move." if game.rules.stuck == "pass" else f"P{position.player} has no move."

    def doubt(self, start: Case) -> str | None:
        """Says where the file's formula disagrees with its rules: at the start, or here if this is an input too."""
        game, rules = self._game, self._game.rules
        if "formula" not in rules.hooks or rules.expert or not rules.asks_value:
            return None
        places = [("at the start", start, game.start(start))]
        if "start" not in rules.hooks and (self._position.player == 1 or not rules.partisan):
            inputs = dict(zip((one.name for one in rules.inputs), game.fields(self._position.state), strict=True))
            places.append(("for this position, with P1 to move,", start | inputs, Position(self._position.state)))
        for where, case, position in places:
            with suppress(InputError, RulesError, TypeError):  # The position is no input.
                right = self._advisor.answer(ScoredPosition(position)) if game.valid(case) else None
                if right is not None and (claimed := game.formula(case)) != right:
                    said, true = (f"{one} wins" if one in ("P1", "P2") else one for one in (claimed, right))
                    return f"The formula in {rules.name} is wrong: {where} it says {said}, and the rules say {true}."
        return None


def _holds(name: str, terms: Sequence[str]) -> bool:
    """Whether a name holds the terms in order.

    A number or a single letter must be whole: 3 is not in 13 or -3. A number after a word must be the first
    after it, so that "take 1" is not in "take 3 from heap 1".
    """
    rest, follows_a_word = name.casefold(), False
    for term in map(str.casefold, terms):
        before = r"(?<![0-9])(?<!(?<!\w)-)" if term[0].isdigit() else r"(?<![^\W\d])" if term[0].isalpha() else ""
        after = "(?![0-9])" if term[-1].isdigit() else r"(?![^\W\d])" if len(term) == 1 and term.isalpha() else ""
        found = re.search(before + re.escape(term) + after, rest)
        if not found or (follows_a_word and term.isdigit() and re.search("[0-9]", rest[: found.start()])):
            return False
        rest, follows_a_word = rest[found.end() :], term.isalpha()
    return True
