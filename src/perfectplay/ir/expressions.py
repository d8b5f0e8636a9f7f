"""Expressions that users type: the lengths in a layout, and formulas."""

import ast
import operator
from collections.abc import Callable, Mapping
from typing import Any

from perfectplay.model.layout import Quantity

_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
}

LONGEST_QUANTITY = 200
"""Far past any real one, and short of what overflows Python's parser."""
Evaluate = Callable[[Mapping[str, Any]], int]


def read_quantity(text: str) -> Quantity:
    """Names and numbers joined by +, - and *. Anything else is a SyntaxError."""
    if len(text) > LONGEST_QUANTITY or not text.isprintable():
        raise SyntaxError
    tree = ast.parse(text.strip(), mode="eval").body
    names = frozenset(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
    return Quantity(text.strip(), names, _evaluator(tree))


def _evaluator(node: ast.expr) -> Evaluate:
    match node:
        case ast.Name(name):
            return lambda known: int(known[name])
        case ast.Constant(int(number)):
            return lambda known: number
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            operation, first, second = _OPERATORS[type(sign)], _evaluator(left), _evaluator(right)
            return lambda known: operation(first(known), second(known))
    raise SyntaxError


def free_names(expression: str) -> list[str]:
    """The names that an expression uses and does not bind itself."""
    nodes = list(ast.walk(ast.parse(expression, mode="eval")))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return [node.id for node in names if node.id not in bound]
