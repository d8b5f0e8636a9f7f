"""The pieces of some solved inputs, and the numbers that search can give for each."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.move import Answer
from perfectplay.synthesis.expr import Expr, apply, opposite
from perfectplay.synthesis.formula import Formula, WinnerChoice
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.grammar import EQUAL, LOOK_UP
from perfectplay.synthesis.items import with_values
from perfectplay.synthesis.outline import decoded, winners_among
from perfectplay.synthesis.splits.split import Measure, Piece, Split
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Solved

MOST_PIECES = 640
MOST_CLASSED = 150
"""How many of the smallest pieces are classed by their wholes, each of which takes a search."""
MOST_CLASSES, DEEPEST_WHOLES = 12, 3
LARGEST_SIZE = 2000
"""The size of the largest input that is split. A larger tree could be too deep."""
CHECKED_INPUTS = 40
"""How many inputs must keep their answer when they are put together again from their pieces."""
PIECE_WORK = 10_000

Key = tuple[Piece, tuple[int, ...]]
"""A piece, with the values of the game's other arguments."""
Number = Callable[[Key], int | None]
"""A function that gives a number for each piece, or None where search cannot tell."""


class Value(NamedTuple):
    """What a recurrence computes for each piece."""

    of: Number
    ending: Callable[[Expr, float], Formula]
    """A function from the term for the whole input's value, and its cost, to the formula for the answer."""
    winners: Sequence[str] = ()
    """The winner that each value stands for, if they do."""
    most_pieces: int = MOST_PIECES


class Carried(NamedTuple):
    words: str
    of: Number


class Pieces:
    def __init__(self, search: FormulaSearch, split: Split, others: Sequence[str], solved: Sequence[Solved]) -> None:
        self._search, self._split, self._others = search, split, others
        # The latest come first, as they have broken earlier formulas.
        self._solved = [one for one in reversed(solved) if search.cases.rules.size_of(one[0]) <= LARGEST_SIZE]
        self._winners = winners_among([answer for _, answer in solved])
        self._answer = cache(lambda key: self._code(search.part_of(self._searched(search.brute_force, key))))

    def keys(self) -> list[Key]:
        """Returns the pieces, smallest first. There are none if splitting loses what matters, such as the order."""
        found: dict[Key, None] = {}
        for at, (case, answer) in enumerate(self._solved):
            waiting = [(self._split.piece_of(case), tuple(case[name] for name in self._others))]
            if at < CHECKED_INPUTS and self._answer(waiting[0]) not in (self._code(answer), None):
                return []
            for key in waiting:
                if key not in found and key[0] not in self._split.bases and len(found) < MOST_PIECES:
                    found[key] = None
                    waiting += self.parts(key)
        return sorted(found, key=lambda key: len(repr(key)))

    def parts(self, key: Key) -> list[Key]:
        return [(part, key[1]) for part in self._split.parts(key[0])]

    def wholes(self, key: Key) -> list[Key]:
        return [(whole, key[1]) for whole in self._split.wholes(key[0])]

    def values(self) -> Iterator[Value]:
        """Yields the answer itself, and the Grundy value where the winner follows from that."""
        winners, method, outer = self._winners, self._split.method, self._search.brute_force

        def unless_zero(value: Expr, cost: float) -> Formula:
            return Formula.of(WinnerChoice(opposite(apply(EQUAL, value, 0)), "P1", "P2"), cost, method)

        yield Value(self._answer, lambda value, cost: decoded(value, winners, cost, method), winners)
        if winners and outer.rules.asks_value and not outer.rules.no_grundy:
            grundy = BruteForce(outer.rules, outer.command_budget, compiled=False, grundy=True)
            yield Value(cache(lambda key: _whole_number(self._searched(grundy, key))), unless_zero)

    def classes(self) -> Iterator[Value]:
        """Yields ever finer classes of pieces, if the answers are few."""
        if len({answer for _, answer in self._solved}) <= MOST_CLASSES / 2:
            yield from map(self._classes, range(1, DEEPEST_WHOLES + 1))

    def carried(self, value: Value, example: Key) -> Iterator[Carried]:
        """Yields what may be worth carrying along with a value."""
        yield from (Carried(words, partial(_measured, one)) for words, one in self._split.measures().items())
        if self._split.carried and self.wholes(example):  # Most often that is the value with the other player to move.
            yield Carried(self._split.in_a_whole, lambda key: value.of(self.wholes(key)[0]))

    def _classes(self, depth: int) -> Value:
        """Numbers the pieces so that two are alike if they have equal answers within any wholes, up to a depth."""
        numbers: dict[tuple[int | None, ...], int] = {}

        def behaviour(key: Key, depth: int) -> tuple[int | None, ...]:
            later = (behaviour(whole, depth - 1) for whole in self.wholes(key)) if depth else ()
            return (self._answer(key), *(answer for one in later for answer in one))

        @cache
        def class_of(key: Key) -> int | None:
            if len(numbers) > MOST_CLASSES or None in (seen := behaviour(key, depth)):
                return None
            return numbers.setdefault(seen, len(numbers))

        def ending(value: Expr, cost: float) -> Formula:
            answers = tuple(seen[0] for seen in numbers)
            return decoded(apply(LOOK_UP, answers, value), self._winners, cost + 1, self._split.method)

        return Value(class_of, ending, most_pieces=MOST_CLASSED)

    def _searched(self, brute_force: BruteForce, key: Key) -> Answer | None:
        values = self._split.arguments(key[0]) | dict(zip(self._others, key[1], strict=True))
        try:
            return brute_force.answer(with_values(self._solved[0][0], values, self._search.cases), PIECE_WORK)
        except PerfectPlayError:
            if key[0] not in self._split.bases:
                raise
            # The rules need not provide for an empty input.
            return self._winners[0] if self._winners and brute_force is self._search.brute_force else 0

    def _code(self, answer: Answer | None) -> int | None:
        if self._winners:
            return self._winners.index(answer) if answer in self._winners else None
        return _whole_number(answer)


def _whole_number(answer: Answer | None) -> int | None:
    return answer if isinstance(answer, int) else None


def _measured(measure: Measure, key: Key) -> int:
    return measure(key[0])
