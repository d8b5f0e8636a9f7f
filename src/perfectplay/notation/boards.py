"""The positions of one game as boards: from `show`, or else from the shapes of its fields and parameters."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice, product
from typing import Any

from perfectplay.model.annotations import Drawing
from perfectplay.model.board import TOKEN, WALL, Board, Caption, Cells, Network, Panel, Row, piece, touched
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
WATCHED_POSITIONS, WATCHED_MOVES = 12, 30
"""The first moves from the first positions show what each field is."""
COORDINATES = (("y", "x"), ("x", "y"), ("r", "c"), ("row", "col"), ("row", "column"), ("i", "j"))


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
            return tuple(self._by_shapes(self._named(position)))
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
        return next((one for one in self._rules.inputs if self._case[one.name] == self._start[name]), None)

    def _with_tokens(self, panel: Panel, numbers: dict[str, int]) -> Panel:
        """It takes them out of `numbers`."""
        if isinstance(panel, Cells) and self._coordinates and numbers.keys() >= set(self._coordinates[:2]):
            down, across, first = self._coordinates
            return panel._replace(marks={(numbers.pop(down) - first, numbers.pop(across) - first): TOKEN}, first=first)
        if not isinstance(panel, Network):
            return panel
        marks: dict[int, str] = {}
        for name in [name for name in numbers if name in self._tokens]:
            vertex = numbers.pop(name)
            marks[vertex] = f"{marks[vertex]}, {name}" if vertex in marks else name
        return panel._replace(marks=marks)

    @cached_property
    def _start(self) -> dict[str, Any]:
        return self._named(self.game.start(self._case))

    @cached_property
    def _start_panels(self) -> list[Panel | None]:
        return [self._shaped(name, value) for name, value in (self.game.parameters | self._start).items()]

    @cached_property
    def _steps(self) -> list[tuple[dict[str, Any], dict[str, Any]]]:
        """The fields before and after some moves."""
        positions, steps = [self.game.start(self._case)], []
        for position in islice(positions, WATCHED_POSITIONS):
            turn = self.game.turn(position)
            afters = [] if isinstance(turn, int) else list(map(position.after, islice(turn, WATCHED_MOVES)))
            steps += [(self._named(position), self._named(after)) for after in afters]
            positions += [after for after in afters if after not in positions]
        return steps

    def _named(self, position: Position) -> dict[str, Any]:
        return dict(zip(self._rules.fields, self.game.fields(position.state), strict=True))

    def _changes(self, name: str) -> list[tuple[Any, Any]]:
        return [(old[name], new[name]) for old, new in self._steps if old[name] != new[name]]

    @cached_property
    def _heaps(self) -> set[str]:
        """The fields whose numbers change. Cards only come and go."""
        return {
            name
            for name in self._start
            for old, new in self._changes(name)
            if are_numbers(old) and are_numbers(new) and Counter(new) - Counter(old)
        }

    @cached_property
    def _resized(self) -> set[str]:
        """The fields whose items come and go. Rows of numbers are then no grid."""
        return {
            name
            for name in self._start
            for old, new in self._changes(name)
            if isinstance(old, tuple) and isinstance(new, tuple) and len(old) != len(new)
        }

    @cached_property
    def _tokens(self) -> set[str]:
        """The fields that go along edges."""
        networks = (one for one in self._start_panels if isinstance(one, Network))
        edges = {pair for one in networks for edge in one.edges for pair in (edge, edge[::-1])}
        changes = {name: self._changes(name) for name, value in self._start.items() if is_a_number(value)}
        return {name for name, pairs in changes.items() if pairs and edges.issuperset(pairs)}

    @cached_property
    def _coordinates(self) -> tuple[str, str, int] | None:
        """The fields that are a row and a column, and what they count from: the first reading that meets no wall."""
        grid = next((one for one in self._start_panels if isinstance(one, Cells)), None)
        numbers = [name for name, value in self._start.items() if is_a_number(value)]
        pairs = sorted(
            (pair for pair in COORDINATES if set(pair) <= set(numbers)), key=lambda pair: numbers.index(pair[0])
        )
        places = {(y, x): cell for y, row in enumerate(grid.rows if grid else ()) for x, cell in enumerate(row)}
        for first, (down, across) in product((0, 1), pairs):
            start, *later = [
                (one[down] - first, one[across] - first) for one in (self._start, *(new for _, new in self._steps))
            ]
            if start in places and all(place == start or places.get(place, WALL) != WALL for place in later):
                return down, across, first
        return None
