"""What a test, a loop over a range, or a `min` or `max` shows about the values in it."""

from collections.abc import Sequence

from perfectplay.compiler.analysis.facts import Facts, Value
from perfectplay.compiler.intervals import ZERO, Range
from perfectplay.compiler.tree import Expression, Literal, Primitive
from perfectplay.compiler.types import INTEGERS, STR, FrozenSetOf, TupleOf

_NOUGHT = Value(ZERO)
_LEAST_GAPS = {"less": 1, "less_or_equal": 0, "greater": 1, "greater_or_equal": 0}


def narrow_by_test(facts: Facts, test: Expression, operands: Sequence[Value]) -> tuple[Facts | None, Facts | None]:
    """The facts where the test holds, and where it fails. None stands for never.

    The operands are those of a comparison. For any other test, the one operand is its own value.
    """
    holding, failing = facts.copy(), facts
    may_hold = may_fail = True
    is_a_comparison = isinstance(test, Primitive) and (len(operands) > 1 or test.name == "truth")
    name, kind = (
        (test.name, test.operands[0].type) if isinstance(test, Primitive) and is_a_comparison else ("truth", test.type)
    )
    first, second = operands[0], operands[-1]
    if name == "truth" and (kind in (*INTEGERS, STR) or isinstance(kind, TupleOf | FrozenSetOf)):
        may_hold, may_fail = holding.learn_unequal(first, _NOUGHT), failing.learn(first, ZERO)
    elif name in _LEAST_GAPS and kind in INTEGERS:
        lesser, greater = (first, second) if name.startswith("less") else (second, first)
        may_hold = holding.learn_gap(lesser, greater, _LEAST_GAPS[name])
        may_fail = failing.learn_gap(greater, lesser, 1 - _LEAST_GAPS[name])
    elif name == "equal" and kind in INTEGERS:
        may_hold = holding.learn_gap(first, second, 0) and holding.learn_gap(second, first, 0)
        may_fail = failing.learn_unequal(first, second)
    elif name in ("equal", "contains") and kind == STR:
        assert isinstance(test, Primitive)
        may_hold, may_fail = _narrow_by_letters(holding, failing, test, operands)
    return holding if may_hold else None, failing if may_fail else None


def _narrow_by_letters(holding: Facts, failing: Facts, test: Primitive, operands: Sequence[Value]) -> tuple[bool, bool]:
    """Say whether `x == "a"`, `x in "ab"` or `"a" in x` may hold, and whether it may fail."""
    (whole, part), written = operands, test.operands[0]
    if test.name == "equal" and not isinstance(written, Literal):
        whole, part, written = part, whole, test.operands[1]
    shortest = whole.range.low if test.name == "equal" else 0
    may_hold = holding.learn(part, Range(shortest, whole.range.high, letters=whole.range.letters))
    is_one_letter = part.range[:2] == (1, 1) and part.range.letters is not None
    if is_one_letter and isinstance(written, Literal) and (test.name == "contains" or len(written.value) == 1):
        return may_hold, failing.learn(
            part, Range(1, 1, letters=frozenset(part.range.letters or ()) - set(written.value))
        )
    return may_hold, True


def narrow_by_range(facts: Facts, item: Value, start: Value, stop: Value, step: Value) -> bool:
    """Assumes that an item comes from a `range`, and returns whether that is possible."""
    if step.range.low > 0:
        return facts.learn_gap(start, item, 0) and facts.learn_gap(item, stop, 1)
    if step.range.high < 0:
        return facts.learn_gap(item, start, 0) and facts.learn_gap(stop, item, 1)
    return True


def narrow_by_extreme(facts: Facts, name: str, result: Value, operands: Sequence[Value]) -> None:
    for operand in operands:
        lesser, greater = (result, operand) if name == "minimum" else (operand, result)
        facts.learn_gap(lesser, greater, 0)
