"""The integers that lists and strings give: the grammar's list operations, run on the samples."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from perfectplay.model.rules import Case
from perfectplay.synthesis.expr import (
    INTEGER,
    LETTER,
    LIST,
    PARENTS,
    VERTEX,
    Expr,
    Op,
    apply,
    constant,
    evaluate,
    variable,
)
from perfectplay.synthesis.grammar import ADD, DIGITS, GRAMMAR, WHERE_MARKED
from perfectplay.synthesis.hints import Hint
from perfectplay.testing.generators.cases import Cases

VARIABLE_COST = 1
"""The cost of an integer argument. A list or a string is paid for by the operation that reads it."""
NESTING_COST = 1
"""A list made from a list that was itself made costs this much more."""
LAST_STEP_COST = 2
"""An integer may cost this much more than the dearest list, to pay for the step from the list to the integer."""
MOST_LETTERS = 4
"""The most letters that are each tried. Among more, no single one is likely to matter."""
FIRST_LETTERS = "0aA"
"""The letters that stand for the digits, the small letters and the capitals of a large alphabet."""
LEAST_DIGITS = 100
"""A number's digits are looked at only if it gets this large."""
LARGEST_VERTEX = 1000
DEAREST_MARKED = 1
"""The highest cost of a list that a list of zeros and ones may pick from. Others must be free to pair."""
MOST_LISTS = 700
"""The most lists. The features of dearer ones would take longer than the fit."""


class Feature(NamedTuple):
    expr: Expr
    cost: int
    column: list[Any]


class CostedTerm(NamedTuple):
    expr: Expr
    cost: int
    type: str
    from_list: bool = False
    """Whether the term was made from a list, rather than given or made from a string."""


