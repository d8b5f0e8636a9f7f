"""Constant folding: working out each expression whose operands show its value, or a shorter form of it.

It applies to one node whose operands are folded already.

    (n - 1, 0)[0]                       n - 1
    ("win" if n else "loss") == "win"   n != 0
"""

import operator
from collections.abc import Callable
from typing import Any

from perfectplay.compiler import tree
from perfectplay.compiler.builders import END, all_of, field_of, known_int, listed_items, literal, operation, tuple_of
from perfectplay.compiler.editing import copied
from perfectplay.compiler.passes.terms import balanced, collected
from perfectplay.compiler.primitives import has_effects, is_primitive, primitive
from perfectplay.compiler.queries import are_alike, is_cheap
from perfectplay.compiler.tree import Expression, Literal, Node, rebuilt, shallow_copy
from perfectplay.compiler.types import ANY, BOOL, FLOAT, INT, STR, Maybe, Record, TupleOf
from perfectplay.compiler.value_types import fits_a_word

_COMPARISONS: dict[str, Callable[..., Any]] = {
    "equal": operator.eq,
    "less": operator.lt,
    "less_or_equal": operator.le,
    "greater": operator.gt,
    "greater_or_equal": operator.ge,
}
_ON_LITERALS: dict[str, Callable[..., Any]] = _COMPARISONS | {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "floor_divide": operator.floordiv,
    "modulo": operator.mod,
    "negate": operator.neg,
    "absolute": abs,
    "bit_and": operator.and_,
    "bit_or": operator.or_,
    "bit_xor": operator.xor,
    "shift_left": lambda number, places: number << min(places, 64),
    "minimum": min,
    "maximum": max,
    "not": operator.not_,
    "truth": bool,
    "length": len,
    "decimal": str,
    "code_of": ord,
}
_NEUTRAL = {"bit_xor": 0, "bit_or": 0, "shift_left": 0, "shift_right": 0, "floor_divide": 1, "power": 1}
"""The second operand with which each operation gives its first."""
_KINDS = {INT: ["int"], BOOL: ["int", "bool"], FLOAT: ["float"], STR: ["str"], TupleOf(ANY): ["tuple"]}


def folded(node: Expression) -> Expression:
    """Folds a whole expression."""
    return rebuilt(node, fold)


def fold(node: Node) -> Node:
    return _fold(node) if isinstance(node, Expression) else node


def is_empty(node: Expression) -> bool:
    if isinstance(node, Literal):
        return bool(node.value == "")
    return listed_items(node) == [] or (is_primitive(node, "concat") and not node.operands)


def has_literal_leaves(node: Expression) -> bool:
    """Whether an expression is a constant, or a choice among constants."""
    if isinstance(node, tree.Choice):
        return has_literal_leaves(node.yes) and has_literal_leaves(node.no)
    return isinstance(node, Literal) or (isinstance(node, tree.Convert) and isinstance(node.operand, Literal))


def _fold(node: Expression) -> Expression:
    match node:
        case tree.Field(record=tree.Primitive(name="record") as whole):
            return whole.operands[node.index]
        case tree.Convert():
            return _conversion(node)
        case tree.Choice():
            return _choice(node)
        case tree.Primitive():
            return _on_constants(node) or _logic(node) or _arithmetic(node) or _sequences(node) or node
    return node


def _conversion(node: tree.Convert) -> Expression:
    match node.operand:
        case tree.Convert(operand=inner) if inner.type == node.type and node.type != BOOL:
            return inner
        case Literal(value=bool(value)) if node.type == INT:
            return literal(int(value))
        case tree.Choice() if _is_wrapped(node.operand) and not isinstance(node.type, Maybe):
            return _distributed(node, node.operand)
        case tree.Primitive(name="record", operands=[]) if isinstance(node.type, TupleOf):
            return tuple_of([], node.type.item)
        case whole if isinstance(whole.type, Record) and isinstance(node.type, TupleOf) and not listed_items(whole):
            return tuple_of([field_of(copied(whole), at) for at in range(len(whole.type.fields))], node.type.item)
    return node


