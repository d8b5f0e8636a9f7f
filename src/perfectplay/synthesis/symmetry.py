"""Changes to an input that never change its answer: the order of its items, or the numbering of its vertices."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, combinations, zip_longest
from random import Random

from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.shapes.edges import renamed
from perfectplay.synthesis.expr import EDGES, INTEGER
from perfectplay.synthesis.items import ItemView, items_in
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.generators.cases import Cases

Change = Callable[[Case, Random], Case]
Twins = list[tuple[Case, Case]]
TRIED, LEAST_AGREEING, LEAST_RARER = 100, 60, 15
"""How many inputs a symmetry is tried on, how many must agree, and how many of those with a rarer answer."""
WORK = 3000
KEPT = 16
MOST_NUMBERS = 5


def twins_among(
    samples: tuple[list[Case], list[Answer]], cases: Cases, brute_force: BruteForce, rng: Random, deadline: float
) -> Twins:
    """Pairs some samples with their images under a symmetry. This only guides the fit, so it may err."""
    twins: Twins = []
    groups: dict[Answer, list[tuple[Case, Answer]]] = {}
    for case, answer in zip(*samples, strict=True):
        groups.setdefault(answer, []).append((case, answer))
    by_turns = list(filter(None, chain.from_iterable(zip_longest(*groups.values()))))  # Rare answers tell the most.

    def borne_out(change: Change) -> Twins:
        pairs: Twins = []
        answers = Counter[Answer]()
        for case, answer in by_turns:
            if len(pairs) == TRIED:
                break
            other = change(case, rng)
            if other != case and cases.valid(other) and (found := brute_force.answer(other, WORK)) is not None:
                if found != answer:
                    return []
                pairs.append((case, other))
                answers[answer] += 1
        if len(pairs) < LEAST_AGREEING or len(pairs) - max(answers.values()) < LEAST_RARER:
            return []
        return sorted(pairs, key=lambda pair: cases.rules.size_of(pair[0]))[-KEPT:]

    def gather() -> None:
        for rivals in _changes(cases, samples[0]):
            twins.extend(next(filter(None, map(borne_out, rivals)), []))

    with suppress(PerfectPlayError):
        brute_force.until(deadline, gather)
    return twins


def _changes(cases: Cases, samples: Sequence[Case]) -> Iterator[Sequence[Change]]:
    """Yields lists of changes to a case, of which at most one in each list is a symmetry."""
    yield from ([partial(_shuffled, items)] for items in items_in(cases, samples))
    lengths = {step.name for step in cases.space.lengths}
    numbers = [one.name for one in cases.free if one.shape.grammar_type == INTEGER and one.name not in lengths]
    for edges in (one.name for one in cases.free if one.shape.grammar_type == EDGES and len(numbers) <= MOST_NUMBERS):
        choices = chain.from_iterable(combinations(numbers, count) for count in range(len(numbers) + 1))
        yield [partial(_renumbered, edges, vertices) for vertices in choices]


def _shuffled(items: ItemView, case: Case, rng: Random) -> Case:
    row = items.of(case)
    return case | items.values_for(rng.sample(row, len(row)))


def _renumbered(edges: str, vertices: Sequence[str], case: Case, rng: Random) -> Case:
    """Renumbers the vertices of a case. Vertex 1 stays, as it is often the root."""
    old = sorted({vertex for edge in case[edges] for vertex in edge} - {1})
    new = dict(zip(old, rng.sample(old, len(old)), strict=True))
    moved = {name: new.get(case[name], case[name]) for name in vertices}
    return case | moved | {edges: renamed(case[edges], lambda vertex: new.get(vertex, vertex))}
