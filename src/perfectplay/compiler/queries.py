"""Questions about the shape of a typed program."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.tree import Expression, Function, Node, Statement, Variable, called_from, walk
from perfectplay.compiler.types import Mutable, holds

LARGEST_CHEAP = 7
"""The most nodes in an expression that is as good as a variable."""
_CONSTANT_TIME = """
    add subtract multiply negate bit_and bit_or bit_xor invert shift_left shift_right not and or equal less
    less_or_equal greater greater_or_equal minimum maximum truth is_kind length item letter view record
""".split()  # noqa: SIM905
_NOT_STRUCTURE = ("place", "bounds", "is_natural", "is_safe", "read", "label")


def assigned_by(node: Node) -> list[Variable]:
    """Returns the variables that this one node sets."""
    if isinstance(node, tree.Read):
        return [one.variable for one in node.inputs]
    return [node.variable] if isinstance(node, tree.Assign | tree.For) else []


def uses_of(nodes: Iterable[Node]) -> Counter[Variable]:
    return Counter(node.variable for node in walk(*nodes) if isinstance(node, tree.Local))


def assignments_in(nodes: Iterable[Node]) -> Counter[Variable]:
    return Counter(variable for node in walk(*nodes) for variable in assigned_by(node))


def mentions_in(nodes: Sequence[Node]) -> Counter[Variable]:
    return assignments_in(nodes) + uses_of(nodes)


def confined_to(part: Sequence[Node], everywhere: Counter[Variable]) -> list[Variable]:
    """Returns the variables that some statements set, and that nothing else mentions."""
    inside = mentions_in(part)
    return [one for one in assignments_in(part) if inside[one] == everywhere[one] and not one.is_global]


def mentions_of(function: Function) -> Counter[Variable]:
    return mentions_in(function.body) + Counter(function.parameters)


def size_of(*nodes: Node) -> int:
    return sum(1 for _ in walk(*nodes))


def root_of(node: Expression) -> Variable | None:
    """Returns the variable whose value holds this one."""
    while is_primitive(node, "item", "view", "lookup") or isinstance(node, tree.Field):
        node = next(iter(expressions_of(node)))
    return node.variable if isinstance(node, tree.Local) else None


def is_local(node: Node, variable: Variable) -> bool:
    return isinstance(node, tree.Local) and node.variable is variable


def expressions_of(node: Node) -> list[Expression]:
    """Returns the expressions that a node holds itself, and not by way of a statement."""
    return [child for child in node.children() if isinstance(child, Expression)]


def bodies_of(node: Node) -> list[list[Statement]]:
    if isinstance(node, tree.If):
        return [node.yes, node.no]
    return [node.body] if isinstance(node, tree.For | tree.While | tree.Scope) else []


def all_bodies(body: list[Statement]) -> Iterator[list[Statement]]:
    """Yields a list of statements, and each that lies inside it."""
    yield body
    for statement in body:
        for inner in bodies_of(statement):
            yield from all_bodies(inner)


def may_complete(body: Sequence[Statement]) -> bool:
    """Whether the end of some statements may be reached."""
    match body[-1] if body else None:
        case tree.Return() | tree.Break() | tree.Continue() | tree.Leave() | tree.Result():
            return False
        case tree.Do(value=tree.Primitive(name="fail")):
            return False
        case tree.If(yes=yes, no=no):
            return may_complete(yes) or may_complete(no)
        case tree.Scope(label=label, body=inside):
            return may_complete(inside) or label in labels_left(inside)
        case tree.While(condition=tree.Literal(value=True), body=inside):
            return any(isinstance(node, tree.Break) for node in walk(*inside))
    return True


def labels_left(body: Sequence[Statement]) -> list[object]:
    return [node.label for node in walk(*body) if isinstance(node, tree.Leave)]


def calls_in(nodes: Iterable[Node], function: Function | None = None) -> list[tree.Call]:
    """Returns the calls of one function, or of all."""
    return [node for node in walk(*nodes) if isinstance(node, tree.Call) and function in (None, node.function)]


def calls_from_outside(entry: Function, function: Function) -> list[tree.Call]:
    return [call for other in called_from(entry) if other is not function for call in calls_in(other.body, function)]


def is_cheap(node: Expression) -> bool:
    """Whether an expression is short, takes constant time and makes nothing new, so that it may be repeated."""
    nodes = list(walk(node))
    for part in nodes:
        if isinstance(part, tree.Call | tree.Block):
            return False
        if isinstance(part, tree.Primitive):
            copies = part is node and part.name in ("view", "record") and holds(part.type, Mutable)
            if part.name not in _CONSTANT_TIME or copies:
                return False
    return sum(not (isinstance(part, Expression) and is_primitive(part, "view")) for part in nodes) <= LARGEST_CHEAP


def structure(node: Node) -> Hashable:
    """Returns a key that is equal for trees that are written alike."""
    if isinstance(node, tree.Constant):
        return node
    parts: list[Hashable] = [type(node)]
    for name, value in vars(node).items():
        if isinstance(value, Node):
            parts.append(structure(value))
        elif isinstance(value, list):
            parts.append(tuple(map(structure, value)))
        elif name not in _NOT_STRUCTURE:
            parts.append(value)
    return tuple(parts)


def are_alike(first: Node, second: Node) -> bool:
    return structure(first) == structure(second)
