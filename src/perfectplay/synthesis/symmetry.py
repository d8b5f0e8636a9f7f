"""Changes to an input that never change its answer, such as the order of its items or the numbering of its vertices."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, combinations, zip_longest
from random import Random
from typing import Any, NamedTuple

from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.move import Answer
from perfectplay.model.rules import Argument, Case
from perfectplay.shapes.edges import renamed
from perfectplay.synthesis.expr import EDGES, INTEGER, LIST, STRING
from perfectplay.synthesis.items import ItemView, items_in
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Solved
from perfectplay.testing.generators.cases import Cases

Twins = list[tuple[Case, Case]]
TRIED, LEAST_AGREEING, LEAST_RARER = 100, 60, 15
"""How many inputs a symmetry is tried on by default, how many must agree, and how many with a rarer answer."""
STEPS = (1, 1, 2, 3, 10, 100)
"""How far a number is moved. What holds only of small numbers fails on the long steps."""
WORK = 3000
KEPT = 16
MOST_NUMBERS = 5
MODULI = range(2, 7)


class Symmetry(NamedTuple):
    words: str
    change: Callable[[Case, Random], Case]
    key: Callable[[Case], object] | None = None
    """What the change keeps, if all inputs with one key are linked by it."""


def twins_among(
    samples: tuple[list[Case], list[Answer]], cases: Cases, brute_force: BruteForce, rng: Random, deadline: float
) -> Twins:
    """Pairs some samples with their images under a symmetry. This only guides the fit, so it may err."""
    solved, twins = list(zip(*samples, strict=True)), Twins()
    for _, pairs in borne_out(rearrangements(cases, samples[0]), solved, cases, brute_force, rng, deadline):
        twins += sorted(pairs, key=lambda pair: cases.rules.size_of(pair[0]))[-KEPT:]
    return twins


def borne_out(
    groups: Iterable[Iterable[Symmetry]],
    solved: Sequence[Solved],
    cases: Cases,
    brute_force: BruteForce,
    rng: Random,
    deadline: float,
    tried: int = TRIED,
) -> list[tuple[Symmetry, Twins]]:
    """Returns the first symmetry of each group that search confirms, with the pairs of inputs that show it."""
    by_answer: dict[Answer, list[Solved]] = {}
    for one in solved:
        by_answer.setdefault(one[1], []).append(one)
    by_turns = list(filter(None, chain.from_iterable(zip_longest(*by_answer.values()))))  # Rare answers tell the most.
    found: list[tuple[Symmetry, Twins]] = []

    def pairs_for(symmetry: Symmetry) -> Twins:
        pairs: Twins = []
        answers = Counter[Answer]()
        for case, answer in by_turns:
            if len(pairs) == tried:
                break
            other = symmetry.change(case, rng)
            if other != case and cases.valid(other) and (changed := brute_force.answer(other, WORK)) is not None:
                if changed != answer:
                    return []
                pairs.append((case, other))
                answers[answer] += 1
        return pairs if len(pairs) >= LEAST_AGREEING and len(pairs) - max(answers.values()) >= LEAST_RARER else []

    def gather() -> None:
        for group in groups:
            for symmetry in group:
                if pairs := pairs_for(symmetry):
                    found.append((symmetry, pairs))
                    break

    with suppress(PerfectPlayError):
        brute_force.until(deadline, gather)
    return found


def rearrangements(cases: Cases, samples: Sequence[Case]) -> Iterator[list[Symmetry]]:
    """Yields groups of ways to reorder or renumber an input, of which at most one in each is a symmetry."""
    for items in items_in(cases, samples):
        together = ", as long as they are reordered together" if items.sources[1:] else ""
        words = f"The order of {' and '.join(items.sources)} does not matter{together}."
        yield [Symmetry(words, partial(_shuffled, items), partial(_sorted_items, items))]
    lengths = {step.name for step in cases.space.lengths}
    numbers = [one.name for one in cases.free if one.shape.grammar_type == INTEGER and one.name not in lengths]
    for edges in (one.name for one in cases.free if one.shape.grammar_type == EDGES and len(numbers) <= MOST_NUMBERS):
        choices = chain.from_iterable(combinations(numbers, count) for count in range(len(numbers) + 1))
        yield [_renumbering(edges, vertices) for vertices in choices]


def _renumbering(edges: str, vertices: Sequence[str]) -> Symmetry:
    too = f" and the new numbers hold for {' and '.join(vertices)} too" if vertices else ""
    words = f"How the vertices of {edges} are numbered does not matter, as long as vertex 1 stays{too}."
    return Symmetry(words, partial(_renumbered, edges, vertices))


def changes_of_value(cases: Cases) -> Iterator[list[Symmetry]]:
    """Yields groups of changes to one argument, each from the one that keeps the least."""
    lengths = {step.name for step in cases.space.lengths}
    for argument in cases.free:
        name, kind = argument.name, argument.shape.grammar_type
        if kind == STRING:
            words = f"The order of the letters of {name} does not matter."
            yield [_on(name, words, lambda text, rng: "".join(rng.sample(text, len(text))), sorted)]
        if kind in (INTEGER, LIST) and argument.shape.has_free_numbers and name not in lengths:
            yield list(_changes_of_numbers(argument))


def _changes_of_numbers(argument: Argument) -> Iterator[Symmetry]:
    name, shape = argument.name, argument.shape

    def keeping(modulus: int, words: str) -> Symmetry:
        def change(value: Any, rng: Random) -> Any:
            return shape.map_numbers(value, lambda number: number + modulus * rng.choice((0, *STEPS)))

        return _on(name, words, change, lambda value: shape.map_numbers(value, lambda number: number % modulus))

    numbers = f"the numbers in {name}" if shape.depth else name
    yield keeping(1, f"Of {name}, only the length matters." if shape.depth else f"{name} does not matter.")
    if shape.depth:
        words = f"Of {name}, only the length and the sum matter."
        yield _on(name, words, _with_one_moved, lambda items: (len(items), sum(items)))
    for modulus in MODULI:
        kept = "the parity" if modulus == 2 else f"the remainder by {modulus}"
        yield keeping(modulus, f"Of {numbers}, only {kept} matters.")
    if shape.depth:
        words = f"Adding one amount to all {numbers} changes nothing."
        yield _on(name, words, _all_raised, _less_the_least)


def _on(name: str, words: str, change: Callable[[Any, Random], Any], key: Callable[[Any], Any]) -> Symmetry:
    """Returns the symmetry of a change to one argument."""
    return Symmetry(
        words,
        change=lambda case, rng: case | {name: change(case[name], rng)},
        key=lambda case: repr(case | {name: key(case[name])}),
    )


def _with_one_moved(items: tuple[int, ...], rng: Random) -> tuple[int, ...]:
    moved = list(items)
    if len(moved) > 1:
        source, target = rng.sample(range(len(moved)), 2)
        step = min(rng.choice(STEPS), max(1, moved[source] - 1))
        moved[source] -= step
        moved[target] += step
    return tuple(moved)


def _all_raised(items: tuple[int, ...], rng: Random) -> tuple[int, ...]:
    step = rng.choice(STEPS)
    return tuple(item + step for item in items)


def _less_the_least(items: tuple[int, ...]) -> list[int]:
    least = min(items, default=0)
    return [item - least for item in items]


def _shuffled(items: ItemView, case: Case, rng: Random) -> Case:
    row = items.of(case)
    return case | items.values_for(rng.sample(row, len(row)))


def _sorted_items(items: ItemView, case: Case) -> str:
    return repr(case | items.values_for(sorted(items.of(case))))


def _renumbered(edges: str, vertices: Sequence[str], case: Case, rng: Random) -> Case:
    """Renumbers the vertices of a case. Vertex 1 stays, as it is often the root."""
    old = sorted({vertex for edge in case[edges] for vertex in edge} - {1})
    new = dict(zip(old, rng.sample(old, len(old)), strict=True))
    moved = {name: new.get(case[name], case[name]) for name in vertices}
    return case | moved | {edges: renamed(case[edges], lambda vertex: new.get(vertex, vertex))}
