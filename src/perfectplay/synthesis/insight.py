"""What is known of a game for which no formula was found: facts, the best near miss, and commands to run next."""

import json
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from perfectplay.formats.display import case_tokens, command_line
from perfectplay.model.errors import PerfectPlayError
from perfectplay.model.findings import Fact, NearMiss, Unexplained
from perfectplay.model.move import Answer, answer_order
from perfectplay.model.rules import Case
from perfectplay.model.wording import plural
from perfectplay.synthesis.expr import LIST, STRING
from perfectplay.synthesis.formula import Formula
from perfectplay.synthesis.formula_search import FormulaSearch
from perfectplay.synthesis.items import ItemView, lengths_of, spare_names, with_values
from perfectplay.synthesis.methods.parts import PART_WORK, agreeing_sums, ways_to_split
from perfectplay.synthesis.symmetry import Symmetry, borne_out, changes_of_value, rearrangements
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.game_lengths import lengths_of_games

SECONDS = 0.5
"""The time for each of the three kinds of fact."""
COMPARED = 3000
"""About how many of the solved inputs a fact or a near miss is held to."""
LEAST_EVEN_GAMES, MOST_WALKED = 30, 300
"""How many inputs with a choice of moves must show that all games are equally long, and how many are tried."""
LISTED_PARTS, FEWEST_PARTS = 24, 6
LEAST_GAIN = 0.5
"""The share of the inputs with a rarer answer that a near miss must explain, beyond always giving the commonest."""
GAIN_PER_COST = 0.025
"""The share of those that each unit of its cost must explain, so that a plain rule beats a patched one."""
LISTED_UNEXPLAINED, LISTED_FOR_ONE_ANSWER = 6, 3
FAMILY_SIZES = range(1, 21)


class Insight(NamedTuple):
    facts: tuple[Fact, ...] = ()
    near_miss: NearMiss | None = None
    next: tuple[str, ...] = ()


def insight_into(search: FormulaSearch) -> Insight:
    if not search.fitted:
        return Insight()
    search.report("collecting what is known")
    near_miss, parts = _near_miss(search), _parts(search)
    facts = (*_symmetries(search), *([parts[0]] if parts else []), *_equal_lengths(search))
    commands = chain([parts[1]] if parts else [], _commands(search, near_miss))
    origin = search.cases.rules.origin
    lines = (command_line([name, origin, *words]) for name, *words in commands)
    return Insight(facts, near_miss, tuple(lines) if origin else ())


