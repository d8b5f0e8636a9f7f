"""The positions of one game as boards: from `show`, or else from the shapes of its fields and parameters."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

from perfectplay.model.annotations import Drawing
from perfectplay.model.board import Board, Caption, Cells, Network, Panel, Row, piece, touched
from perfectplay.model.errors import InputError
from perfectplay.model.game import Game
from perfectplay.model.move import Position
from perfectplay.model.rules import Argument, Case
from perfectplay.model.wording import brief
from perfectplay.notation.write import draw_state
from perfectplay.shapes import shape_of
from perfectplay.shapes.looks import are_numbers, is_a_number, panel_of_text, panels_by_looks
from perfectplay.shapes.unknown import cells

MOST_VALUES = 600
"""A larger state is shown as text."""
WATCHED_MOVES = 30
"""The first moves, and the replies to one, show what each field is."""
COORDINATES = (("y", "x"), ("r", "c"), ("row", "col"), ("row", "column"), ("i", "j"))
TOKEN = "token"


class Boards:
    def __init__(self, game: Game, case: Case) -> None:
        self.game, self._rules, self._case = game, game.rules, case

    @cached_property
    def first(self) -> Board:
        """Later boards keep its vertices where they are."""
        return self.of(self.game.start(self._case))

    def of(self, position: Position) -> Board:
        game, fields = self.game, self.game.fields(position.state)
        if "show" in self._rules.hooks:
            drawing = game.call("show", fields, position.player)
        else:
            drawing = game.expert("draw", fields)
        if cells(position.state if drawing is None else drawing) > MOST_VALUES:
            return (Caption("", draw_state(game, position)),)
        if drawing is None:
            return tuple(self._by_shapes(dict(zip(self._rules.fields, fields, strict=True))))
        if isinstance(drawing, Drawing):
            with suppress(TypeError, ValueError):
                return (shape_of(type(drawing)).panel("", drawing, drawing.marks) or Caption("", ""),)
        return (panel_of_text(draw_state(game, position)),)  # That raises for what is no drawing.

    def pieces(self, board: Board, before: Position, after: Position) -> list[str]:
        """Those of the first position's board that a move touches."""
        if pieces := touched(board, self.of(after)):
            return pieces
        # A token that steps under another's mark leaves no trace in the picture.
        steps = list(zip(self.game.fields(before.state), self.game.fields(after.state), strict=True))
        return [
            piece(number, new)
            for number, panel in enumerate(board)
            for old, new in steps
            if isinstance(panel, Network)
            and is_a_number(old)
            and old in panel.marks
            and new != old
            and new in panel.vertices
        ]

    def _by_shapes(self, values: dict[str, Any]) -> Iterator[Panel]:
        """Numbers that stand on a grid or a graph are drawn there, and the others as heaps."""
        numbers = {name: value for name, value in values.items() if is_a_number(value)}
        shaped = {name: self._shaped(name, value) for name, value in (self.game.parameters | values).items()}
        for name, panel in shaped.items():
            if panel:
                yield self._with_tokens(panel, numbers)
            elif name in values and not is_a_number(values[name]):
                yield from panels_by_looks(name, values[name], name in self._heaps, name not in self._resized)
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
        start = dict(zip(self._rules.fields, self._steps[0][0], strict=True))
        return next((one for one in self._rules.inputs if self._case[one.name] == start[name]), None)

    def _with_tokens(self, panel: Panel, numbers: dict[str, int]) -> Panel:
        """It takes them out of `numbers`."""
        if isinstance(panel, Cells):
            for down, across in COORDINATES:
                if {down, across} <= numbers.keys():
                    return panel._replace(marks={(numbers.pop(down), numbers.pop(across)): TOKEN}, first=0)
        if not isinstance(panel, Network):
            return panel
        marks: dict[int, str] = {}
        for name in [name for name in numbers if name in self._tokens]:
            vertex = numbers.pop(name)
            marks[vertex] = f"{marks[vertex]}, {name}" if vertex in marks else name
        return panel._replace(marks=marks)

    @cached_property
    def _steps(self) -> list[tuple[tuple[Any, ...], tuple[Any, ...]]]:
        """The fields before and after some moves. The first pair is the start, twice."""
        game = self.game
        position = game.start(self._case)
        steps = [(game.fields(position.state), game.fields(position.state))]
        for _ in range(2):
            turn = game.turn(position)
            moves = [] if isinstance(turn, int) else list(islice(turn, WATCHED_MOVES))
            steps += [(game.fields(position.state), game.fields(move.state)) for move in moves]
            position = position.after(moves[0]) if moves else position
        return steps

    def _changes(self, at: int) -> list[tuple[Any, Any]]:
        return [(old[at], new[at]) for old, new in self._steps if old[at] != new[at]]

    @cached_property
    def _heaps(self) -> set[str]:
        """The fields whose numbers change. Cards only come and go."""
        return {
            name
            for at, name in enumerate(self._rules.fields)
            if any(
                are_numbers(old) and are_numbers(new) and Counter(new) - Counter(old) for old, new in self._changes(at)
            )
        }

    @cached_property
    def _resized(self) -> set[str]:
        """The fields whose items come and go. Rows of numbers are then no grid."""
        return {
            name
            for at, name in enumerate(self._rules.fields)
            for old, new in self._changes(at)
            if isinstance(old, tuple) and isinstance(new, tuple) and len(old) != len(new)
        }

    @cached_property
    def _tokens(self) -> set[str]:
        """The fields that go along edges."""
        start = dict(zip(self._rules.fields, self._steps[0][0], strict=True))
        panels = (self._shaped(name, value) for name, value in (self.game.parameters | start).items())
        edges = {
            pair for one in panels if isinstance(one, Network) for edge in one.edges for pair in (edge, edge[::-1])
        }
        changes = {name: self._changes(at) for at, name in enumerate(self._rules.fields) if is_a_number(start[name])}
        return {name for name, pairs in changes.items() if pairs and edges.issuperset(pairs)}
