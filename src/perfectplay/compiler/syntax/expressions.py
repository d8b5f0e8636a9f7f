"""Expressions that users type: the lengths in a layout, limits, and formulas."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from types import CodeType
from typing import Any

from perfectplay.model.errors import InputError
from perfectplay.model.layout import Quantity

LONGEST_QUANTITY = 200
"""The longest expression: far past any real one, and short of what overflows Python's parser."""
LARGEST_EXPONENT = 1000
"""The highest power. A higher one is past any number in a file, and could take for ever."""

IN_QUANTITIES = "names, numbers, + - * // % **, min, max, len, sum and abs"

_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: lambda a, b: a // (b or 1),
    ast.Mod: lambda a, b: a % (b or 1),
    ast.Pow: lambda a, b: int(a ** max(0, min(b, LARGEST_EXPONENT))),
    ast.LShift: lambda a, b: a << max(0, min(b, LARGEST_EXPONENT)),
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "min": lambda *values: min(values) if len(values) > 1 else min(*values, default=0),
    "max": lambda *values: max(values) if len(values) > 1 else max(*values, default=0),
    "len": len,
    "sum": sum,
    "abs": abs,
}
Evaluate = Callable[[Mapping[str, Any]], Any]


def read_quantity(text: str) -> Quantity:
    """Parses a length or a limit. Raises SyntaxError."""
    text = re.sub(r"(?<!/)/(?!/)", "//", text.strip())  # As statements write n(n-1)/2.
    if len(text) > LONGEST_QUANTITY or not text.isprintable():
        raise SyntaxError
    tree = ast.parse(text, mode="eval").body
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    called = [call.func for call in calls]
    names = frozenset(node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node not in called)
    evaluate = _evaluator(tree)
    lone = (call.args[0] for call in calls if len(call.args) == 1 and ast.unparse(call.func) != "abs")
    sequences = frozenset(node.id for node in lone if isinstance(node, ast.Name))
    written = text.partition("#")[0].replace(" ", "")
    return Quantity(written, names, lambda known: operator.index(evaluate(known)), sequences)


def _evaluator(node: ast.expr) -> Evaluate:
    match node:
        case ast.Name(name):
            return operator.itemgetter(name)
        case ast.Constant(int(number)):
            return lambda known: number
        case ast.UnaryOp(ast.USub(), operand):
            inner = _evaluator(operand)
            return lambda known: -inner(known)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            operation, first, second = _OPERATORS[type(sign)], _evaluator(left), _evaluator(right)
            return lambda known: operation(operator.index(first(known)), operator.index(second(known)))
        case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
            function, parts = _FUNCTIONS[name], list(map(_evaluator, arguments))
            return lambda known: function(*[part(known) for part in parts])
    raise SyntaxError


def compiled_expression(expression: str, called: str) -> CodeType:
    """Compiles a user's expression. If it is none, the InputError names it as it is `called`."""
    try:
        return compile(expression, "<expression>", "eval")
    except (SyntaxError, ValueError) as error:
        raise InputError(f"{called} is no Python expression: {getattr(error, 'msg', error)}") from None


def free_names(expression: str) -> list[str]:
    """The names that an expression uses and does not bind itself."""
    nodes = list(ast.walk(ast.parse(expression, mode="eval")))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return [node.id for node in names if node.id not in bound]
