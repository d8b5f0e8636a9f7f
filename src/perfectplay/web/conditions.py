"""What a game's `valid` asks for, in words."""

import ast
import inspect

from perfectplay.compiler.syntax.source import definition_of
from perfectplay.model.hook import Hook

LONGEST = 160
_RELATIONS = {
    ast.Eq: "is",
    ast.NotEq: "is not",
    ast.Lt: "is below",
    ast.LtE: "is at most",
    ast.Gt: "is above",
    ast.GtE: "is at least",
}
_TOTALS = {"len": "the length", "sum": "the sum", "min": "the least", "max": "the greatest"}


class _TooIntricate(Exception):
    pass


def asked_for(valid: Hook) -> str:
    """Returns a sentence: the docstring, or a plain condition in words, or else where the function stands."""
    words = inspect.getdoc(valid.definition)
    match definition_of(valid.definition):
        case ast.FunctionDef(body=[ast.Return(ast.expr() as value)]):
            try:
                words = _condition(value)
            except _TooIntricate:
                words = None
    if words and len(words) <= LONGEST:
        return f"It asks for: {words}"
    return f"The reason is in the function valid, on line {valid.line}"


def _condition(node: ast.expr) -> str:
    match node:
        case ast.BoolOp(sign, parts) if _joins_plainly(sign, parts):
            return (", and " if isinstance(sign, ast.And) else ", or ").join(map(_condition, parts))
        case ast.Compare(low, [ast.LtE(), ast.LtE()], [middle, high]):
            return f"{_value(middle)} is from {_value(low)} to {_value(high)}"
        case ast.Compare(ast.BinOp(number, ast.Mod(), ast.Constant(2)), [ast.Eq()], [ast.Constant(0 | 1 as rest)]):
            return f"{_value(number)} is {'odd' if rest else 'even'}"
        case ast.Compare(first, signs, others) if all(type(sign) in _RELATIONS for sign in signs):
            triples = zip([first, *others], signs, others, strict=False)
            return ", and ".join(f"{_value(a)} {_RELATIONS[type(sign)]} {_value(b)}" for a, sign, b in triples)
        case ast.Call(ast.Name("all"), [ast.GeneratorExp(test, [ast.comprehension(ast.Name(item), items, [])])]):
            return f"for each {item} in {_value(items)}, {_condition(test)}"
    raise _TooIntricate


def _joins_plainly(sign: ast.boolop, parts: list[ast.expr]) -> bool:
    """Whether the words need no brackets: "and" never meets "or", and nothing follows "for each"."""
    nodes = [node for part in parts for node in ast.walk(part)]
    has_a_chain = any(isinstance(node, ast.Compare) and node.ops[1:] for node in nodes)
    is_mixed = any(isinstance(node, ast.BoolOp) for node in nodes) or (has_a_chain and isinstance(sign, ast.Or))
    return not is_mixed and not any(isinstance(part, ast.Call) for part in parts[:-1])


def _value(node: ast.expr) -> str:
    match node:
        case ast.Call(ast.Name(name), [whole], []) if name in _TOTALS:
            return f"{_TOTALS[name]} of {_value(whole)}"
    if any(
        isinstance(part, ast.Call | ast.Subscript | ast.Attribute | ast.Mod | ast.BitXor | ast.IfExp)
        for part in ast.walk(node)
    ):
        raise _TooIntricate
    return ast.unparse(node).replace(" ** ", "^")