def _symmetries(search: FormulaSearch) -> Iterator[Fact]:
    cases, compared = search.cases, search.solved[:: 1 + len(search.solved) // COMPARED]

    def fits_the_evidence(symmetry: Symmetry) -> bool:
        answers: dict[object, Answer] = {}
        key = symmetry.key
        return not key or all(answers.setdefault(key(case), answer) == answer for case, answer in compared)

    groups = chain(rearrangements(cases, search.samples[0]), changes_of_value(cases))
    candidates = (filter(fits_the_evidence, group) for group in groups)
    samples, deadline = list(zip(*search.samples, strict=True)), time.monotonic() + SECONDS
    for symmetry, pairs in borne_out(candidates, samples, cases, search.brute_force, Random(search.seed), deadline):
        yield Fact(symmetry.words, f"tested on {plural(len(pairs), 'pair')} of inputs")


def _parts(search: FormulaSearch) -> tuple[Fact, list[str]] | None:
    """Returns the fact that the game is a sum, and the command that gives more of one part's Grundy values."""
    cases, deadline = search.cases, time.monotonic() + SECONDS
    if cases.rules.no_grundy or not cases.rules.asks_value:
        return None
    for items in ways_to_split(search):
        if len(items.names) == 1 and (count := agreeing_sums(search, items, deadline)):
            [name], [source], example = items.names, items.sources, search.samples[0][0]
            least = min(item[0] for case in search.samples[0] for item in items.of(case))
            values = _grundy_values(search, items, example, least)
            part, family = f"item {name}", f"[{name}]"
            if isinstance(letter := items.values_for([(1,)])[source], str):
                part, family = f"run of {name} letters {letter!r}", f"{json.dumps(letter)}*{name}"
            others = _others(search, source, example)
            words = (
                f"The game is a sum: each {part} in {source} is a game of its own, and P1 wins exactly when the xor of "
                "their Grundy values is not 0."
            )
            if len(values) >= FEWEST_PARTS:
                given = f"With {' '.join(others)}, from" if others else "From"
                words += f" {given} {name}={least} on, those are {' '.join(map(str, values))}."
            command = ["table", "--grundy", "--family", f"{source}={family}", f"{name}={least}..{least + 99}", *others]
            return Fact(words, f"tested on {plural(count, 'input')} of several parts"), command
    return None


def _grundy_values(search: FormulaSearch, items: ItemView, example: Case, least: int) -> list[Answer]:
    outer, values = search.brute_force, list[Answer]()
    one_part = BruteForce(outer.rules, outer.command_budget, compiled=False, grundy=True)

    def solve() -> None:
        for size in range(least, least + LISTED_PARTS):
            if (value := one_part.answer(items.put([(size,)], example, search.cases), PART_WORK * size)) is None:
                return
            values.append(value)

    with suppress(PerfectPlayError):
        one_part.until(time.monotonic() + SECONDS, solve)
    return values


def _equal_lengths(search: FormulaSearch) -> Iterator[Fact]:
    rules, walks, samples = search.cases.rules, list[tuple[set[int], int]](), search.samples[0]

    def walk() -> None:
        for case in samples[:MOST_WALKED]:
            if found := lengths_of_games(rules, case):
                walks.append(found)
                if len(found[0]) > 1:
                    return

    if "answer" not in rules.hooks:
        with suppress(PerfectPlayError):
            search.brute_force.until(time.monotonic() + SECONDS, walk)
    with_a_choice = sum(first_moves > 1 and min(lengths) > 1 for lengths, first_moves in walks)
    if with_a_choice >= LEAST_EVEN_GAMES and all(len(lengths) == 1 for lengths, _ in walks):
        words = "Every game from one input has the same number of moves, whatever is played."
        yield Fact(words, f"every game from {plural(len(walks), 'small input')}")


def _near_miss(search: FormulaSearch) -> NearMiss | None:
    """Returns a short formula that is mostly right, unless giving the commonest answer is nearly as good."""
    evidence, writer = search.evidence, search.writer
    solved = [search.solved[at] for at in sorted(range(len(search.solved)), key=evidence.sizes.__getitem__)]
    compared = solved[:: 1 + len(solved) // COMPARED]
    rarer = len(compared) - max(Counter(answer for _, answer in compared).values())

    def misses_of(formula: Formula) -> int:
        answer = writer.function(formula)
        return sum(answer(case) != right for case, right in compared)

    misses = {formula: misses_of(formula) for formula in search.near_misses}
    near = [one for one in misses if 0 < misses[one] <= (1 - LEAST_GAIN) * rarer]
    if not near:
        return None
    best = min(near, key=lambda one: misses[one] + GAIN_PER_COST * rarer * one.cost)
    answer, listed = writer.function(best), Counter[Answer]()
    unexplained: list[Unexplained] = []
    for case, right in solved:
        if len(unexplained) < LISTED_UNEXPLAINED and listed[right] < LISTED_FOR_ONE_ANSWER and answer(case) != right:
            unexplained.append(Unexplained(case, right))
            listed[right] += 1
    if search.kind == "winner":
        unexplained.sort(key=lambda one: answer_order(one.answer))
    return NearMiss(writer.words(best), len(compared) - misses[best], len(compared), tuple(unexplained))


def _commands(search: FormulaSearch, near_miss: NearMiss | None) -> Iterator[list[str]]:
    cases, rules = search.cases, search.cases.rules
    if near_miss:
        yield ["solve", *case_tokens(rules, near_miss.unexplained[0].inputs), "--search", "--moves"]
    example = search.samples[0][0]
    if search.evidence.numbers_only and len(cases.free) <= 2:
        held = case_tokens(rules, cases.given)
        yield ["table", *held, *([] if rules.no_grundy or not rules.asks_value else ["--grundy"])]
    [n] = spare_names(1, cases, "n") if "n" in rules.arguments else ["n"]
    for argument in cases.free:
        others = _others(search, argument.name, example)
        for family in _families(search, argument.name, n, example):
            yield [
                "table",
                "--family",
                f"{argument.name}={family}",
                f"{n}={FAMILY_SIZES[0]}..{FAMILY_SIZES[-1]}",
                *others,
            ]
            return


def _families(search: FormulaSearch, name: str, n: str, example: Case) -> Iterator[str]:
    """Yields expressions for plain values of one argument, if most of those are valid inputs."""
    cases, kind, letters = search.cases, search.cases.rules.arguments[name].shape.grammar_type, search.features.letters
    members: dict[str, Callable[[int], Any]] = {}
    if kind == STRING and letters:
        period = "".join(letters[:2])
        members[f"{json.dumps(period)}*{n}"] = lambda size: period * size
    elif kind == LIST:
        members[f"range(1,{n}+1)"] = lambda size: tuple(range(1, size + 1))
        members[f"[1]*{n}"] = lambda size: (1,) * size
    for family, member in members.items():
        with suppress(PerfectPlayError):
            valid = sum(cases.valid(with_values(example, {name: member(size)}, cases)) for size in FAMILY_SIZES)
            if 2 * valid > len(FAMILY_SIZES):
                yield family


def _others(search: FormulaSearch, name: str, example: Case) -> list[str]:
    """Writes the example's values, but for one argument, its lengths and the defaults."""
    cases = search.cases
    skipped = {name, *lengths_of([name], cases), *(cases.held.keys() - cases.given.keys())}
    return [f"{one}={cases.rules.arguments[one].write(value)}" for one, value in example.items() if one not in skipped]
