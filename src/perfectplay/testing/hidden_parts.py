"""Noticing that a game is a sum, though its rules have no `parts`."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from perfectplay.compiler.syntax.source import function_from
from perfectplay.model.budget import Budget
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.game import Game
from perfectplay.model.hook import Hook
from perfectplay.model.rules import Rules
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Solved
from perfectplay.testing.shortcuts import Shortcuts

LEAST_SUMS = 100
"""How many positions of several parts must have the Grundy value that their parts give."""
WALKED_INPUTS = 200
MOST_LETTERS = 3
WORK = 20_000
"""The work for solving one input again by its parts."""

EACH_ITEM = """
def parts({fields}):
    return [{state} for piece in [(item,) for item in {field}]]
"""
BETWEEN = """
def parts({fields}):
    ends = [-1] + [at for at in range(len({field})) if {field}[at] == {wall!r}] + [len({field})]
    pieces = [{field}[ends[at] + 1 : ends[at + 1]] for at in range(len(ends) - 1)]
    return [{state} for piece in pieces if piece]
"""


def with_hidden_parts(rules: Rules, solved: Sequence[Solved], budget: Budget, seconds: float) -> Rules | None:
    """The rules with the first `parts` that the solved inputs, and the positions in their games, bear out."""
    if rules.no_grundy or not rules.asks_value or not solved or "parts" in rules.hooks or "canonical" in rules.hooks:
        return None
    for source in _sources(rules, solved):
        hook = Hook.of("parts", function_from(source, "parts", "parts, as found"))
        split = replace(rules, hooks={**rules.hooks, "parts": hook})
        try:
            if _is_borne_out(split, solved, budget, seconds):
                return split
        except PerfectPlayError:  # A part is no state of this game, or has no Grundy value.
            continue
    return None


def _sources(rules: Rules, solved: Sequence[Solved]) -> Iterator[str]:
    """Yields `parts` hooks that split one field into its items, or at each copy of one item."""
    starts = []
    for case, _ in solved[:WALKED_INPUTS]:
        game = Game(rules, case)
        position = game.start(case)
        turn = game.turn(position)
        first = None if isinstance(turn, int) else next(iter(turn), None)
        starts += [game.fields(one.state) for one in (position, first) if one]
    names = [f"field_{at + 1}" for at in range(len(rules.fields))] if len(rules.fields) > 1 else ["state"]
    for name, values in zip(names, zip(*starts, strict=True), strict=True):
        state = ", ".join("piece" if other == name else other for other in names)
        blanks = {"fields": ", ".join(names), "field": name, "state": f"({state})" if len(names) > 1 else state}
        if all(isinstance(value, tuple) for value in values):
            yield EACH_ITEM.format(**blanks)
        if all(isinstance(value, tuple | str) for value in values):
            yield from (BETWEEN.format(**blanks, wall=wall) for wall in _walls(values))


def _walls(values: Sequence[Any]) -> list[Any]:
    items = {item for value in values for item in value}
    are_plain = all(type(item) in (int, bool, str) for item in items)
    return sorted(items, key=repr) if are_plain and len(items) <= MOST_LETTERS else []


def _is_borne_out(split: Rules, solved: Sequence[Solved], budget: Budget, seconds: float) -> bool:
    shortcuts = Shortcuts(split, budget)
    cases = [case for case, _ in solved[:: 1 + len(solved) // WALKED_INPUTS]]
    if shortcuts.test(cases, time.monotonic() + seconds / 2) or shortcuts.sums < LEAST_SUMS:
        return False
    by_parts, wrong = BruteForce(split, budget, compiled=False), []

    def compare() -> None:
        for case, answer in reversed(solved):  # The later ones are larger.
            if by_parts.answer(case, WORK) not in (answer, None):
                wrong.append(case)
                return

    by_parts.until(time.monotonic() + seconds / 2, compare)
    return not wrong
