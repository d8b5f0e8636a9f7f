"""Turning jumps out of scopes into `else`, `break` and `continue`, or into a flag where none of those will do.

It applies to every function after it is simplified.

    scope:                              if not done:
        if done: leave                      work()
        work()
"""

from collections import Counter
from functools import partial
from typing import NamedTuple

from perfectplay.compiler import tree
from perfectplay.compiler.builders import literal, local, negation, temporary
from perfectplay.compiler.editing import each_body, each_statement, renamed, substituted, with_bodies
from perfectplay.compiler.passes.folding import folded
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import bodies_of, is_local, labels_left, may_complete, size_of, uses_of
from perfectplay.compiler.tree import Statement, Variable
from perfectplay.compiler.types import BOOL

LARGEST_REPEATED_EXIT = 8
"""The most nodes in a `return` that is repeated in place of each jump to it."""


class _Exits(NamedTuple):
    """The scopes that are left by reaching the end of the statements at hand, by `continue`, and by `break`."""

    end: frozenset[object] = frozenset()
    turn: frozenset[object] = frozenset()
    loop: frozenset[object] = frozenset()


def structured(body: list[Statement]) -> list[Statement]:
    body = _Structuring().body(body, _Exits())
    return each_body(body, partial(_without_plain_flags, uses_of(body)))


def _without_plain_flags(uses: Counter[Variable], body: list[Statement]) -> list[Statement]:
    """Puts a test in place of a flag that only carries it to the next statement."""
    result: list[Statement] = []
    for node in body:
        match result[-2:], node:
            case [
                tree.Assign(flag, tree.Literal(value=False)),
                tree.If(test, [tree.Assign(same, tree.Literal(value=True))], []),
            ], tree.If(condition) if flag is same and flag.is_temporary and uses[flag] == 1:
                if is_local(condition.operands[0] if is_primitive(condition, "not") else condition, flag):
                    result[-2:] = [tree.If(folded(substituted(condition, {flag: test})), node.yes, node.no)]
                    continue
        result.append(node)
    return result


def branch(condition: tree.Expression, yes: list[Statement], no: list[Statement]) -> Statement:
    return tree.If(negation(condition), no) if no and not yes else tree.If(condition, yes, no)


class _Structuring:
    def __init__(self) -> None:
        self._flags: dict[object, Variable] = {}
        """The flag that is set wherever each scope is left."""

    def body(self, body: list[Statement], exits: _Exits) -> list[Statement]:
        for at, statement in enumerate(body):
            if isinstance(statement, tree.Scope) or labels_left([statement]):
                return [*body[:at], *self._first(statement, body[at + 1 :], exits)]
        return body

    def _first(self, node: Statement, rest: list[Statement], exits: _Exits) -> list[Statement]:
        if isinstance(node, tree.Leave):
            return [] if node.label in exits.end else [tree.Break() if node.label in exits.loop else tree.Continue()]
        if isinstance(node, tree.Scope) and _is_a_short_exit(rest):
            return self.body([*_with_jumps_replaced(node.body, node.label, rest), *rest], exits)
        if isinstance(node, tree.If) and rest and not (may_complete(node.yes) and may_complete(node.no)):
            leaving = node.no if may_complete(node.yes) else node.yes
            if (set(labels_left(leaving)) & exits.end) - exits.loop:
                yes, no = ([*part, *rest] if may_complete(part) else part for part in (node.yes, node.no))
                return self._first(tree.If(node.condition, yes, no), [], exits)
        here = exits._replace(end=frozenset()) if rest else exits
        if rest and isinstance(rest[0], tree.Leave) and rest[0].label in exits.end:
            here = exits
        is_a_loop = isinstance(node, tree.For | tree.While)
        reachable = here.end if is_a_loop else here.end | here.turn | here.loop
        own = {part.label for part in tree.walk(node) if isinstance(part, tree.Scope)}
        for label in labels_left([node]):
            if label not in reachable and label not in own:
                return self.body([*self._with_flag(node, label), *rest], exits)
        return [*self._inside(node, here), *self.body(rest, exits)]

    def _inside(self, node: Statement, exits: _Exits) -> list[Statement]:
        if isinstance(node, tree.Scope):
            return self.body(node.body, exits._replace(end=exits.end | {node.label}))
        if isinstance(node, tree.If):
            return [branch(node.condition, self.body(node.yes, exits), self.body(node.no, exits))]
        [body], turn = bodies_of(node), set()
        while len(body) == 1 and isinstance(body[0], tree.Scope):
            turn.add(body[0].label)
            body = body[0].body
        inner = _Exits(end=frozenset(turn), turn=frozenset(turn), loop=exits.end)
        return [with_bodies(node, lambda _: self.body(body, inner))]

    def _with_flag(self, node: Statement, label: object) -> list[Statement]:
        """Makes the jumps inside a statement go only to its end, from where a flag sends them on."""
        near = object()
        before: list[Statement] = []
        jump: list[Statement] = [tree.Leave(near)]
        flag = self._flags.get(label)
        if flag is None:
            flag = temporary("is_done", BOOL)
            before.append(tree.Assign(flag, literal(False)))
            jump.insert(0, tree.Assign(flag, literal(True)))
        self._flags[near] = flag
        inner = tree.Scope(near, _with_jumps_replaced([node], label, jump))
        return [*before, inner, tree.If(local(flag), [tree.Leave(label)])]


def _is_a_short_exit(body: list[Statement]) -> bool:
    return len(body) == 1 and isinstance(body[0], tree.Return | tree.Leave) and size_of(*body) <= LARGEST_REPEATED_EXIT


def _with_jumps_replaced(body: list[Statement], label: object, replacement: list[Statement]) -> list[Statement]:
    def change(node: Statement) -> list[Statement] | None:
        return renamed(replacement, {}) if isinstance(node, tree.Leave) and node.label is label else None

    return each_statement(body, change)