def _is_wrapped(node: Expression) -> bool:
    """Whether an optional or untyped value shows what it holds."""
    if isinstance(node, tree.Choice):
        return _is_wrapped(node.yes) and _is_wrapped(node.no)
    return (isinstance(node.type, Maybe) or node.type == ANY) and isinstance(node, tree.Convert | Literal)


def _distributed(node: Expression, chosen: tree.Choice) -> Expression:
    """Applies an operation to each branch of the choice that is one of its operands."""

    def applied(value: Expression) -> Expression:
        twin = shallow_copy(node)
        if isinstance(twin, tree.Primitive):
            twin.operands = [value if operand is chosen else copied(operand) for operand in twin.operands]
        elif (
            isinstance(value, Literal) and value.value is None and isinstance(value.type, Maybe)
        ):  # That branch would raise.
            return primitive("blank", node.type)
        else:
            vars(twin)["operand"] = value
        return _fold(twin)

    return _fold(tree.Choice(node.type, chosen.condition, applied(chosen.yes), applied(chosen.no)))


def _choice(node: tree.Choice) -> Expression:
    test, yes, no = node.condition, node.yes, node.no
    if isinstance(test, Literal):
        return yes if test.value else no
    if is_primitive(test, "not"):
        return _fold(tree.Choice(node.type, test.operands[0], no, yes, bounds=node.bounds))
    if isinstance(no, tree.Choice) and are_alike(test, no.condition) and not has_effects(test):
        return _fold(tree.Choice(node.type, test, yes, no.no))
    if isinstance(no, tree.Choice) and are_alike(test, _not(no.condition)) and not has_effects(test):
        return _fold(tree.Choice(node.type, test, yes, no.yes))
    if not has_effects(test) and (are_alike(yes, no) or is_primitive(no, "blank") or is_primitive(yes, "blank")):
        return no if is_primitive(yes, "blank") else yes
    if node.type == BOOL and isinstance(no, Literal):
        return _fold(operation("or", _not(test), yes) if no.value else operation("and", test, yes))
    if node.type == BOOL and isinstance(yes, Literal):
        return _fold(operation("or", test, no) if yes.value else operation("and", _not(test), no))
    return node


def _not(test: Expression) -> Expression:
    return _fold(primitive("not", BOOL, test))


def _on_constants(node: tree.Primitive) -> Expression | None:
    operands = node.operands
    if node.name not in _ON_LITERALS or not all(map(has_literal_leaves, operands)):
        return None
    choices = [operand for operand in operands if isinstance(operand, tree.Choice)]
    if len(choices) == 1:
        return _distributed(node, choices[0])
    values = [
        operand.value for operand in operands if isinstance(operand, Literal) and operand.type in (INT, BOOL, STR)
    ]
    if len(values) < len(operands):
        return None
    try:
        result = _ON_LITERALS[node.name](*values)
    except (ArithmeticError, TypeError, ValueError):
        return None
    return Literal(node.type, result) if isinstance(result, str) or fits_a_word(result) else None


def _logic(node: tree.Primitive) -> Expression | None:
    match node.name, node.operands:
        case "not", [tree.Primitive(name="not", operands=[inner])]:
            return inner
        case ("and" | "or", [Literal(value=value) as known, other]):
            return other if value == (node.name == "and") else known
        case ("and" | "or", [other, Literal(value=value) as known]):
            return other if value == (node.name == "and") else None if has_effects(other) else known
        case "truth", [tree.Convert(operand=inner)] if inner.type == BOOL:
            return inner
        case "is_kind", [value, Literal(value=kind)] if _is_wrapped(value) and not has_effects(value):
            if isinstance(value, tree.Choice):
                return _distributed(node, value)
            return literal(
                kind in (_KINDS.get(value.operand.type, ()) if isinstance(value, tree.Convert) else ["None"])
            )
        case "equal", [first, second]:
            return _equality(first, second) or _equality(second, first)
    return None


