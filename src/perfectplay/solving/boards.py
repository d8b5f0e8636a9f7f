"""The positions of one game as boards: from `show`, or else from the shapes of its fields and parameters."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from perfectplay.formats.display import draw_state
from perfectplay.model.annotations import Drawing
from perfectplay.model.board import TOKEN, Board, Caption, GridPanel, Network, Panel, Row, piece
from perfectplay.model.errors import InputError
from perfectplay.model.game import Game
from perfectplay.model.move import Position
from perfectplay.model.rules import Argument, Case
from perfectplay.model.wording import brief
from perfectplay.shapes import shape_of
from perfectplay.shapes.looks import is_a_number, panel_of_text, panels_by_looks
from perfectplay.shapes.unknown import cells
from perfectplay.solving.field_roles import Coordinates, Fields, FirstMoves, fields_of
from perfectplay.solving.touched_pieces import touched, vacated

MOST_VALUES = 600
"""The most values in a state that is drawn. A larger one is shown as text."""


class Boards:
    def __init__(self, game: Game, case: Case) -> None:
        self.game, self._rules, self._case = game, game.rules, case

    @cached_property
    def first(self) -> Board:
        """The board at the start. Later boards keep its vertices where they are."""
        return self.of(self._start)

    def of(self, position: Position) -> Board:
        if shown := self._shown(position, isinstance(self._first_shown, GridPanel)):
            return (shown._replace(first=self._first_row) if isinstance(shown, GridPanel) else shown,)
        if cells(position.state) > MOST_VALUES:
            return (Caption("", draw_state(self.game, position)),)
        return tuple(self._by_shapes(fields_of(self.game, position)))

    def pieces(self, before: Position, board: Board, after: Position, next_board: Board) -> list[str]:
        """Returns the pieces of `board` that a move touches."""
        return touched(board, next_board) or self._stepped_to(before, board, after) or vacated(board, next_board)

    def _stepped_to(self, before: Position, board: Board, after: Position) -> list[str]:
        """Finds the vertices that tokens have moved to, which a board hides if they had a mark already."""
        pairs = zip(self.game.fields(before.state), self.game.fields(after.state), strict=True)
        steps = [(old, new) for old, new in pairs if is_a_number(old) and old != new]
        networks = {number: panel for number, panel in enumerate(board) if isinstance(panel, Network)}
        return [
            piece(number, new)
            for number, network in networks.items()
            for old, new in steps
            if old in network.marks and new in network.marks
        ]

    @cached_property
    def _start(self) -> Position:
        return self.game.start(self._case)

    @cached_property
    def _first_moves(self) -> FirstMoves:
        return FirstMoves(self.game, self._start)

    # From `show`.

    def _shown(self, position: Position, was_a_grid: bool) -> Panel | None:
        game, fields = self.game, self.game.fields(position.state)
        if "show" in self._rules.hooks:
            drawing = game.call("show", fields, position.player)
        elif (drawing := game.expert("draw", fields)) is None:
            return None
        if cells(drawing) > MOST_VALUES:
            return Caption("", draw_state(game, position))
        if isinstance(drawing, Drawing):
            with suppress(TypeError, ValueError):
                return shape_of(type(drawing)).panel("", drawing, drawing.marks)
        return panel_of_text(draw_state(game, position), was_a_grid)  # That raises for what is no drawing.

    @cached_property
    def _first_shown(self) -> Panel | None:
        return self._shown(self._start, was_a_grid=False)

    @cached_property
    def _first_row(self) -> int:
        grid = self._first_shown
        return 0 if isinstance(grid, GridPanel) and self._first_moves.counts_from_0(grid) else 1

    # From the shapes.

    def _by_shapes(self, fields: Fields) -> Iterator[Panel]:
        """Draws each field by its shape. Numbers that stand on a grid or a graph go there, and others are heaps."""
        numbers = {name: value for name, value in fields.items() if is_a_number(value)}
        for name, value in (self.game.parameters | fields).items():
            if panel := self._shaped(name, value):
                yield self._with_tokens(panel, numbers)
            elif name in fields and not is_a_number(value):
                moves = self._first_moves
                yield from panels_by_looks(name, value, name in moves.heaps, name not in moves.resized)
        if numbers:
            yield Row("", tuple(map(brief, numbers.values())), "heaps", tuple(numbers))

    def _shaped(self, name: str, value: Any) -> Panel | None:
        argument = self._argument_like(name)
        if argument is None or not argument.shape.has_structure or cells(value) > MOST_VALUES:
            return None
        try:
            return argument.shape.panel(name, argument.shape.conform(value, name), {})
        except InputError:
            return None

    def _argument_like(self, name: str) -> Argument | None:
        if name in self._rules.arguments:
            return self._rules.arguments[name]
        return next((one for one in self._rules.inputs if self._case[one.name] == self._first_moves.start[name]), None)

    def _with_tokens(self, panel: Panel, numbers: dict[str, int]) -> Panel:
        """Marks on a panel the numbers that stand on it, and takes those out of `numbers`."""
        reading = self._coordinates
        if isinstance(panel, GridPanel) and reading and {reading.row, reading.column} <= numbers.keys():
            place = reading.place_in(numbers)
            del numbers[reading.row], numbers[reading.column]
            return panel._replace(marks={place: TOKEN}, first=reading.first)
        if not isinstance(panel, Network):
            return panel
        marks: dict[int, str] = {}
        for name in [name for name in self._tokens if name in numbers]:
            vertex = numbers.pop(name)
            marks[vertex] = f"{marks[vertex]}, {name}" if vertex in marks else name
        return panel._replace(marks=marks)

    @cached_property
    def _first_panels(self) -> list[Panel | None]:
        return [self._shaped(name, value) for name, value in (self.game.parameters | self._first_moves.start).items()]

    @cached_property
    def _tokens(self) -> list[str]:
        network = next((one for one in self._first_panels if isinstance(one, Network)), None)
        return self._first_moves.tokens_on(network) if network else []

    @cached_property
    def _coordinates(self) -> Coordinates | None:
        grid = next((one for one in self._first_panels if isinstance(one, GridPanel)), None)
        return self._first_moves.coordinates_on(grid) if grid else None
