"""The numbers and the strings that the rules mention. Answers often change there."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from perfectplay.compiler.syntax.call_graph import code_of, defaults_of, outside_values, reachable
from perfectplay.compiler.syntax.source import definition_of
from perfectplay.model.coverage import Literals
from perfectplay.model.domain import HUGE
from perfectplay.model.hook import Hook

_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Div: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
    ast.BitXor: operator.xor,
}
_PURE_FUNCTIONS: dict[str, Callable[..., Any]] = {
    function.__name__: function for function in (abs, int, len, max, min, round, sum, math.isqrt)
}
_LARGEST_EXPONENT = 100
_TABLE_ITEMS = 64
"""A longer collection than this is a computed table, of which only the length counts."""
_RESERVED_WORDS = {"win", "loss", "draw", "P1", "P2"}
_LETTERS_OF_METHODS = {"isdigit": "1", "isnumeric": "1", "isalpha": "1", "isupper": "A", "islower": "A"}
"""For each method of strings, letters on which its answer differs from that on "a"."""
_LETTERS_OF_CLASSES = {"d": "1", "D": "a", "w": "a", "W": "-", "S": "a", "s": "", "b": ""}
"""What stands for each class of a regular expression."""


def literals_in(hooks: Iterable[Hook], held: Mapping[str, Any]) -> Literals:
    """Collects the literals in the hooks. The `held` parameters do not vary, so they count too."""
    reader = _LiteralCollector()
    for function in reachable(hooks):
        known = {**defaults_of(function), **outside_values(function)}
        known |= {name: value for name, value in held.items() if name in function.__code__.co_varnames}
        definition = definition_of(function)
        if definition is None:
            reader.add([constant for code in code_of(function) for constant in code.co_consts[1:]], tables=True)
            reader.add(list(known.values()), tables=True)
        else:
            reader.read(definition, known)
    words = (word for word in reader.words if word not in _RESERVED_WORDS and word.split() == [word])
    numbers = tuple(sorted(reader.numbers | reader.compared))
    return Literals(
        numbers, frozenset(reader.lengths), tuple(sorted(words)), frozenset(reader.compared - reader.numbers)
    )


class _LiteralCollector:
    def __init__(self) -> None:
        self.numbers: set[int] = set()
        self.compared: set[int] = set()
        """The numbers that stand in comparisons, which are kept apart from the others."""
        self.lengths: set[int] = set()
        self.words: set[str] = set()

    def add(self, value: Any, is_length: bool = False, tables: bool = False) -> None:
        if isinstance(value, int | float) and abs(value) <= HUGE:
            self.numbers.add(int(value))
            if is_length:
                self.lengths.add(int(value))
        elif isinstance(value, str):
            self.words.add(re.sub(r"\\(.)", lambda escape: _LETTERS_OF_CLASSES.get(escape[1], escape[1]), value))
        elif isinstance(value, range):
            self.add((value.start, value.stop))
        elif isinstance(value, tuple | list | set | frozenset | dict):
            if len(value) > _TABLE_ITEMS and not tables:
                self.add(len(value))
            else:
                for item in value.items() if isinstance(value, dict) else value:
                    self.add(item, is_length)

    def read(self, node: ast.AST, known: dict[str, Any], is_length: bool = False) -> None:
        """Go through a tree in order. `known` gains the local variables that are set to constants."""
        if isinstance(node, ast.expr) and (value := _constant(node, known)) is not None:
            self.add(value, is_length)
            return
        if isinstance(node, ast.Attribute) and node.attr in _LETTERS_OF_METHODS:
            self.add(_LETTERS_OF_METHODS[node.attr])
        if isinstance(node, ast.Compare | ast.Call | ast.BinOp):
            is_length = is_length or any(isinstance(part, ast.Name) and part.id == "len" for part in ast.walk(node))
        is_length = is_length or isinstance(node, ast.Slice)
        for child in _meaningful_children(node):
            value = _constant(child, known) if isinstance(child, ast.expr) and _only_compares(node) else None
            if isinstance(value, int | float) and abs(value) <= HUGE:
                self.compared.add(int(value))
                self.lengths |= {int(value)} if is_length else set()
            else:
                self.read(child, known, is_length)
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            known[node.targets[0].id] = _constant(node.value, known)


def _only_compares(node: ast.AST) -> bool:
    """Whether a number that is an operand here makes no threshold, or one that a probe watches."""
    match node:
        case ast.Compare() | ast.Assign(targets=[ast.Name()]) | ast.Call(ast.Name("min" | "max"), [_, _, *_], []):
            return True
        case ast.BinOp(left=ast.Call(ast.Name("ord"))) | ast.Call(ast.Name("Move")):
            return True
    return False


def _meaningful_children(node: ast.AST) -> Iterator[ast.AST]:
    """Yields a node's children, without docstrings, annotations, decorators, messages and move names."""
    if isinstance(node, ast.FunctionDef):
        yield from node.body
    elif isinstance(node, ast.Assert):
        yield node.test
    elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith("Move"):
        yield from node.args[:2]
        yield from (keyword.value for keyword in node.keywords if keyword.arg != "name")
    elif isinstance(node, ast.Expr):
        is_print = isinstance(node.value, ast.Call) and ast.unparse(node.value.func) == "print"
        if not (is_print or isinstance(node.value, ast.Constant)):
            yield node.value
    elif not isinstance(node, ast.Raise | ast.JoinedStr):
        yield from ast.iter_child_nodes(node)


def _constant(node: ast.expr, known: Mapping[str, Any]) -> Any:
    """The value of an expression that is the same in every game, or None."""
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name, ast.Load()):
            return known.get(name)
        case ast.Tuple(items) | ast.List(items):
            values = tuple(_constant(item, known) for item in items)
            return None if any(value is None for value in values) else values
        case ast.Attribute(owner, name):
            value = getattr(_constant(owner, known), name, None)
            return None if callable(value) else value
        case ast.UnaryOp(ast.USub(), operand):
            return _applied(operator.neg, [_constant(operand, known)])
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            first, second = _constant(left, known), _constant(right, known)
            if not (isinstance(first, int | float) and isinstance(second, int | float)):
                return None
            is_explosive = isinstance(sign, ast.Pow | ast.LShift) and second > _LARGEST_EXPONENT
            return None if is_explosive else _applied(_OPERATORS[type(sign)], [first, second])
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments, []) if name in _PURE_FUNCTIONS:
            return _applied(_PURE_FUNCTIONS[name], [_constant(argument, known) for argument in arguments])
    return None


def _applied(function: Callable[..., Any], values: list[Any]) -> Any:
    try:
        return function(*values)
    except (TypeError, ValueError, ArithmeticError):  # Also where one of them is None.
        return None
