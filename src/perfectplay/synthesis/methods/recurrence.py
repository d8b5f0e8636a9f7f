"""A recurrence: split an input, get the answers for its parts from search, and fit the step that joins them.

Where equal parts give unequal wholes, one more value is carried along, as in the synthesiser AutoLifter. If the answers
are few, the parts may instead be classed by the answers for their wholes, as in the Myhill-Nerode theorem.
"""

import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, product
from math import log2
from typing import Any

from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.synthesis.bank import Bank
from perfectplay.synthesis.expr import INTEGER, LIST, apply, calling, evaluate, variable
from perfectplay.synthesis.features import Features
from perfectplay.synthesis.fit import BITS, Effort, Fitter
from perfectplay.synthesis.formula import Formula, typed_variables
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.grammar import ADD, LOOK_UP, SUBTRACT
from perfectplay.synthesis.items import numbers_beside
from perfectplay.synthesis.outline import Outline, code_words
from perfectplay.synthesis.relations import scaled
from perfectplay.synthesis.splits.pieces import MOST_CLASSES, Carried, Key, Pieces, Value
from perfectplay.synthesis.splits.split import Recurrence, Split, Step
from perfectplay.synthesis.vocabulary import Vocabulary
from perfectplay.testing.claim import Solved

EFFORT = Effort(list_cost=1, integers=2500, truths=15_000, beam=2, splits=100, longest=20)
FITS_FOR_A_SPLIT = 4
LEAST_PIECES, MOST_UNFINISHED = 24, 10
"""The fewest pieces that a step is fitted to, and how many may be beyond search before the larger are left out."""
LEAST_USES = 3
"""The pieces that bear a table out must be this many times as many as its entries."""
TIME_SHARE, GRACE = 0.15, 1.0
"""The share of the time after which no new split is tried, and the seconds that the last may take beyond it."""
LOOP_COST, TRADE_COST, RARE_VARIABLE_PENALTY = 2, 2, 1

Scopes = dict[Key, Case]
"""The values of a step's variables at each piece."""


def by_recurrence(search: FormulaSearch, splits: Callable[[FormulaSearch], Iterable[Split]]) -> Formula | None:
    deadline = time.monotonic() + TIME_SHARE * search.seconds

    def fit(split: Split) -> list[Formula]:
        return recurrences(search, split, list(zip(*search.samples, strict=True)), FITS_FOR_A_SPLIT, deadline + GRACE)

    for split in splits(search) if search.kind != "several" else ():
        search.report(f"trying a {split.method}")
        if time.monotonic() < deadline and (found := search.refined(partial(fit, split))):
            return found
    return None


def recurrences(search: FormulaSearch, split: Split, solved: Sequence[Solved], fits: int, end: float) -> list[Formula]:
    """Returns the first recurrence over a split that gives these answers. With no `fits`, its step is a table."""
    others, found = numbers_beside(split.sources, search.cases), list[Formula]()
    if others is not None:
        first = islice(_Learner(search, split, others, solved).formulas(fits), 1)
        with suppress(PerfectPlayError):  # A part need not be a game at all.
            search.brute_force.until(min(end, search.fitting_deadline), lambda: found.extend(first))
    return found


