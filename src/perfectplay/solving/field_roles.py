"""What the first moves of a game show of each field: whether it is a heap, a card, a token or a coordinate."""

from collections import Counter
from functools import cached_property
from itertools import islice, pairwise, product
from typing import Any, NamedTuple

from perfectplay.model.board import WALL, GridPanel, Network
from perfectplay.model.game import Game
from perfectplay.model.move import Position
from perfectplay.shapes.looks import are_numbers, is_a_number

POSITIONS, MOVES = 40, 30
"""How many positions are watched, and how many moves from each."""
COORDINATES = (("y", "x"), ("x", "y"), ("r", "c"), ("row", "col"), ("row", "column"), ("i", "j"))
Fields = dict[str, Any]


class Coordinates(NamedTuple):
    row: str
    column: str
    first: int

    def place_in(self, fields: Fields) -> tuple[int, int]:
        return fields[self.row] - self.first, fields[self.column] - self.first


def fields_of(game: Game, position: Position) -> Fields:
    return dict(zip(game.rules.fields, game.fields(position.state), strict=True))


class FirstMoves:
    def __init__(self, game: Game, start: Position) -> None:
        self._game, self._position = game, start
        self.start = fields_of(game, start)
        self._numbers = [name for name, value in self.start.items() if is_a_number(value)]

    @cached_property
    def heaps(self) -> set[str]:
        """The fields whose numbers change, unlike cards, which only come and go."""

        def has_a_new_number(old: Any, new: Any) -> bool:
            return are_numbers(old) and are_numbers(new) and bool(Counter(new) - Counter(old))

        return {name for name in self.start if any(has_a_new_number(*pair) for pair in self._changes(name))}

    @cached_property
    def resized(self) -> set[str]:
        """The fields whose items come and go. Rows of numbers are then no grid."""
        return {
            name
            for name in self.start
            for old, new in self._changes(name)
            if isinstance(old, tuple) and isinstance(new, tuple) and len(old) != len(new)
        }

    def tokens_on(self, network: Network) -> list[str]:
        """Finds the fields that move along a network's edges. A mere counter is left out if another branches."""
        edges = {pair for edge in network.edges for pair in (edge, edge[::-1])}
        changes = {name: self._changes(name) for name in self._numbers}
        tokens = [name for name, pairs in changes.items() if pairs and edges.issuperset(pairs)]
        return [name for name in tokens if len({new - old for old, new in changes[name]}) > 1] or tokens

    def coordinates_on(self, grid: GridPanel) -> Coordinates | None:
        """Finds the first pair of fields with which play stays on the grid and meets no wall."""
        pairs = [pair for pair in COORDINATES if set(pair) <= set(self._numbers)]
        cells = grid.by_place
        for first, (row, column) in product((0, 1), sorted(pairs, key=lambda pair: self._numbers.index(pair[0]))):
            reading = Coordinates(row, column, first)
            start = reading.place_in(self.start)
            later = {reading.place_in(new) for _, new in self._steps} - {start}
            if start in cells and all(cells.get(place, WALL) != WALL for place in later):
                return reading
        return None

    def counts_from_0(self, grid: GridPanel) -> bool:
        """Whether the start holds the place of one of these marks, as it is and not counted from 1."""
        numbers = [self.start[name] for name in self._numbers]
        pairs = {*pairwise(numbers), *filter(are_numbers, self.start.values())}
        return not pairs.isdisjoint(grid.marks) and not all((y + 1, x + 1) in pairs for y, x in grid.marks)

    @cached_property
    def _steps(self) -> list[tuple[Fields, Fields]]:
        """The fields before and after each move."""
        positions, steps = [self._position], []
        for position in positions:
            turn = self._game.turn(position)
            for after in map(position.after, () if isinstance(turn, int) else islice(turn, MOVES)):
                steps.append((fields_of(self._game, position), fields_of(self._game, after)))
                if len(positions) < POSITIONS and after not in positions:
                    positions.append(after)
        return steps

    def _changes(self, name: str) -> list[tuple[Any, Any]]:
        return [(old[name], new[name]) for old, new in self._steps if old[name] != new[name]]
