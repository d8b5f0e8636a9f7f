"""A sum of parts: find the Grundy value of one item, and xor it over all. The rules need not have `parts`."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import cycle, islice
from typing import Any

from perfectplay.loading.limits import read_limits
from perfectplay.model.domain import HUGE, Span
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.game import Game
from perfectplay.model.limits import Limits
from perfectplay.model.move import as_number
from perfectplay.model.rules import Argument, Case, Rules
from perfectplay.shapes import shape_of
from perfectplay.synthesis.expr import STRING, Expr, apply, blank_variable, calling, opposite, variable
from perfectplay.synthesis.formula import Formula, WinnerChoice
from perfectplay.synthesis.formula_search import FormulaSearch, Method
from perfectplay.synthesis.grammar import ALTERNATING_RUNS, EQUAL, LENGTH, LOOK_UP, RUNS_OF
from perfectplay.synthesis.items import Item, ItemView, items_in, numbers_beside, spare_names
from perfectplay.synthesis.outline import Outline, item_of
from perfectplay.synthesis.relations import shifted
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Solved
from perfectplay.testing.generators.cases import Cases

PART_WORK = 3000
"""The moves for the Grundy value of one part, while the game is tested for being a sum."""
LEAST_AGREEING = 30
"""How many inputs of several parts must show that the game is a sum."""
LEAST_LONE_PARTS = 3
"""The fewest single parts among a file's own cases that show that a single part is an input."""
SUM_COST = 4
"""The cost of a sum. The formula for one part has passed its own tests, so its length is not counted again."""
LONGEST_TABLE = 5000
TABLE_SHARE = 0.6
"""The share of the budget for solving every part there is."""
SUM_OF_PARTS = "sum of parts"


def value_at(at: int) -> int:
    return at


def xor_of_parts(count: int) -> int:
    total = 0
    for at in range(count):
        total ^= value_at(at)
    return total


def by_parts(search: FormulaSearch, methods: Sequence[Method]) -> Formula | None:
    rules = search.cases.rules
    if rules.no_grundy or not rules.asks_value:
        return None
    samples = list(zip(*search.samples, strict=True))
    for items in ways_to_split(search):
        others = numbers_beside(items.sources, search.cases)
        if others is None or not agreeing_sums(search, items, samples, search.fitting_deadline):
            continue
        try:
            inner = search.inner(Cases(_one_part(search, items, others), search.cases.given), grundy=True, share=0.5)
            found = inner.first_of(methods[:2]) or _table(inner) or inner.first_of(methods[2:])
        except PerfectPlayError:  # Larger parts may go round, and so have no Grundy value.
            return None
        return found and search.survivor([_summed(search, items, inner, found)])
    return _of_the_whole(search, methods)


def _of_the_whole(search: FormulaSearch, methods: Sequence[Method]) -> Formula | None:
    """Finds a formula for a game that only play splits, with its parts letting search reach further."""
    if not (search.evidence.numbers_only and search.with_hidden_parts):
        return None
    try:
        inner = search.inner(Cases(search.with_hidden_parts, search.cases.given), grundy=False, share=0.5)
        found = inner.first_of(methods)
    except PerfectPlayError:
        return None
    return None if not found or search.wrong(found) else replace(found, method=SUM_OF_PARTS)


def agreeing_sums(search: FormulaSearch, items: ItemView, solved: Sequence[Solved], deadline: float) -> int:
    """Counts the inputs whose answer is the xor of their items' Grundy values. It is 0 unless the game is a sum."""
    lone = {tuple(found) for found in map(items.of, search.samples[0]) if len(found) == 1}
    if not search.cases.from_shapes and len(lone) < LEAST_LONE_PARTS:
        return 0
    outer = search.brute_force
    one_part = BruteForce(outer.rules, outer.command_budget, compiled=outer.compiled, grundy=True)
    agreed = []

    def compare() -> None:
        for case, answer in solved:
            values = [one_part.answer(items.put([item], case, search.cases), PART_WORK) for item in items.of(case)]
            if None not in values:
                total = reduce(operator.xor, map(as_number, values), 0)
                is_right = answer == (total if outer.grundy else "P1" if total else "P2")
                if len(values) > 1 or not is_right:
                    agreed.append(is_right)
                if not is_right:
                    return

    try:
        one_part.until(deadline, compare)
    except PerfectPlayError:  # The game has no Grundy values, or a lone part is no input of it.
        return 0
    return len(agreed) if len(agreed) > LEAST_AGREEING and all(agreed) else 0


def ways_to_split(search: FormulaSearch) -> Iterator[ItemView]:
    yield from items_in(search.cases, search.samples[0])
    for argument in search.cases.free:
        if argument.shape.grammar_type == STRING:
            text, letters = variable(argument.name), search.vocabulary.letters
            yield from (_runs(apply(RUNS_OF, text, letter), letter[0], search.cases) for letter in letters)
            if len(letters) > 1:
                yield _runs(apply(ALTERNATING_RUNS, text), letters[0][0] + letters[1][0], search.cases)


