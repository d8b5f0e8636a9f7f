"""Whether the order in which a set gives its members could change a result.

Native code takes a set in another order than Python does. So it may run only programs in which that cannot matter, as
in a sum over a set, or where the order is only that of the moves. Anything that is not plainly so is refused.
"""

from collections.abc import Collection
from typing import NoReturn

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.commuting import commutes, ends_of, second_names
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.tree import Expression, Function, Node, Program, Statement, Variable, walk
from perfectplay.compiler.types import FrozenSetOf, SetOf, Untranslatable

_KEEP_THE_ITEMS = {"view", "list_of", "copy", "concat", "repeat"}
_IGNORE_THE_ORDER = {"sorted", "frozenset_of", "length", "truth", "contains", "count", "gather", "append"}


def require_no_set_order(
    program: Program, in_any_order: Collection[Function] = (), trusted: Collection[Function] = ()
) -> None:
    """Raises Untranslatable if a set's order may matter.

    Functions `in_any_order` may yield in any, and `trusted` ones give the same result for any order of their loops.
    """
    if program.follows_set_order:
        _Analysis(program, in_any_order, trusted).run()


def _is_only_name(variable: Variable, function: Function) -> bool:
    """Whether the function makes the variable's list itself, and gives it no second name."""
    assignments = [node for node in walk(*function.body) if isinstance(node, tree.Assign)]
    is_new = all(
        is_primitive(one.value, "list_of") or isinstance(one.value, tree.Block)
        for one in assignments
        if one.variable is variable
    )
    has_a_second = any(isinstance(one.value, tree.Local) and one.value.variable is variable for one in assignments)
    return variable not in function.parameters and is_new and not has_a_second


class _Analysis:
    """Tracks the sequences whose order comes from a set's, which may be used only where no order counts."""

    def __init__(self, program: Program, in_any_order: Collection[Function], trusted: Collection[Function]) -> None:
        self._functions = [function for function in program.functions if function not in trusted]
        called = {node.function for node in program.nodes() if isinstance(node, tree.Call)}
        self._entries = [one for one in program.functions if one not in called and one not in in_any_order]
        self._unordered: set[Variable | Function] = set()
        self._place = ""
        self._places: dict[Function, str] = {}

    def run(self) -> None:
        known = -1
        while known != len(self._unordered):
            known = len(self._unordered)
            for function in self._functions:
                self._place = self._places.get(function, "")
                for statement in function.body:
                    self._visit(statement, function, ())
        if not self._unordered.isdisjoint(self._entries):
            self._refuse()

    def _refuse(self) -> NoReturn:
        raise Untranslatable("the order of a set could decide the result. Sort the set first", self._place)

    def _is_unordered(self, node: Expression) -> bool:
        match node:
            case tree.Local():
                return node.variable in self._unordered
            case tree.Call():
                return node.function in self._unordered
            case tree.Convert():
                return self._is_unordered(node.operand)
            case tree.Choice():
                return self._is_unordered(node.yes) or self._is_unordered(node.no)
            case tree.Block():
                return any(self._is_unordered(end.value) for end in ends_of(node))
        return (
            isinstance(node, tree.Primitive)
            and node.name in _KEEP_THE_ITEMS
            and any(map(self._is_unordered, node.operands))
        )

    def _visit(self, node: Node, function: Function, loops: tuple[tree.For, ...]) -> None:
        """Checks a node that lies inside `loops`, which are those that go over something unordered."""
        if isinstance(node, Statement) and node.place and not function.is_library:
            self._place = node.place
        operands = [one for one in node.children() if isinstance(one, Expression) and self._is_unordered(one)]
        match node:
            case tree.For() if operands or isinstance(node.source.type, SetOf | FrozenSetOf):
                self._visit(node.source, function, loops)
                if not commutes(node, function):
                    self._refuse()
                for statement in node.body:
                    self._visit(statement, function, (*loops, node))
                return
            case tree.Assign() if operands:
                self._unordered.add(node.variable)
            case tree.Return() if operands:
                self._unordered.add(function)
            case tree.Yield() if loops and not operands:
                self._unordered.add(function)
            case tree.Call():
                self._places.setdefault(node.function, self._place)
                pairs = zip(node.function.parameters, node.operands, strict=True)
                self._unordered.update(parameter for parameter, operand in pairs if operand in operands)
            case tree.Primitive(name="gather" | "append", operands=[target, item]):
                inside = list(walk(*loops[-1].body)) if loops else []
                made_here = {one.variable for one in inside if isinstance(one, tree.Assign)} - second_names(inside)
                if item in operands:
                    self._refuse()
                if loops and getattr(target, "variable", None) not in made_here:
                    if not isinstance(target, tree.Local) or not _is_only_name(target.variable, function):
                        self._refuse()
                    self._unordered.add(target.variable)
            case tree.Primitive() if node.name in _KEEP_THE_ITEMS | _IGNORE_THE_ORDER:
                pass
            case _ if operands and not isinstance(node, tree.Convert | tree.Choice | tree.Result | tree.Do):
                self._refuse()
        for child in node.children():
            self._visit(child, function, loops)
