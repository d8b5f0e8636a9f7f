"""The typed program. Every conversion is spelt out, and the operands of a node may be evaluated in any order."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, cast

from perfectplay.compiler.intervals import Range
from perfectplay.compiler.types import FrozenSetOf, SetOf, Slot, Type


@dataclass(eq=False)
class Variable:
    name: str
    slot: Slot
    is_temporary: bool = False
    """Whether the name is not the user's, so that the variable is better left out where it can be."""
    is_global: bool = False
    field_names: tuple[str, ...] = ()
    """What the variables are to be called that take the place of this record."""
    within: "Variable | None" = None
    """The global sequence whose length no number in this parameter passes. None of them is then negative."""
    is_ghost: bool = False
    """Whether this parameter is no part of the state, and is kept only for a proof: that no cycle has scored."""

    @property
    def type(self) -> Type:
        return self.slot.type


AnyNode = TypeVar("AnyNode", bound="Node")


class Node:
    def children(self) -> list["Node"]:
        found: list[Node] = []
        for value in self.__dict__.values():
            if type(value) is list:
                found += value
            elif isinstance(value, Node):
                found.append(value)
        return found


@dataclass(eq=False)
class Expression(Node):
    type: Type
    bounds: Range | None = field(default=None, kw_only=True)
    """A range that is known to hold the value, where the analysis of ranges could not find it by itself."""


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
    summary: str = ""
    """The first line of the function's docstring."""
    phrase: str = ""
    """The function's result in prose, with each parameter's name in braces."""
    explanation: str = ""
    """Whole sentences, for a function that its phrase does not explain."""
    is_additive: bool = False
    """Whether loops add each value into another only once, as over a tree, so that no sum keeps doubling."""
    is_inlined: bool = False
    """Whether the function's body is to take the place of its calls, unless that repeats much code."""
    is_external: bool = False
    """Whether the function has no body here, as the text around the program defines it."""
    is_total: bool = False
    """Whether the function is known to return for any arguments."""
    fills_a_cell: bool = False
    """Whether the function is called once for each cell of a table, so that a call would cost as much as its body."""
    is_mex: bool = False
    """Whether the function gives the least number from 0 up that is not in its one argument."""
    may_repeat: bool = False
    """Whether the function may call itself with the same arguments. Such a call stands for a draw, and gives 0."""
    explores: bool = False
    """Whether the function goes through all the positions of a game in a loop of its own."""
    peak: int | None = None
    """A bound on every number in a function that changes no argument, and in its callees, which spares the analysis."""
    deepest: int | None = None
    """The most calls of this function that can be open at once, where that is known."""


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
    is_natural: bool = False
    """Whether the index, or each number that is divided, is known not to be negative."""
    is_safe: bool = False
    """Whether it is known not to fail."""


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
    runs_once: bool = False
    """Whether a judge's file makes the loop run only once, so that nothing is gained by doing work before it."""
    is_sure_to_end: bool = False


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


class Input(NamedTuple):
    variable: Variable
    bounds: Range
    is_rectangular: bool = False
    """Whether all the rows or strings in the value are equally long."""
    is_a_tree: bool = False
    """Whether the value is the edges of a tree, whose vertices are numbered from 1."""


@dataclass(eq=False)
class Read(Statement):
    """Reads values from standard input. Several sequences stand side by side, as columns.

    `lengths` are those of the sequences, from the outermost in. None stands for a length that the input gives.
    """

    inputs: tuple[Input, ...]
    lengths: list[Expression]


@dataclass(eq=False)
class Write(Statement):
    """Writes a string, as one line of standard output."""

    value: Expression


@dataclass(eq=False)
class Scope(Statement):
    """Statements that a Leave with the same label jumps out of. Both occur only while a program is simplified."""

    label: object
    body: list[Statement]


@dataclass(eq=False)
class Leave(Statement):
    label: object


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


def walk(*roots: Node) -> list[Node]:
    """Returns the nodes of trees, each before its children."""
    nodes, waiting = [], list(reversed(roots))
    while waiting:
        node = waiting.pop()
        nodes.append(node)
        if type(node) is not Local and type(node) is not Literal:  # Half of all nodes are such leaves.
            waiting += node.children()[::-1]
    return nodes


def shallow_copy(node: AnyNode) -> AnyNode:
    twin = object.__new__(type(node))  # This is several times as quick as copy.copy.
    vars(twin).update(vars(node))
    return twin


def rebuilt(root: AnyNode, change: Callable[[Node], Node]) -> AnyNode:
    """Copies a tree, passing each node through `change`, the innermost first."""
    if isinstance(root, Constant):  # It is known by its identity.
        return cast(AnyNode, change(root))
    twin = shallow_copy(root)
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
