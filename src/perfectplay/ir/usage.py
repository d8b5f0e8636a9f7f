"""The kind of an argument without an annotation, from how the rules use it. Where they do not show it, ANY."""

import ast
import inspect
from collections.abc import Iterator, Mapping

from perfectplay.model.kinds import ANY, INTS, STR, Kind
from perfectplay.model.rules import Hook, source_of

_STRING_METHODS = {"replace", "startswith", "endswith", "find", "rfind", "lower", "upper", "split", "strip"}
_SAME_ITEMS = {"sorted", "reversed", "set", "list", "tuple"}
_OF_SEQUENCES = {"len", "sum", "enumerate", "zip", "Counter", *_SAME_ITEMS}
_ARITHMETIC = (ast.Sub, ast.Mod, ast.FloorDiv, ast.BitXor, ast.BitAnd, ast.RShift)


def inferred_kind(name: str, hooks: Mapping[str, Hook], has_alphabet: bool) -> Kind:
    # A field of the same name is the same thing only if `start` hands it on unchanged.
    handed_on = "start" not in hooks or name in hooks["moves"].keywords or _returns(hooks["start"], name)
    users = [hook for hook in hooks.values() if handed_on or hook.name in ("start", "valid", "formula")]
    nodes = [node for hook in users for node in _nodes(hook)]
    depths = {name: 0}
    for _ in range(2):  # Loop variables of loop variables.
        for node in nodes:
            if isinstance(node, ast.For | ast.comprehension):
                target, source = node.target, node.iter
                if _called(source) == "enumerate" and isinstance(target, ast.Tuple) and isinstance(source, ast.Call):
                    target, source = target.elts[-1], source.args[0]
                if isinstance(target, ast.Name) and (depth := _depth(source, depths)) is not None:
                    depths.setdefault(target.id, depth + 1)
    uses = {(use, _depth(part, depths)) for node in nodes for use, part in _uses(node)}
    deepest = max((depth + 1 for use, depth in uses if use == "sequence" and depth is not None), default=0)
    text = any(use == "text" and depth is not None for use, depth in uses)
    number = ("number", deepest) in uses or ("numbers", deepest - 1) in uses
    if deepest > 2 or (text and number):
        return ANY
    if text or (has_alphabet and deepest and not number):
        return Kind("list", STR) if deepest == 2 else STR
    return ANY if not (deepest and number) else Kind("list", INTS) if deepest == 2 else INTS


def _nodes(hook: Hook) -> list[ast.AST]:
    scope = getattr(inspect.unwrap(hook.function), "__globals__", {})
    try:
        tree = ast.parse(source_of(hook.file, scope))
    except (SyntaxError, ValueError):
        return []
    found = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef) and node.lineno == hook.line)
    return [inner for node in found for inner in ast.walk(node)]


def _returns(hook: Hook, name: str) -> bool:
    results = [node.value for node in _nodes(hook) if isinstance(node, ast.Return)]
    items = [item for result in results for item in (result.elts if isinstance(result, ast.Tuple) else [result])]
    return any(isinstance(item, ast.Name) and item.id == name for item in items)


def _called(node: ast.AST) -> str | None:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.args else None


def _depth(node: ast.AST, depths: dict[str, int]) -> int | None:
    """0 for the argument or a slice of it, 1 for an element, and so on; None for anything else."""
    if isinstance(node, ast.Subscript):
        outer = _depth(node.value, depths)
        return outer if outer is None or isinstance(node.slice, ast.Slice) else outer + 1
    if isinstance(node, ast.Call) and _called(node) in _SAME_ITEMS:
        return _depth(node.args[0], depths)
    return depths.get(node.id) if isinstance(node, ast.Name) else None


def _uses(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """What a node shows its parts to be: a sequence, text, a number, or a sequence of numbers."""
    if isinstance(node, ast.Subscript | ast.Starred):
        yield "sequence", node.value
    elif isinstance(node, ast.For | ast.comprehension):
        yield "sequence", node.iter
    elif isinstance(node, ast.Call):
        if _called(node) in _OF_SEQUENCES:
            yield "sequence", node.args[0]
        if _called(node) in ("range", "sum", "Move"):
            numbers = node.args[1:2] + [keyword.value for keyword in node.keywords if keyword.arg == "gain"]
            for part in numbers if _called(node) == "Move" else node.args:
                yield ("numbers" if _called(node) == "sum" else "number"), part
        if isinstance(node.func, ast.Attribute) and node.func.attr in _STRING_METHODS:
            yield "text", node.func.value
    elif isinstance(node, ast.BinOp | ast.Compare):
        parts = [node.left, node.right] if isinstance(node, ast.BinOp) else [node.left, *node.comparators]
        kinds = {type(part.value) for part in parts if isinstance(part, ast.Constant)}
        arithmetic = isinstance(node, ast.BinOp) and isinstance(node.op, _ARITHMETIC)
        if str in kinds:
            yield from (("text", part) for part in parts if not arithmetic)
        elif arithmetic or (int in kinds and isinstance(node, ast.Compare)):
            yield from (("number", part) for part in parts)
