"""Computing a number in the state from the others.

It applies where no move changes a sum or a difference of two or three of them. That sum then takes the number's place,
and as it never changes, it leaves the key.

    def wins(i, left):                  def wins(i):
        wins(i + 1, left - 1)               left = total - i
                                            wins(i + 1)
"""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import combinations, product

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.invariants import Invariants
from perfectplay.compiler.builders import local, operation, temporary
from perfectplay.compiler.editing import copied
from perfectplay.compiler.tree import Expression, Variable
from perfectplay.compiler.types import INT

_Combination = list[tuple[int, Variable]]


def compute_determined_field(invariants: Invariants) -> bool:
    """Returns whether it found one."""
    function = invariants.function
    numbers = [one for one in invariants.numbers if one.type == INT and not _is_kept(invariants, [(1, one)])]
    found = next((one for one in _combinations(numbers) if _is_kept(invariants, one)), None)
    if not found or not invariants.is_plain:
        return False
    *others, (_, determined) = found
    total, at = temporary("total", INT), function.parameters.index(determined)
    for call in invariants.first_calls:
        call.operands[at] = _sum([(sign, copied(call.operands[function.parameters.index(one)])) for sign, one in found])
    for call in invariants.calls:
        call.operands[at] = local(total)
    function.parameters[at] = total
    function.body.insert(
        0, tree.Assign(determined, _sum([(1, local(total)), *((-sign, local(one)) for sign, one in others)]))
    )
    return True


def _combinations(numbers: Sequence[Variable]) -> Iterator[_Combination]:
    for size in (2, 3):
        for chosen, signs in product(combinations(numbers, size), product((-1, 1), repeat=size - 1)):
            yield list(zip((*signs, 1), chosen, strict=True))


def _is_kept(invariants: Invariants, combination: _Combination) -> bool:
    changes = (
        (call, _sum([(sign, invariants.change_in(call, one)) for sign, one in combination]))
        for call in invariants.calls
    )
    return all(invariants.holds(operation("equal", change, 0), call) for call, change in changes)


def _sum(terms: Sequence[tuple[int, Expression]]) -> Expression:
    return reduce(partial(operation, "add"), (operation("multiply", sign, term) for sign, term in terms))
