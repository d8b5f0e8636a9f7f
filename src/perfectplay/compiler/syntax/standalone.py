"""Functions of a rules file as source that runs by itself, for a program that has no perfectplay."""

import ast
import sys
from graphlib import CycleError, TopologicalSorter

from perfectplay.compiler.syntax.portable import portable_source
from perfectplay.compiler.syntax.source import SOURCE
from perfectplay.model.hook import Hook


def standalone_source(*hooks: Hook, has_move: bool = False) -> str | None:
    """Returns the source of hooks with all that they use, or None if they need more than Python's library.

    With `has_move`, the program around them defines Move.
    """
    source = hooks[0].scope.get(SOURCE)
    if source is None or any(hook.definition.__name__ != hook.name for hook in hooks):
        return None
    statements = [WithoutAnnotations().visit(statement) for statement in ast.parse(source).body]
    wanted, chosen = {hook.name for hook in hooks}, set[int]()
    functions = {one.name: one for one in statements if isinstance(one, ast.FunctionDef)}
    touched = [_touched(statement) | _changed_by_calls(statement, functions) for statement in statements]
    while new := {at for at, names in enumerate(touched) if names & wanted} - chosen:
        chosen |= new
        wanted |= {node.id for at in new for node in ast.walk(statements[at]) if isinstance(node, ast.Name)}
    kept = [statements[at] for at in sorted(chosen)]
    if has_move:
        kept = [changed for statement in kept for changed in _with_own_move(statement)]
    for node in (node for statement in kept for node in ast.walk(statement)):
        modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        modules += [node.module or ""] if isinstance(node, ast.ImportFrom) else []
        if any(module.partition(".")[0] not in sys.stdlib_module_names for module in modules):
            return None
    return "\n".join(map(_spaced, kept)).strip().replace("\n" * 5, "\n" * 3)


def names_in(source: str) -> set[str]:
    """Returns the names that a source defines at its top level."""
    return {name for statement in ast.parse(source).body for name in _touched(statement)}


def has_recursion(source: str) -> bool:
    """Whether some function names itself, or one that in the end names it."""
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    named: dict[str, set[str]] = {function.name: set() for function in functions}
    for function in functions:
        calls = (node.func for node in ast.walk(function) if isinstance(node, ast.Call))
        named[function.name] |= {getattr(callee, "id", getattr(callee, "attr", "")) for callee in calls} & named.keys()
    try:
        TopologicalSorter(named).prepare()
    except CycleError:
        return True
    return False


def _spaced(statement: ast.stmt) -> str:
    text = portable_source(ast.Module([statement], []))
    return f"\n\n{text}\n\n" if isinstance(statement, ast.FunctionDef | ast.ClassDef) else text


def _with_own_move(statement: ast.stmt) -> list[ast.stmt]:
    """Replaces an import from perfectplay. Only Move is needed, as the annotations are gone."""
    match statement:
        case ast.ImportFrom("perfectplay", aliases):
            renamed = [f"{alias.asname} = Move" for alias in aliases if alias.name == "Move" and alias.asname]
            return ast.parse("\n".join(renamed)).body
        case ast.Import([ast.alias("perfectplay", name)]):
            return ast.parse(f"class {name or 'perfectplay'}: Move = Move").body
    return [statement]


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


def _changed_by_calls(statement: ast.stmt, functions: dict[str, ast.FunctionDef]) -> set[str]:
    """Returns the globals of the functions that a statement calls, as any may be a table being filled."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef) or not _touched(statement):
        return set()
    found: set[str] = set()
    waiting: list[ast.AST] = [statement]
    for node in waiting:
        names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)} - found
        found |= names
        waiting += [functions[name] for name in names & functions.keys()]
    inner = (part for node in waiting[1:] for part in ast.walk(node))
    return {name for part in inner for name in _changed_by(part)} - functions.keys()


def _changed_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Global(names):
            return names
        case ast.Attribute(value=owner) | ast.Subscript(value=owner, ctx=ast.Store() | ast.Del()):
            return [part.id for part in ast.walk(owner) if isinstance(part, ast.Name)]
        case ast.Call(args=arguments):
            return [argument.id for argument in arguments if isinstance(argument, ast.Name)]
    return []


class WithoutAnnotations(ast.NodeTransformer):
    def visit_arg(self, node: ast.arg) -> ast.arg:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return ast.Assign([node.target], node.value, lineno=node.lineno) if node.value else ast.Pass()
