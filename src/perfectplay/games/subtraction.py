"""Subtraction: take one of a fixed set of amounts from a single heap.

The heap has n stones, and take lists the amounts. Who cannot move loses. With the default amounts,
1, 2 and 3, this is LeetCode 292.
"""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from perfectplay.games._shared import negative
from perfectplay.model.errors import InputError
from perfectplay.model.expert import Expert
from perfectplay.model.move import LOSS, WIN, Move
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief

Amounts = tuple[int, ...]
FORMAT = 2
LAYOUT = "T n"

_MAX_HEAPS = 200_000
"""The heaps to try before giving up on a period, which can be exponentially long in the amounts."""
_MAX_AMOUNT = 2000
"""The largest amount for which a period is sought: a window of that many bits is kept for every heap."""
_PATTERNS_KEPT = 32
"""A pattern can take _MAX_HEAPS bytes, so only the latest are cached."""
_REMAINDERS_NAMED = 12
"""The losing remainders that a reason names, to stay one short sentence."""


class _LosingHeaps(NamedTuple):
    losing: bytes
    start: int
    """The heap from which the answers repeat."""
    period: int
    """The length of the period, or 0 if it is too long to find."""


def moves(n: int, *, take: Amounts = (1, 2, 3)) -> Iterator[Move]:
    for amount in take:
        if amount <= n:
            yield _taking(n, amount)


def valid(n: int, *, take: Amounts) -> bool:
    return n >= 0 and min(take, default=0) > 0


def formula(n: int, *, take: Amounts) -> bool:
    """Looks the heap up in the period of these amounts, in O(1) once that is known."""
    losing, start, period = _pattern(take)
    if n < len(losing):
        return not losing[n]
    if not period:
        raise InputError(f"no period of take={brief(take)} shows by n={len(losing)}")
    return not losing[start + (n - start) % period]


def _taking(n: int, amount: int) -> Move:
    return Move(n - amount, name=f"take {amount}")


@lru_cache(_PATTERNS_KEPT)
def _pattern(take: Amounts) -> _LosingHeaps:
    """Which small heaps lose, and how that repeats.

    The last max(take) answers decide the next, so once such a window comes back, all that follows does.
    """
    if max(take) > _MAX_AMOUNT:
        return _LosingHeaps(losing=b"", start=0, period=0)
    # Bit k of the window says that the heap with k + 1 stones fewer loses.
    window = 0
    window_mask = (1 << max(take)) - 1
    moves_mask = sum(1 << (amount - 1) for amount in set(take))
    losing = bytearray()
    first_heap_with: dict[int, int] = {}
    while window not in first_heap_with and len(losing) < _MAX_HEAPS:
        first_heap_with[window] = len(losing)
        loses = (window & moves_mask) == 0  # No move reaches a losing heap.
        losing.append(loses)
        window = ((window << 1) | loses) & window_mask
    start = first_heap_with.get(window, len(losing))
    period = len(losing) - start
    # The answers may start to repeat before whole windows do.
    while period and start and losing[start - 1] == losing[start - 1 + period]:
        start -= 1
    return _LosingHeaps(bytes(losing), start, period)


def _covers(n: int, *, take: Amounts) -> bool:
    return _pattern(take).period > 0


def _value(n: int, *, take: Amounts) -> int:
    return WIN if formula(n, take=take) else LOSS


def _strategy(n: int, *, take: Amounts) -> Move:
    winning = [amount for amount in take if amount <= n and not formula(n - amount, take=take)]
    return _taking(n, max(winning, default=min(take)))


def _reason(n: int, *, take: Amounts) -> str:
    losing, start, period = _pattern(take)
    if n < start:
        reaches = "can reach a" if formula(n, take=take) else "reaches no"
        return f"Working up from 0, {n} {reaches} losing heap."
    remainders = sorted(size % period for size in range(start, start + period) if losing[size])
    listed = ", ".join(map(str, remainders[:_REMAINDERS_NAMED]))
    if len(remainders) > _REMAINDERS_NAMED:
        listed += ", ..."
    since = f"From {start} on, the" if start else "The"
    return f"{since} losing heaps are those with remainder {listed} by {period}. Here it is {n % period}."


def _fault(n: int, *, take: Amounts) -> InputError:
    if n < 0:
        return InputError(negative("n", n), "n")
    return InputError(f"take is {brief(take)}, but must list amounts of 1 or more", "take")


def _deal(rng: Random, size: int) -> Case:
    return {"n": rng.randint(2 * size, 4 * size)}


EXPERT = Expert(
    proof=(
        ("Table", "A heap is lost exactly when no move leads to a lost one. That settles each heap from 0 up in turn."),
        (
            "Period",
            "With m the largest amount, the result of a heap follows from those of the m heaps below it. So once m "
            "results in a row have come twice, all later ones repeat. The formula looks the heap up in that period.",
        ),
    ),
    example="21 take=1,3,4",
    reason=_reason,
    value=_value,
    strategy=_strategy,
    covers=_covers,
    fault=_fault,
    deal=_deal,
)
