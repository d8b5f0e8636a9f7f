"""Putting constants, copies and the values of temporaries where their variables are used, and folding what results.

It applies to every flattened function. A variable that the user named stays, unless it is a constant or a copy.

    held = n - 1                        if n > 1:
    is_open = True                          visit(n - 1)
    if is_open and held > 0:
        visit(held)
"""

from collections import defaultdict
from typing import NamedTuple

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.effects import Effects, Place
from perfectplay.compiler.builders import listed_items, literal, operation
from perfectplay.compiler.editing import copied, held, with_expressions
from perfectplay.compiler.passes.flattening import scoped
from perfectplay.compiler.passes.folding import fold, folded, has_literal_leaves, is_empty
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.queries import (
    are_alike,
    assigned_by,
    assignments_in,
    expressions_of,
    is_cheap,
    labels_left,
    size_of,
    structure,
    uses_of,
)
from perfectplay.compiler.tree import Expression, Function, Node, Statement, Variable, rebuilt, shallow_copy, walk
from perfectplay.compiler.types import ANY, BOOL, IteratorOf, Maybe, Mutable, Type, holds

LARGEST_CHOICE = 40
"""The most nodes in an `if` that becomes a conditional expression."""


_NAMELESS = ("held", "item", "result")
"""The names that translation and the passes give to their temporaries."""


class _Value(NamedTuple):
    expression: Expression
    reads: set[Place]
    may_repeat: bool


_Known = dict[Variable, _Value]


def propagate(function: Function, effects: Effects) -> None:
    function.body, _ = _Propagation(function, effects).body(function.body, {})


class _Propagation:
    def __init__(self, function: Function, effects: Effects) -> None:
        self._effects = effects
        self._uses, self._assignments = uses_of(function.body), assignments_in(function.body)
        self._at_exits: defaultdict[object, list[_Known]] = defaultdict(list)

    def body(self, body: list[Statement], known: _Known | None) -> tuple[list[Statement], _Known | None]:
        """Returns the new statements, and what is known after them. That is None if their end is never reached."""
        result: list[Statement] = []
        for statement in body:
            if known is None:
                break
            new, known = self._statement(statement, known)
            result += new
        return result, known

    def _statement(self, node: Statement, known: _Known) -> tuple[list[Statement], _Known | None]:
        if isinstance(node, tree.While):
            known = _without(known, self._effects.writes(node), is_repeated=True)
        operands = expressions_of(node)
        if isinstance(node, tree.Do):  # Its own effect comes after its operands are read.
            operands = expressions_of(node.value)
        known = _without(known, self._effects.writes(*operands))
        node = with_expressions(node, lambda value: rebuilt(value, lambda part: _substituted(part, known)))
        match node:
            case tree.Assign():
                return self._assign(node, known)
            case tree.If():
                return self._if(node, known)
            case tree.While(tree.Literal(value=False)):
                return [], known
            case tree.For() | tree.While():
                known = _without(known, self._effects.writes(node) - _set_to_the_same(node, known))
                node.body, _ = self.body(node.body, _without(known, set(), is_repeated=True))
                return [node], None if isinstance(node, tree.While) and isinstance(
                    node.condition, tree.Literal
                ) else known
            case tree.Scope():
                body, after = self.body(node.body, known)
                return scoped(node.label, _without_last_jump(body, node.label)), _common(
                    [after, *self._at_exits[node.label]]
                )
            case tree.Leave():
                self._at_exits[node.label].append(known)
                return [node], None
            case tree.Return() | tree.Do(tree.Primitive(name="fail")):
                return [node], None
            case tree.Yield():  # Its caller runs now, and may change any list.
                changed: set[Variable | Type | str] = {
                    place for value in known.values() for place in value.reads if not isinstance(place, Variable)
                }
                return [node], _without(known, changed)
        return [node], _without(known, self._effects.writes(node))

    def _assign(self, node: tree.Assign, known: _Known) -> tuple[list[Statement], _Known]:
        variable, value = node.variable, node.value
        if isinstance(value, tree.Local) and value.variable is variable:
            return [], known
        if isinstance(value, tree.Local) and _has_a_worse_name(value.variable, variable):
            value.variable.name, value.variable.is_temporary = variable.name, variable.is_temporary
        known = _without(known, {variable})
        if self._uses[variable] > 1 and not variable.is_global and _hides_its_form(value, variable.is_temporary):
            before: list[Statement] = []
            value = with_expressions(value, lambda part: held(part, before, variable.name))
            known[variable] = _Value(value, self._effects.reads(value), may_repeat=True)
            return [*before, tree.Assign(variable, value)], known
        is_a_copy = isinstance(value, tree.Local)
        reads: set[Place] = {value.variable} if isinstance(value, tree.Local) else self._effects.reads(value)
        if variable in reads or variable.is_global or self._effects.writes(value) or is_primitive(value, "blank"):
            return [node], known
        is_an_entry = self._uses[variable] > 1 and any(
            one.is_global and holds(one.type, Mutable) for one in uses_of([value])
        )
        may_repeat = (
            is_a_copy or _shows_its_form(value) or (variable.is_temporary and is_cheap(value) and not is_an_entry)
        )
        is_unnamed = variable.is_temporary or isinstance(variable.type, IteratorOf) or _only_passes_on(value)
        if may_repeat or (is_unnamed and self._uses[variable] == 1):
            known[variable] = _Value(value, reads, may_repeat)
        return [node], known

    def _if(self, node: tree.If, known: _Known) -> tuple[list[Statement], _Known | None]:
        test = node.condition
        if isinstance(test, tree.Literal):
            return self.body(node.yes if test.value else node.no, known)
        yes, after_yes = self.body(node.yes, known | _learnt(test, True))
        no, after_no = self.body(node.no, known | _learnt(test, False))
        return _shortest_if(test, yes, no), _common([after_yes, after_no])


