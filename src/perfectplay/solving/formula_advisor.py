"""Advice from a built-in game's own claims."""

from collections.abc import Iterator
from itertools import chain

from perfectplay.model.game import Game
from perfectplay.model.move import Move, Position
from perfectplay.search.solver import Solver
from perfectplay.solving.advisor import Advisor


class FormulaAdvisor(Advisor):
    """Advises at any size, without search. A `measurer`, if there is one, picks the quickest win."""

    method = "formula"

    def __init__(self, game: Game, measurer: Solver | None = None) -> None:
        super().__init__(game)
        self._measurer = measurer

    def _ask(self, name: str, position: Position) -> int | None:
        result: int | None = self.game.expert(name, self.game.fields(position.state), position.player)
        return result

    def value(self, position: Position) -> int:
        return self._ask("value", position) or 0

    def distance(self, position: Position) -> int | None:
        return self._measurer.distance(position) if self._measurer else self._ask("distance", position)

    def settled(self, position: Position) -> bool:
        return bool(self._ask("settled", position))

    def best(self, position: Position) -> Move | None:
        if self._measurer:
            return self._measurer.best(position)
        if isinstance(self.turn(position), int):
            return None
        move: Move = self.game.expert("strategy", self.game.fields(position.state), position.player)
        return move

    def turn(self, position: Position) -> int | Iterator[Move]:
        # The rules test each move the slow and obvious way, which a long array cannot afford.
        fields = self.game.fields(position.state)
        choices = self.game.expert("choices", fields, position.player)
        if choices is None or self.game.outcome(position) is not None:
            return self.game.turn(position)
        first = next(choices, None)
        if first is None:
            return self.game.stuck(position)
        return (self.game.expert("read_move", (text, *fields), position.player) for text in chain([first], choices))
