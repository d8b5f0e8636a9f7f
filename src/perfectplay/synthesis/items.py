"""A case as a row of items: the numbers of a list, those that several lists hold in one place, or pairs."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from perfectplay.model.rules import Case
from perfectplay.synthesis.expr import INTEGER, LIST, ROWS, STRING, Expr, apply, evaluate, variable
from perfectplay.synthesis.grammar import COLUMN, PLACES_IN
from perfectplay.synthesis.terms import MOST_LETTERS
from perfectplay.testing.generators.cases import Cases

MOST_COLUMNS = 3
Item = tuple[int, ...]


class ItemView(NamedTuple):
    sources: tuple[str, ...]
    """The arguments that hold the items."""
    names: tuple[str, ...]
    columns: tuple[Expr, ...]
    """One column for each field of an item, which holds that field of all the items."""
    values_for: Callable[[Sequence[Item]], Case]
    """A function from items to the values of the sources that hold them."""

    def of(self, case: Case) -> list[Item]:
        return list(zip(*(evaluate(column, case) for column in self.columns), strict=False))

    def put(self, items: Sequence[Item], case: Case, cases: Cases) -> Case:
        """Returns a case with other items, and its lengths to match."""
        return with_values(case, self.values_for(items), cases)


def with_values(case: Case, values: Case, cases: Cases) -> Case:
    lengths = lengths_of(values, cases)
    return cases.rules.complete({name: value for name, value in case.items() if name not in lengths} | values)


def lengths_of(sources: Sequence[str] | Case, cases: Cases) -> set[str]:
    return {step.name for step in cases.space.lengths if any(use.name in sources for use in step.length_of)}


def numbers_beside(sources: Sequence[str], cases: Cases) -> list[str] | None:
    """Returns the arguments other than the sources and their lengths, or None unless all are numbers."""
    skipped = {*sources, *lengths_of(sources, cases)}
    others = [argument for argument in cases.free if argument.name not in skipped]
    return [one.name for one in others] if all(one.shape.grammar_type == INTEGER for one in others) else None


def items_in(cases: Cases, samples: Sequence[Case]) -> Iterator[ItemView]:
    """Yields each way to see the cases as a row of items."""
    free = [argument for argument in cases.free if not argument.shape.has_structure]
    lists = [one.name for one in free if one.shape.grammar_type == LIST and one.shape.dimensions == (None,)]
    while lists:
        alike = [name for name in lists if all(len(case[name]) == len(case[lists[0]]) for case in samples)]
        lists = [name for name in lists if name not in alike]
        if len(alike) <= MOST_COLUMNS:
            yield _side_by_side(tuple(alike), spare_names(1, cases) if len(alike) == 1 else tuple(alike))
    for argument in free:
        if argument.shape.grammar_type == ROWS and (width := argument.shape.dimensions[1]) and width <= MOST_COLUMNS:
            yield _rows(argument.name, spare_names(width, cases))


def letters_in(cases: Cases) -> Iterator[ItemView]:
    """Yields each string over a small alphabet, as a row of its letters' numbers."""
    for name in (one.name for one in cases.free if one.shape.grammar_type == STRING and cases.from_shapes):
        letters = cases.rules.alphabet_of(name) or ""
        if 0 < len(letters) <= MOST_LETTERS and letters.isascii():
            numbered = apply(PLACES_IN, variable(name), letters)
            yield ItemView((name,), spare_names(1, cases), (numbered,), partial(_spelt, name, letters))


def _spelt(name: str, letters: str, items: Sequence[Item]) -> Case:
    return {name: "".join(letters[number] for (number,) in items)}


def spare_names(count: int, cases: Cases, wanted: str = "x y z") -> tuple[str, ...]:
    taken = cases.rules.arguments
    names = [name if name not in taken else f"{name}_" for name in wanted.split()]
    return tuple(names[:count])


def _side_by_side(sources: tuple[str, ...], names: tuple[str, ...]) -> ItemView:
    def values_for(items: Sequence[Item]) -> Case:
        return {name: tuple(item[place] for item in items) for place, name in enumerate(sources)}

    return ItemView(sources, names, tuple(map(variable, sources)), values_for)


def _rows(source: str, names: tuple[str, ...]) -> ItemView:
    columns = tuple(apply(COLUMN, variable(source), place) for place in range(len(names)))
    return ItemView((source,), names, columns, lambda items: {source: tuple(items)})
