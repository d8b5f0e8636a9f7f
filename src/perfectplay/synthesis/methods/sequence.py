"""Answers that one number decides, by a period or by a table on its quotient. A test of the others may choose which."""

from collections.abc import Iterator, Sequence

from perfectplay.model.move import Answer
from perfectplay.synthesis.expr import Expr, apply, evaluate, variable
from perfectplay.synthesis.fit import JOIN_COST
from perfectplay.synthesis.formula import Formula, Rule
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.grammar import ABOVE, EQUAL, IS_EVEN, MODULO
from perfectplay.synthesis.methods.recurrence import recurrences
from perfectplay.synthesis.periodic import periodic
from perfectplay.synthesis.splits.quotients import Quotient, quotients
from perfectplay.testing.claim import Solved

TEST_COST = 2


def by_sequence(search: FormulaSearch) -> Formula | None:
    if not search.evidence.numbers_only or search.kind == "several":
        return None
    found = search.refined(lambda: _candidates(search))
    if not found and search.evidence.one_number and not search.doubted and search.gather_more():
        return search.refined(lambda: _candidates(search))  # A long period shows only after a few repeats.
    return found


def _candidates(search: FormulaSearch) -> Iterator[Formula]:
    solved = list(zip(*search.samples, strict=True))
    for name in search.variables:
        if whole := _pattern(search, name, solved):
            yield whole
            continue
        for test in _tests([other for other in search.variables if other != name]):
            sides = [[one for one in solved if evaluate(test, one[0]) == holds] for holds in (True, False)]
            if (yes := _pattern(search, name, sides[0])) and (no := _pattern(search, name, sides[1])):
                rules = (*(Rule((test, *guard), result) for guard, result in yes.rules), *no.rules)
                method = Quotient.method if Quotient.method in (yes.method, no.method) else no.method
                yield Formula(rules, yes.cost + no.cost + JOIN_COST + TEST_COST, method)


def _tests(names: Sequence[str]) -> Iterator[Expr]:
    for other in map(variable, names):
        yield apply(IS_EVEN, other)
        yield from (apply(ABOVE, other, number) for number in (0, 1, 2))
        yield apply(EQUAL, apply(MODULO, other, 3), 0)


def _pattern(search: FormulaSearch, name: str, solved: Sequence[Solved]) -> Formula | None:
    answers: dict[int, Answer] = {}
    if not solved or any(answers.setdefault(case[name], answer) != answer for case, answer in solved):
        return None
    found = (one for split in quotients(search, name) for one in recurrences(search, split, solved, 0, search.deadline))
    return periodic(variable(name), 1, answers) or next(found, None)
