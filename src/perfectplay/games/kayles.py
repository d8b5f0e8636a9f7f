"""Kayles: knock down one pin of a row, or two neighbours, which may split the row.

The game starts with one row of n pins. Who knocks down the last pin wins. The Grundy values are OEIS A002186.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import count
from random import Random

from perfectplay.games._shared import negative
from perfectplay.model.errors import InputError
from perfectplay.model.expert import Expert
from perfectplay.model.move import LOSS, WIN, Move
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief

Rows = tuple[int, ...]

FORMAT = 2
_PERIOD = 12
"""The period of the Grundy values of single rows. Proved by Guy and Smith, 1956."""
_PERIOD_FROM = 71
"""The shortest row from which the period holds."""


def start(n: int) -> Rows:
    return (n,) if n else ()


def moves(rows: Rows) -> Iterator[Rows]:
    for at, pins in enumerate(rows):
        before = rows[:at]
        after = rows[at + 1 :]
        for kept in range(max(0, pins - 2), pins):
            for left in range(kept // 2 + 1):  # The other half are mirror images.
                yield before + _split(left, kept - left) + after


def parts(rows: Rows) -> list[Rows]:
    return [(pins,) for pins in rows]


def valid(n: int) -> bool:
    return n >= 0


def formula(n: int) -> bool:
    return n > 0


def _split(left: int, right: int) -> Rows:
    """The rows that remain on both sides of a gap. `left` is the shorter, and empty rows are dropped."""
    if left:
        return left, right
    if right:
        return (right,)
    return ()


def _splitting(rows: Rows, at: int, left: int, right: int) -> Move:
    return Move(rows[:at] + _split(left, right) + rows[at + 1 :])


@cache
def _first_values() -> list[int]:
    """The Grundy values of single rows, up to the end of the first period."""
    values: list[int] = []
    for pins in range(_PERIOD_FROM + _PERIOD):
        reached = set()
        for kept in (pins - 1, pins - 2):
            for left in range(kept + 1):
                reached.add(values[left] ^ values[kept - left])
        mex = next(value for value in count() if value not in reached)
        values.append(mex)
    return values


def _grundy(rows: Rows) -> int:
    values = _first_values()
    total = 0
    for pins in rows:
        if pins >= _PERIOD_FROM:
            pins = _PERIOD_FROM + (pins - _PERIOD_FROM) % _PERIOD
        total ^= values[pins]
    return total


def _value(rows: Rows) -> int:
    return WIN if _grundy(rows) else LOSS


def _mirroring(rows: Rows) -> Move | None:
    """The move that leaves every row with a twin, if there is one."""
    unpaired = sorted(pins for pins, copies in Counter(rows).items() if copies % 2)
    # The longest unpaired row must become the twins of the others, or two equal halves if there are no others.
    match unpaired:
        case [longest]:
            left = right = (longest - 1) // 2
        case [right, longest]:
            left = 0
        case [left, right, longest]:
            pass
        case _:
            return None
    knocked_down = longest - left - right
    if knocked_down not in (1, 2):
        return None
    return _splitting(rows, rows.index(longest), left, right)


def _strategy(rows: Rows) -> Move:
    if move := _mirroring(rows):
        return move
    total = _grundy(rows)
    if total:
        for at, pins in enumerate(rows):
            for kept in range(max(0, pins - 2), pins):
                # By the period, the splits near one end reach every value that any split does.
                near_the_end = range(min(kept // 2, _PERIOD_FROM + _PERIOD))
                for left in (kept // 2, *near_the_end):
                    right = kept - left
                    if _grundy((left, right, pins)) == total:  # Swapping the row for these two makes the xor 0.
                        return _splitting(rows, at, left, right)
    return Move(next(moves(rows)))  # Every move loses.


def _reason(n: int) -> str:
    if not n:
        return "There is no pin, so P1 has no move."
    middle = "pin" if n % 2 else "two"
    return f"P1 knocks down the middle {middle} of {brief(n)}, then mirrors P2 in the other half."


def _fault(n: int) -> InputError:
    return InputError(negative("n", n), "n")


def _read_move(text: str, rows: Rows) -> Move | None:
    """Reads a move by its name, without listing the moves before it."""
    after = tuple(map(int, text.split()[2:])) if re.fullmatch(r"to rows( [0-9]{1,4000})+", text) else rows
    for at, pins in enumerate(rows):
        pieces = after[at : len(after) - len(rows[at + 1 :])]
        is_a_split = len(pieces) <= 2 and all(pieces) and pins - sum(pieces) in (1, 2)
        if is_a_split and after == rows[:at] + tuple(sorted(pieces)) + rows[at + 1 :]:
            return Move(after)
    return None


def _show(rows: Rows) -> str:
    return f"rows {' '.join(map(brief, rows))}" if rows else "no pins"


def _deal(rng: Random, size: int) -> Case:
    return {"n": rng.randint(size + 2, 2 * size + 2)}


EXPERT = Expert(
    example="10",
    reason=_reason,
    value=_value,
    strategy=_strategy,
    grundy=_grundy,
    fault=_fault,
    read_move=_read_move,
    show=_show,
    deal=_deal,
)
