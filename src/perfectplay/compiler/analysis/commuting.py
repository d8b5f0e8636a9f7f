"""Whether the turns of a loop may come in any order. Where that is not plain, the answer is no."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from perfectplay.compiler import tree
from perfectplay.compiler.primitives import CHANGING, is_primitive
from perfectplay.compiler.tree import Expression, Function, Node, Variable, walk
from perfectplay.compiler.types import IteratorOf, Mutable, holds

_COMMUTATIVE = {"add", "multiply", "bit_and", "bit_or", "bit_xor", "minimum", "maximum", "gcd", "joined", "common"}
"""The operations that combine items into a total in any order."""
_COMMUTATIVE |= {"or", "and", "subtract", "without", "in_only_one"}
"""In `total = total ∘ item`, the items may come in any order."""


def ends_of(block: Node) -> Iterator[tree.Result]:
    """Yields the Results that end this block, or that leave this loop."""
    for child in block.children():
        if isinstance(child, tree.Result):
            yield child
        elif not isinstance(child, tree.Block):
            yield from ends_of(child)


def commutes(loop: tree.For, function: Function) -> bool:
    """Whether the turns of a loop may come in any order, but for the order of what they yield or append."""
    nodes = list(walk(*loop.body))
    reads = Counter(node.variable for node in nodes if isinstance(node, tree.Local))
    assignments = [node for node in nodes if isinstance(node, tree.Assign)]
    own = {loop.variable, *(node.variable for node in nodes if isinstance(node, tree.For))}
    own |= {one.variable for one in assignments if _is_set_first(one.variable, loop.body)}
    outlasting = {variable for variable in own if _is_read_after(variable, loop, function)}
    own -= outlasting
    carried = [one for one in assignments if one.variable not in own]
    changes = [node for node in nodes if _changes_what_outlasts(node, own - second_names(nodes))]
    exits = [*ends_of(loop), *(node for node in nodes if isinstance(node, tree.Return)), *_breaks_of(loop)]
    if any(isinstance(node, tree.For) and node.variable in outlasting for node in (loop, *nodes)):
        return False
    if exits:  # As in `any`: it leaves at some item, and nothing shows at which.
        has_effects = changes or any(isinstance(node, tree.Yield) for node in nodes)
        return (
            _are_alike(exits) and not has_effects and _are_flags(carried, reads) and _set_only_at_exits(carried, loop)
        )
    return _accumulates(carried, reads) and _only_add(changes, reads)


def second_names(nodes: Iterable[Node]) -> set[Variable]:
    """The variables that may stand for a list, a set or a dict that was made elsewhere, as after `row = rows[0]`."""
    names = set()
    for node in nodes:
        if isinstance(node, tree.For) or (isinstance(node, tree.Assign) and not _is_new(node.value)):
            names.add(node.variable)
    return {name for name in names if isinstance(name.type, Mutable)}


def _is_new(value: Expression) -> bool:
    if isinstance(value, tree.Convert):
        return _is_new(value.operand)
    is_taken = isinstance(value, tree.Local | tree.Choice) or is_primitive(
        value, "item", "lookup", "load", "pop", "field"
    )
    return not is_taken and not (isinstance(value, tree.Call) and not value.function.is_library)


def _are_alike(exits: Sequence[Node]) -> bool:
    """Whether all the ways out of a loop are of one kind, and give one constant if they give anything."""
    values = [getattr(one, "value", None) for one in exits]
    if not all(value is None or _constant(value) for value in values):
        return False
    return (
        len(
            {
                (type(one), repr(getattr(_constant(value), "value", None)))
                for one, value in zip(exits, values, strict=True)
            }
        )
        == 1
    )


def _set_only_at_exits(flags: Sequence[tree.Assign], loop: tree.For) -> bool:
    """Whether flags are set only where the loop is left. One set earlier would show the order of items."""
    bodies = (value for node in walk(loop) for value in vars(node).values() if isinstance(value, list) and value)
    at_exits = [
        node for body in bodies if isinstance(body[-1], tree.Break | tree.Return | tree.Result) for node in body
    ]
    return all(flag in at_exits for flag in flags)


def _constant(value: Expression | None) -> tree.Literal | None:
    value = value.operand if isinstance(value, tree.Convert) else value
    return value if isinstance(value, tree.Literal) else None


def _breaks_of(loop: Node) -> Iterator[tree.Break]:
    for child in loop.children():
        if isinstance(child, tree.Break):
            yield child
        elif not hasattr(child, "body") or isinstance(child, tree.Block):
            yield from _breaks_of(child)


def _is_set_first(variable: Variable, body: Sequence[Node]) -> bool:
    """Whether every path through the statements sets the variable before it reads it."""
    return not _may_read(variable, body, is_old=True)[0]


def _is_read_after(variable: Variable, loop: tree.For, function: Function) -> bool:
    """Whether anything outside the loop may read a value that the loop has left in the variable."""
    return _may_read(variable, function.body, is_old=False, leaving=loop)[0]


def _may_read(
    variable: Variable, nodes: Iterable[Node], is_old: bool, leaving: tree.For | None = None
) -> tuple[bool, bool]:
    """Whether the nodes may read an old value of the variable, and whether it may still be old after them.

    The value that the loop `leaving` leaves counts as old.
    """
    is_read = False
    for node in nodes:
        if node is leaving:
            is_old = True
        elif isinstance(node, tree.Local):
            is_read = is_read or (is_old and node.variable is variable)
        elif isinstance(node, tree.If):
            is_in_test, is_old = _may_read(variable, [node.condition], is_old, leaving)
            branches = [_may_read(variable, body, is_old, leaving) for body in (node.yes, node.no)]
            is_read, is_old = is_read or is_in_test or any(one[0] for one in branches), any(one[1] for one in branches)
        else:
            is_inside, is_old_after = _may_read(variable, node.children(), is_old, leaving)
            if isinstance(node, tree.For | tree.While) and is_old_after and not is_old:  # The next turn begins with it.
                is_inside = is_inside or _may_read(variable, node.children(), True, leaving)[0]
            is_set = isinstance(node, tree.Assign) and node.variable is variable
            is_read = is_read or (is_inside and not (isinstance(node, tree.For) and node.variable is variable))
            is_old = not is_set and (is_old or is_old_after)
    return is_read, is_old


def _changes_what_outlasts(node: Node, own: Collection[Variable]) -> bool:
    if isinstance(node, tree.Primitive) and node.name in CHANGING | {"gather"}:
        target = node.operands[0]
        return not (isinstance(target, tree.Local) and target.variable in own)
    if isinstance(node, tree.For):
        return (
            isinstance(node.source, tree.Local)
            and isinstance(node.source.type, IteratorOf)
            and node.source.variable not in own
        )
    return (
        isinstance(node, tree.Call)
        and any(holds(one.type, Mutable) for one in node.operands)
        and _may_change(node.function, set())
    )


def _may_change(function: Function, seen: set[Function]) -> bool:
    """Whether a function may change a list, a set or a dict that it is given."""
    if function in seen:
        return False
    seen.add(function)
    nodes = list(walk(*function.body))
    made = {
        one.variable
        for one in nodes
        if isinstance(one, tree.Assign) and is_primitive(one.value, "list_of", "set_of", "new_dict", "new_cell")
    }
    for node in nodes:
        if (
            isinstance(node, tree.Primitive)
            and node.name in CHANGING
            and getattr(node.operands[0], "variable", None) not in made
        ):
            return True
        if isinstance(node, tree.Call) and _may_change(node.function, seen):
            return True
    return False


def _only_add(changes: list[Node], reads: Counter[Variable]) -> bool:
    """Whether each change adds to, or takes from, a collection that the loop does nothing else with."""
    ways: dict[Variable, list[str]] = {}
    for node in changes:
        if not (isinstance(node, tree.Primitive) and isinstance(node.operands[0], tree.Local)):
            return False
        ways.setdefault(node.operands[0].variable, []).append(node.name)
    are_plain = (
        len(set(names)) == 1 and names[0] in ("gather", "append", "add_member", "discard") for names in ways.values()
    )
    return all(are_plain) and all(reads[variable] == len(names) for variable, names in ways.items())


def _are_flags(assignments: list[tree.Assign], reads: Counter[Variable]) -> bool:
    """Whether each variable is only ever set to one constant, and is not read."""
    values: dict[Variable, set[str]] = {}
    for one in assignments:
        if reads[one.variable] or not (value := _constant(one.value)):
            return False
        values.setdefault(one.variable, set()).add(repr(value.value))
    return all(len(kinds) == 1 for kinds in values.values())


def _accumulates(assignments: list[tree.Assign], reads: Counter[Variable]) -> bool:
    """Whether each variable is a flag, or is only ever combined with something else by one commutative operation."""
    operations: dict[Variable, list[str]] = {}
    flags, guards = [], Counter[Variable]()
    for one in assignments:
        value = one.value.operand if isinstance(one.value, tree.Convert) else one.value
        if (
            isinstance(value, tree.Choice)
            and isinstance(value.condition, tree.Local)
            and is_primitive(value.yes, "minimum", "maximum")
        ):
            guards[value.condition.variable] += 1  # The first item of a `min` or a `max` has nothing to meet.
            value = value.yes
        if (
            isinstance(value, tree.Primitive)
            and value.name in _COMMUTATIVE
            and _is_variable(value.operands[0], one.variable)
        ):
            operations.setdefault(one.variable, []).append("add" if value.name == "subtract" else value.name)
        else:
            flags.append(one)
    are_plain = (len(set(names)) == 1 and reads[variable] == len(names) for variable, names in operations.items())
    return (
        all(are_plain) and _are_flags(flags, reads - guards) and not operations.keys() & {one.variable for one in flags}
    )


def _is_variable(node: Expression, variable: Variable) -> bool:
    node = node.operand if isinstance(node, tree.Convert) else node
    return isinstance(node, tree.Local) and node.variable is variable
