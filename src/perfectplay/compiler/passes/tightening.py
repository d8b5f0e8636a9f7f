"""Making a loop over a range go only over the numbers that its test lets through.

It applies to a test that is linear or monotone in the loop's number, or that asks whether that divides or is divided.

    for j in range(n):                              for j in range(i % step, min(n, k + 1), step): ...
        if j <= k and (j - i) % step == 0: ...
"""

from math import isqrt

from perfectplay.compiler import library, tree
from perfectplay.compiler.analysis.effects import Effects
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.analysis.safety import requirement_of
from perfectplay.compiler.builders import expression, known_int, local, negation, operation, temporary
from perfectplay.compiler.editing import copied, held, substituted
from perfectplay.compiler.intervals import Range
from perfectplay.compiler.linear import Linear
from perfectplay.compiler.passes.guards import GuardedLoop, guarded_loops, is_invariant, may_skip_a_part
from perfectplay.compiler.passes.library_calls import library_call
from perfectplay.compiler.passes.pruning import Holds
from perfectplay.compiler.passes.terms import Terms
from perfectplay.compiler.primitives import is_primitive, primitive
from perfectplay.compiler.queries import are_alike, calls_in, is_local, structure, uses_of
from perfectplay.compiler.tree import Expression, Function, Statement, walk
from perfectplay.compiler.types import INT, RANGE

SHORTEST = 32
"""The fewest turns of a loop that is worth changing."""
SIEVED = range(10**3, 10**7 + 1)
"""The largest numbers for which a sieve is quicker than trial division, and fits."""

_GAPS = {"less": (1, 1), "less_or_equal": (1, 0), "greater": (-1, 1), "greater_or_equal": (-1, 0)}


def tighten_loops(function: Function, ranges: Ranges, effects: Effects, holds: Holds) -> bool:
    """Returns whether it changed any."""
    has_changed_any = False
    for body, guarded in guarded_loops(function, effects):
        loop = guarded.loop
        if not is_primitive(source := loop.source, "range") or ranges.of(source).high < SHORTEST:
            continue
        if known_int(source.operands[2]) == 1 and (new := _Tightening(guarded, ranges, effects, holds).loop()):
            body[body.index(loop) : body.index(loop) + 1] = new
            has_changed_any = True
    return has_changed_any


