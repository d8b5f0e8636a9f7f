"""Solving short cycles by value iteration, so that a game with passes or empty moves still gets a filled array.

It applies where play can go round only among a few states, and nobody scores on the way. Their cells start as draws,
and are filled again until none changes. For each t, the cells that reach t then grow from none, or shrink from all,
which is the least or the greatest fixed point that endless play, as a draw, calls for.

That nobody scores is proved with a ghost parameter: one that is no part of the state, and turns true at each gain.

    for n in range(k + 1):                  for n in range(k + 1):
        table[n] = score(n)                     for _ in range(4):
        # It reads table[n].                        if table[n] == (table[n] := score(n)): break
"""

from functools import partial, reduce
from math import prod

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.invariants import Invariants
from perfectplay.compiler.builders import counting, literal, local, negation, operation, temporary
from perfectplay.compiler.editing import drop_parameters
from perfectplay.compiler.tables import ArrayTable
from perfectplay.compiler.tree import Expression, Function, Statement, Variable
from perfectplay.compiler.types import BOOL, INT, Slot, Untranslatable

MOST_STATES = 64
"""The most states among which play may go round."""
ROUNDS_FOR_A_STATE = 4
"""A state has a value for each player. Each round settles one margin, and then one choice among equal margins."""


def layer_size(invariants: Invariants) -> int:
    """Returns how many states agree in all the numbers that fall, and so may lead to each other."""
    falling = [direction.parameter for direction in invariants.descent[0]]
    return prod(
        found.high - found.low + 1
        for one, found in invariants.ranges.items()
        if one not in falling and not one.is_ghost
    )


def require_short_cycles(invariants: Invariants) -> None:
    """Raises Untranslatable unless each cycle stays within a small layer, and gains nothing."""
    function, (order, repeating) = invariants.function, invariants.descent
    is_numeric = all(one in invariants.numbers or one.is_ghost for one in function.parameters)
    if not (is_numeric and invariants.is_plain) or layer_size(invariants) > MOST_STATES:
        raise Untranslatable("play may go round among many states")
    for at, ghost in enumerate(function.parameters):
        for call in repeating if ghost.is_ghost else ():
            falls = (
                operation("greater", operation("multiply", invariants.change_in(call, one), sign), 0)
                for one, sign in order
            )
            is_harmless = reduce(partial(operation, "or"), falls, negation(call.operands[at]))
            if not invariants.holds(is_harmless, call, negation(local(ghost))):
                raise Untranslatable("a move on a cycle may score")


def drop_ghosts(entry: Function, function: Function) -> None:
    """Removes the ghost parameters, once they have served their proof."""
    ghosts = [one for one in function.parameters if one.is_ghost]
    function.body[:0] = [tree.Assign(one, literal(False)) for one in ghosts]
    drop_parameters(entry, function, ghosts)


class Iteration:
    """The statements that fill one layer until nothing changes."""

    def __init__(self, states: int) -> None:
        self.rounds = ROUNDS_FOR_A_STATE * states
        self._has_changed = Variable("has_changed", Slot(BOOL))

    def setting(self, table: ArrayTable, key: list[Expression], value: Expression) -> list[Statement]:
        new = temporary("value", value.type)
        change = [table.set(key, local(new)), tree.Assign(self._has_changed, literal(True))]
        return [tree.Assign(new, value), tree.If(negation(operation("equal", new, table.get(key))), change)]

    def around(self, layer: list[Statement]) -> list[Statement]:
        stop = tree.If(negation(local(self._has_changed)), [tree.Break()])
        body = [tree.Assign(self._has_changed, literal(False)), *layer, stop]
        return [counting(temporary("round", INT), 0, self.rounds, body)]
