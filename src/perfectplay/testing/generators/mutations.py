"""Bold changes to a case, which can take it anywhere within the limits. `Sampler.near` makes the small ones."""

from collections.abc import Callable, Sequence
from itertools import count
from random import Random
from string import digits

from perfectplay.model.coverage import Contents, Literals
from perfectplay.model.domain import Scale, Span
from perfectplay.model.errors import InputError
from perfectplay.model.rules import Case
from perfectplay.testing.generators.sampler import Sampler
from perfectplay.testing.generators.special_cases import SMALL_PRIMES
from perfectplay.testing.generators.steps import CaseStep

NEAR_SHARE = 0.15
GRADUAL_FACTOR = 3
LONGEST = 2000
"""The greatest length that a mutation gives to a list or a string."""


def mutated(
    sampler: Sampler, case: Case, literals: Literals, hints: Sequence[int] = (), is_gradual: bool = False
) -> Case | None:
    """A candidate that differs in one way. `hints` are numbers that are worth adding, taking away or putting in.

    If it `is_gradual`, it is never many times as large: the rules may take time or memory in proportion.
    """
    cases, rng = sampler.cases, sampler.rng
    if not cases.from_shapes or not cases.space.values or rng.random() < NEAR_SHARE:
        return sampler.near(case)
    step = rng.choice(cases.space.values)
    ways: list[Callable[[], Case | None]] = []
    if step.shape.has_free_numbers:
        ways += [lambda: _with_other_numbers(sampler, case, step, literals, hints)] * 3
    if step.shape.letters(cases.domains[step.name]):
        ways += [lambda: _with_other_letters(sampler, case, step, literals)] * 2
    if step.shape.depth:
        ways.append(lambda: _with_other_length(sampler, case, step, [*hints, *literals.numbers]))
    try:
        changed = rng.choice(ways)() if ways else sampler.near(case)
        if not changed or not cases.covers(changed):
            return None
        is_too_far = is_gradual and cases.rules.size_of(changed) > GRADUAL_FACTOR * (cases.rules.size_of(case) + 1)
        return None if is_too_far else changed
    except InputError:  # The change has left the lengths at odds.
        return None


def _with_other_numbers(sampler: Sampler, case: Case, step: CaseStep, literals: Literals, hints: Sequence[int]) -> Case:
    """Changes one number of an argument, or all of them, or all the numbers of the case."""
    rng, space = sampler.rng, sampler.cases.space
    change, places = _change_of_a_number(rng, literals, hints), count()
    step.shape.map_numbers(case[step.name], lambda _: next(places))
    chosen = rng.randrange(next(places) or 1) if rng.random() < 0.8 else None
    steps = [one for one in space.values if one.shape.has_free_numbers] if rng.random() < 0.1 else [step]
    for one in steps:
        span = space.domain_in(one, case).numbers
        case = case | {one.name: one.shape.map_numbers(case[one.name], _at_one_place(change, chosen, span))}
    return case


def _at_one_place(change: Callable[[int], int], chosen: int | None, span: Span) -> Callable[[int], int]:
    places = count()
    return lambda number: span.clamp(change(number)) if chosen in (next(places), None) else number


def _change_of_a_number(rng: Random, literals: Literals, hints: Sequence[int]) -> Callable[[int], int]:
    sign, share, prime = rng.choice((-1, 1)), rng.random(), rng.choice(SMALL_PRIMES[: rng.choice((3, 8, 15))])
    known = rng.choice(hints if hints and rng.random() < 0.7 else literals.numbers or (1,))
    words = [word for word in literals.texts if word.isascii() and word.isdigit()]
    piece = rng.choice(words if words and rng.random() < 0.7 else digits) * rng.choice((1, 1, 1, 2, 4))
    near, factor = rng.choice((0, 0, 0, -1, 1, 2)), rng.randint(2, 12)

    def bit(number: int) -> int:
        return 1 << int(share * (abs(number).bit_length() + 2))

    def with_digits(number: int, replaces: bool) -> int:
        text = str(abs(number))
        at = int(share * (len(text) + (not replaces)))
        return int(text[:at] + piece + text[at + (len(piece) if replaces else 0) :])

    changes: list[Callable[[int], int]] = [
        lambda number: number + sign * known,
        lambda number: number + sign * known * (1 if hints else factor),
        lambda number: known + near,
        lambda number: known * factor + near,
        lambda number: number + sign * bit(number),
        lambda number: number ^ bit(number),
        lambda number: number * prime,
        lambda number: number // prime,
        lambda number: with_digits(number, replaces=True),
        lambda number: with_digits(number, replaces=False),
    ]
    return rng.choice(changes)


def _with_other_letters(sampler: Sampler, case: Case, step: CaseStep, literals: Literals) -> Case | None:
    rng, space = sampler.rng, sampler.cases.space
    domain = space.domain_in(step, case)
    letters = domain.letters + domain.more_letters
    words = [word for word in literals.texts if set(word) <= set(letters)]
    text = rng.choice(words if words and rng.random() < 0.6 else letters) * rng.choice((1, 1, 2, 4))
    values = list(step.shape.with_text(case[step.name], text))
    return space.settled(case | {step.name: rng.choice(values)}) if values else None


def _with_other_length(sampler: Sampler, case: Case, step: CaseStep, known: Sequence[int]) -> Case | None:
    rng, space, old = sampler.rng, sampler.cases.space, len(case[step.name])
    number = abs(rng.choice(known or (1,)))
    length = min(LONGEST, rng.choice((old + 1, 2 * old, old // 2, old + number, number, number + 1)))
    shared = [one for one in space.lengths if any(use.name == step.name for use in one.length_of)]
    values = list(step.shape.with_length(case[step.name], length))
    if values and not any(one.length_of[1:] for one in shared):
        return space.settled(case | {step.name: rng.choice(values)})
    contents = Contents()
    step.shape.collect(case[step.name], contents)
    scale = Scale(size=length, length=length, top=max([2, *contents.numbers]))
    return space.random(rng.random(), scale, {one.name: length for one in shared[:1]})
