"""The syntax tree of a rules file, and of its functions."""

import ast
import linecache
from collections.abc import Mapping
from typing import Any

from perfectplay.model.rules import Hook

SOURCE = "__source__"
"""Under this name a loaded rules file keeps its text, as the file on disk may change."""


def source_of(file: str, scope: dict[str, Any]) -> str | bytes:
    return scope.get(SOURCE) or "".join(linecache.getlines(file, scope))


def nodes_of(hook: Hook) -> list[ast.AST]:
    """Every node of a hook's definition; none if its source is not to be found."""
    try:
        tree = ast.parse(source_of(hook.file, hook.scope))
    except (SyntaxError, ValueError):
        return []
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.lineno == hook.line:
            return list(ast.walk(node))
    return []


def line_of(scope: Mapping[str, Any], name: str) -> int | None:
    """Where a rules file defines a name."""
    for node in ast.walk(ast.parse(scope.get(SOURCE, ""))):
        if getattr(node, "name", None) == name or (isinstance(node, ast.Name) and node.id == name):
            return getattr(node, "lineno", None)
    return None