class Features:
    """The features of the samples. Columns are kept, so that more samples or a higher cost only add work."""

    def __init__(self, cases: Cases, hints: Sequence[Hint] = ()) -> None:
        arguments, alphabet = cases.free, cases.letters
        self._lengths = {variable(step.name) for step in cases.space.lengths}
        self._numbers = [variable(one.name) for one in arguments if one.shape.grammar_type == INTEGER]
        self._numbers += [hint.expr for hint in hints if hint.type == INTEGER]
        self._given = [CostedTerm(hint.expr, 0, LIST) for hint in hints if hint.type == LIST]
        self._hints = hints
        for argument in arguments:
            its_type = str(argument.shape.grammar_type)
            if its_type != INTEGER:
                self._given.append(CostedTerm(variable(argument.name), 0, its_type))
            if its_type == PARENTS:
                self._given.append(CostedTerm(variable(argument.name), 0, LIST))
        printable = [letter for letter in dict.fromkeys(alphabet) if letter.isascii() and letter.isprintable()]
        self.letters = _letters_to_try(printable)
        self._has_digits = any(letter.isdigit() for letter in printable)
        self._columns: dict[Expr, list[Any]] = {}
        self._results: dict[Op, dict[Any, Any]] = defaultdict(dict)
        """The results of each operation, which are kept because small lists come up again and again."""
        self._cases: Sequence[Case] = ()
        self._partners: list[CostedTerm] = []
        """The free lists that have been extended so far."""
        self.twins: list[tuple[Case, Case]] = []
        """Pairs of inputs that the game does not tell apart. A feature that does is of no use."""
        self._is_blind: dict[Expr, bool] = {}

    def forget(self) -> None:
        self._columns.clear()

    def integers(self, cases: Sequence[Case], list_cost: int) -> list[Feature]:
        """The integer arguments, and the integers read from strings and from lists that cost at most `list_cost`.

        `cases` may only grow from call to call.
        """
        for hint in self._hints:
            hint.require_values(cases[len(self._columns.get(hint.expr, ())) :])
        self._cases, self._partners = cases, []
        found = [Feature(expr, VARIABLE_COST, self.column(expr)) for expr in self._numbers if self._ignores_twins(expr)]
        seen = {tuple(self.column(term.expr)) for term in self._given}
        long_numbers = [feature for feature in found if max(feature.column) >= LEAST_DIGITS]
        ready = deque([*self._given, *(CostedTerm(feature.expr, feature.cost, INTEGER) for feature in long_numbers)])
        waiting: list[CostedTerm] = []
        # Lists wait until their cost comes up, so that of those with equal columns the cheapest is kept.
        for cost in range(list_cost + 1):
            while True:
                ready += self._unseen([term for term in waiting if term.cost <= cost], seen)
                waiting = [term for term in waiting if term.cost > cost]
                if not ready:
                    break
                for term in self._extensions(ready.popleft()):
                    if term.type != INTEGER:
                        waiting.append(term)
                    elif term.cost <= list_cost + LAST_STEP_COST and self._ignores_twins(term.expr):
                        found.append(Feature(term.expr, term.cost, self.column(term.expr)))
        return found

    def _ignores_twins(self, expr: Expr) -> bool:
        """Whether an expression is the same on each pair of twins, up to the order of a list."""
        if expr not in self._is_blind:
            pairs = ((evaluate(expr, one), evaluate(expr, other)) for one, other in self.twins)
            self._is_blind[expr] = all(x == y if isinstance(x, int) else sorted(x) == sorted(y) for x, y in pairs)
        return self._is_blind[expr]

    def column(self, expr: Expr) -> list[Any]:
        """Returns an expression's value on each sample. Only those of new samples are computed."""
        column = self._columns.setdefault(expr, [])
        done = len(column)
        if done >= len(self._cases):
            return column
        if expr.op:
            column += self._applied(expr.op, [self.column(arg)[done:] for arg in expr.args])
        elif expr.name:
            column += [case[expr.name] for case in self._cases[done:]]
        else:
            column += [expr.value] * (len(self._cases) - done)
        return column

    def _applied(self, op: Op, columns: list[list[Any]]) -> Iterator[Any]:
        results = self._results[op]
        keys = columns[0] if len(columns) == 1 else list(zip(*columns, strict=True))
        for key in set(keys).difference(results):
            results[key] = _hashable(op.definition(key) if len(columns) == 1 else op.definition(*key))
        return map(results.__getitem__, keys)

    def _unseen(self, lists: list[CostedTerm], seen: set[tuple[Any, ...]]) -> list[CostedTerm]:
        """The lists that are not always empty, and whose columns are not yet in `seen`. Adds those columns to it."""
        unseen = []
        for term in lists:
            if len(seen) > MOST_LISTS:
                break
            if term.type == LIST and not self._ignores_twins(term.expr):
                continue
            column = tuple(self.column(term.expr))
            if column not in seen and any(column):
                seen.add(column)
                unseen.append(term)
        return unseen

    def _extensions(self, term: CostedTerm) -> Iterator[CostedTerm]:
        """Yields all that one more operation makes of a list or a string, and the lists of a number."""
        for op in GRAMMAR:
            if op.takes[0] != term.type or (op is DIGITS and not self._has_digits):
                continue
            if term.type == INTEGER and op.gives != LIST:
                continue
            cost = term.cost
            if op.gives == LIST and term.from_list and not op.aligned:
                cost += NESTING_COST
            for expr, added in self._applications(op, term):
                yield CostedTerm(expr, cost + added, op.gives, from_list=term.type in (LIST, INTEGER))
        if term.type == LIST and term.cost == 0:
            self._partners.append(term)

    def _applications(self, op: Op, first: CostedTerm) -> Iterator[tuple[Expr, int]]:
        """Yields `op` on `first` and each further argument that is worth a try, with the cost that this adds."""
        for value, cost in op.constants.items():
            yield apply(op, first.expr, value), cost
        if op.cost is None:
            return
        if op.takes == 2 * LIST:
            yield from ((pairing, op.cost) for pairing in self._pairings(op, first))
        elif len(op.takes) == 1:
            yield apply(op, first.expr), op.cost
        elif op.takes[1] == VERTEX:
            numbers = (one for one in self._numbers if one not in self._lengths)
            vertices = [one for one in numbers if all(0 < v <= LARGEST_VERTEX for v in self.column(one))]
            for chosen in combinations(vertices, len(op.takes) - 1):
                yield apply(op, first.expr, *chosen), op.cost
        else:
            for second, cost in self._second_arguments(op):
                yield apply(op, first.expr, second), op.cost + cost

    def _pairings(self, op: Op, first: CostedTerm) -> Iterator[Expr]:
        if first.cost > (DEAREST_MARKED if op is WHERE_MARKED else 0):
            return
        lengths = list(map(len, self.column(first.expr)))
        for partner in self._partners:
            others = self.column(partner.expr)
            if op.aligned and lengths != list(map(len, others)):
                continue
            if first.cost and set().union(*others) <= {0, 1}:
                yield apply(op, first.expr, partner.expr)
            elif not first.cost:
                yield apply(op, partner.expr, first.expr)
                if not op.symmetric:
                    yield apply(op, first.expr, partner.expr)

    def _second_arguments(self, op: Op) -> list[tuple[Expr, int]]:
        """Returns the second arguments that come from the game rather than the grammar, with their costs."""
        if op.takes[1] == LETTER:
            return [(constant(letter), 0) for letter in self.letters]
        numbers = [(number, 0) for number in self._numbers]
        numbers += [(apply(ADD, number, 1), 1) for number in self._numbers]
        if op.divides:
            return [(number, cost) for number, cost in numbers if min(self.column(number)) > 0]
        return numbers


def _hashable(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    return tuple(map(tuple, value)) if value and isinstance(value[0], list) else tuple(value)


def _letters_to_try(alphabet: list[str]) -> list[str]:
    """Returns all of a small alphabet, or the signs and the first letter of each kind in a large one."""
    if len(alphabet) <= MOST_LETTERS:
        return alphabet
    notable = [letter for letter in alphabet if not letter.isalnum() or letter in FIRST_LETTERS]
    return notable[:MOST_LETTERS]
