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


def unsound(game: Game, why: str) -> PerfectPlayError:
    """The error for a game that turns out to have no Grundy values."""
    if hook := game.rules.hooks.get("parts"):
        rule = "parts is sound only for finite impartial games in normal play"
        return RulesError(f"{place(hook.file, hook.line)}: {rule}, and here {why}. Remove parts.")
    return InputError(f"{game.rules.name} has no Grundy values: {why}")


class Grundy:
    def __init__(self, hooks: Hooks) -> None:
        self.hooks, self.game = hooks, hooks.game
        self.table: dict[Hashable, int] = {}
        self._splits = "parts" in self.game.rules.hooks

    @property
    def positions(self) -> int:
        return len(self.table)

    def of(self, state: State) -> int:
        if self._splits and self._ended(state):
            return 0
        total = 0
        for part in self.game.parts(state):
            part, key = self.hooks.locate(Position(part))
            value = self.table.get(key, OPEN)
            total ^= self._solve(part, key) if value is OPEN else value
        return total

    def _ended(self, state: State) -> bool:
        final = self.game.outcome(Position(state))
        if final is not None and final != LOSS:
            raise unsound(self.game, f"the outcome of {brief(state)} is not a loss")
        if final is not None and self._splits:
            # An outcome that cuts play short ends the whole sum, which no part can know.
            try:
                has_moves = any(self.game.moves(Position(state)))
            except RulesError:
                has_moves = False
            if has_moves:
                raise unsound(self.game, f"outcome ends the game at {brief(state)}, where there are still moves")
        return final is not None

    def _solve(self, state: Any, key: Hashable) -> int:
        hooks, table, known = self.hooks, self.table, self.table.get
        opener, reduce = hooks.open[1], hooks.reduce and hooks.reduce[1]
        parts = hooks.on_state("parts") if self._splits else None
        ends = self._splits and "outcome" in self.game.rules.hooks
        wide, room = self.game.width > 1, hooks.budget.max_positions - hooks.budget.count()
        quick = None if reduce or ends else parts
        stack: list[tuple[Any, ...]] = []
        todo: Any = None
        try:
            while True:
                if todo is None:
                    table[key] = OPEN
                    room -= 1
                    if room < 0:
                        raise hooks.budget.reached("max_positions")
                    if self.game.misshapen(state):
                        raise TypeError
                    rest = opener(*state) if wide else opener(state)
                    if not hooks.bare and rest.__class__ is int and self._ended(state):
                        rest = ()
                    todo = rest = iter(rest)
                    seen: set[int] = set()
                for child in _unsettled(todo, quick, table, seen) if quick else todo:
                    if child.__class__ is Move:
                        if child.gain:
                            raise TypeError
                        if child.again:
                            raise unsound(self.game, f"a move from {brief(state)} keeps the turn")
                        child = child.state
                    total = 0
                    if not (ends and self._ended(child)):
                        for part in parts(child) if parts else (child,):
                            value = known(reduce(part)[1] if reduce else part)
                            if value is None:
                                break
                            if value is OPEN:
                                raise unsound(self.game, f"play can return to {brief(part)}")
                            total ^= value
                        else:
                            seen.add(total)
                            continue
                        stack.append((state, key, rest, seen, child))
                        state, key = reduce(part) if reduce else (part, part)
                        todo = None
                        break
                    seen.add(0)
                else:
                    value = 0
                    while value in seen:
                        value += 1
                    table[key] = value
                    if not stack:
                        return value
                    state, key, rest, seen, child = stack.pop()
                    todo = chain((child,), rest)
        except BaseException as error:
            path = [Position(frame[0]) for frame in stack[-1:]] + [Position(state)]
            stack.append((state, key))
            while stack:
                if known(key := stack.pop()[1]) is OPEN:
                    del table[key]
            if isinstance(error, Exception | SystemExit):
                raise hooks.diagnose(error, path) from None
            raise


def _unsettled(
    children: Iterator[Any], parts: Callable[[State], Any], table: dict[Hashable, int], seen: set[int]
) -> Iterator[Any]:
    """Adds to `seen` the value of each child whose parts are all known, as nearly all are, and yields the others."""
    add = seen.add
    for child in children:
        try:
            if type(child) is not Move:
                total = 0
                for part in parts(child):
                    total ^= table[part]
                add(total)
                continue
        except Exception:  # Not known, still open, or faulty: the long way tells which.
            pass
        yield child
