"""True facts about the operations that linear arithmetic lacks. With them, it decides most queries by itself."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from perfectplay.proving.smt.terms import ONE, ZERO, Term, all_of, any_of, equal, implies

MOST_MULTIPLES = 16
"""The most multiples of one divisor, as each pair gets a lemma."""
UNINTERPRETED = ("bit_and", "bit_xor", "root", "gcd")
"""The operations that no theory of the integers has."""
NEAR = 2
"""Quotients that differ by up to this are told apart."""


def is_linear(part: Term) -> bool:
    if part.op == "multiply":
        return part.operands[0].known is not None
    if part.op in ("divide", "modulo"):
        return part.operands[1].known is not None
    return part.op not in UNINTERPRETED


def lemmas_for(parts: Sequence[Term]) -> Iterator[Term]:
    multiples: dict[Term, dict[Term, Term]] = defaultdict(lambda: {ZERO: ZERO})
    """The known multiples of each divisor, keyed by their quotients."""
    hard = [part for part in parts if not is_linear(part)]
    for part in hard:
        a, b = part.operands[0], part.operands[-1]
        if part.op in ("divide", "modulo"):
            multiples[b][a // b] = a - a % b
            yield implies(b > 0, all_of(a % b >= 0, a % b < b))
        elif part.op == "root":
            yield all_of(part >= 0, implies(a >= 0, all_of(part * part <= a, a < (part + 1) * (part + 1), part <= a)))
        elif part.op == "gcd":
            yield all_of(part >= 0, equal(equal(part, 0), all_of(equal(a, 0), equal(b, 0))))
            yield all_of(implies(all_of(a >= 0, equal(b, 0)), equal(part, a)), implies(a > 0, part <= a))
            yield all_of(implies(all_of(b >= 0, equal(a, 0)), equal(part, b)), implies(b > 0, part <= b))
            yield from (equal(equal(part % p, 0), all_of(equal(a % p, 0), equal(b % p, 0))) for p in (2, 3))
        elif part.op == "multiply":
            yield from _of_a_product(part, a, b)
        else:
            yield implies(all_of(a >= 0, b >= 0), all_of(part >= 0, part <= a + b))
            yield equal(equal(part, 0), equal(a, b)) if part.op == "bit_xor" else implies(a >= 0, part <= a)
    if len(multiples) == 2:  # The two may be equal.
        dividends = [part.operands[0] for part in hard if part.op in ("divide", "modulo")]
        for divisor, known in multiples.items():
            known |= {a // divisor: a - a % divisor for a in dividends}
    for product in (part for part in hard if part.op == "multiply"):
        for divisor, quotient in (product.operands, product.operands[::-1]):
            if divisor in multiples:
                multiples[divisor].setdefault(quotient, product)
    for divisor, known in multiples.items():
        for first, second in combinations(list(known.items())[:MOST_MULTIPLES], 2):
            yield implies(divisor > 0, _of_two_multiples(divisor, first[0] - second[0], first[1] - second[1]))


def _of_a_product(product: Term, a: Term, b: Term) -> Iterator[Term]:
    yield equal(equal(product % 2, 0), any_of(equal(a % 2, 0), equal(b % 2, 0)))
    yield equal(equal(product, 0), any_of(equal(a, 0), equal(b, 0)))
    yield implies(all_of(a > 0, b > 0), product >= a + b - 1)
    yield all_of(implies(equal(a, ONE), equal(product, b)), implies(equal(b, ONE), equal(product, a)))


def _of_two_multiples(divisor: Term, steps: Term, distance: Term) -> Term:
    near = [implies(equal(steps, count), equal(distance, divisor * count)) for count in range(-NEAR, NEAR + 1)]
    far = divisor * (NEAR + 1)
    return all_of(*near, implies(steps > NEAR, distance >= far), implies(steps < -NEAR, distance <= -far))
