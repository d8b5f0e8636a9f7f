"""The shape of an argument that has no annotation, from how the rules use it."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from perfectplay.compiler.syntax.source import nodes_of
from perfectplay.model.hook import Hook
from perfectplay.model.shape import Shape
from perfectplay.shapes import shape_of
from perfectplay.shapes.unknown import UNKNOWN

_STRING_METHODS = {"replace", "startswith", "endswith", "find", "rfind", "lower", "upper", "split", "strip"}
_SAME_ITEMS = {"sorted", "reversed", "set", "list", "tuple"}
_OF_SEQUENCES = {"len", "sum", "enumerate", "zip", "Counter", *_SAME_ITEMS}
_ARITHMETIC = (ast.Sub, ast.Mod, ast.FloorDiv, ast.BitXor, ast.BitAnd, ast.RShift)
DEEPEST = 2
"""The deepest nesting that is inferred, which is a list of lists."""

Use = Literal["sequence", "text", "number", "numbers"]
Depths = dict[str, int]
"""For each variable, how deep in the argument it lies: 0 is the argument, 1 an element."""


def inferred_shape(name: str, hooks: Mapping[str, Hook], has_alphabet: bool) -> Shape:
    """Infers an argument's shape from its uses, or returns UNKNOWN if they do not show it."""
    nodes = [node for hook in _hooks_that_see(name, hooks) for node in nodes_of(hook)]
    depths = _loop_depths(name, nodes)
    uses = {(use, depth) for node in nodes for use, part in _uses(node) if (depth := _depth(part, depths)) is not None}
    nesting = max((depth + 1 for use, depth in uses if use == "sequence"), default=0)
    is_text = any(use == "text" for use, _ in uses)
    holds_numbers = ("number", nesting) in uses or ("numbers", nesting - 1) in uses
    if nesting > DEEPEST or (is_text and holds_numbers):
        return UNKNOWN
    if is_text or (has_alphabet and nesting and not holds_numbers):
        return shape_of(tuple[str, ...] if nesting == DEEPEST else str)
    if nesting and holds_numbers:
        return shape_of(tuple[tuple[int, ...], ...] if nesting == DEEPEST else tuple[int, ...])
    return UNKNOWN


def _hooks_that_see(name: str, hooks: Mapping[str, Hook]) -> list[Hook]:
    """Returns the hooks in which a name is this argument. A field is, if `start` hands it on unchanged."""
    if "start" not in hooks or name in hooks["moves"].keywords or _returns(hooks["start"], name):
        return list(hooks.values())
    return [hook for hook in hooks.values() if hook.name in ("start", "valid", "formula", "answer")]


def _returns(hook: Hook, name: str) -> bool:
    for node in nodes_of(hook):
        if isinstance(node, ast.Return):
            items = node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]
            if any(isinstance(item, ast.Name) and item.id == name for item in items):
                return True
    return False


def _loop_depths(name: str, nodes: Sequence[ast.AST]) -> Depths:
    depths = {name: 0}
    loops = [node for node in nodes if isinstance(node, ast.For | ast.comprehension)]
    for _ in range(DEEPEST):  # A loop may go over the variable of a later one.
        for loop in loops:
            target, source = loop.target, loop.iter
            if _called(source) == "enumerate" and isinstance(target, ast.Tuple) and isinstance(source, ast.Call):
                target, source = target.elts[-1], source.args[0]
            if isinstance(target, ast.Name) and (depth := _depth(source, depths)) is not None:
                depths.setdefault(target.id, depth + 1)
    return depths


def _called(node: ast.AST) -> str | None:
    """The name of the function, if this is a call with arguments."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.args:
        return node.func.id
    return None


def _depth(node: ast.AST, depths: Depths) -> int | None:
    """Returns how deep in the argument a node lies, or None if it is no part of it."""
    if isinstance(node, ast.Subscript):
        outer = _depth(node.value, depths)
        return outer if outer is None or isinstance(node.slice, ast.Slice) else outer + 1
    if isinstance(node, ast.Call) and _called(node) in _SAME_ITEMS:
        return _depth(node.args[0], depths)
    return depths.get(node.id) if isinstance(node, ast.Name) else None


def _uses(node: ast.AST) -> Iterator[tuple[Use, ast.AST]]:
    """Yields what a node shows its parts to be."""
    if isinstance(node, ast.Subscript | ast.Starred):
        yield "sequence", node.value
    elif isinstance(node, ast.For | ast.comprehension):
        yield "sequence", node.iter
    elif isinstance(node, ast.Call):
        yield from _uses_in_call(node)
    elif isinstance(node, ast.BinOp | ast.Compare):
        yield from _uses_in_operation(node)


def _uses_in_call(call: ast.Call) -> Iterator[tuple[Use, ast.AST]]:
    function = _called(call)
    if function in _OF_SEQUENCES:
        yield "sequence", call.args[0]
    if function == "range":
        yield from (("number", part) for part in call.args)
    elif function == "sum":
        yield from (("numbers", part) for part in call.args)
    elif function == "Move":
        gains = call.args[1:2] + [keyword.value for keyword in call.keywords if keyword.arg == "gain"]
        yield from (("number", gain) for gain in gains)
    if isinstance(call.func, ast.Attribute) and call.func.attr in _STRING_METHODS:
        yield "text", call.func.value


def _uses_in_operation(node: ast.BinOp | ast.Compare) -> Iterator[tuple[Use, ast.AST]]:
    parts = [node.left, node.right] if isinstance(node, ast.BinOp) else [node.left, *node.comparators]
    constants = {type(part.value) for part in parts if isinstance(part, ast.Constant)}
    is_arithmetic = isinstance(node, ast.BinOp) and isinstance(node.op, _ARITHMETIC)
    if str in constants:
        if not is_arithmetic:  # "%d" % n says nothing of n.
            yield from (("text", part) for part in parts)
    elif is_arithmetic or (int in constants and isinstance(node, ast.Compare)):
        yield from (("number", part) for part in parts)
