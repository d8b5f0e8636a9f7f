"""Indexing a list by what a loop over it compares, so that edges become adjacency lists.

It applies to a loop over a global whose test asks whether a field of the item, or one of several, equals a fixed value.

    for u, v in edges:                      for to in neighbours[here]: visit(to)
        if here in (u, v): visit(u + v - here)
"""

from itertools import chain

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.effects import Effects
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.analysis.safety import may_fail
from perfectplay.compiler.builders import (
    all_of,
    as_sequence,
    item_of,
    known_int,
    local,
    negation,
    operation,
    temporary,
    tuple_of,
)
from perfectplay.compiler.editing import copied, duplicate, held, replace_expressions
from perfectplay.compiler.passes.core_types import list_type
from perfectplay.compiler.passes.folding import folded
from perfectplay.compiler.passes.guards import (
    GuardedLoop,
    branching_loops,
    depends_only_on,
    guarded_loops,
    is_invariant,
    operands_of,
)
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.queries import are_alike, calls_in, is_cheap, is_local, uses_of
from perfectplay.compiler.tree import Expression, Function, Statement, rebuilt, walk
from perfectplay.compiler.types import BOOL, INT, NONE, DictOf, Mutable, Slot, holds, slot_for

SHORTEST = 16
"""The fewest items in a list that is worth an index."""
LARGEST_KEY = 10**7
"""The largest key of an index that is a list. Any other is a dict."""


def index_scans(function: Function, ranges: Ranges, effects: Effects) -> bool:
    """Returns whether it changed any."""
    has_changed_any = False
    for body, guarded in chain(guarded_loops(function, effects), branching_loops(function, effects)):
        loop = guarded.loop
        if not depends_only_on(loop.source, [], effects) or ranges.of(loop.source).high < SHORTEST:
            continue
        scans = (_Scan.of(guarded, test, ranges, effects) for test in guarded.tests)
        if scan := next(filter(None, scans), None):
            body[body.index(loop) : body.index(loop) + 1] = scan.indexed()
            has_changed_any = True
    return has_changed_any


