"""Subtraction: take one of a fixed set of amounts from a single heap.

The heap has n stones, and take lists the amounts. Who cannot move loses. With the default amounts,
1, 2 and 3, this is LeetCode 292.
"""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from perfectplay.games._shared import negative
from perfectplay.model.errors import InputError
from perfectplay.model.expert import Expert
from perfectplay.model.move import LOSS, WIN, Move
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief

Amounts = tuple[int, ...]
LAYOUT = "T n"
_LONGEST = 200_000


def moves(n: int, *, take: Amounts = (1, 2, 3)) -> Iterator[Move]:
    for amount in take:
        if amount <= n:
            yield _taking(n, amount)


def valid(n: int, *, take: Amounts) -> bool:
    return n >= 0 and min(take, default=0) > 0


def formula(n: int, *, take: Amounts) -> bool:
    """O(1) once the period of these amounts is known."""
    lost, start, period = _pattern(take)
    if n >= len(lost) and not period:
        raise InputError(f"no period of take={brief(take)} shows by n={len(lost)}")
    return not lost[n if n < len(lost) else start + (n - start) % period]


def _taking(n: int, amount: int) -> Move:
    return Move(n - amount, name=f"take {amount}")


@lru_cache(32)
def _pattern(take: Amounts) -> tuple[bytes, int, int]:
    """Which small heaps lose; where that repeats from, and its period (0 if it is too long to find).

    The last max(take) answers decide the next, so once such a window comes back, all that follows does.
    """
    if max(take) > 2000:
        return b"", 0, 0
    wanted, full = sum({1 << (amount - 1) for amount in take}), (1 << max(take)) - 1
    lost, window, seen = bytearray(), 0, dict[int, int]()
    while window not in seen and len(lost) < _LONGEST:
        seen[window] = len(lost)
        lost.append(not window & wanted)
        window = (window << 1 | lost[-1]) & full
    start = seen.get(window, len(lost))
    period = len(lost) - start
    while period and start and lost[start - 1] == lost[start - 1 + period]:
        start -= 1
    return bytes(lost), start, period


def _covers(n: int, *, take: Amounts) -> bool:
    return _pattern(take)[2] > 0


def _value(n: int, *, take: Amounts) -> int:
    return WIN if formula(n, take=take) else LOSS


def _strategy(n: int, *, take: Amounts) -> Move:
    winning = [amount for amount in take if amount <= n and not formula(n - amount, take=take)]
    return _taking(n, max(winning, default=min(take)))


def _reason(n: int, *, take: Amounts) -> str:
    lost, start, period = _pattern(take)
    if n < start:
        return f"Working up from 0, {n} {'can reach a' if formula(n, take=take) else 'reaches no'} losing heap."
    remainders = sorted(size % period for size in range(start, start + period) if lost[size])
    listed = ", ".join(map(str, remainders[:12])) + ", ..." * (len(remainders) > 12)
    since = f"From {start} on, the" if start else "The"
    return f"{since} losing heaps are those with remainder {listed} by {period}. Here it is {n % period}."


def _fault(n: int, *, take: Amounts) -> InputError:
    if n < 0:
        return InputError(negative("n", n), "n")
    return InputError(f"take is {brief(take)}, but must list amounts of 1 or more", "take")


def _deal(rng: Random, size: int) -> Case:
    return {"n": rng.randint(2 * size, 4 * size)}


EXPERT = Expert(
    example="21 take=1,3,4", reason=_reason, value=_value, strategy=_strategy, covers=_covers, fault=_fault, deal=_deal
)
