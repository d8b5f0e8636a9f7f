"""Looking back over a match for mistakes, and ahead over the positions to come."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from perfectplay.formats.display import write_change
from perfectplay.model.errors import InputError, UnknownMove
from perfectplay.model.move import Answer, State
from perfectplay.model.results import Advice
from perfectplay.model.wording import brief
from perfectplay.solving.match import Match

BEST = "*"
"""The text that stands for whichever move is best."""
WEIGHED_MOVES = 200
"""How many moves the best move is looked for among."""
WIDTHS = (4, 3, 2)
"""How many moves of a position are followed, at each depth."""


class Played(NamedTuple):
    text: str
    advice: Advice
    answer_before: Answer
    best: Advice


@dataclass
class PositionNode:
    depth: int
    text: str
    answer: Answer
    best: bool
    """Whether the position is on the best line."""
    hidden: bool = False
    """Whether some of the position's moves are left out."""
    change: str = "now"
    """The move that leads to the position, or what that has changed."""


class MoveEdge(NamedTuple):
    source: int
    target: int
    name: str
    best: bool


def replay(match: Match, moves: Sequence[str]) -> tuple[list[Played], str | None]:
    """Plays typed moves. Returns those before the first illegal one, and why that one is illegal."""
    history: list[Played] = []
    for number, text in enumerate(moves, 1):
        try:
            before, best = match.answer, match.hint()
            history.append(Played(text, _play(match, text), before, best))
        except InputError as error:
            # The terminal advises typing a number, which the page would take for a filter.
            why = f"{brief(text)} is not the full name of a legal move" if isinstance(error, UnknownMove) else error
            return history, str(why) if number == len(moves) else f"move {number}: {why}"
    return history, None


def best_text(match: Match, listed: Mapping[str, Advice]) -> str:
    hint = match.hint()
    for text, move in listed.items():
        if (move.state, move.gain, move.again) == (hint.state, hint.gain, hint.again):
            return text
    return BEST


class PositionsAhead:
    """A few moves from each position, the best first. It is a tree, so that each node shows its own move."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self.nodes = [PositionNode(0, str(match), match.answer, best=True)]
        self.edges: list[MoveEdge] = []
        self._paths: list[list[str]] = [[]]
        for depth, width in enumerate(WIDTHS):
            for source in [number for number, node in enumerate(self.nodes) if node.depth == depth]:
                for text in self._paths[source]:
                    _play(match, text)
                self._follow(source, width)
                for _ in self._paths[source]:
                    match.undo()

    def _change(self, name: str, before: State) -> str:
        """Describes a move by its own name, or else by what it has changed."""
        match = self._match
        return name if name != f"to {match}" else write_change(match.view.boards.game, before, match.state)

    def _follow(self, source: int, width: int) -> None:
        match, node = self._match, self.nodes[source]
        listed = match.moves(WEIGHED_MOVES)
        texts = list(dict.fromkeys([best_text(match, listed), *listed])) if listed else []
        for rank, text in enumerate(texts[:width]):
            before = match.state
            name, best = _play(match, text).name, node.best and rank == 0
            change = self._change(name, before)
            self.edges.append(MoveEdge(source, len(self.nodes), name, best))
            self.nodes.append(PositionNode(node.depth + 1, str(match), match.answer, best, change=change))
            self._paths.append([*self._paths[source], text])
            match.undo()
        node.hidden = len(listed) > width


def _play(match: Match, text: str) -> Advice:
    if text == BEST:
        return match.reply()
    try:
        return match.move(text)
    except InputError as error:
        if not text.isdigit():
            raise
        with suppress(InputError):  # Older addresses give a move's place even where moves are named by numbers.
            return match.move(f"#{text}")
        raise error
