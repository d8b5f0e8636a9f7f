"""The names of moves. Search never reads one, so its text is not made: only what goes into it is computed."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Protocol

from perfectplay.compiler.builders import literal
from perfectplay.compiler.frontend.instance import Instance
from perfectplay.compiler.frontend.iteration import body_of
from perfectplay.compiler.frontend.site import Site
from perfectplay.compiler.syntax.call_graph import CHANGING_METHODS
from perfectplay.compiler.tree import Expression, If
from perfectplay.compiler.types import FunctionOf, IteratorOf, Mutable, Untranslatable, holds


class Translating(Protocol):
    instance: Instance

    def value(self, node: ast.expr) -> Expression: ...

    def condition(self, node: ast.expr) -> Expression: ...


def take_label(positional: list[ast.expr], named: dict[str | None, ast.expr]) -> ast.expr | None:
    if any(isinstance(part, ast.Starred) for part in positional):
        raise Untranslatable("Move(*...) cannot be compiled")
    if len(positional) == 4 and "again" not in named:
        named["again"] = positional.pop()
    return positional.pop(2) if len(positional) > 2 else named.pop("name", None)


def label_variables(definition: ast.AST, is_move: Callable[[ast.expr], bool]) -> set[str]:
    """Returns the variables that are assigned, and read only as the name of a Move."""
    labels: set[ast.AST] = set()
    for node in ast.walk(definition):
        if isinstance(node, ast.Call):
            found = [*node.args[2:3], *(keyword.value for keyword in node.keywords if keyword.arg == "name")]
            labels.update(found if found and is_move(node.func) else [])
    names = [node for node in ast.walk(definition) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)]
    shared = {name for node in ast.walk(definition) if isinstance(node, ast.Nonlocal) for name in node.names}
    otherwise_read = {node.id for node in names if node not in labels}
    return {node.id for node in names if node in labels} - otherwise_read - shared - _changed_in_place(definition)


def _changed_in_place(definition: ast.AST) -> set[str]:
    """The variables with a `+=` or its like that may hold a list, and so change it under another name."""
    nodes = list(ast.walk(definition))
    augmented = [node.target for node in nodes if isinstance(node, ast.AugAssign)]
    of_text = [one for node in nodes if isinstance(node, ast.Assign) and _is_text(node.value) for one in node.targets]
    stored = (node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    of_any_type = {node.id for node in stored if node not in (*augmented, *of_text)}
    of_any_type |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return of_any_type & {node.id for node in augmented if isinstance(node, ast.Name)}


def _is_text(node: ast.expr) -> bool:
    match node:
        case ast.BinOp():
            return _is_text(node.left) or _is_text(node.right)
        case ast.Call(func=ast.Attribute(value=first, attr="format" | "join")):
            return _is_text(first)
        case ast.IfExp():
            return _is_text(node.body) and _is_text(node.orelse)
        case ast.JoinedStr() | ast.Constant(value=str()) | ast.Call(func=ast.Name("str" | "repr" | "chr" | "format")):
            return True
    return False


def label_effects(expressions: Translating, site: Site, node: ast.expr) -> Expression:
    """Translates what goes into a move's name. An untranslatable part is left out, unless it may have effects."""
    match node:
        case ast.Constant() | ast.Name():
            pass
        case ast.JoinedStr():
            for piece in node.values:
                label_effects(expressions, site, piece)
        case ast.FormattedValue():
            for piece in filter(None, (node.value, node.format_spec)):
                label_effects(expressions, site, piece)
        case ast.BinOp(op=ast.Add(), left=ast.JoinedStr() | ast.Constant(value=str())):
            label_effects(expressions, site, node.left)
            label_effects(expressions, site, node.right)
        case ast.IfExp():
            with _unless_it_may_change_something(expressions, node):
                yes, no = (
                    body_of(site, partial(label_effects, expressions, node=part)) for part in (node.body, node.orelse)
                )
                site.before.append(If(expressions.condition(node.test), yes, no))
        case _:
            with _unless_it_may_change_something(expressions, node):
                site.hold(expressions.value(node))
                return literal(None)
            for part in _operands(node):
                label_effects(expressions, site, part)
    return literal(None)


@contextmanager
def _unless_it_may_change_something(expressions: Translating, node: ast.expr) -> Iterator[None]:
    """Swallows a refusal of the node, if leaving it out can change no state."""
    try:
        yield
    except Untranslatable:
        if _may_change_something(expressions, node):
            raise


def _may_change_something(expressions: Translating, node: ast.expr) -> bool:
    parts, kinds = list(ast.walk(node)), []
    if any(isinstance(part, ast.NamedExpr | ast.Yield | ast.YieldFrom) for part in parts):
        return True
    for name in (part for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load)):
        with suppress(Untranslatable):
            kinds.append(expressions.value(name).type)
    has_a_change = any(isinstance(part, ast.Attribute) and part.attr in CHANGING_METHODS for part in parts)
    has_a_helper = any(isinstance(kind, FunctionOf) and not _is_built_in(kind.target) for kind in kinds)
    changeable = Mutable if has_a_helper or has_a_change else IteratorOf
    return any(holds(kind, changeable) for kind in kinds)


def _is_built_in(function: object) -> bool:
    return getattr(function, "__module__", None) == "builtins"


def _operands(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Call():
            return node.args
        case ast.BinOp():
            return [node.left, node.right]
        case ast.Tuple():
            return node.elts
    return []
