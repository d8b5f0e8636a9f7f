"""A number n, and its part n // base."""

from collections.abc import Iterator, Sequence
from itertools import islice

from perfectplay.model.rules import Case
from perfectplay.synthesis.expr import Expr, apply, blank_variable, constant, variable
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.grammar import MODULO
from perfectplay.synthesis.items import spare_names
from perfectplay.synthesis.library import Numbers
from perfectplay.synthesis.outline import Outline
from perfectplay.synthesis.splits.split import Piece, Recurrence, Split

BASES = (2, 3)
LISTED = (1, 2, 4, 8, 16)
"""How many of the first values may be listed, as games often start irregularly."""
LONGEST_MODULUS = 12


def step(number: int, value: int) -> int:
    return number + value


def by_division(number: int, base: int, first_values: Numbers) -> int:
    larger: list[int] = []
    while number >= len(first_values):
        larger.append(number)
        number //= base
    value = first_values[number]
    for whole in larger[::-1]:
        value = step(whole, value)
    return value


def quotients(search: FormulaSearch, name: str) -> Iterator[Split]:
    if (least := min(case[name] for case in search.samples[0])) >= 0:
        for listed in LISTED:
            yield from (Quotient(search, name, base, least, listed) for base in BASES if listed // base >= least)


def plain_quotients(search: FormulaSearch) -> Iterator[Split]:
    """Yields, for each number of a game of numbers, the splits that list the fewest values."""
    for name in search.variables if search.evidence.numbers_only else ():
        yield from islice(quotients(search, name), len(BASES))


class Quotient(Split):
    method = "recurrence"

    def __init__(self, search: FormulaSearch, name: str, base: int, least: int, listed: int) -> None:
        self.sources, self.bases, self._name, self._base, self._least = (name,), range(listed), name, base, least
        self.parts_values = spare_names(1, search.cases, "smaller")
        self.meanings = {self.parts_values[0]: f"the value of floor({name} / {base})"}

    def piece_of(self, case: Case) -> Piece:
        return case[self._name]

    def arguments(self, piece: Piece) -> Case:
        return {self._name: max(piece, self._least)}  # No number of the game leads to one below the least.

    def parts(self, piece: Piece) -> Sequence[Piece]:
        return (piece // self._base,)

    def numbers(self, piece: Piece) -> dict[str, int]:
        return {self._name: piece}

    def wholes(self, piece: Piece) -> Sequence[Piece]:
        return range(piece * self._base, (piece + 1) * self._base)

    def symbols(self) -> Iterator[tuple[Expr, int]]:
        return ((apply(MODULO, variable(self._name), kinds), kinds) for kinds in range(1, LONGEST_MODULUS + 1))

    def looped(self, outline: Outline, recurrence: Recurrence, explanation: str) -> Expr:
        blanks = list(map(blank_variable, ("number", "value")))
        terms = dict(zip((self._name, *self.parts_values), blanks, strict=True))
        listed = ", ".join(map(str, recurrence.first_values))
        return outline.called(
            by_division,
            [variable(self._name), constant(self._base), constant(tuple(recurrence.first_values))],
            {"step": outline.blank(recurrence.step(terms), *blanks)},
            f"the value of {self._name}",
            f"From 0 up, the first values are {listed}. For a larger {self._name}, {explanation}",
        )
