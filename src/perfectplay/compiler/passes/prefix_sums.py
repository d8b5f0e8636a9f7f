"""Prefix sums: a total over a range of a global's items becomes the difference of two running totals.

It applies to a loop that only adds, or xors, what follows from each item.

    for i in range(left, right):            total += sums[right] - sums[left]
        total += a[i]
"""

from itertools import pairwise

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.effects import Effects
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.analysis.safety import requirement_of
from perfectplay.compiler.builders import (
    all_of,
    counting,
    item_of,
    known_int,
    literal,
    local,
    operation,
    temporary,
    tuple_of,
)
from perfectplay.compiler.editing import duplicate, held, substituted
from perfectplay.compiler.intervals import Range, around
from perfectplay.compiler.passes.core_types import list_type
from perfectplay.compiler.passes.guards import depends_only_on, may_skip_a_part
from perfectplay.compiler.passes.pruning import Holds
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.queries import all_bodies, are_alike, calls_in, confined_to, is_local, mentions_of, uses_of
from perfectplay.compiler.tree import Expression, Function, Statement, walk
from perfectplay.compiler.types import INT, NONE, Slot

SHORTEST = 8
"""The fewest turns of a loop that is worth a table."""
_INVERSES = {"add": "subtract", "bit_xor": "bit_xor"}


def use_prefix_sums(function: Function, ranges: Ranges, effects: Effects, holds: Holds) -> bool:
    """Returns whether it changed any."""
    has_changed_any = False
    for body in list(all_bodies(function.body)):
        for loop in [node for node in body if isinstance(node, tree.For) and ranges.of(node.source).high >= SHORTEST]:
            if new := _by_prefix_sums(loop, function, ranges, effects, holds):
                body[body.index(loop) : body.index(loop) + 1] = new
                has_changed_any = True
    return has_changed_any


def _by_prefix_sums(
    loop: tree.For, function: Function, ranges: Ranges, effects: Effects, holds: Holds
) -> list[Statement] | None:
    if not is_primitive(loop.source, "range") or known_int(loop.source.operands[2]) != 1 or not loop.body:
        return None
    *names, last = loop.body
    test: Expression = literal(True)
    if isinstance(last, tree.If) and len(last.yes) == 1 and not last.no:
        test, last = last.condition, last.yes[0]
    if not isinstance(last, tree.Assign) or not is_primitive(step := last.value, *_INVERSES) or step.type != INT:
        return None
    term: Expression = tree.Choice(INT, test, step.operands[1], literal(0))
    for name in reversed(names):
        if not isinstance(name, tree.Assign) or name.variable not in confined_to([loop], mentions_of(function)):
            return None
        term = substituted(term, {name.variable: name.value})
    whole = _only_sequence(term, loop)
    if (
        not whole
        or not is_local(step.operands[0], last.variable)
        or not depends_only_on(term, [loop.variable], effects)
    ):
        return None
    if not _always_takes_an_item(names, test, step):
        return None
    follows_from_items = uses_of([term])[loop.variable] == sum(bool(requirement_of(node)) for node in walk(term))
    bounds = None
    if step.name == "add" and follows_from_items:  # Then any term has the range of these.
        longest = (ranges.summary(whole.variable) or ranges.of(whole)).high
        bounds = around([0, *(end * longest for end in ranges.of(step.operands[1])[:2])])
    sums = _running_totals(whole, loop, term, step.name, bounds)
    before: list[Statement] = []
    start, stop = (held(end, before) for end in loop.source.operands[:2])
    totals = [item_of(tree.Call(sums.result.type, sums, []), end) for end in (stop, start)]
    adding = tree.Assign(last.variable, operation(step.name, last.variable, operation(_INVERSES[step.name], *totals)))
    ends = loop.source.operands[:2]
    is_a_slice = all_of(
        [operation("less_or_equal", *pair) for pair in pairwise([literal(0), *ends, operation("length", whole)])]
    )
    is_safe = holds(is_a_slice, ends[1])
    for total in totals:
        total.bounds, total.is_safe = bounds, is_safe
    return [*before, adding if is_safe else tree.If(operation("less", start, stop), [adding])]


def _only_sequence(term: Expression, loop: tree.For) -> tree.Local | None:
    """Returns the sequence whose item at the loop's index a term takes, if nothing else in it can fail."""
    partial = [node for node in walk(term) if requirement_of(node)]
    items = [
        node
        for node in partial
        if isinstance(node, Expression) and is_primitive(node, "item", "letter") and node.is_natural
    ]
    if not items or len(items) < len(partial) or calls_in([term]):
        return None
    whole = items[0].operands[0]
    are_own = all(are_alike(item.operands[0], whole) and is_local(item.operands[1], loop.variable) for item in items)
    return whole if are_own and isinstance(whole, tree.Local) else None


def _always_takes_an_item(names: list[Statement], test: Expression, step: Expression) -> bool:
    """Whether each turn takes the item at its index, so that the loop's range is known to lie within the sequence."""
    first = [*names, step if isinstance(test, tree.Literal) else test]
    return not may_skip_a_part(*first) and any(map(requirement_of, walk(*first)))


def _running_totals(whole: Expression, loop: tree.For, term: Expression, name: str, bounds: Range | None) -> Function:
    sums = temporary("sums", list_type(INT))
    last = item_of(sums, loop.variable)
    last.bounds = bounds
    adding = primitive("append", NONE, local(sums), operation(name, last, term))
    body = [
        tree.Assign(sums, primitive("list_of", sums.type, tuple_of([literal(0)], INT))),
        counting(loop.variable, 0, operation("length", whole), [tree.Do(adding)]),
        tree.Return(local(sums)),
    ]
    return duplicate(Function("sums", [], body, Slot(sums.type), is_library=True, is_cached=True, is_total=True))
