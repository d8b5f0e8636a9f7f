"""Rewriting rules that may go through a set of strings, so that `SetOrder` sees each time that they do."""

import ast
import dis
from dataclasses import replace
from itertools import islice
from types import FunctionType

from perfectplay.compiler.syntax.call_graph import code_of, outside_values, reachable
from perfectplay.model.rules import Rules
from perfectplay.model.set_order import SetOrder

ORDERED, POPPED = "__ordered__", "__popped__"
_GO_THROUGH = """
    min max sorted list tuple iter enumerate zip map filter reduce join extend Counter fromkeys deque accumulate
    chain combinations combinations_with_replacement permutations product islice pairwise groupby nlargest nsmallest
""".split()  # noqa: SIM905
"""The functions and methods whose result may depend on the order of what they are given."""
_BUILD = {*_GO_THROUGH, "range"} - {"min", "max", "reduce"}
_SET_NAMES = {"set", "frozenset", "keys"}
_TEXT_NAMES = {"str", "chr", "repr", "format", "bin", "hex"}
_RESULTS = {"win", "loss", "draw", "P1", "P2"}


def with_checked_set_order(rules: Rules) -> Rules:
    """Rewrites the hooks if they may go through a set of strings. Other rules are returned as they are."""
    functions = reachable(hook for name, hook in rules.hooks.items() if name in SetOrder.HOOKS)
    takes_text = any(argument.shape.token in ("text", "any") for argument in rules.arguments.values())
    if not (any(map(_may_have_a_set, functions)) and (takes_text or any(map(_may_have_text, functions)))):
        return rules
    from perfectplay.compiler.syntax.rewriting import Rewriting

    order = SetOrder()
    rewriting = Rewriting(
        lambda tree, _: _SetOrderRewriter().visit(tree), {ORDERED: order.ordered, POPPED: order.popped}
    )
    return replace(rewriting.rules(rules, SetOrder.HOOKS), set_order=order)


def _may_have_a_set(function: FunctionType) -> bool:
    builds_one = any(dis.opmap["BUILD_SET"] in code.co_code[::2] for code in code_of(function))
    names_one = any(_SET_NAMES.intersection(code.co_names) for code in code_of(function))
    return builds_one or names_one or any(_holds(value, (set, frozenset)) for value in _values_in(function))


def _may_have_text(function: FunctionType) -> bool:
    names_some = any(_TEXT_NAMES.intersection(code.co_names) for code in code_of(function))
    texts = (one for one in _values_in(function) if not (isinstance(one, str) and one in (*_RESULTS, function.__doc__)))
    return names_some or any(_holds(value, str) for value in texts)


def _values_in(function: FunctionType) -> list[object]:
    constants = (one for code in code_of(function) for one in code.co_consts)
    return [*outside_values(function).values(), *constants]


def _holds(value: object, kinds: type | tuple[type, ...], depth: int = 8) -> bool:
    """Whether a value holds one of these kinds. Only first items are looked at, and a list may hold itself."""
    if isinstance(value, kinds):
        return True
    if not depth or not isinstance(value, dict | tuple | list | set | frozenset):
        return False
    first = next(iter(value.items()), ()) if isinstance(value, dict) else islice(value, 1)
    return any(_holds(part, kinds, depth - 1) for part in first)


class _SetOrderRewriter(ast.NodeTransformer):
    def visit_For(self, node: ast.For | ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.iter = _ordered(node.iter)
        return node

    visit_comprehension = visit_For

    def visit_Starred(self, node: ast.Starred) -> ast.AST:
        self.generic_visit(node)
        node.value = _ordered(node.value) if isinstance(node.ctx, ast.Load) else node.value
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        is_unpacked = all(isinstance(target, ast.Tuple | ast.List) for target in node.targets)
        node.value = _ordered(node.value) if is_unpacked else node.value
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = getattr(node.func, "attr", getattr(node.func, "id", ""))
        if isinstance(node.func, ast.Attribute) and name == "pop" and not node.args:
            return ast.copy_location(ast.Call(ast.Name(POPPED, ast.Load()), [node.func.value], []), node)
        is_plain_order = name in ("min", "max", "sorted") and not any(word.arg == "key" for word in node.keywords)
        if name in _GO_THROUGH and not is_plain_order and not (name in ("min", "max") and node.args[1:]):
            last = 2 if name == "reduce" else len(node.args)
            picks_one = name in ("min", "max", "iter")
            node.args[:last] = [
                one if isinstance(one, ast.Starred) else _ordered(one, picks_one) for one in node.args[:last]
            ]
        return node


def _ordered(node: ast.expr, picks_one: bool = False) -> ast.expr:
    """Wraps an expression in a call that orders it, unless it cannot be a set: the translator knows such forms."""
    is_built = isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in _BUILD
    if isinstance(node, ast.IfExp):
        node.body, node.orelse = _ordered(node.body, picks_one), _ordered(node.orelse, picks_one)
        return node
    if is_built or isinstance(node, ast.Constant | ast.Tuple | ast.List | ast.ListComp | ast.GeneratorExp | ast.Lambda):
        return node
    return ast.copy_location(ast.Call(ast.Name(ORDERED, ast.Load()), [node, ast.Constant(picks_one)], []), node)
