"""A recurrence: split an input, get the answers for its parts from search, and fit the step that joins them.

Where equal parts give unequal wholes, one more value is carried along. This follows AutoLifter (Ji and others, 2024).
If the answers are few, parts may instead be classed by the answers for their wholes, as in Myhill and Nerode's theorem.
"""

import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import islice, product
from math import log2
from typing import Any, NamedTuple

from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.synthesis.bank import Bank
from perfectplay.synthesis.expr import INTEGER, LIST, Expr, apply, calling, evaluate, opposite, variable
from perfectplay.synthesis.features import Features, Vocabulary
from perfectplay.synthesis.fit import BITS, Effort, Fitter
from perfectplay.synthesis.formula import Formula, WinnerChoice, typed_variables
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.grammar import ADD, EQUAL, LOOK_UP, SUBTRACT
from perfectplay.synthesis.items import numbers_beside, with_values
from perfectplay.synthesis.outline import Outline, code_words, decoded, winners_among
from perfectplay.synthesis.relations import scaled
from perfectplay.synthesis.splits.split import Piece, Recurrence, Split, Step
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Solved

EFFORT = Effort(list_cost=1, integers=2500, truths=15_000, beam=2, splits=100)
MOST_PIECES, LEAST_PIECES = 640, 24
MOST_CLASSED = 150
"""How many of the smallest pieces are classed by their wholes, each of which takes a search."""
LARGEST_SIZE = 2000
"""The size of the largest input that is split. A larger tree could be too deep."""
PIECE_WORK, MOST_UNFINISHED = 10_000, 10
CHECKED_WHOLES = 40
TIME_SHARE, GRACE = 0.15, 1.0
"""The share of the time after which no new split is tried, and the seconds that the last may take beyond it."""
LONGEST_STEP = 20
"""The cost past which a step is most likely a patchwork."""
FITS_FOR_A_SPLIT = 3
MOST_CLASSES, DEEPEST_WHOLES = 12, 3
LEAST_USES = 3
"""The pieces that bear a table out must be this many times as many as its entries."""
LOOP_COST, TRADE_COST, RARE_VARIABLE_PENALTY = 2, 2, 1

Key = tuple[Piece, tuple[int, ...]]
"""A piece, with the values of the game's other arguments."""
Splits = Callable[[FormulaSearch], Iterable[Split]]


class Quantity(NamedTuple):
    """A number for each piece. It is None where search cannot tell."""

    words: str
    of: Callable[[Key], int | None]
    ending: Callable[[Expr, float], Formula] | None = None
    """A function from the term for the whole input's number, and its cost, to the formula for the answer."""
    winners: Sequence[str] = ()
    """The winner that each number stands for, if they do."""
    is_dear: bool = False


def by_recurrence(search: FormulaSearch, splits: Splits) -> Formula | None:
    if search.kind == "several":
        return None
    deadline = time.monotonic() + TIME_SHARE * search.seconds
    for split in splits(search):
        search.report(f"trying a {split.method}")
        if time.monotonic() < deadline and (
            found := search.refined(partial(recurrences, search, split, None, deadline))
        ):
            return found
    return None


def recurrences(search: FormulaSearch, split: Split, solved: Sequence[Solved] | None, deadline: float) -> list[Formula]:
    """Returns any recurrence over one split, for the samples. For only some `solved` inputs, its step is a table."""
    others, found = numbers_beside(split.sources, search.cases), list[Formula]()
    if others is not None:
        learner = _Learner(search, split, others, solved or list(zip(*search.samples, strict=True)))
        formulas = islice(learner.formulas(0 if solved else FITS_FOR_A_SPLIT), 1)
        with suppress(PerfectPlayError):  # A part need not be a game at all.
            search.brute_force.until(min(deadline + GRACE, search.fitting_deadline), lambda: found.extend(formulas))
    return found