class _Learner:
    def __init__(self, search: FormulaSearch, split: Split, others: Sequence[str], solved: Sequence[Solved]) -> None:
        self._search, self._split, self._others = search, split, others
        self._pieces = Pieces(search, split, others, solved)
        self._keys: list[Key] = []

    def formulas(self, fits: int) -> Iterator[Formula]:
        """Yields recurrences, the plainest first. Only this many steps are sought as closed forms."""
        self._keys = self._pieces.keys()
        for value, carried, with_rare in self._attempts() if len(self._keys) >= LEAST_PIECES else ():
            is_plain = not carried and not with_rare
            if (fits or is_plain) and (scopes := self._scopes(value, carried, with_rare)):
                if is_plain:
                    yield from self._tabulated(value, scopes)
                if fits:
                    fits -= 1
                    yield from self._fitted(value, carried, scopes)

    def _attempts(self) -> Iterator[tuple[Value, Carried | None, bool]]:
        """Yields what to compute, what to carry along, and whether the rare variables are used."""
        values = list(self._pieces.values())
        choices = list(product((False, True) if self._split.rare else (False,), values))
        yield from ((value, None, with_rare) for with_rare, value in choices)
        for with_rare, value in choices:
            yield from ((value, carried, with_rare) for carried in self._pieces.carried(value, self._keys[0]))
        if self._pieces.wholes(self._keys[0]):
            yield from ((value, None, False) for value in self._pieces.classes())

    def _scopes(self, value: Value, carried: Carried | None, with_rare: bool) -> Scopes:
        """Returns a step's variables at each piece that search finishes, unless equal ones give unequal wholes."""
        split, scopes, results, unfinished = self._split, Scopes(), dict[Hashable, Hashable](), 0

        def numbers_of(key: Key) -> tuple[Any, Any]:
            return value.of(key), carried.of(key) if carried else 0

        for key in self._keys[: value.most_pieces]:
            result, *parts = map(numbers_of, (key, *self._pieces.parts(key)))
            if any(None in numbers for numbers in (result, *parts)):
                if (unfinished := unfinished + 1) > MOST_UNFINISHED:
                    break
                continue
            if split.has_lists:
                parts = [(tuple(one for one, _ in sorted(parts)), tuple(one for _, one in sorted(parts)))]
            scope: Case = split.numbers(key[0]) | dict(zip(self._others, key[1], strict=True))
            scope |= {name: one for name, (one, _) in zip(split.parts_values, parts, strict=True)}
            if carried:
                scope[split.carried] = parts[0][1]
            scopes[key] = {name: scope[name] for name in scope if with_rare or name not in split.rare}
            if results.setdefault(tuple(scopes[key].values()), result) != result:
                return {}
        return scopes if len(scopes) >= LEAST_PIECES else {}

    def _tabulated(self, value: Value, scopes: Scopes) -> Iterator[Formula]:
        """Yields the recurrences whose step is a table, by the first part's value and a class of the own numbers."""
        split, name = self._split, self._split.parts_values[0]
        values = {value.of(key) or 0 for key in scopes} | {scope[name] for scope in scopes.values()}
        for symbol, kinds in split.symbols() if values <= set(range(MOST_CLASSES)) else ():
            place = apply(ADD, scaled(kinds, variable(name)), symbol)
            table = _as_table((evaluate(place, scope), value.of(key)) for key, scope in scopes.items())
            if not table or len(scopes) < LEAST_USES * len(table):
                continue
            later = ({name: value.of(key)} | split.numbers(whole) for key in scopes for whole in split.wholes(key[0]))
            if all(evaluate(place, scope) in table for scope in later):  # Else a large input could need another entry.
                entries = tuple(table.get(at, 0) for at in range(kinds * (max(values) + 1)))
                cost = (len(table) + len(split.bases)) * log2(max(values) + 2) / BITS / 2
                yield from self._whole(value, Formula.of(apply(LOOK_UP, entries, place), cost), scopes)

    def _fitted(self, value: Value, carried: Carried | None, scopes: Scopes) -> Iterator[Formula]:
        """Yields the recurrence whose steps are closed forms, if there is one."""
        numbers = [value.of(key) or 0 for key in scopes]
        step = self._step(scopes, [value.winners[number] for number in numbers] if value.winners else numbers)
        if step and carried and self._split.carried in step.names:
            if carry := self._step(scopes, [carried.of(key) or 0 for key in scopes]):
                yield from self._whole(value, step, scopes, carried, carry)
        elif step and step.names.intersection(self._split.parts_values):
            yield from self._whole(value, step, scopes)

    def _step(self, scopes: Scopes, targets: Sequence[Answer]) -> Formula | None:
        split, types = self._split, _types_in(scopes)
        vocabulary = Vocabulary(types, frozenset(split.rare))
        if split.has_lists:  # The loop meets the parts in any order.
            vocabulary.twins = [(scope, _reordered(scope)) for scope in scopes.values()]
        features = Features(vocabulary, list(scopes.values()), EFFORT.list_cost)
        numbers = [variable(name) for name in types if types[name] == INTEGER and name not in self._others]
        parts = [one for one in numbers if one.name in split.parts_values]
        gains = [one for one in numbers if one not in parts]
        # A move is most often worth what it gains, less what the other player gets from the rest.
        for gain, part in product((*gains, *(apply(ADD, gains[0], one) for one in gains[1:])), parts):
            features.add(apply(SUBTRACT, gain, part), TRADE_COST + bool(gain.op))
        priced = [
            one._replace(cost=one.cost + RARE_VARIABLE_PENALTY) if one.expr.name in split.rare else one
            for one in features.found
        ]
        bank = Bank(priced, EFFORT.integers)
        steps = Fitter(bank, targets, EFFORT).formulas(self._search.fitting_deadline) if bank.count else []
        return steps[0] if steps else None

    def _whole(
        self, value: Value, step: Formula, scopes: Scopes, carried: Carried | None = None, carry: Formula | None = None
    ) -> Iterator[Formula]:
        """Yields the whole recurrence, unless the pieces that are not split have values that vary."""
        split, variables = self._split, typed_variables(_types_in(scopes))
        bases = [(base, others) for others in dict.fromkeys(key[1] for key in scopes) for base in split.bases]
        first = _as_table((key[0], (value.of(key) or 0, (carried and carried.of(key)) or 0)) for key in bases)
        if first is None:
            return

        def called(formula: Formula, name: str, subject: str) -> Step:
            function = formula.inner(name, variables, subject, say={one: at for at, one in enumerate(value.winners)})
            names = [parameter.name for parameter in function.parameters]
            return lambda terms: calling(function, *(terms.get(name, variable(name)) for name in names))

        recurrence = Recurrence(
            step=called(step, "step", "its value"),
            carry=called(carry, "carry", f"its extra value, {carried.words},") if carried and carry else None,
            first_values=[one for one, _ in first.values()],
            first_carried=next((one for _, one in first.values()), 0),
            used=frozenset(step.names | (carry.names if carry else set())),
        )
        meanings = split.meanings | ({split.carried: split.carried_meaning} if carried else {})
        legend = "; ".join(f"{name} is {meaning}" for name, meaning in meanings.items() if name in recurrence.used)
        looped = split.looped(Outline(self._search.variables), recurrence, f"{legend}.{code_words(value.winners)}")
        yield value.ending(looped, LOOP_COST + step.cost + (carry.cost if carry else 0))


def _as_table(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any] | None:
    """Returns some pairs as a table, or None if one key has two values."""
    table: dict[Any, Any] = {}
    return table if all(table.setdefault(key, value) == value for key, value in pairs) else None


def _reordered(scope: Case) -> Case:
    return {name: value[::-1] if isinstance(value, tuple) else value for name, value in scope.items()}


def _types_in(scopes: Scopes) -> dict[str, str]:
    return {name: LIST if isinstance(value, tuple) else INTEGER for name, value in next(iter(scopes.values())).items()}
