"""Wythoff: take any number of stones from one of two heaps, or the same number from both.

Who takes the last stone wins. This is POJ 1067.
"""

import re
from collections.abc import Iterator
from math import isqrt
from random import Random

from perfectplay.games._shared import negative
from perfectplay.model.errors import InputError
from perfectplay.model.expert import Expert
from perfectplay.model.move import LOSS, WIN, Move
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief

FORMAT = 2
LAYOUT = "a b"


def moves(a: int, b: int) -> Iterator[tuple[int, int]]:
    for take in range(1, a + 1):
        yield a - take, b
    for take in range(1, b + 1):
        yield a, b - take
    for take in range(1, min(a, b) + 1):
        yield a - take, b - take


def valid(a: int, b: int) -> bool:
    return min(a, b) >= 0


def formula(a: int, b: int) -> bool:
    """Applies Wythoff's theorem, in exact integers."""
    return min(a, b) != _times_phi(abs(a - b))


def _times_phi(k: int) -> int:
    """Returns floor(k * phi), where phi is the golden ratio, (1 + sqrt(5)) / 2."""
    return (k + isqrt(5 * k * k)) // 2


def _value(a: int, b: int) -> int:
    return WIN if formula(a, b) else LOSS


def _partners(heap: int) -> Iterator[int]:
    """Candidates for the one heap that loses beside this one: near heap * phi, or near heap / phi."""
    larger = _times_phi(heap)
    smaller = larger - heap  # As 1 / phi = phi - 1.
    yield from (larger, larger + 1, smaller, smaller + 1)


def _strategy(a: int, b: int) -> Move:
    candidates = []
    from_both = min(a, b) - _times_phi(abs(a - b))
    if from_both > 0:
        candidates.append((a - from_both, b - from_both))
    candidates += [(a, partner) for partner in _partners(a) if partner < b]
    candidates += [(partner, b) for partner in _partners(b) if partner < a]
    for state in candidates:
        if not formula(*state):
            return Move(state)
    # Every move loses, so take one stone.
    return Move((a - 1, b) if a else (a, b - 1))


def _reason(a: int, b: int) -> str:
    gap = abs(a - b)
    rule = (
        f"The heaps differ by {brief(gap)}, and the one losing pair that does has the smaller heap "
        f"floor({brief(gap)} * phi) = {brief(_times_phi(gap))}."
    )
    if formula(a, b):
        return f"{rule} Here it is {brief(min(a, b))}."
    return f"{rule} This is that pair."


def _fault(a: int, b: int) -> InputError:
    if a < 0:
        return InputError(negative("a", a), "a")
    return InputError(negative("b", b), "b")


def _read_move(text: str, a: int, b: int) -> Move | None:
    """Reads a move by its name, without listing the moves before it."""
    found = re.fullmatch(r"to a=([0-9]{1,4000}) b=([0-9]{1,4000})", text)
    left = (int(found[1]), int(found[2])) if found else (a, b)
    taken = {a - left[0], b - left[1]} - {0}
    return Move(left) if len(taken) == 1 and min(taken) > 0 else None


def _deal(rng: Random, size: int) -> Case:
    a = rng.randint(size // 2 + 1, 2 * size)
    return {"a": a, "b": a + rng.randint(1, size)}


EXPERT = Expert(
    proof=(
        (
            "Pairs",
            "Let x(k) = floor(k * phi), and call the pairs (x(k), x(k) + k) lost. By Beatty's theorem each positive "
            "number is in exactly one such pair, and each difference k is that of exactly one.",
        ),
        ("Losing", "A move keeps one heap or the difference, so it cannot lead from one of these pairs to another."),
        (
            "Winning",
            "Take any other a <= b, with k = b - a. If a > x(k), take a - x(k) from both. Else a is in a pair whose "
            "other number is below b, so lower b to that (Wythoff, 1907).",
        ),
    ),
    example="8 11",
    reason=_reason,
    value=_value,
    strategy=_strategy,
    fault=_fault,
    read_move=_read_move,
    deal=_deal,
)