class _Learner:
    def __init__(self, search: FormulaSearch, split: Split, others: Sequence[str], solved: Sequence[Solved]) -> None:
        self._search, self._split, self._others = search, split, others
        small = [one for one in solved if search.cases.rules.size_of(one[0]) <= LARGEST_SIZE]
        self._solved = small[::-1]  # The latest have broken earlier formulas.
        self._winners = winners_among([answer for _, answer in solved])
        self._answer = cache(partial(self._searched, search.brute_force))
        self._keys: dict[Key, None] = {}

    def formulas(self, fits: int) -> Iterator[Formula]:
        """Yields recurrences, the plainest first. Only this many steps are sought as closed forms."""
        for at, (case, answer) in enumerate(self._solved):
            key = self._split.piece_of(case), tuple(case[name] for name in self._others)
            if at < CHECKED_WHOLES and self._answer(key) not in (self._code(answer), None):
                return  # The piece has lost something that matters, such as the order.
            self._add(key)
        self._keys = dict.fromkeys(sorted(self._keys, key=lambda key: len(repr(key))))
        for value, carried, with_rare in self._attempts() if len(self._keys) >= LEAST_PIECES else ():
            if not carried and not with_rare:
                yield from self._tabulated(value)
            if fits and (rows := self._deciding(value, carried, with_rare)):
                fits -= 1
                yield from self._fitted(value, carried, rows)

    def _attempts(self) -> Iterator[tuple[Quantity, Quantity | None, bool]]:
        """Yields what to compute, what to carry along, and whether the rare variables are used."""
        values, rarities = list(self._values()), (False, True)[: 1 + bool(self._split.rare)]
        yield from ((value, None, False) for value in values)
        for with_rare, value in product(rarities, values):
            yield from ((value, one, with_rare) for one in self._carried(value) if one or with_rare)
        if len({answer for _, answer in self._solved}) <= MOST_CLASSES / 2 and self._wholes(next(iter(self._keys))):
            yield from ((self._classes(depth), None, False) for depth in range(1, DEEPEST_WHOLES + 1))

    def _add(self, key: Key) -> None:
        waiting = [key]
        for one in waiting:
            if one not in self._keys and one[0] not in self._split.bases and len(self._keys) < MOST_PIECES:
                self._keys[one] = None
                waiting += self._parts(one)

    def _parts(self, key: Key) -> list[Key]:
        return [(part, key[1]) for part in self._split.parts(key[0])]

    def _wholes(self, key: Key) -> list[Key]:
        return [(whole, key[1]) for whole in self._split.wholes(key[0])]

    def _searched(self, brute_force: BruteForce, key: Key) -> int | None:
        values = self._split.arguments(key[0]) | dict(zip(self._others, key[1], strict=True))
        try:
            answer = brute_force.answer(with_values(self._solved[0][0], values, self._search.cases), PIECE_WORK)
        except PerfectPlayError:
            if key[0] in self._split.bases or not self._parts(key):  # The rules need not provide for an empty input.
                return 0
            raise
        return self._code(self._search.part_of(answer)) if brute_force is self._search.brute_force else answer  # type: ignore[return-value]

    def _code(self, answer: Answer | None) -> int | None:
        if self._winners:
            return self._winners.index(answer) if answer in self._winners else None
        return answer if isinstance(answer, int) else None

    # What may be computed for each piece.

    def _values(self) -> Iterator[Quantity]:
        """Yields the quantities from which the answer follows: itself, and the Grundy value."""
        winners, method, outer = self._winners, self._split.method, self._search.brute_force
        yield Quantity("the value", self._answer, lambda value, cost: decoded(value, winners, cost, method), winners)
        if winners and outer.rules.asks_value and not outer.rules.no_grundy:

            def unless_zero(value: Expr, cost: float) -> Formula:
                return Formula.of(WinnerChoice(opposite(apply(EQUAL, value, 0)), "P1", "P2"), cost, method)

            grundy = BruteForce(outer.rules, outer.command_budget, compiled=False, grundy=True)
            yield Quantity("the value", cache(partial(self._searched, grundy)), unless_zero)

    def _classes(self, depth: int) -> Quantity:
        """Numbers the pieces so that two are alike if they have equal answers within any wholes, up to a depth."""
        numbers: dict[Hashable, int] = {}
        answers: list[int] = []

        def behaviour(key: Key, depth: int) -> tuple[int | None, ...]:
            later = (behaviour(whole, depth - 1) for whole in self._wholes(key)) if depth else ()
            return (self._answer(key), *(answer for one in later for answer in one))

        @cache
        def of(key: Key) -> int | None:
            if len(numbers) > MOST_CLASSES or None in (seen := behaviour(key, depth)):
                return None
            if seen not in numbers:
                numbers[seen] = len(answers)
                answers.append(seen[0] or 0)
            return numbers[seen]

        def ending(value: Expr, cost: float) -> Formula:
            return decoded(apply(LOOK_UP, tuple(answers), value), self._winners, cost + 1, self._split.method)

        return Quantity("the value", of, ending, is_dear=True)

    def _carried(self, value: Quantity) -> Iterator[Quantity | None]:
        yield None
        if self._split.carried:
            for words, measure in self._split.measures().items():
                yield Quantity(words, lambda key, measure=measure: measure(key[0]))  # type: ignore[misc]
            if self._wholes(next(iter(self._keys))):  # Most often that is the value with the other player to move.
                yield Quantity("a second value", lambda key: value.of(self._wholes(key)[0]))

    def _deciding(self, value: Quantity, carried: Quantity | None, with_rare: bool) -> list[tuple[Key, Case]]:
        """Returns the pieces that search can tell of, each with a step's variables, unless those leave it undecided."""
        split, rows, results, unknown = self._split, [], dict[Hashable, Hashable](), 0
        for key in islice(self._keys, MOST_CLASSED if value.is_dear else None):
            parts, result = self._parts(key), (value.of(key), carried.of(key) if carried else 0)
            values, extras = list(map(value.of, parts)), [carried.of(part) for part in parts if carried]
            if None in (*values, *extras, *result):
                if (unknown := unknown + 1) > MOST_UNFINISHED:
                    break
                continue
            if split.has_lists:
                pairs = sorted(zip(values, extras or values, strict=True))
                values, extras = [tuple(one for one, _ in pairs)], [tuple(one for _, one in pairs)]  # type: ignore[list-item]
            scope: Case = split.numbers(key[0]) | dict(zip(self._others, key[1], strict=True))
            scope |= dict(zip(split.parts_values, values, strict=True)) | (
                {split.carried: extras[0]} if carried else {}
            )
            scope = {name: scope[name] for name in scope if with_rare or name not in split.rare}
            if results.setdefault(tuple(scope.values()), result) != result:
                return []
            rows.append((key, scope))
        return rows if len(rows) >= LEAST_PIECES else []

    # Steps.

    def _tabulated(self, value: Quantity) -> Iterator[Formula]:
        """Yields the recurrences whose step is a table, by the first part's value and a class of the own numbers."""
        symbols = list(self._split.symbols())
        rows, name = self._deciding(value, None, with_rare=False) if symbols else [], self._split.parts_values[0]
        values = {value.of(key) or 0 for key, _ in rows} | {scope[name] for _, scope in rows}
        for symbol, kinds in symbols if rows and values <= set(range(MOST_CLASSES)) else ():
            place = apply(ADD, scaled(kinds, variable(name)), symbol)
            table = _function((evaluate(place, scope), value.of(key)) for key, scope in rows)
            if not table or len(rows) < LEAST_USES * len(table):
                continue
            later = (
                {name: value.of(key)} | self._split.numbers(one) for key, _ in rows for one, _ in self._wholes(key)
            )
            if all(evaluate(place, scope) in table for scope in later):
                entries = tuple(table.get(at, 0) for at in range(kinds * (max(values) + 1)))
                cost = (len(table) + len(self._split.bases)) * log2(max(values) + 2) / BITS / 2
                yield from self._formula(value, Formula.of(apply(LOOK_UP, entries, place), cost), rows[0][1])

    def _fitted(self, value: Quantity, carried: Quantity | None, rows: Sequence[tuple[Key, Case]]) -> Iterator[Formula]:
        """Yields the recurrence whose steps are closed forms, if there is one."""
        keys, scopes = zip(*rows, strict=True)
        numbers = [value.of(key) or 0 for key in keys]
        step = self._step(scopes, [value.winners[number] for number in numbers] if value.winners else numbers)
        if step and carried and self._split.carried in step.names:
            if carry := self._step(scopes, [carried.of(key) or 0 for key in keys]):
                yield from self._formula(value, step, scopes[0], carried, carry)
        elif step and step.names.intersection(self._split.parts_values):
            yield from self._formula(value, step, scopes[0])

    def _step(self, scopes: Sequence[Case], targets: Sequence[Answer]) -> Formula | None:
        split, types = self._split, _types_of(scopes[0])
        features = Features(Vocabulary(types, frozenset(split.rare)), scopes, EFFORT.list_cost)
        numbers = [variable(name) for name in types if types[name] == INTEGER and name not in self._others]
        parts = [one for one in numbers if one.name in split.parts_values]
        gains = [one for one in numbers if one not in parts]
        for gain, part in product((*gains, *(apply(ADD, gains[0], one) for one in gains[1:])), parts):
            features.add(
                apply(SUBTRACT, gain, part), TRADE_COST + bool(gain.op)
            )  # A gain, less the other player's value.
        found = [
            one._replace(cost=one.cost + RARE_VARIABLE_PENALTY * (one.expr.name in split.rare))
            for one in features.found
        ]
        if not (bank := Bank(found, EFFORT.integers)).count or time.monotonic() > self._search.fitting_deadline:
            return None
        steps = Fitter(bank, targets, EFFORT).formulas(self._search.fitting_deadline)
        return steps[0] if steps and steps[0].cost <= LONGEST_STEP else None

    def _formula(
        self, value: Quantity, step: Formula, scope: Case, carried: Quantity | None = None, carry: Formula | None = None
    ) -> Iterator[Formula]:
        """Yields the whole recurrence, unless the pieces that are not split have values that vary."""
        split, variables = self._split, typed_variables(_types_of(scope))
        bases = [(base, others) for others in dict.fromkeys(key[1] for key in self._keys) for base in split.bases]
        first = _function((key[0], (value.of(key) or 0, (carried and carried.of(key)) or 0)) for key in bases)
        if first is None:
            return

        def called(formula: Formula, name: str, subject: str) -> Step:
            function = formula.inner(name, variables, subject, say={one: at for at, one in enumerate(value.winners)})
            return lambda terms: calling(
                function, *(terms.get(one.name, variable(one.name)) for one in function.parameters)
            )

        used = frozenset(step.names | (carry.names if carry else set()))
        recurrence = Recurrence(
            called(step, "step", "its value"),
            carry and called(carry, "carry", "what it carries"),
            [one for one, _ in first.values()],
            next((one for _, one in first.values()), 0),
            used,
        )
        meanings = split.meanings | ({split.carried: f"{carried.words} that its parts carry"} if carried else {})
        legend = "; ".join(f"{name} is {meaning}" for name, meaning in meanings.items() if name in used)
        looped = split.looped(Outline(self._search.variables), recurrence, f"{legend}{code_words(value.winners)}.")
        assert value.ending
        yield value.ending(looped, LOOP_COST + step.cost + (carry.cost if carry else 0))


def _function(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any] | None:
    """Returns some pairs as a table, or None if one key has two values."""
    table: dict[Any, Any] = {}
    return table if all(table.setdefault(key, value) == value for key, value in pairs) else None


def _types_of(scope: Case) -> dict[str, str]:
    return {name: LIST if isinstance(value, tuple) else INTEGER for name, value in scope.items()}
