"""The typed program. Every conversion is spelt out, and the operands of a node may be evaluated in any order."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from perfectplay.compiler.types import FrozenSetOf, SetOf, Slot, Type


@dataclass(eq=False)
class Variable:
    name: str
    slot: Slot

    @property
    def type(self) -> Type:
        return self.slot.type


AnyNode = TypeVar("AnyNode", bound="Node")


class Node:
    def children(self) -> Iterator["Node"]:
        for value in vars(self).values():
            if isinstance(value, Node):
                yield value
            elif isinstance(value, list):
                yield from value


@dataclass(eq=False)
class Expression(Node):
    type: Type


class Statement(Node):
    place = ""
    """The user's file and line, for a statement that stands for one of theirs."""


@dataclass(eq=False)
class Function:
    """One function of the source, for one choice of its parameters' types."""

    name: str
    parameters: list[Variable] = field(default_factory=list)
    body: list[Statement] = field(default_factory=list)
    result: Slot = field(default_factory=Slot)
    is_generator: bool = False
    is_library: bool = False
    """Whether the function stands for one of Python's own."""
    is_recursive: bool = False
    """Whether the function is recursive. It is set for at least one function on each cycle of calls."""
    is_cached: bool = False
    handles_exceptions: bool = False
    """Whether the function has an `except`, which is left out. Where it fails, Python may then go on."""
    definition: Callable[..., Any] | None = None
    """The Python function that this was translated from, unless that is written inside another."""
    phrase: str = ""
    """The function's result in prose, with each parameter's name in braces."""
    explanation: str = ""
    """Whole sentences, for a function that its phrase does not explain."""
    is_additive: bool = False
    """Whether loops add each value into another only once, as over a tree, so that no sum keeps doubling."""


@dataclass(eq=False)
class Literal(Expression):
    """A literal None, number or string."""

    value: Any


@dataclass(eq=False)
class Local(Expression):
    variable: Variable


@dataclass(eq=False)
class Constant(Expression):
    """A value from outside the functions, which they may read and not change."""

    name: str
    read: Callable[[], Any]


@dataclass(eq=False)
class Primitive(Expression):
    """One of the operations that `primitives.py` lists."""

    name: str
    operands: list[Expression]


@dataclass(eq=False)
class Field(Expression):
    record: Expression
    index: int


@dataclass(eq=False)
class Convert(Expression):
    """A value in another type. It fails where that type is narrower, and does not hold the value."""

    operand: Expression


@dataclass(eq=False)
class Choice(Expression):
    condition: Expression
    yes: Expression
    no: Expression


@dataclass(eq=False)
class Call(Expression):
    function: Function
    operands: list[Expression]


@dataclass(eq=False)
class Block(Expression):
    """Statements that end in a Result."""

    body: list[Statement]


@dataclass(eq=False)
class Assign(Statement):
    variable: Variable
    value: Expression
    is_effect: bool = False
    """Whether the assignment stands inside an expression, and outlasts that."""


@dataclass(eq=False)
class Do(Statement):
    value: Expression


@dataclass(eq=False)
class If(Statement):
    condition: Expression
    yes: list[Statement]
    no: list[Statement] = field(default_factory=list)


@dataclass(eq=False)
class While(Statement):
    condition: Expression
    body: list[Statement]


@dataclass(eq=False)
class For(Statement):
    """A loop over a range, a string, a tuple of any length, a list, a set, a dict or an iterator."""

    variable: Variable
    source: Expression
    body: list[Statement]


class Break(Statement):
    pass


class Continue(Statement):
    pass


@dataclass(eq=False)
class Result(Statement):
    """The end of the innermost Block, with its value."""

    value: Expression


@dataclass(eq=False)
class Return(Statement):
    value: Expression | None


@dataclass(eq=False)
class Yield(Statement):
    value: Expression


@dataclass
class Program:
    functions: list[Function]
    constants: list[Constant]
    folded: list[tuple[Callable[[], Any], Any]]
    """How to read each outside value that became a Literal, and what it was."""

    @property
    def is_stale(self) -> bool:
        """Whether an outside value that became a Literal has changed since."""
        return any(type(now := read()) is not type(value) or now != value for read, value in self.folded)

    def nodes(self) -> Iterator[Node]:
        for function in self.functions:
            yield from walk(*function.body)

    @property
    def follows_set_order(self) -> bool:
        """Whether the program goes through a set, whose order may differ from Python's."""
        return any(isinstance(node, For) and isinstance(node.source.type, SetOf | FrozenSetOf) for node in self.nodes())


def walk(*roots: Node) -> Iterator[Node]:
    for root in roots:
        yield root
        yield from walk(*root.children())


def rebuilt(root: AnyNode, change: Callable[[Node], Node]) -> AnyNode:
    """Copies a tree, passing each node through `change`, the innermost first."""
    if isinstance(root, Constant):  # It is known by its identity.
        return cast(AnyNode, change(root))
    twin = copy(root)
    for name, value in vars(root).items():
        if isinstance(value, Node):
            setattr(twin, name, rebuilt(value, change))
        elif isinstance(value, list):
            setattr(twin, name, [rebuilt(child, change) for child in value])
    return cast(AnyNode, change(twin))


def called_from(*entries: Function) -> list[Function]:
    """The functions and all that they call. Each comes after those that it calls, but for recursion."""
    seen: set[Function] = set()
    in_order: list[Function] = []

    def visit(function: Function) -> None:
        if function not in seen:
            seen.add(function)
            for node in walk(*function.body):
                if isinstance(node, Call):
                    visit(node.function)
            in_order.append(function)

    for entry in entries:
        visit(entry)
    return in_order