def _equality(first: Expression, second: Expression) -> Expression | None:
    if isinstance(second, Literal) and second.type == BOOL:
        return first if second.value else _not(first)
    if isinstance(second, Literal) and second.value is None:
        return _fold(primitive("is_kind", BOOL, first, literal("None")))
    if isinstance(first, tree.Convert) and isinstance(second, tree.Convert) and _is_wrapped(first):
        return (
            _fold(operation("equal", first.operand, second.operand))
            if first.operand.type == second.operand.type
            else None
        )
    if is_primitive(first, "record") and (is_primitive(second, "record") or is_cheap(second)):
        others = [_fold(field_of(copied(second), at)) for at in range(len(first.operands))]
        return folded(all_of([operation("equal", *pair) for pair in zip(first.operands, others, strict=True)]))
    return None


def _arithmetic(node: tree.Primitive) -> Expression | None:
    if not node.operands or node.operands[0].type != INT:
        return None
    first, last = node.operands[0], node.operands[-1]
    if node.name in _COMPARISONS:
        shorter = balanced(node)
        return None if shorter is node else _fold(shorter)
    if node.name in ("add", "subtract", "multiply", "negate"):
        return collected(node)
    if node.name in _NEUTRAL and known_int(last) == _NEUTRAL[node.name]:
        return first
    if node.name in ("bit_xor", "bit_or") and known_int(first) == 0:
        return last
    if node.name == "modulo" and known_int(last) == 1 and not has_effects(first):
        return literal(0)
    if node.name in ("minimum", "maximum") and are_alike(first, last):
        return first
    return None


def _sequences(node: tree.Primitive) -> Expression | None:
    first = node.operands[0] if node.operands else node
    items = [] if is_empty(first) and first.type != STR else listed_items(first)
    ends = [known_int(operand) for operand in node.operands[1:]]
    match node.name:
        case "record":
            return _whole_record(node)
        case "view" | "members" | "copied_members" if is_primitive(first, "list_of", "set_of"):
            return first.operands[0]
        case "copy" if not _is_lent(first):
            return first
        case "length" | "truth" if is_primitive(first, "list_of", "set_of", "view", "copy"):
            return _fold(primitive(node.name, node.type, first.operands[0]))
        case "length" | "truth" if items is not None and not has_effects(first):
            return literal(len(items) if node.name == "length" else bool(items))
        case "item" if items and ends[0] is not None and -len(items) <= ends[0] < len(items):
            return items[ends[0]]
        case "slice" if items is not None and None not in ends:
            return tuple_of(items[slice(*ends)], first.type.inner[0])
        case "slice" if ends == [0, END]:
            return first
        case "concat":
            return _concatenation(node)
    return None


def _is_lent(items: Expression) -> bool:
    """Whether a tuple may be the very items of a list."""
    if isinstance(items, tree.Choice):
        return _is_lent(items.yes) or _is_lent(items.no)
    return is_primitive(items, "view")


def _whole_record(node: tree.Primitive) -> Expression | None:
    """Returns the record whose fields these are, in their order."""
    fields = [one for at, one in enumerate(node.operands) if isinstance(one, tree.Field) and one.index == at]
    if not fields or len(fields) < len(node.operands) or fields[0].record.type != node.type:
        return None
    is_one = all(are_alike(field.record, fields[0].record) for field in fields)
    return fields[0].record if is_one and is_cheap(fields[0].record) else None


def _concatenation(node: tree.Primitive) -> Expression:
    pieces: list[Expression] = []
    for operand in node.operands:
        for piece in operand.operands if is_primitive(operand, "concat") else [operand]:
            if isinstance(piece.type, Record) and (is_primitive(piece, "record") or is_cheap(piece)):
                fields = listed_items(piece) or [field_of(copied(piece), at) for at in range(len(piece.type.fields))]
                piece = tuple_of(fields, node.type.inner[0])
            if pieces and (joined := _joined(pieces[-1], piece)):
                pieces[-1] = joined
            elif not is_empty(piece):
                pieces.append(piece)
    if node.type == STR and not pieces:
        return literal("")
    if len(pieces) == 1 and pieces[0].type == node.type:
        return _fold(primitive("copy", node.type, pieces[0]))
    return primitive("concat", node.type, *pieces)


def _joined(first: Expression, second: Expression) -> Expression | None:
    if isinstance(first, Literal) and isinstance(second, Literal):
        return literal(first.value + second.value)
    these, those = listed_items(first), listed_items(second)
    return tuple_of([*these, *those], first.type.inner[0]) if these and those else None
