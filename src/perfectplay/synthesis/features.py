"""The integers that lists and strings give: the grammar's list operations, run on the samples."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from perfectplay.model.rules import Argument, Case
from perfectplay.synthesis.expr import Expr, Op, apply, constant, variable
from perfectplay.synthesis.grammar import ADD, DIGITS, GRAMMAR
from perfectplay.synthesis.helpers import namespace

INTEGER, LIST, STRING, LETTER = "i", "l", "s", "c"
"""The types, as an operation's signature spells them."""
VARIABLE_COST = 1
"""Of an integer argument. A list or a string is free: it is paid for by the operation that reads it."""
NESTING_COST = 1
"""A list made from a list that was itself made costs this much more."""
LAST_STEP_COST = 2
"""An integer may cost this much more than the dearest list, to pay for the step from the list to the integer."""
MOST_LETTERS = 4
"""Among more letters or digits than this, no single one is likely to matter."""
FIRST_LETTERS = "0aA"
"""In a large alphabet, these stand for the digits, the small letters and the capitals."""


class Feature(NamedTuple):
    """An integer expression, with its value on each sample."""

    expr: Expr
    cost: int
    column: list[Any]


class Term(NamedTuple):
    """An expression of any type."""

    expr: Expr
    cost: int
    type: str
    from_list: bool = False
    """Whether it was made from a list, rather than given or made from a string."""


@cache
def runnable(op: Op) -> Callable[..., Any]:
    """An operation's Python template as a function."""
    body = op.python.replace("{0}", "a").replace("{1}", "b").replace("{x}", "x")
    if op.signature.endswith(LIST):
        body = f"tuple({body})"  # So that columns of lists can be hashed.
    function: Callable[..., Any] = eval(f"lambda a, b=None: {body}", namespace())
    return function


class Features:
    """Columns are kept, so that more samples or a higher cost only add to the work that was done."""

    def __init__(self, arguments: Sequence[Argument], alphabet: str) -> None:
        self._variables: dict[str, list[Expr]] = defaultdict(list)
        self._given_sequences: list[Term] = []
        for a in arguments:
            its_type = str(a.shape.grammar_type)
            self._variables[its_type].append(variable(a.name))
            if its_type != INTEGER:
                self._given_sequences.append(Term(variable(a.name), 0, its_type))
        printable = [letter for letter in dict.fromkeys(alphabet) if letter.isascii() and letter.isprintable()]
        self._letters = _letters_to_try(printable)
        self._has_digits = any(letter.isdigit() for letter in printable)
        self._columns: dict[Expr, list[Any]] = {}
        self._cases: Sequence[Case] = ()

    def integers(self, cases: Sequence[Case], list_cost: int) -> list[Feature]:
        """The integer arguments, and the integers read from strings and from lists that cost at most `list_cost`.

        `cases` may only grow from call to call.
        """
        self._cases = cases
        found = [Feature(expr, VARIABLE_COST, self._column(expr)) for expr in self._variables[INTEGER]]
        seen = {tuple(self._column(term.expr)) for term in self._given_sequences}
        ready = deque(self._given_sequences)
        waiting: list[Term] = []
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
                    elif term.cost <= list_cost + LAST_STEP_COST:
                        found.append(Feature(term.expr, term.cost, self._column(term.expr)))
        return found

    def _unseen(self, lists: list[Term], seen: set[tuple[Any, ...]]) -> list[Term]:
        """The lists that are not always empty, and whose columns are not yet in `seen`. Adds those columns to it."""
        unseen = []
        for term in lists:
            column = tuple(self._column(term.expr))
            if column not in seen and any(column):
                seen.add(column)
                unseen.append(term)
        return unseen

    def _extensions(self, term: Term) -> Iterator[Term]:
        """Everything that one more operation makes of a list or a string."""
        for op in GRAMMAR:
            takes, gives = op.signature.split(">")
            if takes[0] != term.type or (op is DIGITS and not self._has_digits):
                continue
            cost = term.cost
            if gives == LIST and term.from_list:
                cost += NESTING_COST
            for expr, added in self._applications(op, term.expr):
                yield Term(expr, cost + added, gives, from_list=term.type == LIST)

    def _applications(self, op: Op, first: Expr) -> Iterator[tuple[Expr, int]]:
        """`op` on `first` and on each second argument that is worth a try, with the cost that this adds."""
        takes = op.signature.split(">")[0]
        if len(takes) == 1 and op.cost is not None:
            yield apply(op, first), op.cost
        for value, cost in op.constants.items():
            yield apply(op, first, value), cost
        if len(takes) == 2 and op.cost is not None:
            for second, cost in self._second_arguments(op, first, takes[1]):
                yield apply(op, first, second), op.cost + cost

    def _second_arguments(self, op: Op, first: Expr, wanted_type: str) -> list[tuple[Expr, int]]:
        """Those that come from the game rather than from the grammar, each with its cost."""
        if wanted_type == LETTER:
            return [(constant(letter), 0) for letter in self._letters]
        if wanted_type == LIST:
            if first.op:  # Only lists that were given are paired.
                return []
            return [(other, 0) for other in self._variables[LIST] if other != first]
        numbers = [(number, 0) for number in self._variables[INTEGER]]
        numbers += [(apply(ADD, number, 1), 1) for number in self._variables[INTEGER]]
        if op.divides:
            return [(number, cost) for number, cost in numbers if min(self._column(number)) > 0]
        return numbers

    def _column(self, expr: Expr) -> list[Any]:
        """The value on each sample. Only the samples that are new since the last call are computed."""
        column = self._columns.setdefault(expr, [])
        done = len(column)
        if done >= len(self._cases):
            return column
        if expr.op:
            arguments = [self._column(arg)[done:] for arg in expr.args]
            column += map(runnable(expr.op), *arguments)
        elif expr.name:
            column += [case[expr.name] for case in self._cases[done:]]
        else:
            column += [expr.value] * (len(self._cases) - done)
        return column


def _letters_to_try(alphabet: list[str]) -> list[str]:
    """All of a small alphabet. Of a large one, the signs and the first letter of each kind."""
    if len(alphabet) <= MOST_LETTERS:
        return alphabet
    notable = [letter for letter in alphabet if not letter.isalnum() or letter in FIRST_LETTERS]
    return notable[:MOST_LETTERS]
