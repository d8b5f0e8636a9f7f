"""Choosing which of the solved inputs a formula is fitted to. The others test it."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from itertools import pairwise

from perfectplay.model.move import Answer
from perfectplay.model.rules import Case
from perfectplay.synthesis.bank import LARGEST_NARROW_INPUT
from perfectplay.synthesis.evidence import Evidence
from perfectplay.testing.claim import Solved

FITTED = 640
LONG_ENOUGH = 5
"""Lists from this length on count as alike."""
LONGEST_RICH = 16
"""A longer list would only make the fit slower."""
MOST_WORDS = 4
"""The most kinds of text answer that still count as winners."""


def kind_of_answers(answers: Sequence[Answer]) -> str:
    """Says what all the answers are: "winner", "number", "several" or "other"."""
    if all(isinstance(answer, str) for answer in answers):
        return "winner" if len(set(answers)) <= MOST_WORDS else "other"
    if all(isinstance(answer, int) for answer in answers):
        return "number"
    lengths = {len(answer) if isinstance(answer, tuple) else 0 for answer in answers}
    return "several" if len(lengths) == 1 and min(lengths) else "other"


def first_samples(evidence: Evidence, solved: Sequence[Solved]) -> list[int]:
    """Picks the smallest inputs, and then each kind of answer by turns, so that rare ones count."""
    by_size = [at for at in sorted(range(len(solved)), key=evidence.sizes.__getitem__) if not evidence.is_distant(at)]
    if evidence.cases.rules.limits.each:  # Numbers from the far end of the limits serve to test.
        by_size = [at for at in by_size if evidence.sizes[at] < LARGEST_NARROW_INPUT] or by_size
    if evidence.one_number:  # The larger two fifths are kept for testing.
        return by_size[: min(FITTED, max(3 * len(by_size) // 5, 1))]
    by_size = by_size[: max(len(by_size) * 9 // 10, 1)]  # The largest tenth is.
    smallest, rest = by_size[: FITTED // 6], by_size[FITTED // 6 :]
    evidence.rng.shuffle(rest)
    sequences = [argument.name for argument in evidence.cases.free if argument.shape.depth]

    def group_of(case: Case, answer: Answer) -> Hashable:
        return answer if isinstance(answer, str) else tuple(min(len(case[name]), LONG_ENOUGH) for name in sequences)

    chosen = smallest + _by_turns((group_of(*solved[at]), at) for at in rest)
    chosen = chosen[: min(FITTED, len(by_size) * 3 // 4 + 1)]
    evidence.rng.shuffle(chosen)
    return chosen


def richest(evidence: Evidence, solved: Sequence[Solved], fitted: Collection[int]) -> list[int]:
    """Orders other inputs so that the first have the most different values, and answers of every kind."""
    unseen = (at for at in range(len(solved)) if at not in fitted and not evidence.is_distant(at))
    narrow = [at for at in unseen if evidence.sizes[at] < LARGEST_NARROW_INPUT]
    return _by_turns((solved[at][1], at) for at in sorted(narrow, key=lambda at: -sum(_variety(solved[at][0])))[::2])


def _variety(case: Case) -> Iterator[int]:
    for value in case.values():
        if isinstance(value, tuple | str) and len(value) <= LONGEST_RICH:
            yield len(set(value)) + len(set(pairwise(value)))


def _by_turns(members: Iterable[tuple[Hashable, int]]) -> list[int]:
    """Takes one member of each group in turn. A quarter of each group is kept for testing."""
    groups: dict[Hashable, list[int]] = {}
    for group, at in members:
        groups.setdefault(group, []).append(at)
    turns = [turn for group in groups.values() for turn in enumerate(group[: len(group) - len(group) // 4])]
    return [at for _, at in sorted(turns)]
