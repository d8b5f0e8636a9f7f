"""Proving that play ends, by finding a ranking function: weighted sums of the state's numbers that fall."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from perfectplay.proving.invariant import Invariant
from perfectplay.proving.smt.rewriting import Model, TooWide, evaluated, substituted_all
from perfectplay.proving.smt.solver import Undecided
from perfectplay.proving.smt.terms import (
    FALSE,
    ZERO,
    Term,
    all_of,
    any_of,
    as_number,
    choice,
    equal,
    larger,
    magnitude,
    negated,
    term,
    total,
    variable,
)
from perfectplay.proving.symbolic.values import Items, Value, terms_in
from perfectplay.proving.turns import Form, SymbolicMove, Turns
from perfectplay.proving.unproved import Unproved

FAR_BELOW = -(10**30)
"""A floor that lies below what limits allow. Any floor will do for a proof."""
SHAPES = ((1, 3, 0), (1, 4, FAR_BELOW), (1, 12, 0), (2, 5, FAR_BELOW), (1, 5000, FAR_BELOW), (3, 14, FAR_BELOW))
"""What is tried, in order: the length of the tuple, the most that its multiples may add up to, and the floor."""
MOST_ROUNDS = 80
FIT_SECONDS = 0.3
NO_END = "no measure was found that falls with each move, so play may never end"
Features = dict[str, Term]
Weights = list[dict[str, int]]


class Measure(NamedTuple):
    """A ranking function. With each move, the first of its sums to change falls, and was not below the floor."""

    weights: Weights
    floor: int
    features: Mapping[Form, Features]

    def of(self, form: Form) -> list[Term]:
        own = self.features[form]
        return [total(own.get(name, ZERO) * weight for name, weight in row.items()) for row in self.weights]

    @property
    def text(self) -> str:
        sums = []
        for row in self.weights:
            in_order = sorted(row.items(), key=lambda pair: pair[1] < 0)
            signed = (
                f"{'-' if by < 0 else '+'} {f'{abs(by)} * ' if abs(by) > 1 else ''}{name}" for name, by in in_order
            )
            sums.append(" ".join(signed).removeprefix("+ ") or "0")
        return sums[0] if len(sums) == 1 else f"({', '.join(sums)})"


def is_below(lower: Sequence[Term], upper: Sequence[Term], floor: int | None = None) -> Term:
    found = FALSE
    for low, high in reversed(list(zip(lower, upper, strict=True))):
        falls = low < high if floor is None else all_of(low < high, high >= floor)
        found = any_of(falls, all_of(equal(low, high), found))
    return found


def find_measure(turns: Turns, invariant: Invariant) -> Measure:
    """Finds a ranking function, by fitting weights to the moves that broke the last ones."""
    features = {form: dict(_features(turns, form)) for form in invariant.facts}
    names = list(dict.fromkeys(name for own in features.values() for name in own))
    moves: list[tuple[dict[str, int], dict[str, int]]] = []
    shapes = list(SHAPES)
    for _ in range(MOST_ROUNDS):
        while shapes and (weights := _fitted(turns, names, moves, *shapes[0])) is None:
            shapes.pop(0)
        if not shapes or weights is None:
            break
        measure, before = Measure(weights, shapes[0][2], features), dict(turns.solver.relied_on)
        try:
            move = next(_moves_against(measure, turns, invariant), None)
        except TooWide:
            break
        if move is None:
            return measure
        turns.solver.relied_on = before
        moves.append(move)
    raise Unproved(NO_END)


def _moves_against(
    measure: Measure, turns: Turns, invariant: Invariant
) -> Iterator[tuple[dict[str, int], dict[str, int]]]:
    """Yields the features before and after each move that breaks a measure."""
    for form in invariant.facts:
        for edge in invariant.edges(form):
            falls = is_below([edge.there(one) for one in measure.of(edge.target)], measure.of(form), measure.floor)
            model = turns.solver.objection("the measure falls", invariant.holds(form), edge.guard, negated(falls))
            if model is not None:
                yield _values(measure.features[form], None, model), _values(measure.features[edge.target], edge, model)


def _values(features: Features, edge: SymbolicMove | None, model: Model) -> dict[str, int]:
    terms = dict(zip(edge.target.leaves, edge.leaves, strict=True)) if edge else {}
    return dict(zip(features, evaluated(substituted_all(list(features.values()), terms), model), strict=True))


def _fitted(
    turns: Turns, names: Sequence[str], moves: Sequence[Sequence[Mapping[str, int]]], depth: int, most: int, floor: int
) -> Weights | None:
    """Finds the plainest weights that suit these moves."""
    halves = [{name: (variable("plus"), variable("minus")) for name in names} for _ in range(depth)]

    def sums(values: Mapping[str, int]) -> list[Term]:
        return [total((up - down) * values.get(name, 0) for name, (up, down) in row.items()) for row in halves]

    priced = [(half, 1 if name.isidentifier() else 2) for row in halves for name, pair in row.items() for half in pair]
    suits = all_of(*(is_below(sums(after), sums(before), floor) for before, after in moves))
    size, are_signless = total(half * price for half, price in priced), all_of(*(half >= 0 for half, _ in priced))
    for limit in sorted({min(one, most) for one in (1, 2, 3, 5, 8, 14, 50, most)}):
        with suppress(Undecided):
            if (model := turns.solver.example(suits, are_signless, size <= limit, seconds=FIT_SECONDS)) is not None:
                rows = ({name: model[up] - model[down] for name, (up, down) in row.items()} for row in halves)
                return [{name: weight for name, weight in row.items() if weight} for row in rows]
    return None


def _features(turns: Turns, form: Form) -> Iterator[tuple[str, Term]]:
    scope = turns.scope(form)
    fields = {name: scope[name][0] for name in turns.rules.fields}
    for name, value in fields.items():
        yield from _of_a_field(name, value)
    numbers = {name: value for name, value in fields.items() if isinstance(value, Term) and not value.is_truth}
    for (first, a), (second, b) in combinations(numbers.items(), 2):
        yield f"max({first}, {second})", larger(a, b)
        yield f"abs({first} - {second})", magnitude(a - b)
    for value, _ in turns.inputs.values.values():
        if isinstance(value, Term) and value.known is None and not value.is_truth:
            yield value.value if value.value in scope else f"({value.value})", value
    if turns.rules.partisan:
        yield "(player)", term(form.player)
    if turns.rules.stuck == "pass":
        yield (
            "(1 if the player must pass)",
            choice(turns.at(form).edges[-1].guard if turns.at(form).edges else FALSE, term(1), ZERO),
        )


def _of_a_field(name: str, value: Value) -> Iterator[tuple[str, Term]]:
    if isinstance(value, Term):
        yield name, as_number(value)
        yield f"abs({name})", magnitude(as_number(value))
    elif isinstance(value, Items):
        numbers = [as_number(leaf) for leaf in terms_in(value) if leaf.known is None]
        yield f"len({name})", term(len(value.entries))
        yield f"sum({name})", total(numbers)
        yield f"sum(i * {name}[i])", total(number * at for at, number in enumerate(numbers))
