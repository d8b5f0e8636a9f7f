"""Variables that hold now a range and now a list, which can both be tuples as long as only their items matter."""

import ast
from collections.abc import Iterator

_MAKERS = ("range", "list", "tuple", "sorted")


def ranges_or_lists(definition: ast.AST) -> set[str]:
    """Returns the names that are set to a range and to a new sequence of another kind, and are only looked through."""
    nodes = list(ast.walk(definition))
    values: dict[str, list[ast.expr]] = {}
    plain: set[ast.AST] = set()
    for node in nodes:
        match node:
            case ast.Assign(targets=[ast.Name(id=name) as target]):
                values.setdefault(name, []).extend(_branches(node.value))
                plain.add(target)
            case ast.For() | ast.comprehension():
                plain.add(node.iter)
            case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[whole]):
                plain.add(whole)
    otherwise_used = {node.id for node in nodes if isinstance(node, ast.Name) and node not in plain}
    kinds = {name: set(map(_kind, found)) for name, found in values.items() if name not in otherwise_used}
    return {name for name, found in kinds.items() if "range" in found and len(found) > 1 and None not in found}


def _branches(value: ast.expr) -> Iterator[ast.expr]:
    if isinstance(value, ast.IfExp):
        yield from _branches(value.body)
        yield from _branches(value.orelse)
    else:
        yield value


def _kind(value: ast.expr) -> str | None:
    """Returns the kind of sequence that an expression makes, or None if it may give one that is there already."""
    if isinstance(value, ast.Call) and isinstance(value.func, ast.Name) and value.func.id in _MAKERS:
        return value.func.id
    return "list" if isinstance(value, ast.List | ast.ListComp | ast.Tuple) else None
