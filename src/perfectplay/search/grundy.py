"""Grundy values by the Sprague-Grundy theorem: the mex over a part's moves, and the xor over a sum's parts."""

from collections.abc import Callable, Hashable, Iterator
from itertools import chain
from typing import Any

from perfectplay.model.errors import InputError, PerfectPlayError, RulesError
from perfectplay.model.faults import place
from perfectplay.model.game import Game
from perfectplay.model.move import LOSS, Move, Position, State
from perfectplay.model.wording import brief
from perfectplay.search.hooks import Hooks

OPEN: Any = object()

Frame = tuple[Any, ...]
"""A part that waits for one of a child's parts: state, key, untried moves, the values reached, and that child.

A plain tuple, as one is made for every position.
"""


def unsound(game: Game, why: str) -> PerfectPlayError:
    """The error for a game that turns out to have no Grundy values."""
    if hook := game.rules.hooks.get("parts"):
        rule = "parts is sound only for finite impartial games in normal play"
        return RulesError(f"{place(hook.file, hook.line)}: {rule}, and here {why}. Remove parts.")
    return InputError(f"{game.rules.name} has no Grundy values: {why}")


class Grundy:
    """A table of the Grundy value of each part. In a game without `parts`, a state is its own only part."""

    def __init__(self, hooks: Hooks) -> None:
        self.hooks = hooks
        self.game = hooks.game
        self.table: dict[Hashable, int] = {}
        self._has_parts = "parts" in self.game.rules.hooks

    @property
    def positions(self) -> int:
        return len(self.table)

    def worth(self, position: Position) -> tuple[int, None]:
        """Returns the Grundy value of a position, and None in place of a rank."""
        state = position.state
        if self._has_parts and self._ended(state):
            return 0, None
        total = 0
        for part in self.game.parts(state):
            part, key = self.hooks.locate(Position(part))
            value = self.table.get(key, OPEN)
            if value is OPEN:
                value = self._solve(part, key)
            total ^= value
        return total, None

    def _ended(self, state: State) -> bool:
        """Whether `outcome` ends the game here. An ending that Grundy values cannot express is an error."""
        final = self.game.outcome(Position(state))
        if final is None:
            return False
        if final != LOSS:
            raise unsound(self.game, f"the outcome of {brief(state)} is not a loss")
        if self._has_parts:
            # An outcome that cuts play short ends the whole sum, which no part can know.
            try:
                has_moves = any(self.game.moves(Position(state)))
            except RulesError:
                has_moves = False
            if has_moves:
                raise unsound(self.game, f"outcome ends the game at {brief(state)}, where there are still moves")
        return True

    def _solve(self, state: Any, key: Hashable) -> int:
        """The value of one part. A TypeError raised here marks a fault in the rules, which `diagnose` reports."""
        # Locals, as the loop is too hot to look these up. The game is impartial, so P1's hooks serve for both.
        hooks = self.hooks
        table = self.table
        entry_of = table.get
        open_position = hooks.open[1]
        open_is_moves = hooks.open_is_moves
        reduce = hooks.reduce[1] if hooks.reduce else None
        parts = hooks.on_state("parts") if self._has_parts else None
        several_fields = self.game.width > 1
        # Only parts are opened, so the outcome of a whole child has to be asked for apart.
        checks_outcome = self._has_parts and "outcome" in self.game.rules.hooks
        parts_are_keys = not reduce and not checks_outcome
        positions_left = hooks.budget.max_positions - hooks.budget.count()
        steps_to_poll = hooks.poll()

        stack: list[Frame] = []
        children: Any = None  # Those of the current part that are still to be valued; None until it is opened.
        try:
            while True:
                steps_to_poll = steps_to_poll - 1 or hooks.poll()
                if children is None:
                    table[key] = OPEN
                    positions_left -= 1
                    if positions_left < 0:
                        raise hooks.budget.reached("max_positions")
                    if self.game.misshapen(state):
                        raise TypeError
                    moves = open_position(*state) if several_fields else open_position(state)
                    if not open_is_moves and moves.__class__ is int and self._ended(state):
                        moves = ()
                    moves = iter(moves)  # So that the loop below can be left and resumed.
                    children = moves
                    reached: set[int] = set()
                if parts and parts_are_keys:
                    children = _unsettled(children, parts, table, reached)
                for child in children:
                    if child.__class__ is Move:
                        if child.gain:
                            raise TypeError
                        if child.again:
                            raise unsound(self.game, f"a move from {brief(state)} keeps the turn")
                        child = child.state
                    if checks_outcome and self._ended(child):
                        reached.add(0)
                        continue
                    total = 0
                    for part in parts(child) if parts else (child,):
                        value = entry_of(reduce(part)[1] if reduce else part)
                        if value is None:
                            break
                        if value is OPEN:
                            raise unsound(self.game, f"play can return to {brief(part)}")
                        total ^= value
                    else:  # Every part is known.
                        reached.add(total)
                        continue
                    # Solve the unknown part first, then come back to this child.
                    stack.append((state, key, moves, reached, child))
                    if reduce:
                        state, key = reduce(part)
                    else:
                        state = key = part
                    children = None
                    break
                else:  # Every child has a value. The mex is the least value that none has.
                    mex = 0
                    while mex in reached:
                        mex += 1
                    table[key] = mex
                    if not stack:
                        return mex
                    state, key, moves, reached, child = stack.pop()
                    children = chain((child,), moves)
        except BaseException as error:
            suspects = self._abandon(stack, state, key)
            if isinstance(error, Exception | SystemExit):
                raise hooks.diagnose(error, suspects) from None
            raise

    def _abandon(self, stack: list[Frame], state: State, key: Hashable) -> list[Position]:
        """Forget the open parts, which a later search would take for a cycle.

        Returns where a fault may lie: in the part that led to the current one, or in that one itself.
        """
        suspects = [Position(state)]
        if stack:
            parent_state = stack[-1][0]
            suspects.insert(0, Position(parent_state))
        stack.append((state, key))
        while stack:
            _, key = stack.pop()[:2]
            if self.table.get(key) is OPEN:
                del self.table[key]
        return suspects


def _unsettled(
    children: Iterator[Any], parts: Callable[[State], Any], table: dict[Hashable, int], reached: set[int]
) -> Iterator[Any]:
    """Adds to `reached` the value of each child whose parts are all known, as nearly all are. Yields the others."""
    add = reached.add
    for child in children:
        try:
            if type(child) is not Move:
                total = 0
                for part in parts(child):
                    total ^= table[part]
                add(total)
                continue
        except Exception:  # Not known, still open, or faulty: the loop in `_solve` tells which.
            pass
        yield child
