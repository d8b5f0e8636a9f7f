"""The passes that tidy any program, run in turn until none finds more to do."""

from perfectplay.compiler.analysis.effects import Effects
from perfectplay.compiler.editing import copied, mark_recursion
from perfectplay.compiler.passes.cells import promote_cells
from perfectplay.compiler.passes.coalescing import coalesce
from perfectplay.compiler.passes.core_types import in_core_types
from perfectplay.compiler.passes.dead_code import remove_dead_code
from perfectplay.compiler.passes.flattening import flattened
from perfectplay.compiler.passes.fusion import fuse
from perfectplay.compiler.passes.indexed_loops import index_loops
from perfectplay.compiler.passes.inlining import inline
from perfectplay.compiler.passes.jump_threading import thread_jumps
from perfectplay.compiler.passes.propagation import propagate
from perfectplay.compiler.passes.scalar_replacement import split_parameters, split_records
from perfectplay.compiler.passes.structuring import structured
from perfectplay.compiler.passes.unrolling import unroll
from perfectplay.compiler.queries import structure
from perfectplay.compiler.tree import Function, called_from

MOST_ROUNDS = 30


def lowered(entry: Function) -> Function:
    """Returns a simplified copy of a program, in the core types and with no statement inside an expression."""
    entry = in_core_types(entry)
    for function in called_from(entry):
        function.body = flattened(function.body)
        index_loops(function)
    simplify(entry)
    return entry


def simplify(entry: Function) -> None:
    for function in called_from(entry):
        function.body = flattened(function.body)
    before = None
    for _ in range(MOST_ROUNDS):
        _one_round(entry)
        after = [[*function.parameters, *map(structure, function.body)] for function in called_from(entry)]
        if after == before:
            break
        before = after
    for function in called_from(entry):
        function.body = list(map(copied, structured(function.body)))  # Analyses tell nodes apart by identity.
    mark_recursion(entry)


def _one_round(entry: Function) -> None:
    split_parameters(entry)
    inline(entry)
    promote_cells(entry)
    mark_recursion(entry)
    functions = called_from(entry)
    for function in functions:
        unroll(function)
        split_records(function)
        thread_jumps(function)
    effects = Effects(functions)
    if any([fuse(function, effects) for function in functions]):  # noqa: C419
        effects = Effects(functions)
    for function in functions:
        propagate(function, effects)
    remove_dead_code(entry, Effects(functions))
    for function in functions:
        coalesce(function)
