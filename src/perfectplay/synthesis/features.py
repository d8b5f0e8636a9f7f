"""The integers that lists and strings give: the grammar's list operations, run on the samples."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from perfectplay.model.rules import Argument, Case
from perfectplay.synthesis.expr import Expr, Op, apply, constant, variable
from perfectplay.synthesis.formula import namespace
from perfectplay.synthesis.grammar import ADD, DIGITS, GRAMMAR

TYPES = {"list": "l", "str": "s"}
NESTING_COST = 1
"""A list made from a list that was itself made costs this much more."""

Feature = tuple[Expr, int, list[Any]]


@cache
def runnable(op: Op) -> Callable[..., Any]:
    """An operation's Python template as a function."""
    body = op.python.replace("{0}", "a").replace("{1}", "b").replace("{x}", "x")
    function: Callable[..., Any] = eval(
        f"lambda a, b=None: {f'tuple({body})' if op.signature.endswith('l') else body}", namespace()
    )
    return function


class Features:
    """Columns are kept, so that more samples or a higher cost only add to the work that was done."""

    def __init__(self, arguments: Sequence[Argument], alphabet: str) -> None:
        self.arguments = arguments
        # Among many letters or digits, no single one is likely to matter.
        plain = [letter for letter in dict.fromkeys(alphabet) if letter.isascii() and letter.isprintable()]
        self.letters = plain if len(plain) <= 4 else [c for c in plain if not c.isalnum() or c in "0aA"][:4]
        self._has_digits = any(map(str.isdigit, plain))
        self._columns: dict[Expr, list[Any]] = {}
        self._cases: Sequence[Case] = ()

    def integers(self, cases: Sequence[Case], list_cost: int) -> list[Feature]:
        """Each integer feature with its cost and column. `cases` may only grow from call to call."""
        self._cases = cases
        roots = [(variable(a.name), TYPES.get(a.kind.name, "i")) for a in self.arguments]
        found = [(expr, 1, self._column(expr)) for expr, kind in roots if kind == "i"]
        lists = [(expr, 0, kind, False) for expr, kind in roots if kind != "i"]
        seen = {tuple(self._column(expr)) for expr, *_ in lists}
        waiting: list[tuple[Expr, int, str, bool]] = []
        for cost in range(list_cost + 1):
            while lists:
                expr, spent, kind, made = lists.pop(0)
                for bigger, added, result in self._extensions(expr, kind, roots):
                    if result == "l":
                        waiting.append((bigger, spent + added + NESTING_COST * made, "l", kind == "l"))
                    elif spent + added <= list_cost + 2:
                        found.append((bigger, spent + added, self._column(bigger)))
                lists += self._new([entry for entry in waiting if entry[1] <= cost], seen)
                waiting = [entry for entry in waiting if entry[1] > cost]
            lists = self._new([entry for entry in waiting if entry[1] == cost + 1 <= list_cost], seen)
            waiting = [entry for entry in waiting if entry[1] > cost + 1]
        return found

    def _new(self, lists: list[tuple[Expr, int, str, bool]], seen: set[Any]) -> list[tuple[Expr, int, str, bool]]:
        new = []
        for entry in lists:
            column = tuple(self._column(entry[0]))
            if column not in seen and any(map(any, column)) + any(column):
                seen.add(column)
                new.append(entry)
        return new

    def _extensions(self, expr: Expr, kind: str, roots: list[tuple[Expr, str]]) -> Iterator[tuple[Expr, int, str]]:
        numbers = [(root, 0) for root, of in roots if of == "i"]
        numbers += [(apply(ADD, root, 1), 1) for root, _ in numbers]
        for op in GRAMMAR:
            takes, result = op.signature.split(">")
            if takes[0] != kind or (op is DIGITS and not self._has_digits):
                continue
            seconds = [(constant(value), cost) for value, cost in op.constants.items()]
            if op.cost is not None:
                if len(takes) == 1:
                    yield apply(op, expr), op.cost, result
                elif takes[1] == "c":
                    seconds += [(constant(letter), op.cost) for letter in self.letters]
                elif takes[1] == "l":
                    seconds += [(root, op.cost) for root, of in roots if of == "l" and root != expr and not expr.op]
                else:
                    usable = [(n, more) for n, more in numbers if not op.divides or min(self._column(n)) > 0]
                    seconds += [(number, op.cost + more) for number, more in usable]
            for second, cost in seconds:
                yield apply(op, expr, second), cost, result

    def _column(self, expr: Expr) -> list[Any]:
        column = self._columns.setdefault(expr, [])
        done = len(column)
        if done < len(self._cases):
            if expr.op:
                column += map(runnable(expr.op), *(self._column(arg)[done:] for arg in expr.args))
            else:
                column += [case[expr.name] if expr.name else expr.value for case in self._cases[done:]]
        return column
