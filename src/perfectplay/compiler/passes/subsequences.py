"""Keeping what is left of a sequence as a bit mask of its places.

It applies to a short tuple or string in the state from which each move takes items, by the indexes of its own loops.

    for i in range(len(a)):             for i in range(len(a)):     # All of the first a.
        wins(a[:i] + a[i + 1 :])            if left >> i & 1: wins(left ^ 1 << i)
"""

from functools import partial, reduce
from itertools import pairwise

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.builders import (
    END,
    counting,
    expression,
    item_of,
    known_int,
    literal,
    local,
    operation,
    temporary,
    truth,
)
from perfectplay.compiler.editing import block, held, replace_expressions
from perfectplay.compiler.passes.bit_sets import gathering, has_bit
from perfectplay.compiler.passes.encoding import Encoding
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.queries import are_alike, is_local, uses_of
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, walk
from perfectplay.compiler.types import INT, STR, Slot, TupleOf

LONGEST = 22
"""The most items. In a longer sequence, equal items would make too many masks for one state."""


def subsequences_as_masks(entry: Function, function: Function, ranges: Ranges) -> bool:
    """Returns whether it found one."""
    for parameter, found in zip(function.parameters, ranges.of_parameters(function), strict=True):
        if parameter.type == STR or isinstance(parameter.type, TupleOf):
            masks = _Subsequence(entry, function, parameter)
            lengths = [ranges.of(call.operands[masks.at]).high for call in masks.first_calls]
            if max(lengths, default=found.high) <= LONGEST and masks.is_possible() and masks.only_indexes():
                masks.apply()
                return True
    return False


class _Subsequence(Encoding):
    """Each index of a loop over the sequence comes to stand for a place in the first sequence."""

    def __init__(self, entry: Function, function: Function, parameter: Variable) -> None:
        super().__init__(entry, function, parameter, INT)
        self._whole = Variable(parameter.name, Slot(parameter.type))
        self._after: dict[Variable, Variable | None] = {}
        """For each index, the one after which its loop starts."""
        for node in walk(*function.body):
            if isinstance(node, tree.For) and is_primitive(node.source, "range"):
                start, stop, step = node.source.operands
                is_to_the_end = are_alike(stop, operation("length", parameter)) and known_int(step) == 1
                if is_to_the_end and (known_int(start) == 0 or self._index_before(start)):
                    self._after[node.variable] = self._index_before(start)

    def only_indexes(self) -> bool:
        """Whether the indexes are used only to take items, to leave them out, and to start further loops."""
        nodes = [node for node in walk(*self.function.body) if isinstance(node, Expression)]
        allowed = sum(map(self._is_an_item, nodes)) + sum(2 * len(self._left_out(node)) for node in nodes)
        uses = uses_of(self.function.body)
        return sum(uses[index] for index in self._after) == allowed + sum(map(bool, self._after.values()))

    def makes(self, node: Expression) -> bool:
        return bool(self._left_out(node))

    def made(self, node: Expression) -> Expression:
        bits = [operation("shift_left", 1, index) for index in self._left_out(node)]
        return reduce(partial(operation, "bit_xor"), bits, expression(self.codes[self.parameter]))

    def used(self, node: Expression) -> Expression | None:
        if self._is_an_item(node):
            assert isinstance(node, tree.Primitive)
            return item_of(self._whole, node.operands[1])
        if is_primitive(node, "length", "truth") and self.has_code(node.operands[0]):
            mask = self.code_of(node.operands[0])
            return operation("bit_count", mask) if node.name == "length" else truth(mask)
        return None

    def looped(self, loop: tree.For, body: list[Statement]) -> list[Statement] | None:
        if loop.variable in self._after:
            assert isinstance(loop.source, tree.Primitive)
            return self._each(local(self.codes[self.parameter]), loop.variable, loop.source.operands[0], body)
        if not self.has_code(loop.source):
            return None
        index = temporary("i", INT)
        return self._each(
            self.code_of(loop.source),
            index,
            literal(0),
            [tree.Assign(loop.variable, item_of(self._whole, index)), *body],
        )

    def decoded(self, code: Expression) -> Expression:
        index = temporary("i", INT)
        item = item_of(self._whole, index)
        items = gathering(item.type, lambda add: self._each(code, index, literal(0), [add(item)]))
        return primitive("join", STR, literal(""), items) if self._whole.type == STR else items

    def apply(self) -> None:
        self.rewrite()
        self.codes[self.parameter].name = "left"
        variable = self.add_whole(self._whole, [call.operands[self.at] for call in self.first_calls])

        def change(node: Expression) -> Expression:
            if not isinstance(node, tree.Call) or node not in self.first_calls:
                return node
            first = node.operands[self.at]
            node.operands[self.at] = operation("subtract", operation("shift_left", 1, operation("length", variable)), 1)
            node.operands.append(local(variable))
            return block([] if is_local(first, variable) else [tree.Assign(variable, first)], node)

        replace_expressions(self.entry.body, change)

    def _each(self, code: Expression, index: Variable, start: Expression, body: list[Statement]) -> list[Statement]:
        before: list[Statement] = []
        inside = tree.If(has_bit(held(code, before), index), body)
        return [*before, counting(index, start, operation("length", self._whole), [inside])]

    def _index_before(self, node: Expression) -> Variable | None:
        return next((index for index in self._after if are_alike(node, operation("add", index, 1))), None)

    def _is_an_item(self, node: Expression) -> bool:
        if not is_primitive(node, "item", "letter") or not is_local(node.operands[0], self.parameter):
            return False
        return isinstance(node.operands[1], tree.Local) and node.operands[1].variable in self._after

    def _left_out(self, node: Expression) -> list[Variable]:
        """Returns the indexes that slices of the parameter, joined in order, leave out. Else it returns none."""
        pieces = node.operands if is_primitive(node, "concat") else []
        ends = [
            one.operands[1:]
            for one in pieces
            if is_primitive(one, "slice") and is_local(one.operands[0], self.parameter)
        ]
        if len(ends) < max(2, len(pieces)) or known_int(ends[0][0]) != 0 or known_int(ends[-1][1]) != END:
            return []
        indexes = [self._index_before(low) for low, _ in ends[1:]]
        found = [index for index, (_, high) in zip(indexes, ends, strict=False) if index and is_local(high, index)]
        are_rising = all(self._after[later] is earlier for earlier, later in pairwise(found))
        return found if len(found) == len(indexes) and are_rising else []