class _Tightening:
    def __init__(self, guarded: GuardedLoop, ranges: Ranges, effects: Effects, holds: Holds) -> None:
        self._guarded, self._ranges, self._effects, self._holds = guarded, ranges, effects, holds
        assert isinstance(guarded.loop.source, tree.Primitive)
        self._number, self._terms, self._before = guarded.loop.variable, Terms(), list[Statement]()
        self._ends: list[Statement] = []
        self._start, self._stop = (held(end, self._ends) for end in guarded.loop.source.operands[:2])
        self._first, self._last = self._start, self._stop
        first_test = guarded.tests[0]
        self._sure = set() if may_skip_a_part(first_test) else set(map(structure, walk(guarded.spelt_out(first_test))))
        """What the first turn is sure to compute, so that it may be computed before a loop that has a turn."""

    def loop(self) -> list[Statement] | None:
        guarded = self._guarded
        tests = [test for test in guarded.tests if not self._as_an_end(test) and not self._as_a_threshold(test)]
        source: Expression | None = None
        for test in tests:
            if source := self._as_a_step(test) or self._as_divisors(test):
                tests.remove(test)
                break
        if source and not is_primitive(source, "range"):
            tests[:0] = [
                operation("less_or_equal", self._first, self._number),
                operation("less", self._number, self._last),
            ]
        elif len(tests) == len(guarded.tests):
            return None
        source = source or primitive("range", RANGE, self._first, self._last, expression(1))
        inside = [*self._before, tree.For(self._number, source, guarded.inside(tests))]
        needs_a_turn = any(map(requirement_of, walk(*self._before)))
        return [
            *self._ends,
            *([tree.If(operation("less", self._start, self._stop), inside)] if needs_a_turn else inside),
        ]

    def _is_fixed(self, node: Expression) -> bool:
        """Whether a value is the same in all turns, and may be computed before them."""
        is_safe = all(structure(part) in self._sure for part in walk(node) if requirement_of(part))
        return is_safe and not calls_in([node]) and is_invariant(node, self._guarded.loop, self._effects)

    def _split(self, node: Expression) -> tuple[int, Expression] | None:
        """Returns a factor and a fixed rest, if an expression is the loop's number times the one plus the other."""
        form = self._terms.form(self._guarded.spelt_out(node))
        factor = form.terms.get(structure(local(self._number)), 0)
        rest = self._terms.expression(form - Linear.of(structure(local(self._number))) * factor)
        return (factor, rest) if factor and self._is_fixed(rest) else None

    def _as_an_end(self, test: Expression) -> bool:
        if not is_primitive(test, *_GAPS) or test.operands[0].type != INT:
            return False
        sign, least = _GAPS[test.name]
        gap = operation("subtract", operation("multiply", operation("subtract", *test.operands[::-1]), sign), least)
        if not (found := self._split(gap)):
            return False
        factor, rest = found
        quotient = operation("floor_divide", rest, abs(factor))
        if factor > 0:
            self._first = held(operation("maximum", self._first, operation("negate", quotient)), self._before, "first")
        else:
            self._last = held(operation("minimum", self._last, operation("add", quotient, 1)), self._before, "stop")
        return True

    def _as_a_threshold(self, test: Expression) -> bool:
        """Finds by binary search where a monotone test changes."""
        if not is_primitive(test, *_GAPS) or test.operands[0].type != INT or self._guarded.names:
            return False
        trends = [self._trend(operand) for operand in test.operands]
        if None in trends or trends[0] == trends[1]:
            return False
        starts_to_hold = ((trends[1] or 0) - (trends[0] or 0)) * _GAPS[test.name][0] > 0
        low, high, middle = (temporary(name, INT) for name in ("low", "high", "middle"))
        at_middle = substituted(test, {self._number: local(middle)})
        step = tree.If(
            at_middle if starts_to_hold else negation(at_middle),
            [tree.Assign(high, local(middle))],
            [tree.Assign(low, operation("add", middle, 1))],
        )
        halving = tree.Assign(middle, operation("floor_divide", operation("add", low, high), 2))
        self._before += [
            tree.Assign(low, self._first),
            tree.Assign(high, self._last),
            tree.While(operation("less", low, high), [halving, step], is_sure_to_end=True),
        ]
        self._first, self._last = (local(low), self._last) if starts_to_hold else (self._first, local(low))
        return True

    def _trend(self, node: Expression) -> int | None:
        """Returns 1 if a value never falls as the loop's number rises, -1 if it never rises, and 0 if it is fixed."""
        if not uses_of([node])[self._number]:
            return 0 if self._is_fixed(node) else None
        if not is_primitive(node, "add", "subtract", "multiply", "power", "floor_divide"):
            numbers = self._ranges.of(self._guarded.loop.source).item
            return 1 if is_local(node, self._number) and numbers and numbers.low >= 0 else None
        first, second = map(self._trend, node.operands)
        if first is None or second is None:
            return None
        if node.name in ("power", "floor_divide"):
            return (
                first
                if (known_int(node.operands[1]) or 0) > 0 and (first == 1 and self._is_natural(node.operands[0]))
                else None
            )
        if node.name == "multiply" and not all(map(self._is_natural, node.operands)):
            return None
        second = -second if node.name == "subtract" else second
        return first or second if first * second >= 0 else None

    def _is_natural(self, node: Expression) -> bool:
        """Whether a value is not negative in any turn, whichever tests come before it."""
        if isinstance(node, tree.Literal) or is_local(node, self._number):
            return (known_int(node) or 0) >= 0
        if is_primitive(node, "add", "multiply", "power"):
            return all(map(self._is_natural, node.operands))
        return self._is_fixed(node) and self._holds(operation("greater_or_equal", copied(node), 0), self._guarded.loop)

    def _remainder_in(self, test: Expression) -> list[Expression] | None:
        """Returns the dividend and the divisor, if a test asks whether the one is a multiple of the other."""
        if is_primitive(test, "not") and is_primitive(test.operands[0], "truth"):
            remainder = test.operands[0].operands[0]
        elif is_primitive(test, "equal") and known_int(test.operands[1]) == 0:
            remainder = test.operands[0]
        else:
            return None
        return remainder.operands if is_primitive(remainder, "modulo") and remainder.type == INT else None

    def _as_a_step(self, test: Expression) -> Expression | None:
        operands = self._remainder_in(test)
        found = self._split(operands[0]) if operands else None
        if not operands or not found or abs(found[0]) != 1 or not self._is_fixed(operands[1]):
            return None
        if any(
            self._ranges.of(node).low < 1
            for node in walk(self._guarded.loop)
            if are_alike(node, operands[1]) and isinstance(node, Expression)
        ):
            return None
        is_guarded = test is not self._guarded.tests[0]  # Then it may be positive only behind the earlier tests.
        step = held(operation("maximum", operands[1], 1) if is_guarded else operands[1], self._before, "step")
        skipped = operation(
            "modulo", operation("subtract", operation("multiply", found[1], -found[0]), self._first), step
        )
        return primitive(
            "range", RANGE, held(operation("add", self._first, skipped), self._before, "first"), self._last, step
        )

    def _as_divisors(self, test: Expression) -> Expression | None:
        operands = self._remainder_in(test)
        if not operands or not is_local(operands[1], self._number) or not self._is_fixed(operands[0]):
            return None
        are_positive = operation("greater", operation("minimum", *operands), 0)
        if not self._holds(are_positive, test):
            return None
        found = self._ranges.of(operands[0])
        if found.high not in SIEVED and isqrt(found.high) >= self._ranges.of(self._guarded.loop.source).high:
            return None
        whole = held(operands[0], self._before)
        if found.high in SIEVED:
            factors = library_call(library.prime_factors, expression(found.high))
            factors.function.is_cached = factors.function.is_library = True
            divisors = library_call(library.divisors_by_sieve, operation("minimum", whole, found.high), factors)
        else:
            divisors = library_call(library.divisors, whole)
        divisors.bounds = Range(0, found.high, Range(1, found.high))
        return divisors
