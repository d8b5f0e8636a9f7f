"""The names of moves. Search never reads one, so its text is not made: only what goes into it is computed."""

import ast
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from typing import Protocol

from perfectplay.ir.making import literal
from perfectplay.ir.translate.instance import Instance
from perfectplay.ir.translate.iteration import body_of
from perfectplay.ir.translate.site import Site
from perfectplay.ir.tree import Expression, If
from perfectplay.ir.types import Untranslatable

_CHANGING = {"next", "pop", "popleft", "popitem", "heappop", "setdefault"}
"""The calls that both give a value and change something."""


class Translating(Protocol):
    instance: Instance

    def value(self, node: ast.expr) -> Expression: ...

    def condition(self, node: ast.expr) -> Expression: ...


def take_label(positional: list[ast.expr], named: dict[str | None, ast.expr]) -> ast.expr | None:
    """Take the name out of the arguments of a Move."""
    if any(isinstance(part, ast.Starred) for part in positional):
        raise Untranslatable("Move(*...) cannot be compiled")
    return positional.pop(2) if len(positional) > 2 else named.pop("name", None)


def label_variables(definition: ast.AST, is_move: Callable[[ast.expr], bool]) -> set[str]:
    """Those that are assigned, and read only as the name of a Move."""
    labels: set[ast.AST] = set()
    for node in ast.walk(definition):
        if isinstance(node, ast.Call):
            found = [*node.args[2:3], *(keyword.value for keyword in node.keywords if keyword.arg == "name")]
            labels.update(found if found and is_move(node.func) else [])
    names = [node for node in ast.walk(definition) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)]
    shared = {name for node in ast.walk(definition) if isinstance(node, ast.Nonlocal) for name in node.names}
    return {node.id for node in names if node in labels} - {node.id for node in names if node not in labels} - shared


def label_effects(expressions: Translating, site: Site, node: ast.expr) -> Expression:
    """A part that does not translate is left out. One that plainly changes something is refused instead."""
    expressions.instance.function.has_labels = True
    match node:
        case ast.Constant() | ast.Name():
            pass
        case ast.JoinedStr():
            for piece in node.values:
                label_effects(expressions, site, piece)
        case ast.FormattedValue():
            label_effects(expressions, site, node.value)
        case ast.BinOp(op=ast.Add(), left=ast.JoinedStr() | ast.Constant(value=str())):
            label_effects(expressions, site, node.left)
            label_effects(expressions, site, node.right)
        case ast.IfExp():
            with _unless_it_changes_something(node):
                yes, no = (
                    body_of(site, partial(label_effects, expressions, node=part)) for part in (node.body, node.orelse)
                )
                site.before.append(If(expressions.condition(node.test), yes, no))
        case _:
            with _unless_it_changes_something(node):
                site.hold(expressions.value(node))
                return literal(None)
            for part in _operands(node):
                label_effects(expressions, site, part)
    return literal(None)


def _unless_it_changes_something(node: ast.expr) -> AbstractContextManager[None]:
    """Swallows a refusal of the node, if leaving it out can change no state."""
    for part in ast.walk(node):
        called = isinstance(part, ast.Call) and getattr(part.func, "attr", getattr(part.func, "id", None))
        if isinstance(part, ast.NamedExpr | ast.Yield | ast.YieldFrom) or called in _CHANGING:
            return nullcontext()
    return suppress(Untranslatable)


def _operands(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Call():
            return node.args
        case ast.BinOp():
            return [node.left, node.right]
        case ast.Tuple():
            return node.elts
    return []