def _substituted(node: Node, known: _Known) -> Node:
    if isinstance(node, tree.Local) and node.variable in known:
        return copied(known[node.variable].expression)
    return fold(node)


def _set_to_the_same(loop: tree.For | tree.While, known: _Known) -> set[Variable]:
    """Returns the variables that hold a constant, and that a loop sets only to that."""
    same = {one for one, value in known.items() if isinstance(value.expression, tree.Literal) and not one.is_global}
    for node in walk(loop):
        for variable in same.intersection(assigned_by(node)):
            if not (isinstance(node, tree.Assign) and are_alike(node.value, known[variable].expression)):
                same.remove(variable)
    return same


def _without(known: _Known, written: set[Place], is_repeated: bool = False) -> _Known:
    return {
        variable: value
        for variable, value in known.items()
        if variable not in written and written.isdisjoint(value.reads) and (value.may_repeat or not is_repeated)
    }


def _common(paths: list[_Known | None]) -> _Known | None:
    taken = [known for known in paths if known is not None]
    if not taken:
        return None
    return {
        one: value for one, value in taken[0].items() if all(_is_same(value, other.get(one)) for other in taken[1:])
    }


def _is_same(value: _Value, other: _Value | None) -> bool:
    return other is value or (other is not None and value.may_repeat and are_alike(value.expression, other.expression))


def _learnt(test: Expression, holds: bool) -> _Known:
    if is_primitive(test, "not"):
        return _learnt(test.operands[0], not holds)
    return {test.variable: _Value(literal(holds), set(), True)} if isinstance(test, tree.Local) else {}


def _has_a_worse_name(original: Variable, copy: Variable) -> bool:
    is_nameless = original.name in _NAMELESS or original.name[-1].isdigit()
    return original.is_temporary and (not copy.is_temporary or (is_nameless and copy.name not in _NAMELESS))


def _hides_its_form(value: Expression, is_temporary: bool) -> bool:
    """Whether a value would show its form once its operands were held: a wrapped value, or one of two constants."""
    if isinstance(value, tree.Convert) and (isinstance(value.type, Maybe) or value.type == ANY):
        return not _shows_its_form(value) and not holds(value.type, Mutable)
    is_a_flag = isinstance(value, tree.Choice) and all(isinstance(one, tree.Literal) for one in (value.yes, value.no))
    return is_temporary and is_a_flag and not is_cheap(expressions_of(value)[0])


def _shows_its_form(value: Expression) -> bool:
    """Whether a value is a constant or is built on the spot, so that its uses may fold away."""
    if isinstance(value, tree.Convert) and (isinstance(value.type, Maybe) or value.type == ANY):
        return is_cheap(value.operand) or _shows_its_form(value.operand)
    items = listed_items(value)
    if items is not None and len(items) == 1 and not holds(value.type, Mutable):
        return is_cheap(items[0])
    return isinstance(value, tree.Literal | tree.Constant) or is_empty(value)


def _only_passes_on(value: Expression) -> bool:
    """Whether a value is the items of a list that was just gathered."""
    while is_primitive(value, "list_of"):
        value = value.operands[0]
    return is_primitive(value, "view") and isinstance(value.operands[0], tree.Local)


def _without_last_jump(body: list[Statement], label: object) -> list[Statement]:
    last = body[-1] if body else None
    if isinstance(last, tree.Leave) and last.label is label:
        return body[:-1]
    if isinstance(last, tree.If):
        yes, no = (_without_last_jump(branch, label) for branch in (last.yes, last.no))
        return [*body[:-1], *_shortest_if(last.condition, yes, no)]
    if isinstance(last, tree.Scope):
        last = shallow_copy(last)
        last.body = _without_last_jump(last.body, label)
        return [*body[:-1], last]
    return body


def _shortest_if(test: Expression, yes: list[Statement], no: list[Statement]) -> list[Statement]:
    if list(map(structure, yes)) == list(map(structure, no)) and not labels_left([*yes, *no]):
        return [tree.Do(test), *yes]
    if not yes:
        test, yes, no = folded(primitive("not", BOOL, test)), no, []
    match yes, no:
        case [tree.If(inner, inside, [])], []:
            return [tree.If(operation("and", test, inner), inside)]
        case [tree.Assign(first, one)], [tree.Assign(second, other)] if first is second and first.is_temporary:
            if size_of(test, one, other) <= LARGEST_CHOICE:
                return [tree.Assign(first, folded(tree.Choice(first.type, test, one, other)))]
        case [tree.Write(one)], [tree.Write(other)] if has_literal_leaves(one) and has_literal_leaves(other):
            return [tree.Write(tree.Choice(one.type, test, one, other))]
    return [tree.If(test, yes, no)]