def _runs(lengths: Expr, pattern: str, cases: Cases) -> ItemView:
    """Sees a string as runs that each repeat a pattern. Only one run at a time is ever solved."""
    source = lengths.args[0].name

    def values_for(items: Sequence[Item]) -> Case:
        return {source: "".join(islice(cycle(pattern), sum(length for (length,) in items)))}

    return ItemView((source,), spare_names(1, cases), (lengths,), values_for)


def _one_part(search: FormulaSearch, items: ItemView, others: Sequence[str]) -> Rules:
    """Returns the game of one item, whose inputs are that item's numbers."""
    cases, rules = search.cases, search.with_hidden_parts or search.cases.rules
    samples = search.samples[0]
    own_inputs = [Argument(name, shape_of(int)) for name in items.names]
    inputs = (*own_inputs, *(one for one in rules.inputs if one.name in others or one.name in cases.held))
    if any(one.name not in others and one.name not in cases.held for one in rules.parameters):
        raise PerfectPlayError("the items are parameters")

    def whole_case(values: tuple[Any, ...], parameters: Case, copies: int) -> Case:
        case = {argument.name: value for argument, value in zip(inputs, values, strict=True)} | parameters
        item = tuple(case.pop(name) for name in items.names)
        return items.put([item] * copies, case, cases)

    def start(*values: Any, **parameters: Any) -> Any:
        case = whole_case(values, parameters, 1)
        return Game(rules, case).start(case).state

    lowest = [min(column) for column in zip(*(item for case in samples for item in items.of(case)), strict=True)]

    def valid(*values: Any, **parameters: Any) -> bool:
        if any(value < least for value, least in zip(values, lowest, strict=False)):
            return False
        copies = (whole_case(values, parameters, count) for count in (1, 2, 3))  # The list may have a least length.
        return any(Game(rules, case).valid(case) for case in copies)

    hooks = dict(rules.without("cases").hooks)
    keywords = tuple(argument.name for argument in rules.parameters)
    for function in (start, valid):
        hook = replace(hooks["moves"], name=function.__name__, function=function, keywords=keywords)
        hooks[hook.name] = hook
    single = replace(rules, hooks=hooks, inputs=inputs, limits=Limits(), layout=" ".join([*items.names, *others]))
    if not rules.limits.apply:
        return single
    spans = {name: cases.space.loosest[name].numbers for name in others}
    spans |= {name: _span_of(items, at, cases, lowest[at]) for at, name in enumerate(items.names)}
    return replace(single, alphabet=None, limits=read_limits(replace(single, alphabet=None), spans))


def _span_of(items: ItemView, place: int, cases: Cases, lowest: int) -> Span:
    source = items.sources[min(place, len(items.sources) - 1)]
    domain = cases.space.loosest[source]
    span = domain.length if cases.rules.arguments[source].shape.letters(domain) else domain.numbers
    return Span(lowest, span.high)


def _table(inner: FormulaSearch) -> Formula | None:
    """The value of every part that the limits allow, if they are few and search can finish them all."""
    cases, evidence = inner.cases, inner.evidence
    if not (evidence.one_number and cases.rules.limits.each) or cases.space.sizes.high > LONGEST_TABLE:
        return None
    evidence.in_order(LONGEST_TABLE, HUGE, TABLE_SHARE * inner.seconds)
    if not evidence.complete:
        return None
    [name] = inner.variables
    values = {case[name]: answer for case, answer in evidence.solved}
    table = tuple(values.get(number, 0) for number in range(min(values), max(values) + 1))
    return Formula.of(apply(LOOK_UP, table, shifted(variable(name), -min(values))), 0)


def _summed(search: FormulaSearch, items: ItemView, inner: FormulaSearch, found: Formula) -> Formula:
    subject = f"the value of a part {', '.join(items.names)}"
    variables = {name: inner.variables[name] for name in (*items.names, *inner.variables)}
    part_value = found.inner("part_value", variables, subject, kept=len(items.names))
    outline, at = Outline(search.variables), blank_variable("at")
    columns = [outline.kept("parts", column) for column in items.columns]
    value: Expr = calling(part_value, *(item_of(column, at) for column in columns))
    phrase = f"the xor of the values of the parts in {search.writer.said(*items.columns)}"
    blanks = {"value_at": outline.blank(value, at)}
    total = outline.called(xor_of_parts, [apply(LENGTH, columns[0])], blanks, phrase, explanation="")
    result = total if search.brute_force.grundy else WinnerChoice(opposite(apply(EQUAL, total, 0)), "P1", "P2")
    return Formula.of(result, SUM_COST, SUM_OF_PARTS)
