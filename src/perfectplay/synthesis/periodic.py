"""Answers that repeat in one quantity, perhaps rising by a fixed step each period, after a few exceptions."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import log2
from typing import NamedTuple

import numpy as np

from perfectplay.model.move import Answer, as_number
from perfectplay.synthesis.bank import Bank
from perfectplay.synthesis.expr import Expr, apply, opposite, variable
from perfectplay.synthesis.fit import BITS
from perfectplay.synthesis.formula import Formula, Rule, WinnerChoice, result_of
from perfectplay.synthesis.grammar import ABOVE, ADD, AMONG, DIVIDE, EQUAL, LOOK_UP, MODULO
from perfectplay.synthesis.relations import divided, linear, scaled

PERIODIC_QUANTITIES, PERIODIC_AMONG = 2, 300
"""How many quantities that decide the answer are tried for a period, and among how many."""
LONGEST_PERIOD = 400
"""The longest period. A longer table would not be a formula to read."""
LEAST_REPEATS = 3
"""A period must be seen this many times over, or it may be chance."""
UNSETTLED_PART = 3
"""Exceptions may lie in the lowest third of the values: games often start irregularly and then settle."""

LONE_EXCEPTIONS = 6
"""The most exceptions to a constant pattern. A longer list of rare answers is just memorised."""
UNSETTLED_PERIODS = 2
"""How many more periods of exceptions a pattern that is not constant may have."""
MOST_EXCEPTIONS = 30
"""The most exceptions with any period, so that the formula stays readable."""

PERIOD_COST = 2
"""The cost of taking the remainder and looking it up."""
LEAST_ENTRY_COST = 0.4
"""An entry of the table costs its bits but at least this, so that a long table is never free."""
EXCEPTION_COST = 1.5
"""The cost of an exception, which is more than an entry of the table, since it names its value too."""


class Pattern(NamedTuple):
    """The answer for a value is table[value % period], plus `step` for each whole period below the value."""

    period: int
    step: int
    table: dict[int, Answer]
    """The answer for each remainder that was seen."""

    @property
    def is_constant(self) -> bool:
        return self.step == 0 and len(set(self.table.values())) == 1

    def gives(self, value: int, answer: Answer) -> bool:
        return self.table.get(value % self.period) == _without_steps(value, answer, self.period, self.step)


def periods_in(bank: Bank, answers: Sequence[Answer]) -> Iterator[Formula]:
    codes = np.unique(np.array(answers), return_inverse=True)[1]

    def decides(row: int) -> bool:
        order = np.argsort(bank.rows[row], kind="stable")
        return not ((np.diff(bank.rows[row][order]) == 0) & (np.diff(codes[order]) != 0)).any()

    for row in islice(filter(decides, range(min(bank.count, PERIODIC_AMONG))), PERIODIC_QUANTITIES):
        table = dict(zip(bank.rows[row].tolist(), answers, strict=True))
        if formula := periodic(bank.expr(row), int(bank.costs[row]), table):
            yield formula


def periodic(quantity: Expr, cost: int, answers: Mapping[int, Answer]) -> Formula | None:
    """The shortest period that holds over the upper two thirds of the values of `quantity`."""
    values = sorted(answers)
    pattern = _shortest_pattern(answers, settled=values[len(values) // UNSETTLED_PART :])
    if pattern is None:
        return None
    exceptions = [value for value in values if not pattern.gives(value, answers[value])]
    if len(exceptions) > _allowed_exceptions(pattern):
        return None
    rules = []
    for answer in sorted({answers[value] for value in exceptions}):
        guard = _among(quantity, [value for value in exceptions if answers[value] == answer])
        rules.append(Rule((guard,), result_of(answer)))
    rules += _pattern_rules(quantity, pattern)
    entry_cost = max(LEAST_ENTRY_COST, log2(len(set(pattern.table.values()))) / BITS)
    total_cost = cost + len(pattern.table) * entry_cost + EXCEPTION_COST * len(exceptions) + PERIOD_COST
    return Formula(tuple(rules), total_cost)


def from_table(name: str, grundy_values: Sequence[int], start: int, is_for_grundy: bool) -> Formula:
    """Returns the formula for Grundy values that are listed from 0 up, and that repeat from `start` on."""
    number, period = variable(name), len(grundy_values) - start
    repeating = tuple(grundy_values[start + (rest - start) % period] for rest in range(period))

    def rule(guard: tuple[Expr, ...], value: Expr) -> Rule:
        return Rule(guard, value if is_for_grundy else WinnerChoice(opposite(apply(EQUAL, value, 0)), "P1", "P2"))

    first = rule((opposite(apply(ABOVE, number, start - 1)),), apply(LOOK_UP, tuple(grundy_values[:start]), number))
    last = rule((), apply(LOOK_UP, repeating, apply(MODULO, number, period)))
    return Formula((first, last) if start else (last,), 0)


def _shortest_pattern(answers: Mapping[int, Answer], settled: Sequence[int]) -> Pattern | None:
    span = settled[-1] - settled[0] + 1
    for period in range(1, min(LONGEST_PERIOD, span // LEAST_REPEATS) + 1):
        pattern = _pattern(answers, settled, period)
        if pattern is not None and LEAST_REPEATS * len(pattern.table) <= len(settled):
            return pattern
    return None


def _pattern(answers: Mapping[int, Answer], settled: Sequence[int], period: int) -> Pattern | None:
    """The pattern with this period that all the settled values follow, if there is one."""
    step = _step(answers, settled, period)
    table: dict[int, Answer] = {}
    for value in settled:
        entry = _without_steps(value, answers[value], period, step)
        if table.setdefault(value % period, entry) != entry:
            return None
    return Pattern(period, step, table)


def _step(answers: Mapping[int, Answer], settled: Sequence[int], period: int) -> int:
    """How much the answer rises in one period, going by the highest two values that are a period apart."""
    if isinstance(answers[settled[0]], int):
        for value in reversed(settled):
            if value - period in answers:
                return as_number(answers[value]) - as_number(answers[value - period])
    return 0


def _without_steps(value: int, answer: Answer, period: int, step: int) -> Answer:
    if step == 0:
        return answer
    return as_number(answer) - step * (value // period)


def _allowed_exceptions(pattern: Pattern) -> int:
    if pattern.is_constant:
        return LONE_EXCEPTIONS
    return min(MOST_EXCEPTIONS, LONE_EXCEPTIONS + UNSETTLED_PERIODS * pattern.period)


def _pattern_rules(quantity: Expr, pattern: Pattern) -> list[Rule]:
    some_answer = next(iter(pattern.table.values()))
    if pattern.is_constant:
        return [Rule((), result_of(some_answer))]
    if isinstance(some_answer, str):
        return _winner_rules(quantity, pattern)
    return [Rule((), _number_expr(quantity, pattern))]


def _winner_rules(quantity: Expr, pattern: Pattern) -> list[Rule]:
    """Writes rules in which the rarer winners list their remainders, and the commonest gets the rest."""
    remainder = apply(MODULO, quantity, pattern.period)

    def test_for(winner: Answer) -> Expr:
        return _among(remainder, sorted(place for place, entry in pattern.table.items() if entry == winner))

    counts = Counter(pattern.table.values())
    *rarest, runner_up, commonest = sorted(counts, key=lambda winner: (counts[winner], str(winner)))
    rules = [Rule((test_for(winner),), str(winner)) for winner in rarest]
    last = WinnerChoice(opposite(test_for(runner_up)), str(commonest), str(runner_up))
    return [*rules, Rule((), last)]


def _number_expr(quantity: Expr, pattern: Pattern) -> Expr:
    """Writes (step * quantity + offset) // period if some offset gives the table, and else a look-up."""
    period, step = pattern.period, pattern.step
    entries = [as_number(pattern.table.get(place, 0)) for place in range(period)]
    offsets_for_first_entry = range(entries[0] * period, (entries[0] + 1) * period)
    for offset in offsets_for_first_entry:
        if all((step * place + offset) // period == entry for place, entry in enumerate(entries)):
            return divided(linear(step, quantity, offset), period)
    looked_up = apply(LOOK_UP, tuple(entries), apply(MODULO, quantity, period))
    if step == 0:
        return looked_up
    return apply(ADD, scaled(step, apply(DIVIDE, quantity, period)), looked_up)


def _among(quantity: Expr, values: list[int]) -> Expr:
    if len(values) == 1:
        return apply(EQUAL, quantity, values[0])
    return apply(AMONG, quantity, tuple(values))
