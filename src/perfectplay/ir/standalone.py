"""One function of a rules file as source that runs by itself, for a program that has no perfectplay."""

import ast
import sys

from perfectplay.ir.source import SOURCE
from perfectplay.model.hook import Hook


def standalone_source(hook: Hook) -> str | None:
    """With the definitions that it uses, and no annotations. None if it needs more than Python's own library."""
    source = hook.scope.get(SOURCE)
    if source is None or hook.definition.__name__ != hook.name:
        return None
    statements = [WithoutAnnotations().visit(statement) for statement in ast.parse(source).body]
    wanted, chosen = {hook.name}, set[int]()
    while new := {at for at, statement in enumerate(statements) if _touched(statement) & wanted} - chosen:
        chosen |= new
        wanted |= {node.id for at in new for node in ast.walk(statements[at]) if isinstance(node, ast.Name)}
    kept = [statements[at] for at in sorted(chosen)]
    for node in (node for statement in kept for node in ast.walk(statement)):
        modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        modules += [node.module or ""] if isinstance(node, ast.ImportFrom) else []
        if any(module.partition(".")[0] not in sys.stdlib_module_names for module in modules):
            return None
    return "\n".join(map(ast.unparse, kept))


def _touched(statement: ast.stmt) -> set[str]:
    """The names that a statement at the top of a file defines, or may change."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name.partition(".")[0] for alias in statement.names}
    if isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test):
        return set()
    parts = statement.targets if isinstance(statement, ast.Assign) else [statement]
    return {node.id for part in parts for node in ast.walk(part) if isinstance(node, ast.Name)}


class WithoutAnnotations(ast.NodeTransformer):
    def visit_arg(self, node: ast.arg) -> ast.arg:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return ast.Assign([node.target], node.value, lineno=node.lineno) if node.value else ast.Pass()
