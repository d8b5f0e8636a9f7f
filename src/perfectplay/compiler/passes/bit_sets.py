"""Keeping a set as a bit mask.

It applies to a set in the state whose members are numbers, or tuples of numbers, of which there are at most 63.

    if x not in taken:                  if not taken >> x & 1:
        wins(taken | {x})                   wins(taken | 1 << x)
"""

from collections.abc import Callable
from functools import partial, reduce
from math import prod

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.builders import (
    all_of,
    as_sequence,
    counting,
    field_of,
    literal,
    local,
    operation,
    record,
    temporary,
    truth,
    tuple_of,
)
from perfectplay.compiler.editing import block, held, replace_expressions
from perfectplay.compiler.intervals import Range
from perfectplay.compiler.passes.core_types import list_type
from perfectplay.compiler.passes.encoding import Encoding
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.queries import expressions_of
from perfectplay.compiler.tree import Expression, Function, Statement, Variable, walk
from perfectplay.compiler.types import INT, NONE, FrozenSetOf, Record, Type

MOST_BITS = 63
_OPERATIONS = {"joined": "bit_or", "common": "bit_and", "in_only_one": "bit_xor", "without": "bit_and"}


def sets_as_masks(entry: Function, function: Function, ranges: Ranges) -> bool:
    """Returns whether it found one."""
    for parameter, found in zip(function.parameters, ranges.of_parameters(function), strict=True):
        if not isinstance(parameter.type, FrozenSetOf) or not found.item:
            continue
        member = parameter.type.item
        fields = [found.item] if member == INT else list(found.item.fields or ())
        if member == INT or (isinstance(member, Record) and set(member.fields) == {INT} and fields):
            masks = _Masks(entry, function, parameter, fields, ranges)
            if masks.bits <= MOST_BITS and masks.is_possible() and masks.loses_no_member():
                masks.apply()
                return True
    return False


def has_bit(mask: Expression, place: Expression | Variable) -> Expression:
    return truth(operation("bit_and", operation("shift_right", mask, place), 1))


def gathering(kind: Type, loop_with: Callable[[Callable[[Expression], Statement]], list[Statement]]) -> Expression:
    """Returns the tuple of what a loop adds. `loop_with` makes the loop, given the statement that adds an item."""
    items = temporary("gathered", list_type(kind))
    loop = loop_with(lambda item: tree.Do(primitive("append", NONE, local(items), item)))
    return block([tree.Assign(items, primitive("list_of", items.type, tuple_of([], kind))), *loop], as_sequence(items))


class _Masks(Encoding):
    """A member outside the parameter's range has no bit. That is right as long as nothing looks for one."""

    def __init__(
        self, entry: Function, function: Function, parameter: Variable, fields: list[Range], ranges: Ranges
    ) -> None:
        super().__init__(entry, function, parameter, INT)
        self._fields, self._ranges, self._member = fields, ranges, parameter.type.inner[0]
        self._widths = [one.high - one.low + 1 for one in fields]
        self.bits = prod(self._widths)

    def loses_no_member(self) -> bool:
        for node in walk(*self.function.body):
            is_combined = isinstance(node, tree.Assign) or (isinstance(node, Expression) and self.has_code(node))
            for operand in () if is_combined else filter(self.has_code, expressions_of(node)):
                item = self._ranges.of(operand).item
                fields = [item] if self._member == INT else (item and item.fields) or [None] * len(self._fields)
                if item and not all(
                    one and own.low <= one.low and one.high <= own.high
                    for one, own in zip(fields, self._fields, strict=True)
                ):
                    return False
        return True

    def makes(self, node: Expression) -> bool:
        return is_primitive(node, "frozenset") or (
            is_primitive(node, *_OPERATIONS) and any(map(self.has_code, node.operands))
        )

    def made(self, node: Expression) -> Expression:
        assert isinstance(node, tree.Primitive)
        if node.name == "frozenset":
            bits: list[Expression] = [literal(0), *(self._bit(self.value(one)) for one in node.operands)]
            return reduce(partial(operation, "bit_or"), bits)
        first, second = (
            self.code_of(one) if self.has_code(one) else self._mask_of(self.value(one)) for one in node.operands
        )
        return operation(
            _OPERATIONS[node.name], first, operation("invert", second) if node.name == "without" else second
        )

    def used(self, node: Expression) -> Expression | None:
        if is_primitive(node, "equal", "is_subset") and all(map(self.has_code, node.operands)):
            first, second = map(self.code_of, node.operands)
            if node.name == "equal":
                return operation("equal", first, second)
            return operation("equal", operation("bit_and", first, operation("invert", second)), 0)
        if not is_primitive(node, "length", "truth", "contains") or not self.has_code(node.operands[0]):
            return None
        mask, before = self.code_of(node.operands[0]), list[Statement]()
        if node.name != "contains":
            return operation("bit_count", mask) if node.name == "length" else truth(mask)
        is_inside, place = self._place(self.value(node.operands[1]), before)
        return block(before, operation("and", is_inside, has_bit(mask, place)))

    def looped(self, loop: tree.For, body: list[Statement]) -> list[Statement] | None:
        if not self.has_code(loop.source):
            return None
        return self._each(self.code_of(loop.source), lambda member: [tree.Assign(loop.variable, member), *body])

    def decoded(self, code: Expression) -> Expression:
        members = gathering(self._member, lambda add: self._each(code, lambda member: [add(member)]))
        return primitive("frozenset_of", self.parameter.type, members)

    def apply(self) -> None:
        self.rewrite()

        def change(node: Expression) -> Expression:
            if isinstance(node, tree.Call) and node in self.first_calls:
                first = node.operands[self.at]
                node.operands[self.at] = self.made(first) if is_primitive(first, "frozenset") else self._mask_of(first)
            return node

        replace_expressions(self.entry.body, change)

    def _place(self, member: Expression, before: list[Statement]) -> tuple[Expression, Expression]:
        """Returns whether a member has a bit, and which."""
        member, tests = held(member, before), []
        numbers = [member] if self._member == INT else [field_of(member, at) for at in range(len(self._fields))]
        result: Expression = literal(0)
        for number, found, width in zip(numbers, self._fields, self._widths, strict=True):
            tests += [operation("less_or_equal", found.low, number), operation("less_or_equal", number, found.high)]
            result = operation("add", operation("multiply", result, width), operation("subtract", number, found.low))
        return all_of(tests), result

    def _bit(self, member: Expression) -> Expression:
        before: list[Statement] = []
        is_inside, place = self._place(member, before)
        return block(before, tree.Choice(INT, is_inside, operation("shift_left", 1, place), literal(0)))

    def _mask_of(self, members: Expression) -> Expression:
        members = members.operands[0] if is_primitive(members, "frozenset_of") else members
        mask, member = temporary("mask", INT), temporary("item", self._member)
        adding = tree.Assign(mask, operation("bit_or", mask, self._bit(local(member))))
        return block([tree.Assign(mask, literal(0)), tree.For(member, members, [adding])], local(mask))

    def _each(self, code: Expression, body_for: Callable[[Expression], list[Statement]]) -> list[Statement]:
        before: list[Statement] = []
        mask, place, numbers = held(code, before), temporary("bit", INT), []
        for at, found in enumerate(self._fields):
            number = operation("floor_divide", place, prod(self._widths[at + 1 :]))
            numbers.append(operation("add", operation("modulo", number, self._widths[at]) if at else number, found.low))
        body = body_for(numbers[0] if self._member == INT else record(numbers))
        return [*before, counting(place, 0, self.bits, [tree.If(has_bit(mask, place), body)])]
