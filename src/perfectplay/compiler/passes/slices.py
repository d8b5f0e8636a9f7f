"""Keeping a slice as its two ends.

It applies to a tuple or a string in the state of which each move keeps a slice. A loop over a slice of a global
becomes a loop over indexes too.

    def score(a):                       def score(left, right):
        if a:                               if left < right:
            a[0] - score(a[1:])                 a[left] - score(left + 1, right)
"""

from perfectplay.compiler import tree
from perfectplay.compiler.builders import (
    END,
    counting,
    field_of,
    item_of,
    known_int,
    literal,
    local,
    operation,
    record,
    temporary,
)
from perfectplay.compiler.editing import block, each_statement, held, replace_expressions
from perfectplay.compiler.passes.encoding import Encoding
from perfectplay.compiler.passes.folding import is_empty
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.queries import is_local
from perfectplay.compiler.tree import Expression, Function, Statement, Variable
from perfectplay.compiler.types import INT, STR, Record, Slot, TupleOf

_ENDS = Record((INT, INT))


def slices_as_ends(entry: Function, function: Function) -> bool:
    """Returns whether it found any."""
    has_found_any = False
    for parameter in [one for one in function.parameters if one.type == STR or isinstance(one.type, TupleOf)]:
        if (slices := _Slices(entry, function, parameter)).is_possible():
            slices.apply()
            has_found_any = True
    return has_found_any


def index_slices(function: Function) -> None:
    def change(node: Statement) -> list[Statement] | None:
        if not isinstance(node, tree.For) or not is_primitive(node.source, "slice"):
            return None
        whole, low, high = node.source.operands
        if not isinstance(whole, tree.Local) or not whole.variable.is_global:
            return None
        return _loop(node, whole, _sliced(_all_of(whole), low, high), node.body)

    function.body = each_statement(function.body, change)


class _Slices(Encoding):
    def __init__(self, entry: Function, function: Function, parameter: Variable) -> None:
        super().__init__(entry, function, parameter, _ENDS)
        self._whole = Variable(parameter.name, Slot(parameter.type))

    def makes(self, node: Expression) -> bool:
        return is_empty(node) or (is_primitive(node, "slice") and self.has_code(node.operands[0]))

    def made(self, node: Expression) -> Expression:
        if not is_primitive(node, "slice"):
            return record([literal(0), literal(0)])
        whole, low, high = node.operands
        return _sliced(self.code_of(whole), self.value(low), self.value(high))

    def used(self, node: Expression) -> Expression | None:
        if not is_primitive(node, "length", "truth", "item", "letter") or not self.has_code(node.operands[0]):
            return None
        before: list[Statement] = []
        left, right = _ends(self.code_of(node.operands[0]), before)
        if node.name in ("length", "truth"):
            return block(
                before, operation("subtract", right, left) if node.name == "length" else operation("less", left, right)
            )
        index = held(self.value(node.operands[1]), before)
        start = tree.Choice(INT, operation("less", index, 0), right, left)
        return block(before, item_of(self._whole, operation("add", start, index)))

    def looped(self, loop: tree.For, body: list[Statement]) -> list[Statement] | None:
        return _loop(loop, local(self._whole), self.code_of(loop.source), body) if self.has_code(loop.source) else None

    def decoded(self, code: Expression) -> Expression:
        before: list[Statement] = []
        return block(before, primitive("slice", self._whole.type, local(self._whole), *_ends(code, before)))

    def apply(self) -> None:
        self.rewrite()
        ends = self.codes[self.parameter]
        ends.field_names, ends.is_temporary = ("left", "right"), False
        variable = self.add_whole(self._whole, [_root(call.operands[self.at]) for call in self.first_calls])
        ends.within = variable

        def change(node: Expression) -> Expression:
            if not isinstance(node, tree.Call) or node not in self.first_calls:
                return node
            root = _root(node.operands[self.at])
            before: list[Statement] = [] if is_local(root, variable) else [tree.Assign(variable, root)]
            node.operands[self.at] = _ends_within(node.operands[self.at], local(variable))
            node.operands.append(local(variable))
            return block(before, node)

        replace_expressions(self.entry.body, change)


def _root(value: Expression) -> Expression:
    return _root(value.operands[0]) if is_primitive(value, "slice") else value


def _ends_within(value: Expression, whole: Expression) -> Expression:
    return (
        _sliced(_ends_within(value.operands[0], whole), *value.operands[1:])
        if is_primitive(value, "slice")
        else _all_of(whole)
    )


def _all_of(whole: Expression) -> Expression:
    return record([literal(0), operation("length", whole)])


def _ends(code: Expression, before: list[Statement]) -> tuple[Expression, Expression]:
    code = held(code, before)
    return field_of(code, 0), field_of(code, 1)


def _sliced(code: Expression, low: Expression, high: Expression) -> Expression:
    """Returns the ends of a slice of what lies between two ends, clipped as Python clips them."""
    before: list[Statement] = []
    left, right = _ends(code, before)

    def clipped(end: Expression) -> Expression:
        if known_int(end) in (0, END):
            return right if known_int(end) else left
        end = held(end, before)
        from_right = operation("maximum", operation("add", right, end), left)
        return held(
            tree.Choice(
                INT, operation("less", end, 0), from_right, operation("minimum", operation("add", left, end), right)
            ),
            before,
        )

    first, last = clipped(low), clipped(high)
    return block(before, record([first, operation("maximum", first, last)]))


def _loop(loop: tree.For, whole: Expression, code: Expression, body: list[Statement]) -> list[Statement]:
    before: list[Statement] = []
    (left, right), index = _ends(code, before), temporary("i", INT)
    return [*before, counting(index, left, right, [tree.Assign(loop.variable, item_of(whole, index)), *body])]
