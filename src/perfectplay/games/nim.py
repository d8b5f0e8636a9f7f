"""Nim: take any number of stones from one heap.

Who cannot move loses.
"""

import re
from collections.abc import Iterator
from functools import reduce
from operator import xor
from random import Random

from perfectplay.games._shared import changed, negative
from perfectplay.model.errors import InputError
from perfectplay.model.expert import Expert
from perfectplay.model.move import LOSS, WIN, Move
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief

Heaps = tuple[int, ...]
FORMAT = 2
LAYOUT = "T n heaps[n]"


def moves(heaps: Heaps) -> Iterator[Move]:
    for at, size in enumerate(heaps):
        for left in range(size):
            yield _leaving(heaps, at, left)


def parts(heaps: Heaps) -> list[Heaps]:
    return [(size,) for size in heaps]


def valid(heaps: Heaps) -> bool:
    return min(heaps, default=0) >= 0


def formula(heaps: Heaps) -> bool:
    """Applies Bouton's theorem, in O(n)."""
    return _grundy(heaps) != 0


def _leaving(heaps: Heaps, at: int, left: int) -> Move:
    return Move(changed(heaps, at, left), name=f"take {brief(heaps[at] - left)} from heap {at + 1}")


def _grundy(heaps: Heaps) -> int:
    return reduce(xor, heaps, 0)


def _value(heaps: Heaps) -> int:
    return WIN if formula(heaps) else LOSS


def _strategy(heaps: Heaps) -> Move:
    total = _grundy(heaps)
    if not total:  # Every move loses, so take as little as possible.
        largest = max(heaps)
        return _leaving(heaps, heaps.index(largest), largest - 1)
    # Leaving size ^ total makes the xor 0, and is a move if it is less than the heap has.
    at = next(at for at, size in enumerate(heaps) if size ^ total < size)
    return _leaving(heaps, at, heaps[at] ^ total)


def _reason(heaps: Heaps) -> str:
    if formula(heaps):
        return f"The xor of the heaps is {brief(_grundy(heaps))}. P1 makes it 0, and does so again after every reply."
    return "The xor of the heaps is 0. Every move changes that, and P2 can always make it 0 again."


def _fault(heaps: Heaps) -> InputError:
    at = heaps.index(min(heaps))
    return InputError(negative(f"heap {at + 1}", heaps[at]), "heaps", at)


def _notable_moves(heaps: Heaps) -> Iterator[Move]:
    """Yields for each heap its winning move, if it has one, and those that take a few stones or all."""
    total = _grundy(heaps)
    for at, size in enumerate(heaps):
        yield from (
            _leaving(heaps, at, left)
            for left in dict.fromkeys([size ^ total, *range(size - 1, size - 6, -1), 0])
            if 0 <= left < size
        )


def _read_move(text: str, heaps: Heaps) -> Move | None:
    """Reads a move by its name, without listing the moves before it."""
    found = re.fullmatch(r"take ([0-9]{1,4000}) from heap ([0-9]{1,9})", text)
    take, at = (int(found[1]), int(found[2]) - 1) if found else (0, 0)
    return _leaving(heaps, at, heaps[at] - take) if 0 <= at < len(heaps) and 0 < take <= heaps[at] else None


def _deal(rng: Random, size: int) -> Case:
    heap_count = rng.randint(3, 4)
    return {"heaps": tuple(rng.randint(1, size + 1) for _ in range(heap_count))}


EXPERT = Expert(
    example="3 4 5",
    proof=(
        (
            "Losing",
            "If the xor of the heaps is 0, a move changes one heap and so makes it nonzero. With no stones it is 0.",
        ),
        (
            "Winning",
            "If the xor is x > 0, some heap h has the highest bit of x. Then h xor x is less than h, and leaving that "
            "many makes the xor 0 (Bouton, 1901).",
        ),
    ),
    reason=_reason,
    value=_value,
    strategy=_strategy,
    grundy=_grundy,
    fault=_fault,
    notable_moves=_notable_moves,
    read_move=_read_move,
    deal=_deal,
)
