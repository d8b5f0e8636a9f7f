"""Answers that repeat in one quantity, perhaps rising by a fixed step each period, after a few exceptions."""

from collections.abc import Mapping
from math import log2

from perfectplay.model.move import Answer
from perfectplay.synthesis.expr import Expr, apply, constant, opposite
from perfectplay.synthesis.formula import Choice, Formula, Rule
from perfectplay.synthesis.grammar import ADD, AMONG, DIVIDE, EQUAL, LOOK_UP, MODULO
from perfectplay.synthesis.relations import linear, scaled

LONGEST_PERIOD = 400
MOST_EXCEPTIONS = 30
LONE_EXCEPTIONS = 6
"""So many are allowed where the pattern is constant: a longer list of rare answers is just memorised."""


def periodic(quantity: Expr, cost: int, answers: Mapping[int, Answer]) -> Formula | None:
    """The shortest period that holds over the upper two thirds of the values of `quantity`."""
    values = sorted(answers)
    tail = values[len(values) // 3 :]
    numeric = isinstance(answers[values[0]], int)
    for period in range(1, min(LONGEST_PERIOD, (tail[-1] - tail[0] + 1) // 3) + 1):
        pair = next((n for n in reversed(tail) if n - period in answers), None)
        step = int(answers[pair]) - int(answers[pair - period]) if numeric and pair is not None else 0
        table: dict[int, Answer] = {}

        def reduced(n: int, step: int = step, period: int = period) -> Answer:
            return int(answers[n]) - step * (n // period) if step else answers[n]

        if all(table.setdefault(n % period, reduced(n)) == reduced(n) for n in tail) and 3 * len(table) <= len(tail):
            odd = [n for n in values if table.get(n % period) != reduced(n)]
            flat = len(set(table.values())) == 1 and not step
            if len(odd) > (LONE_EXCEPTIONS if flat else min(MOST_EXCEPTIONS, LONE_EXCEPTIONS + 2 * period)):
                return None
            rules = [
                Rule((_among(quantity, [n for n in odd if answers[n] == answer]),), _result(answer))
                for answer in sorted({answers[n] for n in odd})
            ]
            length = cost + len(table) * max(0.4, log2(len(set(table.values()))) / 3) + 1.5 * len(odd) + 2
            return Formula((*rules, *_repeating(quantity, period, step, table)), length)
    return None


def _result(answer: Answer) -> Expr | str:
    return answer if isinstance(answer, str) else constant(answer)


def _among(quantity: Expr, values: list[int]) -> Expr:
    return apply(AMONG, quantity, tuple(values)) if values[1:] else apply(EQUAL, quantity, values[0])


def _repeating(quantity: Expr, period: int, step: int, table: Mapping[int, Answer]) -> list[Rule]:
    rest = apply(MODULO, quantity, period)
    kinds = sorted(set(table.values()), key=lambda answer: (list(table.values()).count(answer), str(answer)))
    if len(kinds) == 1 and not step:
        return [Rule((), _result(kinds[0]))]
    if isinstance(kinds[0], str):
        tests = [_among(rest, sorted(r for r in table if table[r] == answer)) for answer in kinds]
        last = Choice(opposite(tests[-2]), str(kinds[-1]), str(kinds[-2]))
        return [*(Rule((test,), str(answer)) for test, answer in zip(tests[:-2], kinds, strict=False)), Rule((), last)]
    entries = [int(table.get(r, 0)) for r in range(period)]
    for offset in range(entries[0] * period, (entries[0] + 1) * period):
        if all((step * r + offset) // period == entry for r, entry in enumerate(entries)):
            line = linear(step, quantity, offset)
            return [Rule((), apply(DIVIDE, line, period) if period > 1 else line)]
    looked_up = apply(LOOK_UP, tuple(entries), rest)
    return [Rule((), apply(ADD, scaled(step, apply(DIVIDE, quantity, period)), looked_up) if step else looked_up)]
