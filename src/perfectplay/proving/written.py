"""The written proof of a built-in game's formula, with as much of it as complete search can confirm in the time."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, islice, product
from math import prod
from string import ascii_lowercase
from typing import Any

from perfectplay.formats.output_format import OutputFormat
from perfectplay.model.budget import Budget
from perfectplay.model.findings import Counterexample, Proof
from perfectplay.model.rules import Argument, Case
from perfectplay.model.wording import plural
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.formulas import FormulaClaim
from perfectplay.testing.generators.cases import Cases

LONGEST_LISTS = 6
MOST_NUMBERS, MOST_WITH_LISTS = 3000, 200_000
"""The most inputs that are tried, where they are only numbers and where they hold lists."""


def written_proof(cases: Cases, budget: Budget, deadline: float) -> Proof:
    rules = cases.rules
    assert rules.expert
    brute_force = BruteForce(rules.without("formula"), budget, compiled=False)
    claim = FormulaClaim(rules, None, OutputFormat())
    reached: list[tuple[int, int]] = []
    failures: list[Counterexample] = []

    def confirm() -> None:
        for size, some in _by_size(cases):
            solved = [(case, brute_force.answer(case)) for case in some]
            finished = [(case, answer) for case, answer in solved if answer is not None]
            if failure := claim.first_failure(finished):
                failures.append(failure.counterexample)
            if failure or len(finished) < len(solved):
                return
            reached.append((size, len(solved)))

    brute_force.until(deadline, confirm)
    formula = rules.expert.contest.rule if rules.expert.contest else f"the function at {rules.hooks['formula'].place}"
    if failures:
        return Proof("refuted", "", failures[0], formula=formula)
    proof = Proof("proved", "every valid input", formula=formula, steps=rules.expert.proof)
    if not any(count for _, count in reached):
        return replace(proof, confirmed="on no input, as search finished none in the time")
    size, total = reached[-1][0], sum(count for _, count in reached)
    search = "search with bound" if "bound" in rules.hooks else "complete search"
    confirmed = f"by {search}, on every input {_extent(cases, size)}: {plural(total, 'input')}"
    return replace(proof, confirmed=confirmed, length=size if _has_lists(cases) else None)


def _has_lists(cases: Cases) -> bool:
    return any(argument.shape.depth for argument in cases.free)


def _by_size(cases: Cases) -> Iterator[tuple[int, Iterable[Case]]]:
    """Yields each size with its new valid inputs. For lists, that size bounds the lengths, numbers and letters."""
    if not _has_lists(cases):
        groups = [
            (size, [case for _, case in some])
            for size, some in groupby(islice(cases.in_order(), MOST_NUMBERS), lambda one: one[0])
        ]
        yield from groups[:-1] or groups  # The last may have been cut short.
        return
    names, seen = [argument.name for argument in cases.free], set[tuple[Any, ...]]()
    for size in range(1, LONGEST_LISTS + 1):
        choices = [_values(argument, size) for argument in cases.free]
        if prod(map(len, choices)) > MOST_WITH_LISTS:
            return
        new = [values for values in product(*choices) if values not in seen]
        seen.update(new)
        yield size, filter(cases.valid, (cases.complete(dict(zip(names, values, strict=True))) for values in new))


def _values(argument: Argument, size: int) -> list[Any]:
    if not argument.shape.depth:
        return list(range(size + 1))
    is_text = argument.shape.token == "text"
    items = ascii_lowercase[:size] if is_text else range(size + 1)
    sequences = (sequence for length in range(size + 1) for sequence in product(items, repeat=length))
    return ["".join(map(str, sequence)) if is_text else sequence for sequence in sequences]


def _extent(cases: Cases, size: int) -> str:
    if not _has_lists(cases):
        return f"up to size {size:,}"
    if any(argument.shape.token == "text" for argument in cases.free):
        return f"of up to {plural(size, 'letter')}, from a to {ascii_lowercase[size - 1]}"
    return f"of up to {plural(size, 'value')}, with no number above {size}"