class _Scan:
    """A loop that looks for the items of which one of the `keys` is `wanted`."""

    def __init__(
        self, guarded: GuardedLoop, test: Expression, keys: list[Expression], wanted: Expression, is_dense: bool
    ) -> None:
        self._guarded, self._keys, self._wanted, self._is_dense = guarded, keys, wanted, is_dense
        self._tests = [other for other in guarded.tests if other is not test]

    @classmethod
    def of(cls, guarded: GuardedLoop, test: Expression, ranges: Ranges, effects: Effects) -> "_Scan | None":
        keys, wanted, loop = [], [], guarded.loop
        for option in operands_of("or", test):
            if not is_primitive(option, "equal"):
                return None
            key, other = option.operands if is_invariant(option.operands[1], loop, effects) else option.operands[::-1]
            keys.append(guarded.spelt_out(key))
            wanted.append(other)
        are_keys = all(
            depends_only_on(key, [loop.variable], effects) and not _may_fail_on_some(key, loop) for key in keys
        )
        is_fixed = is_invariant(wanted[0], loop, effects) and all(are_alike(other, wanted[0]) for other in wanted)
        is_safe = not may_fail(loop.source) and (test is guarded.tests[0] or not may_fail(wanted[0]))
        if not (are_keys and is_fixed and is_safe) or holds(wanted[0].type, Mutable) or calls_in(wanted):
            return None
        source, *found = ranges.outside_any_test(loop, keys)  # The index is built whether or not the loop is reached.
        if source.high > max(ranges.of(loop.source).high, LARGEST_KEY):
            return None
        is_dense = wanted[0].type == INT and all(one.low >= 0 and one.high <= LARGEST_KEY for one in found)
        return cls(guarded, test, keys, wanted[0], is_dense)

    def indexed(self) -> list[Statement]:
        guarded, loop, before = self._guarded, self._guarded.loop, list[Statement]()
        body, variable = guarded.inside(self._tests), loop.variable
        stored: Expression = local(variable)
        rest: list[Statement] = [tree.If(all_of(self._tests), guarded.body)]
        needed = self._needed(rest[0])
        if needed and all(are_alike(guarded.spelt_out(one), guarded.spelt_out(needed[0])) for one in needed):
            stored = guarded.spelt_out(needed[0])
            variable = temporary(needed[0].variable.name if isinstance(needed[0], tree.Local) else "item", stored.type)
            replace_expressions(rest, lambda node: local(variable) if node in needed else node)
            body = rest
        index = self._index(stored)
        lists, wanted = tree.Call(index.result.type, index, []), held(self._wanted, before)
        if self._is_dense:
            is_there = all_of(
                [
                    operation("greater_or_equal", wanted, 0),
                    operation("less", wanted, operation("length", as_sequence(lists))),
                ]
            )
        else:
            is_there = primitive("contains", BOOL, lists, wanted)
        found = tree.If(is_there, [tree.For(variable, self._list_in(copied(lists), wanted), body)])
        has_items = (
            operation("greater", operation("length", loop.source), 0)
            if not is_primitive(loop.source, "range")
            else operation("less", *loop.source.operands[:2])
        )
        return [tree.If(has_items, [*before, found])] if may_fail(self._wanted) else [*before, found]

    def _needed(self, node: tree.Node) -> list[Expression]:
        """Returns the largest expressions that follow from the item, given that the wanted value is its key."""
        own = {self._guarded.loop.variable, *(name.variable for name in self._guarded.names)}
        if isinstance(node, Expression) and own & uses_of([node]).keys():
            spelt = self._with_key(self._guarded.spelt_out(node), self._keys[0])
            is_own = all(one is self._guarded.loop.variable or one.is_global for one in uses_of([spelt]))
            is_plain = not calls_in([spelt]) and not _may_fail_on_some(spelt, self._guarded.loop) and is_cheap(spelt)
            if isinstance(node, tree.Local) and not (is_own and is_plain):
                return [node, local(self._guarded.loop.variable), tree.Literal(INT, 0)]  # No one value will do.
            if (
                is_own
                and is_plain
                and not any(holds(part.type, Mutable) for part in walk(spelt) if isinstance(part, Expression))
            ):
                return [node]
        return [found for child in node.children() for found in self._needed(child)]

    def _with_key(self, value: Expression, key: Expression) -> Expression:
        return folded(rebuilt(value, lambda node: copied(key) if are_alike(node, self._wanted) else node))

    def _list_in(self, lists: Expression, key: Expression) -> Expression:
        return item_of(lists, key) if self._is_dense else primitive("lookup", lists.type.inner[1], lists, key)

    def _index(self, stored: Expression) -> Function:
        row = list_type(stored.type)
        lists = temporary(
            "lists", list_type(row) if self._is_dense else DictOf(slot_for(self._wanted.type), slot_for(row))
        )
        empty = primitive("list_of", row, tuple_of([], stored.type))
        body: list[Statement] = []
        for at, key in enumerate(self._keys):
            if self._is_dense:
                is_short = operation("less_or_equal", operation("length", as_sequence(lists)), key)
                room: Statement = tree.While(is_short, [tree.Do(primitive("append", NONE, local(lists), empty))])
            else:
                is_new = negation(primitive("contains", BOOL, local(lists), key))
                room = tree.If(is_new, [tree.Do(primitive("put", NONE, local(lists), key, empty))])
            adding = tree.Do(primitive("append", NONE, self._list_in(local(lists), key), self._with_key(stored, key)))
            body.append(
                tree.If(all_of([negation(operation("equal", key, other)) for other in self._keys[:at]]), [room, adding])
            )
        first = (
            primitive("list_of", lists.type, tuple_of([], row)) if self._is_dense else primitive("new_dict", lists.type)
        )
        loop = tree.For(self._guarded.loop.variable, self._guarded.loop.source, body)
        name = f"{next(iter(uses_of([loop.source])), lists).name}_at"
        statements = [tree.Assign(lists, first), loop, tree.Return(local(lists))]
        return duplicate(
            Function(name, [], statements, Slot(lists.type), is_library=True, is_cached=True, is_total=True)
        )


def _may_fail_on_some(value: Expression, loop: tree.For) -> bool:
    """Whether a value may fail for some item of a loop. An item at the loop's own index does not."""

    def is_own_index(test: Expression, node: tree.Node) -> bool:
        if (
            not isinstance(node, Expression)
            or not is_primitive(node, "item", "letter")
            or not is_primitive(loop.source, "range")
        ):
            return False
        start, stop, step = loop.source.operands
        is_whole = known_int(start) == 0 and are_alike(stop, operation("length", node.operands[0]))
        return is_whole and known_int(step) == 1 and is_local(node.operands[1], loop.variable)

    return may_fail(value, holds=is_own_index)
