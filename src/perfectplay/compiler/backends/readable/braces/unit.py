"""What is known of the functions of one file, whichever language it is written in."""

from collections.abc import Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.aliasing import changed_by, mutable_types_in, shared_types
from perfectplay.compiler.analysis.effects import Effects
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.names import Names
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import assigned_by, uses_of
from perfectplay.compiler.tree import Constant, Expression, Function, Variable, walk
from perfectplay.compiler.types import ANY, STR, IteratorOf, Untranslatable

INT32, LONG_LONG, INT128 = 2**31 - 1, 2**63 - 1, 2**127 - 1
LARGEST_EXACT_FLOAT = 2**53
DEEPEST_PLAIN_RECURSION = 20_000
"""The most open calls that the usual stack of 8 MB is trusted with."""


class Unit:
    """Some functions, of which the entry is last. Raises Untranslatable if only Python can run them."""

    def __init__(self, functions: Sequence[Function], ranges: Ranges, names: Names) -> None:
        self.functions, self.ranges, self.names = functions, ranges, names
        self.effects, self.shared = Effects(functions), shared_types(functions)
        self.nodes = [node for function in functions for node in walk(*function.body)]
        self.constants = list(dict.fromkeys(node for node in self.nodes if isinstance(node, Constant)))
        self.globals = list(dict.fromkeys(one for node in self.nodes for one in assigned_by(node) if one.is_global))
        self.letters = self._letter_variables(functions[-1])
        """The variables that always hold a string of one letter."""
        self._require_plain_meaning()

    def name(self, thing: Function | tree.Constant) -> str:
        return self.names.of(thing, thing.name)

    def is_letter(self, node: Expression) -> bool:
        """Whether an expression is a string that is sure to have one letter, and so is a char."""
        match node:
            case tree.Literal(value=str(text)):
                return len(text) == 1 and text.isascii()
            case tree.Choice():
                return self.is_letter(node.yes) and self.is_letter(node.no)
        return is_primitive(node, "letter", "letter_of") or (
            isinstance(node, tree.Local) and node.variable in self.letters
        )

    def _letter_variables(self, entry: Function) -> set[Variable]:
        flows: list[tuple[Variable, Expression]] = []
        self.letters, never = set(), set(entry.parameters)
        for node in self.nodes:
            if isinstance(node, tree.Assign):
                flows.append((node.variable, node.value))
            elif isinstance(node, tree.Call):
                flows += zip(node.function.parameters, node.operands, strict=True)
            elif isinstance(node, tree.For):
                (self.letters if node.source.type == STR else never).add(node.variable)
            elif isinstance(node, tree.Read):
                never.update(one.variable for one in node.inputs)
        self.letters = (self.letters | {variable for variable, _ in flows if variable.type == STR}) - never
        while others := {variable for variable, value in flows if not self.is_letter(value)} & self.letters:
            self.letters -= others
        return self.letters

    def _require_plain_meaning(self) -> None:
        nodes = self.nodes
        changed = {
            target.type for target in map(changed_by, nodes) if target and not isinstance(target.type, IteratorOf)
        }
        iterators = [
            count
            for one, count in uses_of(node for function in self.functions for node in function.body).items()
            if isinstance(one.type, IteratorOf)
        ]
        for function in self.functions:
            if function.handles_exceptions:
                raise Untranslatable(f"{function.name} has an except, which only Python can run")
            if not function.is_generator:
                continue
            taken = {kind for parameter in function.parameters for kind in mutable_types_in(parameter.type)}
            is_endless = any(
                isinstance(node, tree.While) and isinstance(node.condition, tree.Literal)
                for node in walk(*function.body)
            )
            if (
                is_endless
                or taken & changed
                or (max(iterators, default=0) > 1 and any(isinstance(kind, IteratorOf) for kind in taken))
            ):
                raise Untranslatable(f"the items of {function.name} cannot all be made at once. Use a for loop over it")
        texts = [node.value for node in nodes if isinstance(node, tree.Literal) and node.type == STR]
        texts += [repr(node.read()) for node in nodes if isinstance(node, Constant)]
        if not all(text.isascii() for text in texts) and any(map(_looks_at_letters, nodes)):
            raise Untranslatable("it takes apart strings, and some go beyond ASCII")


def deepest_recursion(functions: Sequence[Function]) -> int:
    """Returns the most calls of one function that can be open at once."""
    return max((one.deepest or LONG_LONG for one in functions if one.is_recursive), default=1)


def _looks_at_letters(node: tree.Node) -> bool:
    operand = next(iter(node.children()), None)
    is_text = isinstance(operand, Expression) and operand.type in (STR, ANY)
    names = ("length", "letter", "slice", "stepped_slice", "find", "code_of")
    return is_text and (isinstance(node, tree.For) or (isinstance(node, Expression) and is_primitive(node, *names)))
